//! Endless mode: each win leads to a new and harder dungeon, whose boss is a copy of the best player.

mod doppelganger;

use std::sync::Arc;

use formats::{Pos, RuleOverrides};
use level::{Level, Rules};
use rand::RngExt;

use doppelganger::leader;

use super::dungeon::Dungeon;
use super::mode::Mode;
use crate::entity::{Entity, PlayerId};
use crate::generator::{DungeonRequest, DungeonStyle, generate};
use crate::status::{EndlessStatus, Status};
use crate::world::{Player, World};

pub(super) fn start(world: &mut World) -> Box<dyn Mode> {
    Box::new(Endless { dungeon: Dungeon::new(world, doppelganger::raise), depth: 1, copied: None })
}

struct Endless {
    dungeon: Dungeon,
    depth: u32,
    copied: Option<PlayerId>,
}

impl Endless {
    fn descend(&mut self, world: &mut World) {
        let rules = &world.level.rules.endless;
        let request = DungeonRequest {
            seed: world.rng.random(),
            rooms: (rules.first_rooms + rules.more_rooms * (self.depth - 1)).min(rules.most_rooms) as _,
            size: None,
            style: DungeonStyle::ALL[self.depth as usize % DungeonStyle::ALL.len()],
        };
        // With no size set the generator makes room for any count; failing that, this map is played again.
        let mut map = generate(&request).unwrap_or_else(|_| world.level.map.clone());
        (self.depth, self.copied) = (self.depth + 1, None);
        map.details_mut().name = Some(format!("Depth {}", self.depth));
        world.move_on_to(Arc::new(Level::new(map, world.level.mode, harder(&world.level.rules))));
        self.dungeon.begin_anew(world);
    }
}

/// A number that would pass its limit stays as it is.
fn harder(rules: &Rules) -> Rules {
    let health = rules.endless.doppelganger_health * (1.0 + rules.endless.health_growth);
    let mut overrides = RuleOverrides::default();
    overrides.set("enemy.level", (rules.enemy.level + 1).into());
    overrides.set("endless.doppelganger_health", health.into());
    let mut harder = rules.clone();
    harder.apply(&overrides);
    harder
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

    fn entities(&self, world: &World, entities: &mut Vec<Entity>) {
        self.dungeon.entities(world, entities);
    }

    fn status(&self, world: &World, player: &Player) -> Status {
        Status::Endless(EndlessStatus {
            dungeon: self.dungeon.dungeon_status(world, player),
            depth: self.depth,
            copied: self.copied,
        })
    }

    fn clear_room(&mut self, world: &mut World, host: PlayerId) {
        self.dungeon.clear_room(world, host);
    }
}
