//! A room's enemies as the game will place them, for counting them or for making them the designer's own.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use formats::{Encounter, Object, Pos};
use level::Level;
use level::kit::enemies::plain_name;
use level::layout::RoomId;
use level::things::{Behaviour, ThingIndex};
use sim::combat::{member_of, wave};

/// Where a map names one species that its kit lacks.
#[derive(Default)]
pub struct UnknownSpecies {
    pub is_boss: bool,
    /// The tiles that encounters are stored under.
    pub encounters: Vec<Pos>,
    pub placed: Vec<ThingIndex>,
}

/// By their plain names.
pub fn unknown_species(level: &Level) -> BTreeMap<String, UnknownSpecies> {
    let (details, mut found) = (level.map.details(), BTreeMap::<String, UnknownSpecies>::new());
    let is_unknown = |name: &str| level.rules.species.named(name).is_none();
    if let Some(boss) = details.boss.as_deref().filter(|name| is_unknown(name)) {
        found.entry(plain_name(boss)).or_default().is_boss = true;
    }
    for (&at, room) in &details.rooms {
        for (name, _) in room.encounter.iter().flat_map(Encounter::iter).filter(|(name, _)| is_unknown(name))
        {
            found.entry(plain_name(name)).or_default().encounters.push(at);
        }
    }
    for (index, thing) in level.layout.things().iter() {
        if let Behaviour::Enemy { species, .. } = &thing.behaviour
            && is_unknown(species)
        {
            found.entry(species.clone()).or_default().placed.push(index);
        }
    }
    found
}

/// Placed enemies and automatic ones together.
pub fn count_by_species(level: &Level, room: RoomId, seed: u64) -> BTreeMap<String, u32> {
    let (layout, mut counts) = (&level.layout, BTreeMap::new());
    let mut count = |species: &str, more| *counts.entry(plain_name(species)).or_default() += more;
    for &enemy in layout.things().enemies_in(room) {
        if let Behaviour::Enemy { species, .. } = &layout.things()[enemy].behaviour {
            count(species, 1);
        }
    }
    match layout.encounter(room) {
        Some(encounter) if layout.automatic_enemies(room) > 0 => {
            encounter.iter().for_each(|(species, more)| count(species, more.into()));
        }
        _ => automatic(level, room, seed).for_each(|(species, ..)| count(species, 1)),
    }
    counts.retain(|_, count| *count > 0);
    counts
}

/// What the room's area and the seed give it, as an encounter. Of more species than one can hold, the rarest are
/// left out.
pub fn as_encounter(level: &Level, room: RoomId, seed: u64) -> Encounter {
    let mut counts: BTreeMap<&str, u16> = BTreeMap::new();
    let first_wave = automatic(level, room, seed).take_while(|&(.., wave)| wave == 1);
    first_wave.for_each(|(species, ..)| *counts.entry(species).or_default() += 1);
    let mut groups = Vec::from_iter(counts);
    groups.sort_by_key(|&(_, count)| Reverse(count));
    let add = |all: Encounter, (species, count)| all.with_species(species, count).unwrap_or(all);
    groups.into_iter().fold(Encounter::default(), add)
}

/// The room's automatic enemies as objects that stand where they would, and come in the same waves.
pub fn as_objects(level: &Level, room: RoomId, seed: u64) -> impl Iterator<Item = Object> {
    let encounter = level.layout.encounter(room);
    (0..).zip(automatic(level, room, seed)).map(move |(member, (species, at, wave))| {
        // As the encounter has it, since the kit may lack the species and play has a stand-in.
        let species = encounter.as_ref().map_or(species, |encounter| member_of(encounter, member));
        let enemy = Object::new("enemy", at).with("species", species);
        if wave == 1 { enemy } else { enemy.with("wave", f64::from(wave)) }
    })
}

/// Each one's species, tile and wave, from 1.
fn automatic(level: &Level, room: RoomId, seed: u64) -> impl Iterator<Item = (&str, Pos, u32)> {
    let (total, size) = (level.layout.automatic_enemies(room), level.rules.chamber.max_living);
    (0..total.div_ceil(size)).flat_map(move |index| {
        // A wave lists its placed enemies first.
        let mut members = wave(level, room, seed, index);
        let own = members.split_off(members.len().saturating_sub((total - index * size).min(size) as usize));
        own.into_iter()
            .map(move |enemy| (level.rules.species[enemy.species].name.as_str(), enemy.tile, index + 1))
    })
}
