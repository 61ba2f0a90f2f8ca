//! A mapping's rules, and which layers and objects each applies to.

use std::collections::BTreeMap;

use formats::scene::{Scene, SceneLayer, SceneObject};
use formats::{Tile, Value};

use super::meaning::{Meaning, tile_named};

/// In place of a layer's name, every layer.
const EVERY_LAYER: &str = "*";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mapping {
    /// A later one covers an earlier one.
    pub layers: Vec<LayerRule>,
    /// The first that fits an object decides.
    pub objects: Vec<ObjectRule>,
    /// `edge: "wall"`.
    pub walls_the_edge: bool,
    /// `outside: "void"`.
    pub clears_the_outside: bool,
    /// `spawn: "auto"`.
    pub adds_a_spawn: bool,
    /// `doors: "auto"`.
    pub adds_doors: bool,
    /// `enemies: "placed"`.
    pub has_only_placed_enemies: bool,
    /// The names of the rules of validation that are off for these files.
    pub allow: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LayerRule {
    pub layer: String,
    /// With one, the rule says nothing of other tilesets' tiles.
    pub tileset: Option<String>,
    pub any: Meaning,
    pub empty: Meaning,
    pub tiles: BTreeMap<TileKey, Meaning>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TileKey {
    /// In its tileset, or an IntGrid's value.
    Number(u32),
    /// A tile's class or the name of an IntGrid's value, in lower case.
    Class(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ObjectRule {
    /// Its class, or its name if it has none.
    pub object: Option<String>,
    pub layer: Option<String>,
    /// Each field must hold its value, or one of its list.
    pub when: BTreeMap<String, Value>,
    /// Fields that must not be null, empty or false.
    pub has: Vec<String>,
    /// One object of any of these classes must refer to it.
    pub targeted_by: Vec<String>,
    /// With neither this nor a tile, the object is left out.
    pub kind: Option<String>,
    pub tile: Option<Tile>,
    /// Our fields, and those of the source that they are taken from.
    pub from: BTreeMap<String, String>,
    pub set: BTreeMap<String, Value>,
}

fn is_same_name(first: &str, second: &str) -> bool {
    let letters = |name| str::trim(name).chars().flat_map(char::to_lowercase);
    letters(first).eq(letters(second))
}

/// A group's name stands for all the layers in it.
fn names_layer(name: &str, layer: &SceneLayer) -> bool {
    name == EVERY_LAYER
        || is_same_name(name, &layer.name)
        || layer.groups.iter().any(|group| is_same_name(name, group))
        || name.contains('/') && is_same_name(name, &layer.path())
}

impl Mapping {
    /// Whether it is for levels that have neither a boss nor an exit.
    pub fn lacks_a_goal(&self) -> bool {
        self.allow.iter().any(|rule| rule == "no-boss")
    }

    /// What applies to a file with no mapping: only tiles' classes count.
    pub(crate) fn by_classes() -> Mapping {
        Mapping { layers: vec![LayerRule::of(EVERY_LAYER)], ..Mapping::default() }
    }

    /// Whether it was written for files like this one.
    pub fn fits(&self, scene: &Scene) -> bool {
        self.layers.iter().any(|rule| rule.fits(scene))
    }
}

impl LayerRule {
    pub fn of(layer: &str) -> LayerRule {
        LayerRule { layer: layer.to_owned(), ..LayerRule::default() }
    }

    pub fn is_for(&self, layer: &SceneLayer) -> bool {
        layer.objects.is_empty() && layer.picture.is_none() && names_layer(&self.layer, layer)
    }

    pub fn is_for_tileset(&self, name: &str) -> bool {
        self.tileset.as_ref().is_none_or(|wanted| is_same_name(wanted, name))
    }

    pub(crate) fn fits(&self, scene: &Scene) -> bool {
        let has_tileset = || scene.tilesets.iter().any(|tileset| self.is_for_tileset(&tileset.name));
        scene.levels.iter().flat_map(|level| &level.layers).any(|layer| self.is_for(layer))
            && (self.tileset.is_none() || has_tileset())
    }

    /// Of a painted cell.
    pub fn meaning(&self, number: u32, class: &str) -> Meaning {
        let by_class = || self.tiles.get(&TileKey::Class(class.trim().to_lowercase()));
        let listed = self.tiles.get(&TileKey::Number(number)).or_else(by_class).cloned();
        listed.or_else(|| tile_named(class).map(Meaning::Tile)).unwrap_or_else(|| self.any.clone())
    }
}

impl ObjectRule {
    /// What rules call an object.
    pub fn label(object: &SceneObject) -> &str {
        if object.class.trim().is_empty() { object.name.trim() } else { object.class.trim() }
    }

    /// A field in any letter case. A Tiled object's name counts as one.
    pub(crate) fn field(object: &SceneObject, name: &str) -> Option<Value> {
        let in_any_case = || Some(object.fields.iter().find(|(other, _)| is_same_name(other, name))?.1);
        let own_name = || is_same_name(name, "name").then(|| object.name.as_str().into());
        object.fields.get(name).or_else(in_any_case).cloned().or_else(own_name)
    }

    /// `referrers` are the labels of the objects that refer to this one.
    pub(crate) fn is_for(&self, object: &SceneObject, layer: &SceneLayer, referrers: &[&str]) -> bool {
        let holds = |(name, wanted): (&String, &Value)| {
            let Some(found) = ObjectRule::field(object, name) else { return false };
            found.items().iter().any(|found| wanted.items().iter().any(|wanted| is_alike(found, wanted)))
        };
        let is_set = |value: &Value| *value != Value::Bool(false) && value.as_text() != Some("");
        let has =
            |name: &String| ObjectRule::field(object, name).is_some_and(|it| it.items().iter().any(is_set));
        let is_referrer = |class: &String| referrers.iter().any(|referrer| is_same_name(class, referrer));
        self.object.as_ref().is_none_or(|name| is_same_name(name, ObjectRule::label(object)))
            && self.layer.as_ref().is_none_or(|name| names_layer(name, layer))
            && self.when.iter().all(holds)
            && self.has.iter().all(has)
            && (self.targeted_by.is_empty() || self.targeted_by.iter().any(is_referrer))
    }
}

/// Old Tiled files have no types, and hold `true` and `3` as text.
fn is_alike(first: &Value, second: &Value) -> bool {
    let text = |value: &Value| value.as_text().map_or_else(|| value.to_string(), str::to_owned);
    is_same_name(&text(first), &text(second))
}
