//! An object that lacks a field which the kit requires.

use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "missing-field",
    severity: Severity::Error,
    applies: |needs| needs.chambers,
    summary: "An object lacks a field that its kit requires.",
    explanation: "\
A field with `required: true` in the kit must be given on every object of its kind, with a value that it can
hold. A default does not stand in for it, and nor does blank text or an empty list.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let missing = subject.things().flat_map(|(index, thing)| {
        let required = thing.kind.iter().flat_map(|kind| &kind.fields).filter(|field| field.is_required);
        required
            .filter(move |field| !field.is_given_by(subject.naming.object(index)))
            .map(move |field| (index, field))
    });
    Finding::each(missing, |(thing, field)| {
        subject
            .about_thing(thing, &format!("has no `{}`, which the kit requires", field.name))
            .help(format!("it takes {}", field.expectation()))
    })
}
