//! Makes a dungeon from a seed: first a plan of rooms and links, then the tiles.

mod carve;
mod cover;
mod link;
mod outline;
mod plan;
mod request;

use std::ops::RangeInclusive;

use formats::{MAX_SIDE, Map, Pos, Rect};
use level::layout::MARGIN;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use plan::FloorPlan;
pub use request::{DungeonRequest, DungeonStyle};

/// How many rooms a request may ask for.
pub const ROOMS: RangeInclusive<u32> = 2..=200;

/// Tiles between the outermost floor and the map's edge: the margin, and a wall.
const BORDER: i32 = MARGIN + 1;

/// The shares of their natural area that rooms are tried at, until the dungeon fits its map.
const SQUEEZES: [f32; 5] = [1.0, 0.8, 0.6, 0.4, 0.2];
/// Shared out over the tries, because a plan of many rooms takes much longer and is hardly ever lucky.
const ROOMS_PLANNED_PER_SQUEEZE: u32 = 600;

/// Why a request cannot be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error("a dungeon has {least} to {most} rooms, counting the start and the boss, not {0}", least = ROOMS.start(), most = ROOMS.end())]
    Rooms(u32),
    #[error("a map is 1 to {MAX_SIDE} tiles a side, not {0} × {1}")]
    Size(i32, i32),
    #[error(
        "{rooms} rooms do not fit in {} × {} tiles; a size of {}x{} holds them",
        size.0, size.1, enough.0, enough.1
    )]
    TooSmall { rooms: u32, size: (i32, i32), enough: (i32, i32) },
}

/// A valid dungeon of tiles alone, so that every format can hold it. The same request gives the same map.
pub fn generate(request: &DungeonRequest) -> Result<Map, GenerateError> {
    if !ROOMS.contains(&request.rooms) {
        return Err(GenerateError::Rooms(request.rooms));
    }
    let size = request.size.unwrap_or((MAX_SIDE, MAX_SIDE));
    if size.0.min(size.1) < 1 || size.0.max(size.1) > MAX_SIDE {
        return Err(GenerateError::Size(size.0, size.1));
    }
    let too_small = || GenerateError::TooSmall { rooms: request.rooms, size, enough: enough(request, size) };
    let (plan, mut rng) = fit(request, size).ok_or_else(too_small)?;
    let used = plan.extent().grown(BORDER);
    let (width, height) = request.size.unwrap_or((used.width(), used.height()));
    let slack = Pos::new((width - used.width()) / 2, (height - used.height()) / 2);
    let mut map = Map::new(width, height).map_err(|_| GenerateError::Size(width, height))?;
    carve::dungeon(&mut map, &plan.moved(slack - used.min), &mut rng);
    Ok(map)
}

/// The roomiest plan that fits the size, and the random numbers to go on with.
fn fit(request: &DungeonRequest, (width, height): (i32, i32)) -> Option<(FloorPlan, ChaCha8Rng)> {
    let space = Rect::new(Pos::ZERO, width, height).grown(-BORDER);
    let mut rng = ChaCha8Rng::seed_from_u64(request.seed);
    let plan = SQUEEZES
        .into_iter()
        .filter(|&squeeze| plan::could_fit(request.rooms, squeeze, space))
        .flat_map(|squeeze| (0..ROOMS_PLANNED_PER_SQUEEZE / request.rooms).map(move |_| squeeze))
        .find_map(|squeeze| FloorPlan::draw(request, squeeze, space, &mut rng))?;
    Some((plan, rng))
}

/// A larger size that has been tried, so that the advice is sure to work.
fn enough(request: &DungeonRequest, size: (i32, i32)) -> (i32, i32) {
    let likely = (request.rooms as i32 * 9).isqrt() * 10;
    let sides =
        std::iter::successors(Some(likely), |&side| (side < MAX_SIDE).then_some(side + side / 40 * 10));
    let sizes = sides.map(|side| (size.0.max(side.min(MAX_SIDE)), size.1.max(side.min(MAX_SIDE))));
    let mut larger = sizes.filter(|&larger| larger != size);
    larger.find(|&larger| fit(request, larger).is_some()).unwrap_or((MAX_SIDE, MAX_SIDE))
}
