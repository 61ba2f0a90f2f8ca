//! What a map holds besides tiles.
//!
//! Some details are placed: they stand on a tile, and go where it goes. Resizing, turning, copying and pasting
//! go through the few methods here that treat every kind of them alike.

use std::collections::{BTreeMap, HashSet};

use crate::difficulty_target::DifficultyTarget;
use crate::encounter::Encounter;
use crate::geometry::Pos;
use crate::note::Note;
use crate::object::{Object, random_id};
use crate::overrides::RuleOverrides;
use crate::placed_id::PlacedId;
use crate::transform::Transform;

/// A map's name, mode, kit, seed, room details, objects, notes and rule overrides.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Details {
    /// The name shown to players.
    pub name: Option<String>,
    /// The game mode that the map is made for, such as `arena`.
    pub mode: Option<String>,
    /// The path of its kit, as written: relative to the map's file.
    pub kit: Option<String>,
    /// The species of its boss, if that is not the kit's.
    pub boss: Option<String>,
    /// Details of rooms, each under one of the room's floor tiles, because room numbers change as
    /// other rooms are drawn.
    pub rooms: BTreeMap<Pos, RoomDetails>,
    /// Game numbers that differ from the defaults.
    pub rules: RuleOverrides,
    /// The seed that it is played with, unless another is asked for.
    pub seed: Option<u64>,
    /// Its objects, by their ids.
    pub objects: BTreeMap<String, Object>,
    /// What has been said about its places, by id.
    pub notes: BTreeMap<String, Note>,
}

impl Details {
    /// Everything that stands on a tile: the rooms' details in scan order, then the objects and the notes by id.
    pub fn placed(&self) -> impl Iterator<Item = (PlacedId, Pos)> {
        let rooms = self.rooms.iter().map(|(&at, room)| (room.id, at));
        let objects = self.objects.values().map(|object| (object.identity, object.at));
        rooms.chain(objects).chain(self.notes.values().map(|note| (note.identity, note.at)))
    }

    /// Moves, flips or turns everything that is placed.
    #[must_use]
    pub fn transformed(mut self, transform: Transform) -> Details {
        self.rooms = self.rooms.into_iter().map(|(at, room)| (transform.pos(at), room)).collect();
        self.objects.values_mut().for_each(|object| object.transform(transform));
        self.notes.values_mut().for_each(|note| note.at = transform.pos(note.at));
        self
    }

    /// Takes out the placed things that are wanted, as details that hold nothing else.
    pub fn take_placed(&mut self, mut wanted: impl FnMut(PlacedId, Pos) -> bool) -> Details {
        let rooms = self.rooms.extract_if(.., |&at, room| wanted(room.id, at)).collect();
        let objects = self.objects.extract_if(.., |_, object| wanted(object.identity, object.at)).collect();
        let notes = self.notes.extract_if(.., |_, note| wanted(note.identity, note.at)).collect();
        Details { rooms, objects, notes, ..Details::default() }
    }

    /// Adds the placed things of `other`, rooms' details in place of any on the same tiles. A thing whose
    /// identity or id is in use here is a copy and gets a new one, which links among the copies follow.
    pub fn add_placed(&mut self, other: Details) {
        self.rooms.retain(|at, _| !other.rooms.contains_key(at));
        let mut in_use: HashSet<PlacedId> = self.placed().map(|(id, _)| id).collect();
        for (at, mut room) in other.rooms {
            if !in_use.insert(room.id) {
                room.id = PlacedId::fresh();
            }
            self.rooms.insert(at, room);
        }
        for (id, mut note) in other.notes {
            if !in_use.insert(note.identity) {
                note.identity = PlacedId::fresh();
            }
            let id = if self.notes.contains_key(&id) { unused_id(&self.notes) } else { id };
            self.notes.insert(id, note);
        }
        let (mut new_ids, mut added) = (BTreeMap::new(), Vec::new());
        let (copies, originals): (Vec<_>, Vec<_>) =
            other.objects.into_iter().partition(|(id, _)| self.objects.contains_key(id));
        for (id, mut object) in originals.into_iter().chain(copies) {
            if !in_use.insert(object.identity) {
                object.identity = PlacedId::fresh();
            }
            if self.objects.contains_key(&id) {
                let new_id = self.add_object(object);
                new_ids.insert(id, new_id.clone());
                added.push(new_id);
            } else {
                self.objects.insert(id.clone(), object);
                added.push(id);
            }
        }
        for id in added {
            self.objects.entry(id).and_modify(|object| object.relink(&new_ids));
        }
    }

