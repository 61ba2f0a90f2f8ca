//! The values of a species that a form can change, and where each stands in the kit's text.
//!
//! Attacks and phases are inherited by name and field by field. So to change an inherited value it is enough to
//! write that one value at its path, and to remove it again brings the inherited one back.

use super::definition::{Definition, Part};
use super::filled::{Common, in_words};
use super::property::{Property, PropertyValue};
use super::tables::is_threshold;

#[derive(Clone, Debug, PartialEq)]
pub struct EditableValue {
    /// From the top of the kit, through a struct's field and a map's entry by turns. The text may lack any step.
    pub path: Vec<String>,
    /// Whose it is. With neither, it is the species' own.
    pub phase: Option<String>,
    pub attack: Option<String>,
    pub label: String,
    pub property: &'static Property,
    pub value: PropertyValue,
    /// What it would be if the text did not give it.
    pub inherited: PropertyValue,
    /// Whether the text gives it.
    pub is_written: bool,
    /// Whether the text would be wrong without it, as a new attack is without its pattern.
    pub is_required: bool,
}

/// The species' own values and its attacks', and then each phase's and its attacks'.
pub(super) fn editable_values(definition: &Definition, common: &Common) -> Vec<EditableValue> {
    let mut values = Vec::new();
    for phase in definition.phases() {
        let parts = definition.parts.iter().enumerate();
        for (index, part) in parts.filter(|(_, part)| part.phase == phase.phase && !part.stops) {
            let (filled, path) = (definition.filled(part, common), path_to(definition, phase, part));
            for property in filled.relevant() {
                let (name, value) = (property.name, filled.value(property.name));
                let is_written = part.written.contains(&name);
                let unwritten = is_written.then(|| without(definition, index, name));
                let unwritten = unwritten.as_ref().map(|other| other.filled(&other.parts[index], common));
                let is_gone = |name| unwritten.as_ref().is_some_and(|it| !it.given.contains_key(name));
                let is_required = match name {
                    "pattern" => is_gone("pattern"),
                    "below" | "at" => is_gone("below") && is_gone("at"),
                    _ => false,
                };
                values.push(EditableValue {
                    path: [path.as_slice(), &[name.to_owned()]].concat(),
                    phase: part.phase.clone(),
                    attack: part.attack.clone(),
                    label: in_words(name),
                    property,
                    inherited: unwritten.map_or_else(|| value.clone(), |unwritten| unwritten.value(name)),
                    value,
                    is_written,
                    is_required,
                });
            }
        }
    }
    values
}

fn path_to(definition: &Definition, phase: &Part, part: &Part) -> Vec<String> {
    let steps = |field: &str, part: &Part| [field.to_owned(), part.key.clone()];
    let mut path = steps("enemies", &definition.parts[0]).to_vec();
    path.extend(part.phase.iter().flat_map(|_| steps("phases", phase)));
    path.extend(part.attack.iter().flat_map(|_| steps("attacks", part)));
    path
}

/// The definition as it would be if the text did not give one property.
fn without(definition: &Definition, part: usize, name: &'static str) -> Definition {
    let mut changed = definition.clone();
    let part = &mut changed.parts[part];
    part.given.remove(name);
    let before = definition.inherited.as_ref().and_then(|inherited| {
        Some(&inherited.parts[inherited.find(part.phase.as_deref(), part.attack.as_deref())?].given)
    });
    let is_restored = |other: &str| other == name || (is_threshold(name) && is_threshold(other));
    let restored = before.into_iter().flatten().filter(|(other, _)| is_restored(other));
    part.given.extend(restored.map(|(&name, value)| (name, value.clone())));
    changed
}
