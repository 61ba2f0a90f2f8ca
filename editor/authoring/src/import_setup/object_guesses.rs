//! What a file's objects and entities probably are, by their classes, their fields and what refers to them.

use std::collections::{BTreeMap, BTreeSet};

use formats::{Tile, Value};

use super::survey::{ClassUse, Survey};
use super::words::{SOLID, kind_in, says};
use crate::mapping::{Meaning, ObjectRule};

/// Of a field that says which key fits.
const KEY_FIELDS: &str = "key lock locked color colour require required need";
/// Of a field that says what an object of a general class is.
const KIND_FIELDS: &str = "type kind item name content pickup";

pub(super) fn object_rules(survey: &Survey) -> Vec<ObjectRule> {
    let named_locks = survey.classes.iter().filter(|class| kind_in(&class.label) == Some("door"));
    let lock_names =
        named_locks.filter_map(|class| Some(&class.texts[key_field(class)?])).flatten().collect();
    let of_classes = survey.classes.iter().flat_map(|class| rules_of(class, &lock_names));
    let solid_layers = survey.object_layers.iter().filter(|name| says(name, SOLID));
    let of_layers = solid_layers.map(|name| ObjectRule {
        layer: Some(name.clone()),
        tile: Some(Tile::Wall),
        ..ObjectRule::default()
    });
    of_classes.chain(of_layers).collect()
}

/// A rule that makes every object of a class this, with the fields that seem to belong to it.
pub(super) fn rule_for(class: &ClassUse, meaning: &Meaning) -> ObjectRule {
    let mut rule = ObjectRule { object: Some(class.label.clone()), ..ObjectRule::default() };
    let (ours, theirs) = match meaning.name() {
        "key" | "lock" => ("name", key_field(class)),
        "switch" | "lever" => ("targets", class.links.first()),
        "teleporter" => ("to", class.links.first()),
        "sign" => ("text", class.texts.keys().find(|field| says(field, "text message dialog"))),
        _ => ("", None),
    };
    rule.from.extend(theirs.filter(|&theirs| theirs != ours).map(|theirs| (ours.to_owned(), theirs.clone())));
    match meaning {
        Meaning::Nothing => {}
        Meaning::Tile(tile) => rule.tile = Some(*tile),
        Meaning::Object(kind) => rule.kind = Some(kind.clone()),
    }
    rule
}

fn rule_named(class: &ClassUse, kind: &str) -> ObjectRule {
    rule_for(class, &Meaning::named(kind).unwrap_or_default())
}

fn key_field(class: &ClassUse) -> Option<&String> {
    class.texts.keys().find(|field| says(field, KEY_FIELDS))
}

fn rules_of(class: &ClassUse, lock_names: &BTreeSet<&String>) -> Vec<ObjectRule> {
    let is_opener = |label: &&String| matches!(kind_in(label), Some("switch" | "lever"));
    let openers: Vec<String> = class.targeted_by.iter().filter(is_opener).cloned().collect();
    let gate =
        (!openers.is_empty()).then(|| ObjectRule { targeted_by: openers, ..rule_named(class, "gate") });
    match kind_in(&class.label) {
        Some("door") if says(&class.label, "lock locked") => vec![rule_named(class, "lock")],
        Some("door") if says(&class.label, "gate") && gate.is_some() => vec![rule_named(class, "gate")],
        Some("door") => {
            let lock = key_field(class)
                .map(|field| ObjectRule { has: vec![field.clone()], ..rule_named(class, "lock") });
            lock.into_iter().chain(gate).chain([rule_named(class, "door")]).collect()
        }
        // With nothing to work, it would only be a broken link.
        Some("switch" | "lever" | "teleporter") if class.links.is_empty() => Vec::new(),
        Some("key") if key_field(class).is_none() => {
            let naming =
                class.texts.iter().find(|(_, values)| values.iter().any(|it| lock_names.contains(it)));
            let from = naming.map(|(field, _)| ("name".to_owned(), field.clone())).into_iter().collect();
            vec![ObjectRule { from, ..rule_named(class, "key") }]
        }
        Some(kind) => vec![rule_named(class, kind)],
        None => {
            let wall = says(&class.label, SOLID).then(|| rule_named(class, "wall"));
            gate.into_iter().chain(by_value(class, lock_names)).chain(wall).collect()
        }
    }
}

/// For a class such as `Item`, whose objects differ by a field.
fn by_value(class: &ClassUse, lock_names: &BTreeSet<&String>) -> Vec<ObjectRule> {
    let mut rules = Vec::new();
    for (field, values) in class.texts.iter().filter(|(field, _)| says(field, KIND_FIELDS)) {
        let mut by_kind: BTreeMap<&str, Vec<&String>> = BTreeMap::new();
        for value in values {
            let kind = if lock_names.contains(value) { Some("key") } else { kind_in(value) };
            if let Some(kind @ ("key" | "potion" | "chest" | "exit" | "spawn" | "boss")) = kind {
                by_kind.entry(kind).or_default().push(value);
            }
        }
        for (kind, values) in by_kind {
            let mut rule = rule_named(class, kind);
            if values.iter().any(|value| lock_names.contains(value)) {
                rule.from.insert("name".to_owned(), field.clone());
            }
            let mut values: Vec<Value> = values.iter().map(|value| value.as_str().into()).collect();
            rule.when.insert(
                field.clone(),
                if values.len() == 1 { values.remove(0) } else { Value::List(values) },
            );
            rules.push(rule);
        }
    }
    rules
}
