//! Where a play-test starts, and what the player has by then.

use formats::{Pos, Rect};
use level::Level;
use level::proof::Verdict;
use level::things::ThingFlags;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Spawn,
    /// With the keys in hand and the doors open that the way there would have left.
    Tile(Pos),
    /// At the end of the steps that lead into the map's soft-lock.
    SoftLock,
}

impl Start {
    /// The tile in place of the spawn, and the state of the map's things. It may wait for the proof.
    pub fn on(self, level: &Level) -> (Option<Pos>, ThingFlags) {
        let things = level.layout.things();
        match self {
            Start::Tile(tile) if things.is_empty() => (Some(tile), ThingFlags::default()),
            Start::Tile(tile) => {
                let route = level.footing_near(tile).and_then(|tile| level.puzzle().route_to(tile));
                (Some(tile), route.map(|route| route.flags(things)).unwrap_or_default())
            }
            Start::SoftLock => {
                let Verdict::SoftLock { route, end, .. } = &level.proof().verdict else {
                    return Start::Spawn.on(level);
                };
                let last = route.steps.last().map_or(*end, |&step| things[step].at);
                (Some(nearest_in_place(level, *end, last)), route.flags(things))
            }
            Start::Spawn => (None, ThingFlags::default()),
        }
    }
}

/// A tile close to `wanted` that the proof takes for the same place as `tile`, whose own tile may be far off.
fn nearest_in_place(level: &Level, tile: Pos, wanted: Pos) -> Pos {
    const CLOSE: i32 = 4;
    let (puzzle, around) = (level.puzzle(), Rect::new(wanted, 1, 1).grown(CLOSE).positions());
    let alike = around.filter(|&other| puzzle.place_at(other) == puzzle.place_at(tile));
    alike.min_by_key(|other| (other.x - wanted.x).pow(2) + (other.y - wanted.y).pow(2)).unwrap_or(tile)
}
