//! A room's enemies as the game will place them, for counting them or for making them the designer's own.

use std::collections::BTreeMap;

use formats::{EnemyKind, Object, Pos};
use level::Level;
use level::layout::RoomId;
use level::things::Behaviour;
use sim::combat::{Species, wave};

fn species_name(species: Species) -> Option<&'static str> {
    let kind = EnemyKind::ALL.iter().find(|&&kind| Species::of_kind(kind) == Some(species))?;
    Some(kind.species())
}

/// Placed enemies and automatic ones together.
pub fn count_by_species(level: &Level, room: RoomId, seed: u64) -> BTreeMap<&'static str, u32> {
    let (layout, mut counts) = (&level.layout, BTreeMap::new());
    let mut count = |species, more| *counts.entry(species).or_default() += more;
    for &enemy in layout.things().enemies_in(room) {
        if let Behaviour::Enemy { species, .. } = layout.things()[enemy].behaviour {
            count(species.species(), 1);
        }
    }
    match layout.encounter(room) {
        Some(encounter) if layout.automatic_enemies(room) > 0 => {
            EnemyKind::ALL.iter().for_each(|&kind| count(kind.species(), encounter.count(kind).into()));
        }
        _ => automatic(level, room, seed).for_each(|(species, ..)| count(species, 1)),
    }
    counts.retain(|_, count| *count > 0);
    counts
}

/// The room's automatic enemies as objects that stand where they would, and come in the same waves.
pub fn as_objects(level: &Level, room: RoomId, seed: u64) -> impl Iterator<Item = Object> {
    automatic(level, room, seed).map(|(species, at, wave)| {
        let enemy = Object::new("enemy", at).with("species", species);
        if wave == 1 { enemy } else { enemy.with("wave", f64::from(wave)) }
    })
}

/// Each one's species, tile and wave, from 1.
fn automatic(level: &Level, room: RoomId, seed: u64) -> impl Iterator<Item = (&'static str, Pos, u32)> {
    let (total, size) = (level.layout.automatic_enemies(room), level.rules.chamber.max_living);
    (0..total.div_ceil(size)).flat_map(move |index| {
        // A wave lists its placed enemies first.
        let mut members = wave(level, room, seed, index);
        let own = members.split_off(members.len().saturating_sub((total - index * size).min(size) as usize));
        own.into_iter().filter_map(move |enemy| Some((species_name(enemy.species)?, enemy.tile, index + 1)))
    })
}
