//! What a room is made into: moved and turned, or stretched.
//!
//! A room of any shape is resized by repeating or leaving out whole columns and rows. The plainest go first, so
//! pillars, doors and objects keep their size, and a round room keeps its curves.

use std::collections::HashMap;

use formats::{ArtGrid, Map, Pos, Rect, Tile, Transform};
use level::things::Kinds;

use super::space::is_marker;
use crate::editing::area::Area;
use crate::editing::objects::hand::copy_of;

/// With its two walls.
const LEAST_SIDE: usize = 5;

#[derive(Clone, Debug)]
pub(crate) enum Reshape {
    Rigid(Transform),
    Stretched {
        corner: Pos,
        /// For each new column and each new row, the place of the old one that it shows.
        lines: [Vec<i32>; 2],
    },
}

impl Reshape {
    /// `side` says which sides move: -1 for the left or top, 1 for the right or bottom. It shrinks no further than
    /// its objects allow.
    pub(super) fn stretch(
        piece: &Map,
        corner: Pos,
        doors: &Area,
        kinds: &Kinds,
        side: Pos,
        by: Pos,
    ) -> Reshape {
        let mut marks = HashMap::new();
        for object in piece.details().objects.values() {
            let mark = marks.entry(object.at).or_insert(Cell::Covered);
            *mark = if kinds.is_ground_cover(object) { *mark } else { Cell::Occupied };
        }
        let cell = |pos: Pos| match marks.get(&pos) {
            _ if is_marker(piece.tile(pos)) => Cell::Occupied,
            Some(&mark) => mark,
            None if doors.contains(pos + corner) => Cell::Plain(Tile::Door),
            None => Cell::Plain(piece.tile(pos)),
        };
        let (width, height) = (piece.width(), piece.height());
        let columns: Vec<Vec<_>> =
            (0..width).map(|x| (0..height).map(|y| cell(Pos::new(x, y))).collect()).collect();
        let rows: Vec<Vec<_>> =
            (0..height).map(|y| (0..width).map(|x| cell(Pos::new(x, y))).collect()).collect();
        let resized = |lines: &[Vec<Cell>], side: i32, by: i32, first: i32| {
            let chosen = choose_lines(lines, side, side * by);
            let start = if side < 0 { first + lines.len() as i32 - chosen.len() as i32 } else { first };
            (start, chosen.into_iter().map(|line| first + line as i32).collect())
        };
        let ((x, columns), (y, rows)) =
            (resized(&columns, side.x, by.x, corner.x), resized(&rows, side.y, by.y, corner.y));
        Reshape::Stretched { corner: Pos::new(x, y), lines: [columns, rows] }
    }

    /// Where a tile goes or, if it is left out, the next one.
    pub(super) fn pos(&self, pos: Pos) -> Pos {
        match self {
            Reshape::Rigid(transform) => transform.pos(pos),
            Reshape::Stretched { corner, lines: [columns, rows] } => {
                let place = |lines: &[i32], old: i32| lines.partition_point(|&line| line < old) as i32;
                *corner + Pos::new(place(columns, pos.x), place(rows, pos.y))
            }
        }
    }

    pub(super) fn keeps(&self, pos: Pos) -> bool {
        match self {
            Reshape::Rigid(_) => true,
            Reshape::Stretched { lines: [columns, rows], .. } => {
                columns.binary_search(&pos.x).is_ok() && rows.binary_search(&pos.y).is_ok()
            }
        }
    }

    pub(super) fn area(&self, area: &Area) -> Area {
        area.mapped(|strip| match self {
            Reshape::Rigid(transform) => transform.rect(strip),
            Reshape::Stretched { .. } => Rect { min: self.pos(strip.min), max: self.pos(strip.max) },
        })
    }

