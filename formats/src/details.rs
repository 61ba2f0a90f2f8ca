//! What a map holds besides tiles, which only RON can store.
//!
//! Some details are placed: they stand on a tile, and go where it goes. Resizing, turning, copying and pasting
//! go through the few methods here that treat every kind of them alike.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::encounter::Encounter;
use crate::geometry::Pos;
use crate::overrides::RuleOverrides;
use crate::transform::Transform;

/// A map's name, mode, room details and rule overrides.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Details {
    /// The name shown to players.
    pub name: Option<String>,
    /// The game mode that the map is made for, such as `arena`.
    pub mode: Option<String>,
    /// Details of rooms, each under one of the room's floor tiles, because room numbers change as
    /// other rooms are drawn.
    pub rooms: BTreeMap<Pos, RoomDetails>,
    /// Game numbers that differ from the defaults.
    pub rules: RuleOverrides,
}

impl Details {
    /// Everything that stands on a tile, in scan order.
    pub fn placed(&self) -> impl Iterator<Item = (PlacedId, Pos)> {
        self.rooms.iter().map(|(&at, room)| (room.id, at))
    }

    /// Moves, flips or turns everything that is placed.
    #[must_use]
    pub fn transformed(mut self, transform: Transform) -> Details {
        self.rooms = self.rooms.into_iter().map(|(at, room)| (transform.pos(at), room)).collect();
        self
    }

    /// Takes out the placed things that are wanted, as details that hold nothing else.
    pub fn take_placed(&mut self, mut wanted: impl FnMut(PlacedId, Pos) -> bool) -> Details {
        let rooms = self.rooms.extract_if(.., |&at, room| wanted(room.id, at)).collect();
        Details { rooms, ..Details::default() }
    }

    /// Adds the placed things of `other`, in place of any on the same tiles. One whose identity is in use
    /// here is a copy, and gets a new one.
    pub fn add_placed(&mut self, other: Details) {
        self.rooms.retain(|at, _| !other.rooms.contains_key(at));
        let mut in_use: HashSet<PlacedId> = self.placed().map(|(id, _)| id).collect();
        for (at, mut room) in other.rooms {
            if !in_use.insert(room.id) {
                room.id = PlacedId::fresh();
            }
            self.rooms.insert(at, room);
        }
    }

    /// What is here, in words, such as "2 room names", for telling a user what a save drops or keeps.
    pub fn contents(&self) -> Vec<String> {
        let names = self.rooms.values().filter(|room| room.name.is_some()).count();
        let encounters = self.rooms.values().filter(|room| room.encounter.is_some()).count();
        let counted = [(names, "room name"), (encounters, "encounter"), (self.rules.len(), "rule override")]
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
        let name = self.name.iter().map(|_| "the map's name".to_owned());
        name.chain(self.mode.iter().map(|_| "the game mode".to_owned())).chain(counted).collect()
    }
}

/// The identity of a placed thing. It stays the same as the thing is moved, edited, undone and redone, for
/// as long as the map is in memory. Maps are compared without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlacedId(u64);

impl PlacedId {
    fn fresh() -> PlacedId {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        PlacedId(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// What a designer has set for one room.
#[derive(Clone, Debug, Eq)]
#[non_exhaustive]
pub struct RoomDetails {
    id: PlacedId,
    /// The room's name.
    pub name: Option<String>,
    /// Its enemies, in place of those that its area would give it.
    pub encounter: Option<Encounter>,
}

impl RoomDetails {
    /// Its identity, which clones share.
    pub fn id(&self) -> PlacedId {
        self.id
    }
}

impl Default for RoomDetails {
    fn default() -> RoomDetails {
        RoomDetails { id: PlacedId::fresh(), name: None, encounter: None }
    }
}

impl PartialEq for RoomDetails {
    fn eq(&self, other: &RoomDetails) -> bool {
        let RoomDetails { id: _, name, encounter } = self;
        (name, encounter) == (&other.name, &other.encounter)
    }
}
