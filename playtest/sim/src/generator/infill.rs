//! A mission that is laid out between the rooms which a map has already. Its caller digs the corridors to those.

use formats::{Map, Pos, Rect};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::arrange::arrange;
use super::build;
use super::casting::Casting;
use super::ground::{CorridorStarts, Ground, gap};
use super::locked::MissionRequest;
use super::mission::{Mission, Part};
use super::placement::Placement;
use super::request::most_locks;
use super::space::Space;
use super::stocking::{Stocking, spot};

/// Tight ground is the rule here, and a new mission gets on better than more tries at an old one.
const PATIENCE: u32 = 16;
const SQUEEZES: [f32; 3] = [1.0, 0.6, 0.3];
const TRIES_PER_SQUEEZE: u32 = 3;
/// Shared out over further layouts, of which the one that needs the least digging is taken.
const ROOMS_COMPARED: u32 = 120;
/// With its walls and its share of the corridors.
const LEAST_GROUND_PER_ROOM: u32 = 330;
/// The share of its ground that a room's floor can hope for.
const FLOOR_SHARE: f32 = 0.6;
const LEAST_FLOOR: f32 = 80.0;

#[derive(Clone, Copy, Debug)]
pub struct NewRoom {
    pub bounds: Rect,
    /// A tile that players can get to.
    pub floor: Pos,
    /// Whether it is off the straightest way through.
    pub is_aside: bool,
}

pub struct Infill {
    pub map: Map,
    /// In an order of play.
    pub rooms: Vec<NewRoom>,
    pub locks: u32,
}

struct Draft {
    mission: Mission,
    placed: Placement,
}

/// As many of the request's rooms and locks as fit. With neither locks nor prefabs, it adds no objects.
pub fn generate_within(
    request: &MissionRequest,
    map: &Map,
    ground: &Ground,
    approaches: &CorridorStarts,
) -> Option<Infill> {
    let mut rng = ChaCha8Rng::seed_from_u64(request.dungeon.seed);
    let Draft { mission, placed } = best_draft(request, ground, approaches, &mut rng)?;
    let (mut map, parts) = (map.clone(), mission.parts());
    build::rooms_and_links(&mut map, &placed, &parts, &mut rng);
    if request.locks > 0 || !request.prefabs.is_empty() {
        // What stands on the map may have small keys and locks of its own.
        let has_small_keys = false;
        Stocking { mission: &mission, placed: &placed, prefabs: &request.prefabs, has_small_keys }
            .add_to(&mut map, &mut rng);
    }
    let rooms = placed.rooms.iter().zip(parts).map(|(room, part)| NewRoom {
        bounds: room.bounds(),
        floor: spot(&map, room),
        is_aside: matches!(part, Part::Detour | Part::DeadEnd),
    });
    Some(Infill { rooms: rooms.collect(), locks: mission.locks.len() as u32, map })
}

fn best_draft(
    request: &MissionRequest,
    ground: &Ground,
    approaches: &CorridorStarts,
    rng: &mut ChaCha8Rng,
) -> Option<Draft> {
    let mut draft = |rooms: u32, squeeze: f32| {
        let mut mission = Mission::draw(rooms as usize, request.locks.min(most_locks(rooms)) as usize, rng);
        let last = match approaches {
            CorridorStarts { needs_boss: true, .. } => Part::Boss,
            CorridorStarts { exit: None, entry: Some(_), .. } => Part::DeadEnd,
            CorridorStarts { .. } => Part::Trunk,
        };
        mission.recast(approaches.entry.is_none(), last);
        let share = (ground.open_tiles() / rooms) as f32 * FLOOR_SHARE * squeeze;
        let casting = Casting { largest: share.max(LEAST_FLOOR), ..request.casting(squeeze, rng) };
        let placed = arrange(&mission, &casting, Space::Within(ground, approaches), PATIENCE, rng)?;
        Some(Draft { mission, placed })
    };
    // The start and the boss cannot share a room.
    let fewest = if approaches.entry.is_none() && approaches.needs_boss { 2 } else { 1 };
    let most = request.dungeon.rooms.min(ground.open_tiles() / LEAST_GROUND_PER_ROOM).max(fewest);
    let counts = std::iter::successors(Some(most), |&rooms| rooms.checked_sub((rooms / 6).max(1)));
    let (rooms, squeeze, first) = counts
        .take_while(|&rooms| rooms >= fewest)
        .flat_map(|rooms| SQUEEZES.map(|squeeze| (rooms, squeeze)))
        .find_map(|(rooms, squeeze)| {
            Some((rooms, squeeze, (0..TRIES_PER_SQUEEZE).find_map(|_| draft(rooms, squeeze))?))
        })?;
    let others = (0..(ROOMS_COMPARED / rooms).min(12)).filter_map(|_| draft(rooms, squeeze));
    [first].into_iter().chain(others).min_by_key(|draft| digging(&draft.placed, approaches))
}

/// About how much corridor is still to be dug. One long one is worse than two short ones.
fn digging(placed: &Placement, approaches: &CorridorStarts) -> i64 {
    let ends = [approaches.entry.zip(placed.rooms.first()), approaches.exit.zip(placed.rooms.last())];
    let to_ends = ends.into_iter().flatten().map(|(pos, room)| gap(room.bounds(), pos));
    let to_others = approaches.others.iter().map(|&pos| placed.gap_to(pos));
    to_ends.chain(to_others).map(|length| i64::from(length).pow(2)).sum()
}
