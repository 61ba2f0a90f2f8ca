//! Lining up two versions of a map, one of which was grown or cropped.

use std::collections::BTreeSet;

use formats::{Map, Pos, Rect, Tile};

/// How far the contents of `before` have moved in `after`. Maps of one size are taken not to have moved,
/// unless their files say where on an endless grid they lie.
pub fn shift_between(before: &Map, after: &Map) -> Pos {
    if let Some((old, new)) = before.file_origin().zip(after.file_origin()) {
        return old - new;
    }
    if before.bounds() == after.bounds() {
        return Pos::ZERO;
    }
    // A resize keeps a side or the middle in place, and an edit leaves some edge of the drawing as it was.
    let growth = after.bounds().max - before.bounds().max;
    let (old, new) = (content_bounds(before), content_bounds(after));
    let mut guesses =
        vec![Pos::ZERO, growth, Pos::new(growth.x / 2, growth.y / 2), new.min - old.min, new.max - old.max];
    guesses.extend(
        [Tile::Spawn, Tile::Boss]
            .into_iter()
            .filter_map(|tile| Some(first(after, tile)? - first(before, tile)?)),
    );
    let shifts: BTreeSet<_> =
        guesses.iter().flat_map(|a| guesses.iter().map(|b| Pos::new(a.x, b.y))).collect();
    let best = shifts
        .into_iter()
        .max_by_key(|&shift| (kept_tiles(before, after, shift), -shift.x.abs() - shift.y.abs()));
    best.unwrap_or_default()
}

/// The share of the drawn tiles that are the same in both, if the contents moved by `shift`.
pub fn likeness(before: &Map, after: &Map, shift: Pos) -> f32 {
    let drawn = [before, after].map(|map| kept_tiles(map, map, Pos::ZERO));
    kept_tiles(before, after, shift) as f32 / drawn[0].max(drawn[1]).max(1) as f32
}

/// The part of the map that is not void, or all of it if it is empty.
pub fn content_bounds(map: &Map) -> Rect {
    tile_bounds(map).unwrap_or(map.bounds())
}

/// The part of the map that has tiles or art, if any has.
pub fn drawn_bounds(map: &Map) -> Option<Rect> {
    let painted =
        map.layers().iter().filter(|layer| !layer.cells.is_empty()).map(|layer| layer.cells.bounds());
    tile_bounds(map).into_iter().chain(painted).reduce(Rect::union)
}

fn tile_bounds(map: &Map) -> Option<Rect> {
    let columns = (0..map.width()).filter_map(|x| {
        let (column, is_drawn) = (map.column(x), |&tile: &Tile| tile != Tile::Void);
        let (top, bottom) = (column.iter().position(is_drawn)?, column.iter().rposition(is_drawn)?);
        Some(Rect::spanning(Pos::new(x, top as i32), Pos::new(x, bottom as i32)))
    });
    columns.reduce(Rect::union)
}

fn first(map: &Map, tile: Tile) -> Option<Pos> {
    (0..map.width())
        .find_map(|x| Some(Pos::new(x, map.column(x).iter().position(|&other| other == tile)? as i32)))
}

/// How many drawn tiles are the same in both, if the contents moved by `shift`.
fn kept_tiles(before: &Map, after: &Map, shift: Pos) -> usize {
    let shared = after.bounds().intersection(before.bounds().shifted(shift));
    if shared.is_empty() {
        return 0;
    }
    let in_column = |x: i32| {
        let old = &before.column(x - shift.x)[(shared.min.y - shift.y) as usize..];
        let new = &after.column(x)[shared.min.y as usize..];
        old.iter().zip(new).filter(|&(old, new)| old == new && *old != Tile::Void).count()
    };
    (shared.min.x..shared.max.x).map(in_column).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn content_bounds_leave_out_the_void() {
        assert_eq!(
            content_bounds(&Map::from_rows(["", "   #", " .   ", ""]).unwrap()),
            Rect::new(Pos::new(1, 1), 3, 2)
        );
    }
}
