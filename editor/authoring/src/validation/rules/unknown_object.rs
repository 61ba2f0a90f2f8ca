//! A kind, field or value that the kit does not know.

use std::collections::BTreeMap;

use formats::{Details, Object};
use level::spelling::meant;
use level::things::Kinds;

use crate::naming::shortened;
use crate::validation::problem::{Finding, Fix};
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;
use crate::words::counted;

pub(super) const RULE: Rule = Rule {
    name: "unknown-object",
    severity: Severity::Note,
    applies: |needs| needs.chambers,
    summary: "An object has a kind or a field that its kit does not know.",
    explanation: "\
It is kept, shown and exported, since it may belong to your own game, but it does nothing in a play-test or in the
proof. A near miss, such as `nmae`, is a warning that says what was meant. So is a value that a known field cannot
hold, in whose place the default is used.",
};

/// One finding stands for all the objects that have the same oddity.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Oddity<'a> {
    Kind(&'a str),
    Field { kind: &'a str, field: &'a str },
    Value { kind: &'a str, field: &'a str, value: String, expected: String },
}

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let kinds = subject.level.kit.kinds();
    let mut found: BTreeMap<Oddity, Vec<&Object>> = BTreeMap::new();
    for object in subject.map.details().objects.values() {
        oddities(object, kinds).into_iter().for_each(|oddity| found.entry(oddity).or_default().push(object));
    }
    Finding::each(found, |(oddity, objects)| {
        let first = subject.place(objects[0].at);
        let whose = match objects.len() {
            1 => format!("the object at {first}"),
            count => format!("{}, the first at {first}", counted(count, "object")),
        };
        let places = objects.iter().map(|object| object.at);
        describe(&oddity, &whose, kinds).at(places.filter(|&at| subject.map.bounds().contains(at)))
    })
}

fn oddities<'a>(object: &'a Object, kinds: &'a Kinds) -> Vec<Oddity<'a>> {
    let Some(kind) = kinds.of(object) else { return vec![Oddity::Kind(&object.kind)] };
    let of_fields = object.fields.iter().filter_map(|(name, value)| match kind.field(name) {
        None => Some(Oddity::Field { kind: &kind.name, field: name }),
        Some(field) => field.accept(value).is_none().then(|| Oddity::Value {
            kind: &kind.name,
            field: &field.name,
            value: shortened(&value.to_string()),
            expected: field.expectation(),
        }),
    });
    of_fields.collect()
}

fn describe(oddity: &Oddity, whose: &str, kinds: &Kinds) -> Finding {
    match *oddity {
        Oddity::Kind(kind) => {
            let finding =
                Finding::new(format!("the kind {:?} is unknown, and does nothing: {whose}", shortened(kind)));
            let Some(right) = meant(kind, kinds.names()) else { return finding };
            let [wrong, corrected] = [kind, right].map(str::to_owned);
            misspelt(finding, right, move |details| rename_kind(details, &wrong, &corrected))
        }
        Oddity::Field { kind, field } => {
            let finding = Finding::new(format!("`{kind}` has no field {:?}: {whose}", shortened(field)));
            let known = kinds.named(kind).into_iter().flat_map(|kind| &kind.fields);
            let Some(right) = meant(field, known.map(|field| field.name.as_str())) else { return finding };
            let [kind, wrong, corrected] = [kind, field, right].map(str::to_owned);
            misspelt(finding, right, move |details| rename_field(details, &kind, &wrong, &corrected))
        }
        Oddity::Value { kind, field, ref value, ref expected } => Finding::new(format!(
            "the `{field}` of `{kind}` cannot be {value}, so its default is used: {whose}"
        ))
        .help(format!("it takes {expected}"))
        .severity(Severity::Warning),
    }
}

fn misspelt(
    finding: Finding,
    right: &str,
    correct: impl Fn(&mut Details) + Send + Sync + 'static,
) -> Finding {
    let fix = Fix::of_details("Correct it", move |details, _, _| correct(details));
    finding.help(format!("did you mean `{right}`?")).severity(Severity::Warning).fix(fix)
}

fn rename_kind(details: &mut Details, wrong: &str, right: &str) {
    for object in details.objects.values_mut().filter(|object| object.kind == wrong) {
        right.clone_into(&mut object.kind);
    }
}

fn rename_field(details: &mut Details, kind: &str, wrong: &str, right: &str) {
    for object in details.objects.values_mut() {
        if object.kind.trim().to_lowercase() == kind
            && object.field(right).is_none()
            && let Some(value) = object.fields.remove(wrong)
        {
            object.fields.insert(right.to_owned(), value);
        }
    }
}
