//! Connecting rooms for the validator, whose fixes are patches.

use formats::{Map, Patch, Pos, Rect, Tile};
use level::things::Kinds;

use super::space::{Plan, USUAL_CORRIDOR_WIDTH, is_open};
use super::{connecting, dividing};
use crate::editing::area::Area;

/// A corridor between the rooms at two tiles, with doors across it if it is long, so that it is no new problem.
pub(crate) fn connection(map: &Map, kinds: &Kinds, from: Pos, to: Pos) -> Option<Patch> {
    let width = USUAL_CORRIDOR_WIDTH;
    // A gap may be thinnest beside a door, which is in no room.
    let floor_near = |pos: Pos| {
        Area::from(Rect::new(pos, 1, 1).grown(1)).filtered(|pos| is_open(map.tile(pos))).nearest(pos)
    };
    let (from, to) = (floor_near(from)?, floor_near(to)?);
    let mut edit = connecting::connect(Plan { map, kinds }, from, to, width).ok()?;
    if let Some(tile) = edit.footprint.positions().find(|&pos| edit.draft.tile(pos) == Tile::Floor) {
        dividing::divide(&mut edit.draft, tile, width, dividing::passage_limit(width));
    }
    Some(edit.draft.patch_from(map))
}
