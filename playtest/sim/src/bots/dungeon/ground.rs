//! Where a bot may step, as far as it knows.

use formats::Pos;
use glam::Vec2;
use level::grid::line_is_clear;

use crate::game::Sight;
use crate::movement::Terrain;

pub(super) fn terrain<'a>(sight: &Sight<'a>) -> Terrain<'a> {
    sight.progress.terrain(sight.level, &[])
}

pub(super) fn is_open(sight: &Sight<'_>, tile: Pos) -> bool {
    sight.body.may_enter(tile, terrain(sight))
}

/// Crates do not count, since the attacks that they stop break them.
pub(super) fn has_line_of_fire(sight: &Sight<'_>, from: Vec2, to: Vec2) -> bool {
    line_is_clear(from, to, |tile| sight.level.map.tile(tile).blocks_shots())
}
