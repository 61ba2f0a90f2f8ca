//! A dungeon that is built round a mission, with keys, locks, rewards and prefabs.

use std::sync::Arc;

use formats::{Map, Rect};
use level::kit::Kit;
use level::proof::Verdict;
use level::{Level, Setup};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::arrange::arrange;
use super::build;
use super::casting::Casting;
use super::fitting::{SQUEEZES, blank_map, fitted};
use super::mission::Mission;
use super::placement::Placement;
use super::plain::generate;
use super::plan::could_fit;
use super::prefab::Prefab;
use super::request::{DungeonRequest, GenerateError, most_locks};
use super::space::Space;
use super::stocking::Stocking;

/// Dead ends in a row after which a layout is given up for a new mission.
const PATIENCE: u32 = 60;
/// Shared out over the missions that are tried in a given size, since a large one takes longer.
const ROOMS_TRIED_PER_SQUEEZE: u32 = 100;
/// With all the space there is, the first nearly always works.
const MISSIONS_TRIED_UNBOUNDED: u32 = 50;

#[derive(Clone, Debug, Default)]
pub struct MissionRequest {
    pub dungeon: DungeonRequest,
    /// Locks and gates, all of which must be opened to get to the boss.
    pub locks: u32,
    pub prefabs: Arc<[Prefab]>,
    /// The one that the map will be played with.
    pub kit: Arc<Kit>,
}

impl MissionRequest {
    pub(super) fn casting(&self, squeeze: f32, rng: &mut ChaCha8Rng) -> Casting<'_> {
        let DungeonRequest { rooms, style, .. } = self.dungeon;
        Casting {
            prefabs: &self.prefabs,
            rooms: rooms as usize,
            style,
            starts_in_caves: rng.random(),
            squeeze,
            largest: f32::INFINITY,
        }
    }

    pub fn level_of(&self, map: Map) -> Level {
        Level::lenient(map, &Setup { kit: self.kit.clone(), ..Setup::default() }).0
    }
}

/// A dungeon that is proved safe. With neither locks nor prefabs it is the one that [`generate`] gives.
pub fn generate_mission(request: &MissionRequest) -> Result<Map, GenerateError> {
    let (rooms, locks) = (request.dungeon.rooms, request.locks);
    if locks == 0 && request.prefabs.is_empty() {
        return generate(&request.dungeon);
    }
    request.dungeon.check()?;
    if locks > most_locks(rooms) {
        return Err(GenerateError::Locks { locks, rooms });
    }
    let (mission, mut placed, mut rng) = fitted(&request.dungeon, |space| fit(request, space))?;
    let (mut map, shift) = blank_map(&request.dungeon, placed.extent())?;
    placed.shift(shift);
    build::rooms_and_links(&mut map, &placed, &mission.parts(), &mut rng);
    Stocking { mission: &mission, placed: &placed, prefabs: &request.prefabs, has_small_keys: true }
        .add_to(&mut map, &mut rng);
    // The mission is safe as it is drawn. This holds the tiles, the prefabs and the kit to that.
    let level = request.level_of(map);
    if matches!(level.proof().verdict, Verdict::Safe) { Ok(level.map) } else { Err(GenerateError::Unsafe) }
}

/// A mission, its roomiest layout that fits the space, and the random numbers to go on with.
fn fit(request: &MissionRequest, space: Rect) -> Option<(Mission, Placement, ChaCha8Rng)> {
    let DungeonRequest { seed, rooms, size, .. } = request.dungeon;
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let tries =
        if size.is_some() { ROOMS_TRIED_PER_SQUEEZE.div_ceil(rooms) } else { MISSIONS_TRIED_UNBOUNDED };
    let (mission, placed) = SQUEEZES
        .into_iter()
        .filter(|&squeeze| could_fit(rooms, squeeze, space))
        .flat_map(|squeeze| (0..tries).map(move |_| squeeze))
        .find_map(|squeeze| {
            let mission = Mission::draw(rooms as usize, request.locks as usize, &mut rng);
            let placed = arrange(
                &mission,
                &request.casting(squeeze, &mut rng),
                Space::Sized(space),
                PATIENCE,
                &mut rng,
            )?;
            Some((mission, placed))
        })?;
    Some((mission, placed, rng))
}
