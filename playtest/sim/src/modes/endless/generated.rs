//! The dungeon of one depth, and its enemies under the host's rules.

use formats::{Encounter, Map, RuleOverrides};
use level::layout::{Layout, RoomKind};
use level::{Level, ModeKind, Rules};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::curve::{Garrison, target_at};
use crate::combat::draw_species;
use crate::generator::{DungeonRequest, DungeonStyle, generate};

/// The limits of the game numbers that grow.
const MOST_LEVELS: u32 = 1000;
const MOST_BOSS_HEALTH: f32 = 1_000_000.0;

/// It has no enemies of its own, so that it can be given others when the rules or the kit are edited.
pub struct GeneratedDepth {
    map: Map,
    depth: u32,
    seed: u64,
}

impl GeneratedDepth {
    /// For a depth from 2 on. With no size set the generator makes room for any count; failing that, `otherwise` is
    /// played again.
    pub fn new(depth: u32, seed: u64, otherwise: &Level) -> GeneratedDepth {
        let (rules, index) = (&otherwise.rules.endless, depth.saturating_sub(1));
        let request = DungeonRequest {
            seed,
            rooms: (rules.first_rooms + rules.more_rooms * index.saturating_sub(1)).min(rules.most_rooms),
            size: None,
            style: DungeonStyle::ALL[index as usize % DungeonStyle::ALL.len()],
        };
        let mut map = generate(&request).unwrap_or_else(|_| otherwise.map.clone());
        map.details_mut().name = Some(format!("Depth {depth}"));
        GeneratedDepth { map, depth, seed }
    }

    pub(super) fn depth(&self) -> u32 {
        self.depth
    }

    /// As it is played below a map that has these rules.
    pub(super) fn level(&self, rules: &Rules) -> Level {
        if let Some(target) = target_at(self.depth, &rules.endless) {
            return self.manned_by(Garrison::costing(target, &rules.endless), rules);
        }
        let levels = self.depth - 1;
        let grown = |health: &f32| {
            Some(health * (1.0 + rules.endless.health_growth)).filter(|&next| next <= MOST_BOSS_HEALTH)
        };
        let healths = std::iter::successors(Some(rules.endless.doppelganger_health), grown);
        let boss_health = healths.take(levels as usize + 1).last().unwrap_or(MOST_BOSS_HEALTH);
        Level::new(self.map.clone(), ModeKind::Endless, harder(rules, levels, boss_health))
    }

    /// The boss's health rises in a straight line, as the curve does.
    pub fn manned_by(&self, garrison: Garrison, rules: &Rules) -> Level {
        let (layout, mut map) = (Layout::of(&self.map), self.map.clone());
        // A part of an enemy is carried on to the next chamber.
        let mut owed: f32 = ChaCha8Rng::seed_from_u64(self.seed).random();
        for (id, room) in layout.rooms().filter(|(_, room)| room.kind() == RoomKind::Chamber) {
            let mut dice = ChaCha8Rng::seed_from_u64(self.seed);
            dice.set_stream(u64::from(id.0) + 1);
            owed += garrison.enemies;
            let encounter = drawn_encounter(owed as u32, rules, &mut dice);
            map.details_mut().rooms.entry(room.first_tile()).or_default().encounter = Some(encounter);
            owed = owed.fract();
        }
        let growth = 1.0 + rules.endless.health_growth * (self.depth - 1) as f32;
        let boss_health = (rules.endless.doppelganger_health * growth).min(MOST_BOSS_HEALTH);
        Level::new(map, ModeKind::Endless, harder(rules, garrison.levels, boss_health))
    }
}

/// By the species' shares. One that an encounter has no place for gives way to the first that was drawn.
fn drawn_encounter(enemies: u32, rules: &Rules, dice: &mut ChaCha8Rng) -> Encounter {
    let with_one_more = |encounter: Encounter, name: &str| {
        let count = encounter.iter().find(|&(species, _)| species == name).map_or(0, |(_, count)| count);
        encounter.with_species(name, count + 1).ok()
    };
    let drawn: Vec<_> =
        (0..enemies).map(|_| &rules.species[draw_species(&rules.species, dice)].name).collect();
    drawn.iter().fold(Encounter::default(), |encounter, name| {
        with_one_more(encounter, name).or_else(|| with_one_more(encounter, drawn[0])).unwrap_or(encounter)
    })
}

fn harder(rules: &Rules, levels: u32, boss_health: f32) -> Rules {
    let mut overrides = RuleOverrides::default();
    overrides.set("enemy.level", rules.enemy.level.saturating_add(levels).min(MOST_LEVELS).into());
    overrides.set("endless.doppelganger_health", boss_health.into());
    let mut harder = rules.clone();
    harder.apply(&overrides);
    harder
}
