//! A kit's kinds of object. The palette, the inspector and the validator are all made from them.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use formats::Object;

use super::field::{Field, FieldType};
use crate::kit::sprite::SpriteDef;
use crate::layout::room::RoomKind;

#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    /// As in files, in lower case.
    pub name: String,
    /// The name of what the game does with it, such as `key`. With none, it belongs to the user's game.
    pub behaves_as: Option<&'static str>,
    /// The palette's heading.
    pub group: String,
    pub summary: String,
    /// With none, it looks like what it behaves as.
    pub icon: Option<SpriteDef>,
    pub footing: Footing,
    /// Those of its behaviour come first.
    pub fields: Vec<Field>,
    /// The kinds of room that it may be in, if not all.
    pub only_in: Option<Vec<RoomKind>>,
    pub per_map: Option<RangeInclusive<u32>>,
    /// How many each room of these kinds must have.
    pub per_room: Option<(RangeInclusive<u32>, Vec<RoomKind>)>,
}

/// Where a kind of object belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// On any tile of a door.
    Door,
    /// Where a player can walk.
    Ground,
    /// The same, but it is painted like tiles.
    GroundCover,
    /// On the ground, or hung on a solid tile beside it.
    GroundOrWall,
    /// Hung on a solid tile beside the ground.
    Wall,
    /// On the floor of a room.
    Room,
    /// On anything that is drawn.
    Anywhere,
}

impl Kind {
    /// One that has no fields, and of which nothing is asked.
    pub(crate) fn plain(name: &str) -> Kind {
        Kind {
            name: name.to_owned(),
            behaves_as: None,
            group: String::new(),
            summary: String::new(),
            icon: None,
            footing: Footing::Anywhere,
            fields: Vec::new(),
            only_in: None,
            per_map: None,
            per_room: None,
        }
    }

    /// In any letter case.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name.eq_ignore_ascii_case(name))
    }

    pub fn link_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.is_link())
    }

    /// Whether it has this name, or behaves as it.
    pub fn is_a(&self, name: &str) -> bool {
        self.name == name || self.behaves_as == Some(name)
    }

    /// Whether it holds for all of the door that it is on.
    pub fn is_barrier(&self) -> bool {
        matches!(self.behaves_as, Some("lock" | "gate" | "one-way"))
    }
}

/// In the order of their palette. Clones are cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Kinds(Arc<Table>);

#[derive(Clone, Debug, Default, PartialEq)]
struct Table {
    all: Vec<Arc<Kind>>,
    by_name: HashMap<String, usize>,
    species: Vec<String>,
}

impl Kinds {
    pub(crate) fn none() -> Kinds {
        Kinds(Arc::default())
    }

    /// It takes the place of any other of its name.
    pub(crate) fn add(&mut self, kind: Kind) {
        let Table { all, by_name, .. } = Arc::make_mut(&mut self.0);
        let index = *by_name.entry(kind.name.clone()).or_insert(all.len());
        match all.get_mut(index) {
            Some(old) => *old = Arc::new(kind),
            None => all.push(Arc::new(kind)),
        }
    }

    pub(crate) fn offer_species(&mut self, names: Vec<String>) {
        Arc::make_mut(&mut self.0).species = names;
    }

    /// The names of the enemies that are offered for placing.
    pub fn species(&self) -> &[String] {
        &self.0.species
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Kind> {
        self.0.all.iter().map(Arc::as_ref)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|kind| kind.name.as_str())
    }

    /// In any letter case.
    pub fn named(&self, name: &str) -> Option<&Kind> {
        self.shared(name).map(Arc::as_ref)
    }

    pub(super) fn shared(&self, name: &str) -> Option<&Arc<Kind>> {
        let Table { all, by_name, .. } = &*self.0;
        by_name.get(name).or_else(|| by_name.get(&name.trim().to_lowercase())).map(|&index| &all[index])
    }

    pub fn of(&self, object: &Object) -> Option<&Kind> {
        self.named(&object.kind)
    }

    /// Whether an object is of a kind that this link may lead to.
    pub fn fits(&self, link: &Field, target: &Object) -> bool {
        match &link.holds {
            FieldType::Link { to: Some(wanted), .. } => self.of(target).is_some_and(|kind| kind.is_a(wanted)),
            _ => true,
        }
    }

    /// Whether it is painted, like tiles.
    pub fn is_ground_cover(&self, object: &Object) -> bool {
        self.of(object).is_some_and(|kind| kind.footing == Footing::GroundCover)
    }

    /// Whether this is a copy of the other, which is quicker to tell than whether they are equal.
    pub fn is_copy_of(&self, other: &Kinds) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