    /// The piece that had its top left tile at `corner`, and where that is now.
    pub(super) fn piece(&self, piece: &Map, corner: Pos, kinds: &Kinds) -> Option<(Map, Pos)> {
        let (new_corner, [columns, rows]) = match self {
            Reshape::Rigid(transform) => {
                return Some((piece.turned(*transform), transform.rect(piece.bounds().shifted(corner)).min));
            }
            Reshape::Stretched { corner, lines } => (*corner, lines),
        };
        let source = |pos: Pos| Pos::new(columns[pos.x as usize], rows[pos.y as usize]) - corner;
        let target = |pos: Pos| self.pos(pos + corner) - new_corner;
        let tile_at = |pos: Pos| match piece.tile(source(pos)) {
            tile if is_marker(tile) && target(source(pos)) != pos => Tile::Floor,
            tile => tile,
        };
        let mut stretched = Map::from_fn(columns.len() as i32, rows.len() as i32, tile_at).ok()?;
        let bounds = stretched.bounds();
        for layer in piece.layers() {
            let mut cells = ArtGrid::default();
            cells.paint(bounds, |pos| layer.cells.get(source(pos)));
            stretched.layers_mut().push(layer.with_cells(cells));
        }
        let floor = Area::from(bounds).filtered(|pos| stretched.tile(pos) == Tile::Floor);
        let details = stretched.details_mut();
        for (&at, room) in &piece.details().rooms {
            details.rooms.extend(floor.nearest(target(at)).map(|at| (at, room.clone())));
        }
        details.notes.clone_from(&piece.details().notes);
        details.notes.values_mut().for_each(|note| note.at = target(note.at));
        for (id, object) in &piece.details().objects {
            let images = Rect { min: target(object.at), max: target(object.at + Pos::new(1, 1)) };
            let mut images = images.positions();
            if let Some(at) = images.next() {
                details.objects.entry(id.clone()).or_insert(object.clone()).at = at;
            }
            // A pit from wall to wall must still reach both.
            for at in images.filter(|_| kinds.is_ground_cover(object)) {
                let mut copy = copy_of(object);
                copy.at = at;
                details.add_object(copy);
            }
        }
        Some((stretched, new_corner))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Plain(Tile),
    Covered,
    /// By something that there must be one of, no more and no less.
    Occupied,
}

/// The lines to show, by their indices, so that there are `more` of them. Of equally plain ones the nearest to
/// the moving side is taken, which leaves the rest of the room where it was.
fn choose_lines(lines: &[Vec<Cell>], side: i32, more: i32) -> Vec<usize> {
    let weight = |cell: &Cell| match cell {
        Cell::Plain(Tile::Floor | Tile::Wall | Tile::Void) => 0,
        Cell::Plain(Tile::Door) => 50,
        Cell::Plain(_) | Cell::Covered => 2,
        Cell::Occupied => 20,
    };
    let weights: Vec<usize> = lines.iter().map(|line| line.iter().map(weight).sum()).collect();
    let difference = |a: usize, b: usize| lines[a].iter().zip(&lines[b]).filter(|(a, b)| a != b).count();
    let plainest = |kept: &[usize], may_be_occupied: bool| {
        let inner = (1..kept.len().saturating_sub(1))
            .filter(|&at| may_be_occupied || !lines[kept[at]].contains(&Cell::Occupied));
        inner.min_by_key(|&at| {
            let unlike = difference(kept[at], kept[at - 1]).min(difference(kept[at], kept[at + 1]));
            (unlike + weights[kept[at]], at as i32 * -side)
        })
    };
    let mut kept: Vec<usize> = (0..lines.len()).collect();
    if let Some(at) = plainest(&kept, true).filter(|_| more > 0) {
        kept.splice(at..at, std::iter::repeat_n(at, more as usize));
    }
    for _ in more..0 {
        match plainest(&kept, false).filter(|_| kept.len() > LEAST_SIDE) {
            Some(at) => _ = kept.remove(at),
            None => break,
        }
    }
    kept
}
