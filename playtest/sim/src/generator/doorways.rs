//! Where a corridor may meet a room that someone has drawn.

use formats::{Map, Pos, Rect, Tile};
use level::layout::Door;

use super::link::{Axis, CORRIDOR_WIDTH, TUNNEL_REACH};

pub(super) const DIRECTIONS: [Pos; 4] = [Pos::new(1, 0), Pos::new(0, 1), Pos::new(-1, 0), Pos::new(0, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Doorway {
    /// The floor tile just inside the middle of the door.
    pub(super) step: Pos,
    /// The way out.
    pub(super) facing: Pos,
}

impl Doorway {
    /// Of a straight door that has `is_inside` on one side and nothing to walk on at the other.
    pub(super) fn of(door: Door, map: &Map, is_inside: impl Fn(Pos) -> bool) -> Option<Doorway> {
        let tiles: Vec<_> = door.tiles().collect();
        let middle = tiles[tiles.len() / 2];
        let doorways = DIRECTIONS.into_iter().map(|facing| Doorway { step: middle - facing, facing });
        doorways.into_iter().find(|it| is_inside(it.step) && !map.tile(middle + it.facing).is_walkable())
    }

    /// A corridor's width of tiles, so many steps out from the doorstep.
    pub(super) fn row(self, steps: i32) -> Rect {
        self.wide_row(steps, CORRIDOR_WIDTH / 2)
    }

    fn wide_row(self, steps: i32, aside: i32) -> Rect {
        let middle = self.step + Pos::new(self.facing.x * steps, self.facing.y * steps);
        let aside = Axis::of(self.facing).turned(Pos::new(0, aside));
        Rect::spanning(middle - aside, middle + aside)
    }

    /// Whether a corridor or a tunnel could leave here without cutting into another part of the piece.
    pub(super) fn has_way_out(self, piece: &Map) -> bool {
        let reach = piece.width().max(piece.height());
        let beyond = self.wide_row(2, TUNNEL_REACH + 1).union(self.wide_row(reach, 0));
        beyond.intersection(piece.bounds()).positions().all(|pos| piece.tile(pos) == Tile::Void)
    }
}

/// For a room with no doors: on each side, the place nearest the middle with bare wall and `is_clear` floor before it.
pub(super) fn in_bare_walls(piece: &Map, is_clear: impl Fn(Pos) -> bool) -> Vec<Doorway> {
    let is_bare_wall = |pos| {
        piece.tile(pos) == Tile::Wall && piece.details().objects.values().all(|object| object.at != pos)
    };
    let floor = piece.bounds().grown(-1);
    let on_side = |facing: Pos| {
        let edge = floor.positions().filter(|&step| !floor.contains(step + facing));
        let possible = edge.map(|step| Doorway { step, facing }).filter(|doorway| {
            doorway.row(0).positions().all(&is_clear) && doorway.row(1).positions().all(is_bare_wall)
        });
        let off_centre = |step: Pos| step + step + Pos::new(1, 1) - piece.bounds().max;
        possible.min_by_key(|doorway| Axis::of(facing).turned(off_centre(doorway.step)).y.abs())
    };
    DIRECTIONS.into_iter().filter_map(on_side).collect()
}
