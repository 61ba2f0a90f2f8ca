//! Where a bot may step, as far as it knows.

use formats::Pos;

use crate::game::Sight;
use crate::movement::Terrain;

pub(super) fn terrain<'a>(sight: &Sight<'a>) -> Terrain<'a> {
    Terrain { level: sight.level, locked: &sight.progress.locked, bumpers: &[] }
}

pub(super) fn is_open(sight: &Sight<'_>, tile: Pos) -> bool {
    sight.body.may_enter(tile, terrain(sight))
}
