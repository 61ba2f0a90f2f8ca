//! Making and taking away floor so that the walls round it stay whole.

use formats::{Pos, Tile};
use level::layout::MARGIN;

use crate::editing::area::Area;
use crate::editing::draft::Draft;

/// The part of `area` where floor would be in a room.
pub(super) fn inside_margin(draft: &Draft, area: &Area) -> Area {
    area.within(draft.bounds().grown(-MARGIN))
}

/// Lays floor, joining whatever it overlaps. Markers and obstacles stay.
pub(super) fn carve(draft: &mut Draft, area: &Area) {
    let area = inside_margin(draft, area);
    draft.replace(&area, |tile| matches!(tile, Tile::Void | Tile::Wall | Tile::Door), Tile::Floor);
    enclose(draft, &area);
}

pub(crate) fn enclose(draft: &mut Draft, area: &Area) {
    draft.replace(&area.surroundings(), |tile| tile == Tile::Void, Tile::Wall);
}

/// Turns `area` into void, walls what that lays open, and takes down walls that now enclose nothing.
pub(crate) fn demolish(draft: &mut Draft, area: &Area) {
    let area = area.within(draft.bounds());
    draft.fill(&area, Tile::Void);
    let is_inside = |tile: Tile| !matches!(tile, Tile::Void | Tile::Wall);
    for pos in area.rim().union(&area.surroundings()).positions() {
        let needed = pos.surroundings().into_iter().any(|beside| is_inside(draft.tile(beside)));
        match draft.tile(pos) {
            Tile::Void if needed && area.contains(pos) => draft.set(pos, Tile::Wall),
            Tile::Wall if !needed => draft.set(pos, Tile::Void),
            _ => {}
        }
    }
}

/// Replaces a spawn or a boss spawner with what fits its place, so that moving it opens no leak.
pub(super) fn remove_marker(draft: &mut Draft, pos: Pos) {
    let beside = pos.neighbours().map(|beside| draft.tile(beside));
    let tile = match (beside.contains(&Tile::Void), beside.iter().any(|tile| tile.is_walkable())) {
        (false, _) => Tile::Floor,
        (true, true) => Tile::Wall,
        (true, false) => Tile::Void,
    };
    draft.set(pos, tile);
}
