//! The typed fields that a kit gives a kind of object.

use formats::Value;

use super::error::{KitError, quoted};
use super::syntax::{Entry, Fields, Node};
use crate::spelling::meant;
use crate::things::field::{Field, FieldType};

const MAX_CHOICES: usize = 200;
const LONGEST_NAME: usize = 40;
const LONGEST_TEXT: usize = 1000;
const LARGEST_NUMBER: f64 = 1e9;
/// A map's file uses these for every object.
const RESERVED: [&str; 3] = ["id", "kind", "at"];

/// `"weight": 3`, where the default tells the type, or `"weight": (type: "whole", min: 1, default: 3)`.
/// `inherited` is the field of that name that the kind has already. `kinds` are those that a link may ask for.
pub(super) fn read(entry: &Entry<'_>, inherited: Option<&Field>, kinds: &[&str]) -> Result<Field, KitError> {
    let name = field_name(entry)?;
    if !entry.value.is_struct() {
        let mut field = match inherited {
            Some(field) => field.clone(),
            None => Field::new(&name, type_of_default(entry.value), ""),
        };
        field.default = default(entry.value, &field)?;
        return Ok(field);
    }
    let given = entry.value.fields(&["type", "default", "min", "max", "of", "to", "required", "help"])?;
    let mut field = match (inherited, given.get("type")) {
        (Some(_), Some(own_type)) => {
            let error = own_type.error(format!("{} has a type already", quoted(&name)));
            return Err(error.with_help("give it only a `default`, `min`, `max`, `required` or `help`"));
        }
        (Some(field), None) => {
            entry.value.fields(&["default", "min", "max", "required", "help"])?;
            field.clone()
        }
        (None, _) => Field::new(&name, field_type(entry.value, &given, kinds)?, ""),
    };
    narrow(&mut field, &given)?;
    if let Some(node) = given.get("default") {
        field.default = default(node, &field)?;
    }
    field.is_required = given.read("required", Node::flag)?.unwrap_or(field.is_required);
    field.help = given.read("help", Node::line)?.unwrap_or(field.help);
    Ok(field)
}

/// A default for a misspelt field would make a new one, and leave the real one as it was.
pub(super) fn refuse_a_slip(entry: &Entry<'_>, inherited: &[Field]) -> Result<(), KitError> {
    let has_type = entry
        .value
        .any_fields()
        .is_ok_and(|given| given.iter().any(|it| it.name.eq_ignore_ascii_case("type")));
    let meant = meant(&entry.name, inherited.iter().map(|field| field.name.as_str()));
    match meant.filter(|meant| !has_type && !meant.eq_ignore_ascii_case(&entry.name)) {
        Some(meant) => Err(entry
            .key
            .error(format!("this kind has no field {}", quoted(&entry.name)))
            .with_help(format!("did you mean `{meant}`? To make a new field, give it a `type`"))),
        None => Ok(()),
    }
}

fn field_name(entry: &Entry<'_>) -> Result<String, KitError> {
    let name = entry.name.to_ascii_lowercase();
    let is_a_word = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if !is_a_word || name.len() > LONGEST_NAME {
        return Err(entry.key.expected("a field's name of letters, digits and `_`, such as \"gold_value\""));
    }
    if RESERVED.contains(&name.as_str()) {
        let error = entry.key.error(format!("every object has its own {} already", quoted(&name)));
        return Err(error.with_help("choose another name"));
    }
    Ok(name)
}

fn any_number(is_whole: bool) -> FieldType {
    FieldType::Number { least: -LARGEST_NUMBER, most: LARGEST_NUMBER, is_whole }
}

fn type_of_default(default: Node<'_>) -> FieldType {
    if default.flag().is_ok() {
        FieldType::Flag
    } else if default.number(f64::MIN..=f64::MAX).is_ok() {
        any_number(false)
    } else {
        FieldType::Text
    }
}

/// Where no `type` is given, what else is given tells it.
fn field_type(whole: Node<'_>, given: &Fields<'_>, kinds: &[&str]) -> Result<FieldType, KitError> {
    const TYPES: [&str; 7] = ["boolean", "number", "whole", "text", "choice", "link", "links"];
    let has = |name| given.get(name).is_some();
    let name = match given.get("type") {
        Some(node) => TYPES[node.choice("type", &TYPES)?],
        None if has("of") => "choice",
        None if has("to") => "link",
        None if has("min") || has("max") => "number",
        None => {
            let error = || {
                whole.error("this field has no `type`").with_help(format!("choose from {}", TYPES.join(", ")))
            };
            return given.get("default").map(type_of_default).ok_or_else(error);
        }
    };
    for (part, types) in [("of", &["choice"][..]), ("to", &["link", "links"])] {
        if let Some(node) = given.get(part).filter(|_| !types.contains(&name)) {
            return Err(node.error(format!("only a `{}` has `{part}`, and this is a `{name}`", types[0])));
        }
    }
    Ok(match name {
        "boolean" => FieldType::Flag,
        "number" | "whole" => any_number(name == "whole"),
        "text" => FieldType::Text,
        "choice" => FieldType::Choice(choices(given.required("of")?)?),
        _ => FieldType::Link {
            to: given.read("to", |to| Ok(kinds[to.choice("kind of object", kinds)?].to_owned()))?,
            is_list: name == "links",
        },
    })
}

fn choices(list: Node<'_>) -> Result<Vec<String>, KitError> {
    let choices: Vec<_> = list.list(MAX_CHOICES)?.into_iter().map(Node::name).collect::<Result<_, _>>()?;
    if choices.is_empty() { Err(list.expected("at least one choice")) } else { Ok(choices) }
}

/// A range can only shrink, so that the game is never given a number that it cannot take.
fn narrow(field: &mut Field, given: &Fields<'_>) -> Result<(), KitError> {
    let FieldType::Number { least, most, is_whole } = &mut field.holds else {
        let bound = given.get("min").or(given.get("max"));
        return bound.map_or(Ok(()), |bound| Err(bound.error("only a number has a `min` and a `max`")));
    };
    let bound = |node: Node<'_>, least: f64, most: f64| match node.number(least..=most)? {
        number if *is_whole && number.fract() != 0.0 => Err(node.expected("a whole number")),
        number => Ok(number),
    };
    *least = given.read("min", |node| bound(node, *least, *most))?.unwrap_or(*least);
    *most = given.read("max", |node| bound(node, *least, *most))?.unwrap_or(*most);
    if let Value::Number(default) = &mut field.default {
        *default = default.clamp(*least, *most);
    }
    Ok(())
}

fn default(node: Node<'_>, field: &Field) -> Result<Value, KitError> {
    let value = match &field.holds {
        FieldType::Flag => node.flag()?.into(),
        FieldType::Number { least, most, .. } => node.number(*least..=*most)?.into(),
        FieldType::Text => Value::Text(node.text(LONGEST_TEXT)?),
        FieldType::Choice(choices) => {
            let names: Vec<_> = choices.iter().map(String::as_str).collect();
            names[node.choice("choice", &names)?].into()
        }
        FieldType::Species => Value::Text(node.word()?),
        FieldType::Link { .. } => return Err(node.error("a link has no default")),
    };
    field.accept(&value).ok_or_else(|| node.expected(&field.expectation()))
}
