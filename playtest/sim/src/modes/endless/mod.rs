//! Endless mode: each win leads to a new and harder dungeon, whose boss is a copy of the best player.

mod curve;
mod doppelganger;
mod generated;

use std::sync::Arc;

use formats::Pos;
use level::{Level, Rules};
use rand::RngExt;

pub use curve::{Garrison, target_at};
use doppelganger::leader;
pub use generated::GeneratedDepth;

use super::dungeon::Dungeon;
use super::mode::Mode;
use crate::entity::{Entity, PlayerId};
use crate::status::{EndlessStatus, Status};
use crate::world::{Player, World};

pub(super) fn start(world: &mut World) -> Box<dyn Mode> {
    Box::new(Endless { dungeon: Dungeon::new(world, doppelganger::raise), below: None, copied: None })
}

struct Endless {
    dungeon: Dungeon,
    /// Where the party is, once it has left the host's map.
    below: Option<GeneratedDepth>,
    copied: Option<PlayerId>,
}

impl Endless {
    fn descend(&mut self, world: &mut World) {
        let below = GeneratedDepth::new(self.depth() + 1, world.rng.random(), &world.home);
        world.move_on_to(Arc::new(below.level(&world.home.rules)));
        (self.below, self.copied) = (Some(below), None);
        self.dungeon.begin_anew(world);
    }
}

impl Mode for Endless {
    fn join(&mut self, world: &mut World, player: PlayerId) {
        self.dungeon.join(world, player);
    }

    fn leave(&mut self, world: &mut World, player: PlayerId) {
        self.dungeon.leave(world, player);
    }

    fn step(&mut self, world: &mut World) {
        if self.dungeon.is_over(world.tick) {
            self.descend(world);
        }
        let would_be_copied = self.copied.or_else(|| leader(world));
        self.dungeon.step(world);
        self.copied = would_be_copied.filter(|_| self.dungeon.boss_has_appeared());
    }

    fn edited(&mut self, world: &mut World, old: &Level, shift: Pos) {
        self.dungeon.edited(world, old, shift);
    }

    fn own_level_under(&self, rules: &Rules) -> Option<Level> {
        Some(self.below.as_ref()?.level(rules))
    }

    fn depth(&self) -> u32 {
        self.below.as_ref().map_or(1, GeneratedDepth::depth)
    }

    fn entities(&self, world: &World, entities: &mut Vec<Entity>) {
        self.dungeon.entities(world, entities);
    }

    fn status(&self, world: &World, player: &Player) -> Status {
        Status::Endless(EndlessStatus {
            dungeon: self.dungeon.dungeon_status(world, player),
            depth: self.depth(),
            copied: self.copied,
        })
    }

    fn clear_room(&mut self, world: &mut World, host: PlayerId) {
        self.dungeon.clear_room(world, host);
    }
}
