//! What the bucket fills with art.

use formats::{ArtGrid, Pos, Rect};

use crate::editing::area::Area;

/// The cells of `within` that hold what `start` holds, and are joined to it by their sides.
pub(in crate::editing) fn alike_cells(cells: &ArtGrid, within: &Area, start: Pos) -> Area {
    let (wanted, bounds) = (cells.get(start), within.bounds());
    // Painted cells that are alike, or if the start is empty, all of them.
    let marked = cells.tiles_in(bounds).filter(|&(_, tile)| wanted.is_none_or(|wanted| wanted == tile));
    let mut runs: Vec<Rect> = Vec::new();
    for (pos, _) in marked {
        match runs.last_mut() {
            Some(run) if pos == Pos::new(run.min.x, run.max.y) => run.max.y += 1,
            _ => runs.push(Rect::new(pos, 1, 1)),
        }
    }
    let unmarked = within.without(&runs.into_iter().collect());
    let alike = if wanted.is_none() { unmarked } else { within.without(&unmarked) };
    alike.part_at(start)
}
