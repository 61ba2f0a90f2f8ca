//! Which enemies a room holds and where they stand: a function of the seed, the room and its rank among
//! rooms of its outline, so the editor can show it.

use formats::{Encounter, Pos, Rect, Tile};
use level::Level;
use level::grid::TilePicker;
use level::kit::enemies::{Bestiary, SpeciesId};
use level::layout::RoomId;
use level::things::{Behaviour, ThingFlags, ThingIndex};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::movement::Obstacles;

/// Enemies stand this far from doors where there is room, so that coming in is no ambush.
const DOOR_CLEARANCE: i32 = 4;
const TRIES: usize = 24;
/// A prime: stepping by it visits every enemy of an encounter once, with the species mixed.
const SHUFFLE_STRIDE: u64 = 1_000_003;
/// Far from any seed that is typed, so that a twin does not get what the next seed gives the first room.
const TWIN_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub species: SpeciesId,
    pub tile: Pos,
    /// It never leaves its tile.
    pub hold: bool,
    /// It is hidden until a player is near.
    pub ambush: bool,
}

impl Placement {
    pub(super) fn roaming(species: SpeciesId, tile: Pos) -> Placement {
        Placement { species, tile, hold: false, ambush: false }
    }
}

/// A room's wave number `index`, from 0; empty after the last. The boss is not part of it.
pub fn wave(level: &Level, room: RoomId, seed: u64, index: u32) -> Vec<Placement> {
    let mut placed = placed_wave(level, room, index);
    add_automatic_enemies(&mut placed, level, room, seed, index);
    placed
}

/// The designer's waves come in order, whatever their numbers. One that is too large comes in parts.
fn placed_wave(level: &Level, room: RoomId, index: u32) -> Vec<Placement> {
    let things = level.layout.things();
    let read = |&enemy: &ThingIndex| {
        let Behaviour::Enemy { ref species, hold, wave, ambush } = things[enemy].behaviour else {
            return None;
        };
        let species = level.rules.species.named_or_stand_in(species).id;
        Some((wave, Placement { species, tile: things[enemy].at, hold, ambush }))
    };
    let enemies: Vec<_> = things.enemies_in(room).iter().filter_map(read).collect();
    let waves = enemies.chunk_by(|(first, _), (second, _)| first == second);
    let part =
        waves.flat_map(|wave| wave.chunks(level.rules.chamber.max_living as usize)).nth(index as usize);
    part.unwrap_or_default().iter().map(|&(_, placement)| placement).collect()
}

fn add_automatic_enemies(placed: &mut Vec<Placement>, level: &Level, room: RoomId, seed: u64, index: u32) {
    let (layout, size) = (&level.layout, level.rules.chamber.max_living);
    let total = layout.automatic_enemies(room);
    let members = index.saturating_mul(size).min(total)..(index + 1).saturating_mul(size).min(total);
    if members.is_empty() {
        return;
    }
    // The room's outline rather than its number or place, which change as the map is drawn and grown.
    let (corner, outline) = (layout.room(room).first_tile(), layout.room(room).outline());
    let mut rng =
        ChaCha8Rng::seed_from_u64(seed ^ u64::from(layout.twin_rank(room)).wrapping_mul(TWIN_STRIDE));
    rng.set_stream(outline.into_iter().fold(index.into(), |stream, tiles| stream << 14 | tiles as u64));
    let floor = TilePicker::of_strips(layout.strips_of(room));
    let obstacles = Obstacles { level, flags: ThingFlags::NONE };
    // Pits may cut off a part of the room, and an enemy there could be beyond all weapons.
    let is_cut_off = |tile| layout.is_reachable(room) && !layout.reachable().contains(tile);
    let encounter = layout.encounter(room);
    for member in members {
        let species = match &encounter {
            Some(encounter) => level.rules.species.named_or_stand_in(member_of(encounter, member)).id,
            None => draw_species(&level.rules.species, &mut rng),
        };
        let is_free = |tile: &Pos| {
            placed.iter().all(|other| other.tile != *tile)
                && !obstacles.is_pit_or_crate(*tile)
                && !is_cut_off(*tile)
        };
        let is_clear_of_doors = |tile: &Pos| {
            Rect::spanning(*tile, *tile)
                .grown(DOOR_CLEARANCE)
                .positions()
                .all(|near| level.map.tile(near) != Tile::Door)
        };
        let mut tries = std::iter::from_fn(|| floor.pick(&mut rng));
        let tile = (tries.by_ref().take(TRIES).filter(is_free).find(is_clear_of_doors))
            .or_else(|| tries.take(TRIES).find(is_free))
            .or_else(|| layout.tiles_of(room).find(is_free));
        placed.push(Placement::roaming(species, tile.unwrap_or(corner)));
    }
}

/// A species by the shares. With no shares at all it is the first.
pub(crate) fn draw_species(bestiary: &Bestiary, rng: &mut impl Rng) -> SpeciesId {
    let shares = bestiary.iter().map(|species| (species.id, species.share));
    let total: u32 = shares.clone().map(|(_, share)| share).sum();
    at_place(rng.random_range(0..total.max(1)), shares).unwrap_or_default()
}

/// The species of an encounter's enemy, counted from 0 through all its waves.
pub fn member_of(encounter: &Encounter, member: u32) -> &str {
    let total = u64::from(encounter.total()).max(1);
    let stride = if total.is_multiple_of(SHUFFLE_STRIDE) { 1 } else { SHUFFLE_STRIDE };
    let place = (u64::from(member) * stride % total) as u32;
    at_place(place, encounter.iter().map(|(name, count)| (name, count.into()))).unwrap_or_default()
}

/// The kind at a place in a line that has so many of each, in turn.
fn at_place<Kind>(place: u32, counts: impl IntoIterator<Item = (Kind, u32)>) -> Option<Kind> {
    let mut end = 0;
    counts.into_iter().find_map(|(kind, count)| {
        end += count;
        (place < end).then_some(kind)
    })
}
