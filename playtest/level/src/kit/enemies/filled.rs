//! A set of properties, with defaults for those that it does not give.

use super::property::{Fallback, Properties, Property, PropertyValue};
use super::tables::{PATTERN_DEFAULTS, PartKind, is_threshold};
use crate::kit::sprite::{BuiltInSprite, SpriteDef};

const BONE_WHITE: [u8; 3] = [0xf6, 0xf4, 0xec];

/// The game numbers that bear on every species.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Common {
    pub(crate) speed: f32,
    pub(crate) keep_away: f32,
    pub(crate) shot_speed: f32,
    pub(crate) shot_range: f32,
    pub(crate) shot_damage: f32,
    /// Health and damage grow by their shares so many times.
    pub(crate) level: u32,
    pub(crate) health_growth: f32,
    pub(crate) damage_growth: f32,
}

#[derive(Clone)]
pub(super) struct Filled<'a> {
    pub(super) species: &'a str,
    pub(super) kind: PartKind,
    pub(super) given: Properties,
    pub(super) common: &'a Common,
}

impl Filled<'_> {
    pub(super) fn value(&self, name: &str) -> PropertyValue {
        if let Some(value) = self.given.get(name) {
            return value.clone();
        }
        let pattern = self.given.get("pattern");
        let of_pattern = PATTERN_DEFAULTS.iter().find(|&&(other, property, _)| {
            property == name && matches!(pattern, Some(PropertyValue::Word(word)) if word == other)
        });
        let of_table = || self.kind.property(name).expect("the table has this property").default;
        match of_pattern.map_or_else(of_table, |&(.., default)| default) {
            Fallback::Number(number) => PropertyValue::Number(number),
            Fallback::Flag(flag) => PropertyValue::Flag(flag),
            Fallback::Word(word) => word.into(),
            Fallback::Derived => self.derived(name),
        }
    }

    fn derived(&self, name: &str) -> PropertyValue {
        match (name, self.kind) {
            ("label", _) => PropertyValue::Word(in_words(self.species)),
            ("color", _) => PropertyValue::Color(BONE_WHITE),
            ("sprite", _) => PropertyValue::Sprite(Box::new(SpriteDef::from(BuiltInSprite::Unknown))),
            ("speed", PartKind::Attack) => PropertyValue::Number(self.common.shot_speed),
            ("speed", _) => PropertyValue::Number(self.common.speed),
            ("keep_away", _) => PropertyValue::Number(self.common.keep_away),
            ("range", _) => PropertyValue::Number(self.common.shot_range),
            ("damage", _) => PropertyValue::Number(self.common.shot_damage),
            _ => unreachable!("`{name}` has a default in its table"),
        }
    }

    pub(super) fn number(&self, name: &str) -> f32 {
        self.value(name).as_number().unwrap_or_default()
    }

    pub(super) fn flag(&self, name: &str) -> bool {
        self.value(name) == PropertyValue::Flag(true)
    }

    pub(super) fn word(&self, name: &str) -> String {
        if let PropertyValue::Word(word) = self.value(name) { word } else { String::new() }
    }

    /// Those that make a difference, given its way of moving or its pattern.
    pub(super) fn relevant(&self) -> impl Iterator<Item = &'static Property> {
        let style = self.word(if self.kind == PartKind::Attack { "pattern" } else { "moves" });
        self.kind.properties().filter(move |property| {
            let is_heeded = match property.name {
                "interval" | "needs_sight" => self.word("when") == "ready",
                "windup_seconds" => matches!(self.word("when").as_str(), "ready" | "start"),
                "times" => matches!(self.word("when").as_str(), "ready" | "landing"),
                "volleys" => self.word("when") != "death",
                "volley_seconds" => self.number("volleys") > 1.0,
                name if is_threshold(name) => self.given.contains_key(name),
                _ => true,
            };
            is_heeded && (property.only_for.is_empty() || property.only_for.contains(&style.as_str()))
        })
    }
}

/// "Dark skeleton" for `dark_skeleton`.
pub(super) fn in_words(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
