//! One thing that a kit can say of a species, a phase or an attack: what it holds, and how that is read.

use std::collections::BTreeMap;

use super::species::{ShotKind, plain_name};
use crate::kit::error::KitError;
use crate::kit::sprite::SpriteDef;
use crate::kit::syntax::Node;

const MAX_LABEL_CHARS: usize = 40;
/// In place of a species: one drawn by the shares.
pub(super) const ANY_SPECIES: &str = "any";

#[derive(Debug, PartialEq)]
pub struct Property {
    /// As in a kit.
    pub name: &'static str,
    pub holds: PropertyType,
    pub help: &'static str,
    pub(super) default: Fallback,
    /// The ways of moving, or the patterns, to which it matters. If there are none, it matters to all.
    pub(super) only_for: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PropertyType {
    Number {
        least: f64,
        most: f64,
        is_whole: bool,
    },
    Flag,
    Choice(&'static [&'static str]),
    Text,
    Color,
    Sprite,
    /// One of [`ShotKind::NAMES`], or a sprite.
    Shot,
    /// A species' name, or `any`.
    Species,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PropertyValue {
    Number(f32),
    Flag(bool),
    /// A choice, a name or a text.
    Word(String),
    Color([u8; 3]),
    Sprite(Box<SpriteDef>),
}

/// What a property is when nothing gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fallback {
    Number(f32),
    Flag(bool),
    Word(&'static str),
    /// It follows a game number, or the species' name. See `filled.rs`.
    Derived,
}

/// The properties that are given, by name.
pub(super) type Properties = BTreeMap<&'static str, PropertyValue>;

impl Property {
    /// `species` are the names that the kit has.
    pub(super) fn read(&self, node: Node<'_>, species: &[String]) -> Result<PropertyValue, KitError> {
        let sprite = || Ok(PropertyValue::Sprite(Box::new(SpriteDef::read(node)?)));
        let choice = |noun: &str, names: &[&str]| Ok(names[node.choice(noun, names)?].into());
        match self.holds {
            PropertyType::Number { least, most, is_whole: true } => {
                Ok(PropertyValue::Number(node.whole(least as u32..=most as u32)? as f32))
            }
            PropertyType::Number { least, most, .. } => {
                Ok(PropertyValue::Number(node.number(least..=most)? as f32))
            }
            PropertyType::Flag => node.flag().map(PropertyValue::Flag),
            PropertyType::Choice(names) => choice(&format!("choice for `{}` called", self.name), names),
            PropertyType::Text => {
                let text = node.text(MAX_LABEL_CHARS)?.replace(char::is_control, " ");
                Ok(text.trim().into())
            }
            PropertyType::Color => node.color().map(PropertyValue::Color),
            PropertyType::Sprite => sprite(),
            PropertyType::Shot if node.is_struct() || node.word()?.contains('.') => sprite(),
            PropertyType::Shot => choice("shot", ShotKind::NAMES),
            PropertyType::Species if plain_name(&node.word()?) == ANY_SPECIES => Ok(ANY_SPECIES.into()),
            PropertyType::Species => Ok(species[read_species(node, species)?].as_str().into()),
        }
    }
}

/// Which of these species a node names.
pub(super) fn read_species(node: Node<'_>, species: &[String]) -> Result<usize, KitError> {
    let name = plain_name(&node.word()?);
    let found = species.iter().position(|known| *known == name);
    found.ok_or_else(|| node.unknown("enemy", &name, species.iter().map(String::as_str)))
}

impl From<&str> for PropertyValue {
    fn from(word: &str) -> PropertyValue {
        PropertyValue::Word(word.to_owned())
    }
}

impl PropertyValue {
    /// As a kit's text would have it. None for a sprite.
    pub fn to_ron(&self) -> Option<String> {
        match self {
            PropertyValue::Number(number) => Some(number.to_string()),
            PropertyValue::Flag(flag) => Some(flag.to_string()),
            PropertyValue::Word(word) => ron::to_string(word).ok(),
            PropertyValue::Color([red, green, blue]) => Some(format!("\"#{red:02x}{green:02x}{blue:02x}\"")),
            PropertyValue::Sprite(_) => None,
        }
    }

    pub(super) fn as_number(&self) -> Option<f32> {
        if let PropertyValue::Number(number) = self { Some(*number) } else { None }
    }

    pub(super) fn as_sprite(&self) -> Option<&SpriteDef> {
        if let PropertyValue::Sprite(sprite) = self { Some(sprite) } else { None }
    }
}
