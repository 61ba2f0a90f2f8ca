//! Whether an object can stand on a tile. The validator and the editor's tools go by the same answer.

use formats::{Map, Pos, Rect, Tile};
use level::things::{Footing, Kind};

/// Why an object of this kind cannot stand at `at`, as words that follow its name. A kind that the kit lacks
/// may stand on anything that is drawn.
pub fn fault(kind: Option<&Kind>, at: Pos, map: &Map) -> Option<&'static str> {
    let tile = map.tile(at);
    if !map.bounds().contains(at) {
        return Some("is outside the map");
    }
    if tile == Tile::Void {
        return Some("is in the void");
    }
    let is_beside_ground = || at.neighbours().into_iter().any(|beside| map.tile(beside).is_walkable());
    match kind?.footing {
        Footing::Door => (tile != Tile::Door).then_some("is not on a door"),
        Footing::Wall if tile.is_walkable() => Some("is not on a wall"),
        Footing::Wall | Footing::GroundOrWall => {
            (!tile.is_walkable() && !is_beside_ground()).then_some("is buried in a wall")
        }
        Footing::Ground | Footing::GroundCover | Footing::Room if !tile.is_walkable() => Some("is in a wall"),
        Footing::Room => (tile != Tile::Floor).then_some("is not on a room's floor"),
        Footing::Ground | Footing::GroundCover | Footing::Anywhere => None,
    }
}

/// The tile nearest to `at`, at most `reach` tiles away, on which the kind can stand and which `is_free`.
pub(crate) fn nearest(
    kind: Option<&Kind>,
    at: Pos,
    reach: i32,
    map: &Map,
    is_free: impl Fn(Pos) -> bool,
) -> Option<Pos> {
    let bounds = map.bounds();
    let at = Pos::new(at.x.clamp(0, bounds.max.x - 1), at.y.clamp(0, bounds.max.y - 1));
    let around = Rect::new(at, 1, 1).grown(reach).positions();
    let fitting = around.filter(|&tile| fault(kind, tile, map).is_none() && is_free(tile));
    fitting.min_by_key(|tile| (tile.x - at.x).pow(2) + (tile.y - at.y).pow(2))
}

/// Where a kind belongs, as words that follow "goes" or "move it".
pub(crate) fn place_for(kind: Option<&Kind>) -> &'static str {
    match kind.map(|kind| kind.footing) {
        Some(Footing::Door) => "on a door",
        Some(Footing::Wall) => "on a wall beside the floor",
        _ => "on the floor",
    }
}