    /// Gives every object a new id, drawn at random, which their links follow.
    pub fn renew_object_ids(&mut self) {
        self.rename_objects(random_id);
    }

    /// Gives every object the next id from `new_id` that none of them has yet, which their links follow.
    pub fn rename_objects(&mut self, mut new_id: impl FnMut() -> String) {
        let mut new_ids = BTreeMap::new();
        for (old, object) in std::mem::take(&mut self.objects) {
            let mut ids = std::iter::repeat_with(&mut new_id);
            let id = ids.find(|id| !self.objects.contains_key(id)).unwrap_or_default();
            self.objects.insert(id.clone(), object);
            new_ids.insert(old, id);
        }
        self.objects.values_mut().for_each(|object| object.relink(&new_ids));
    }

    /// Adds an object under a new id, drawn at random, and returns that.
    pub fn add_object(&mut self, object: Object) -> String {
        let id = unused_id(&self.objects);
        self.objects.insert(id.clone(), object);
        id
    }

    /// Adds a note under a new id, drawn at random, and returns that.
    pub fn add_note(&mut self, note: Note) -> String {
        let id = unused_id(&self.notes);
        self.notes.insert(id.clone(), note);
        id
    }

    /// What is here, in words, such as "2 room names", for telling a user what a save drops or keeps.
    pub fn contents(&self) -> Vec<String> {
        let names = self.rooms.values().filter(|room| room.name.is_some()).count();
        let encounters = self.rooms.values().filter(|room| room.encounter.is_some()).count();
        let counted = [
            (names, "room name"),
            (encounters, "encounter"),
            (self.rooms.values().filter(|room| room.theme.is_some()).count(), "room theme"),
            (self.rooms.values().filter(|room| room.pinned).count(), "room pin"),
            (self.rooms.values().filter(|room| room.target.is_some()).count(), "difficulty target"),
            (self.objects.len(), "object"),
            (self.notes.len(), "note"),
            (self.rules.len(), "rule override"),
        ]
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
        let name = self.name.iter().map(|_| "the map's name".to_owned());
        let mode = self.mode.iter().map(|_| "the game mode".to_owned());
        let kit = self.kit.iter().map(|_| "the path of the kit".to_owned());
        let boss = self.boss.iter().map(|_| "the choice of boss".to_owned());
        name.chain(mode)
            .chain(kit)
            .chain(boss)
            .chain(self.seed.map(|_| "the seed".to_owned()))
            .chain(counted)
            .collect()
    }
}

fn unused_id<T>(taken: &BTreeMap<String, T>) -> String {
    std::iter::repeat_with(random_id).find(|id| !taken.contains_key(id)).unwrap_or_default()
}

/// What a designer has set for one room.
#[derive(Clone, Debug, Eq)]
#[non_exhaustive]
pub struct RoomDetails {
    pub(crate) id: PlacedId,
    /// The room's name.
    pub name: Option<String>,
    /// Its enemies, in place of those that its area would give it.
    pub encounter: Option<Encounter>,
    /// The theme of the kit that draws its floor and walls, in place of the kit's default.
    pub theme: Option<String>,
    /// It stays as it is when the rest of the map is generated again or balanced.
    pub pinned: bool,
    /// How hard it should be, which balancing aims for.
    pub target: Option<DifficultyTarget>,
}

impl RoomDetails {
    /// Its identity, which clones share.
    pub fn id(&self) -> PlacedId {
        self.id
    }
}

impl Default for RoomDetails {
    fn default() -> RoomDetails {
        RoomDetails {
            id: PlacedId::fresh(),
            name: None,
            encounter: None,
            theme: None,
            pinned: false,
            target: None,
        }
    }
}

impl PartialEq for RoomDetails {
    fn eq(&self, other: &RoomDetails) -> bool {
        let RoomDetails { id: _, name, encounter, theme, pinned, target } = self;
        (name, encounter, theme, pinned, target)
            == (&other.name, &other.encounter, &other.theme, &other.pinned, &other.target)
    }
}
