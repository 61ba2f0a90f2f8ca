//! A dungeon with no objects. Users keep its seeds, so what a request gives here must never change.

use formats::{Map, Rect};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::carve;
use super::fitting::{SQUEEZES, blank_map, fitted};
use super::plan::{self, FloorPlan};
use super::request::{DungeonRequest, GenerateError};

/// Shared out over the tries, because a plan of many rooms takes much longer and is hardly ever lucky.
const ROOMS_PLANNED_PER_SQUEEZE: u32 = 600;

/// A valid dungeon of tiles alone, so that every format can hold it. The same request gives the same map.
pub fn generate(request: &DungeonRequest) -> Result<Map, GenerateError> {
    request.check()?;
    let (plan, mut rng) = fitted(request, |space| fit(request, space))?;
    let (mut map, shift) = blank_map(request, plan.extent())?;
    carve::dungeon(&mut map, &plan.moved(shift), &mut rng);
    Ok(map)
}

/// The roomiest plan that fits the space, and the random numbers to go on with.
fn fit(request: &DungeonRequest, space: Rect) -> Option<(FloorPlan, ChaCha8Rng)> {
    let mut rng = ChaCha8Rng::seed_from_u64(request.seed);
    let plan = SQUEEZES
        .into_iter()
        .filter(|&squeeze| plan::could_fit(request.rooms, squeeze, space))
        .flat_map(|squeeze| (0..ROOMS_PLANNED_PER_SQUEEZE / request.rooms).map(move |_| squeeze))
        .find_map(|squeeze| FloorPlan::draw(request, squeeze, space, &mut rng))?;
    Some((plan, rng))
}
