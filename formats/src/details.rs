//! What a map holds besides tiles, which only RON can store.

use std::collections::BTreeMap;

use crate::{Pos, RuleOverrides};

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
    pub(crate) fn with_anchors(&self, moved: impl Fn(Pos) -> Pos) -> Details {
        let rooms = self.rooms.iter().map(|(&anchor, room)| (moved(anchor), room.clone())).collect();
        Details { rooms, ..self.clone() }
    }

    /// What is here, in words, for telling a user what a save would drop.
    pub(crate) fn contents(&self) -> Vec<String> {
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

/// What a designer has set for one room.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoomDetails {
    /// The room's name.
    pub name: Option<String>,
    /// Its enemies, in place of those that its area would give it.
    pub encounter: Option<Encounter>,
}

/// The enemies that an encounter can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum EnemyKind {
    /// Shoots arrows ahead of its target.
    Skeleton,
    /// Hops, and hurts where it lands.
    Slime,
    /// Fires scattered, wobbling shots.
    DarkSkeleton,
    /// Throws blades.
    Knight,
}

impl EnemyKind {
    /// Every kind.
    pub const ALL: &[EnemyKind] =
        &[EnemyKind::Skeleton, EnemyKind::Slime, EnemyKind::DarkSkeleton, EnemyKind::Knight];

    /// The kind's name, in lower case.
    pub const fn name(self) -> &'static str {
        ["skeleton", "slime", "dark skeleton", "knight"][self as usize]
    }
}

/// How many enemies of each kind a room holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encounter([u16; 4]);

impl Encounter {
    /// The same encounter with `count` enemies of this kind.
    #[must_use]
    pub fn with(mut self, kind: EnemyKind, count: u16) -> Encounter {
        self.0[kind as usize] = count;
        self
    }

    /// The enemies of one kind.
    pub fn count(self, kind: EnemyKind) -> u16 {
        self.0[kind as usize]
    }

    /// The enemies of all kinds.
    pub fn total(self) -> u32 {
        self.0.into_iter().map(u32::from).sum()
    }
}
