//! Fitting a dungeon into the size that was asked for.

use formats::{MAX_SIDE, Map, Pos, Rect};
use level::layout::MARGIN;

use super::request::{DungeonRequest, GenerateError};

/// Tiles between the outermost floor and the map's edge: the margin, and a wall.
const BORDER: i32 = MARGIN + 1;

/// The shares of their natural area that rooms are tried at, until the dungeon fits its map.
pub(super) const SQUEEZES: [f32; 5] = [1.0, 0.8, 0.6, 0.4, 0.2];

/// What `fit` makes of the space that the request's size leaves for floor.
pub(super) fn fitted<T>(
    request: &DungeonRequest,
    fit: impl Fn(Rect) -> Option<T>,
) -> Result<T, GenerateError> {
    let size = request.size.unwrap_or((MAX_SIDE, MAX_SIDE));
    let fit_size = |(width, height)| fit(Rect::new(Pos::ZERO, width, height).grown(-BORDER));
    fit_size(size).ok_or_else(|| {
        let enough = enough(request.rooms, size, |larger| fit_size(larger).is_some());
        GenerateError::TooSmall { rooms: request.rooms, size, enough }
    })
}

/// A larger size that has been tried, so that the advice is sure to work.
fn enough(rooms: u32, size: (i32, i32), fits: impl Fn((i32, i32)) -> bool) -> (i32, i32) {
    let likely = (rooms as i32 * 9).isqrt() * 10;
    let sides =
        std::iter::successors(Some(likely), |&side| (side < MAX_SIDE).then_some(side + side / 40 * 10));
    let sizes = sides.map(|side| (size.0.max(side.min(MAX_SIDE)), size.1.max(side.min(MAX_SIDE))));
    let mut larger = sizes.filter(|&larger| larger != size);
    larger.find(|&larger| fits(larger)).unwrap_or((MAX_SIDE, MAX_SIDE))
}

/// An empty map for rooms of this extent, and how far they must move to be in its middle.
pub(super) fn blank_map(request: &DungeonRequest, extent: Rect) -> Result<(Map, Pos), GenerateError> {
    let used = extent.grown(BORDER);
    let (width, height) = request.size.unwrap_or((used.width(), used.height()));
    let slack = Pos::new((width - used.width()) / 2, (height - used.height()) / 2);
    let map = Map::new(width, height).map_err(|_| GenerateError::Size(width, height))?;
    Ok((map, slack - used.min))
}

/// How much `added` would add to a dungeon's extent. A screen is wider than tall, and so is the ideal.
pub(super) fn sprawl(extent: Rect, added: Rect) -> i32 {
    let cost =
        |rect: Rect| (rect.width() * 2).max(rect.height() * 3) / 3 + (rect.width() + rect.height()) / 3;
    cost(extent.union(added)) - cost(extent)
}

pub(super) fn apart(a: Rect, b: Rect) -> bool {
    a.max.x <= b.min.x || b.max.x <= a.min.x || a.max.y <= b.min.y || b.max.y <= a.min.y
}
