//! The selected tiles, and moving them about without harming what they pass over.

use std::collections::HashSet;

use formats::{Map, Pos, Rect, Tile, Transform};
use level::align::drawn_bounds;
use level::layout::MARGIN;

use super::area::Area;
use super::art::carrying;
use super::draft::Draft;
use super::{piece, step_names};

/// Selected tiles lifted off the map. They stay lifted until something else is edited.
#[derive(Clone, Debug)]
pub(crate) struct Lifted {
    /// The map without them.
    under: Map,
    piece: Map,
    /// Which tiles of the piece are selected, since selected void cannot be told from the rest.
    shape: Map,
    corner: Pos,
    drawn: Rect,
}

impl Lifted {
    pub(super) fn from(map: &Map, area: &Area) -> Option<Lifted> {
        let (piece, corner) = (piece::cut_out(map, area)?, area.bounds().min);
        let mut shape = Draft::moved(Map::new(piece.width(), piece.height()).ok()?, -corner);
        shape.fill(area, Tile::Floor);
        let mut under = Draft::of(map);
        under.fill(area, vacated(map, area));
        carrying::clear(&mut under.map, area);
        let lifted: HashSet<_> = piece.details().placed().map(|(id, _)| id).collect();
        under.map.details_mut().take_placed(|id, _| lifted.contains(&id));
        let drawn = drawn_bounds(&piece).unwrap_or(piece.bounds());
        Some(Lifted { under: under.map, piece, shape: shape.map, corner, drawn })
    }

    pub(super) fn move_by(&mut self, offset: Pos) {
        self.corner = self.corner + offset;
    }

    /// Flips or rotates about the middle.
    pub(super) fn turn(&mut self, turn: Transform) {
        let half = |map: &Map| Pos::new(map.width() / 2, map.height() / 2);
        let middle = self.corner + half(&self.piece);
        (self.piece, self.shape) = (self.piece.turned(turn), self.shape.turned(turn));
        self.corner = middle - half(&self.piece);
        self.drawn = drawn_bounds(&self.piece).unwrap_or(self.piece.bounds());
    }

    pub(super) fn step_name(&self, verb: &str) -> String {
        step_names::of_tiles(verb, self.piece.details(), &self.area())
    }

    pub(super) fn area(&self) -> Area {
        Area::drawn_on(&self.shape).shifted(self.corner)
    }

    /// The map with the tiles put down where they now are.
    pub(super) fn laid(&self, may_grow: bool) -> Draft {
        let mut draft = Draft::of(&self.under);
        let drawn = self.drawn.shifted(self.corner);
        if may_grow && draft.bounds().union(drawn) != draft.bounds() {
            draft.grow_to(drawn.grown(MARGIN));
        }
        piece::lay(&mut draft, &self.piece, self.corner);
        draft
    }

    /// Follows the map into the frame that it has grown to.
    pub(super) fn reframed(self, frame: Rect) -> Option<Lifted> {
        Some(Lifted { under: self.under.reframed(frame).ok()?, corner: self.corner - frame.min, ..self })
    }
}

/// What is left where tiles are taken away: floor in the middle of a room, and void anywhere else.
pub(super) fn vacated(map: &Map, area: &Area) -> Tile {
    let inside_a_room = area.surroundings().positions().all(|pos| map.tile(pos) != Tile::Void)
        && area.surroundings().positions().any(|pos| map.tile(pos) == Tile::Floor)
        && area.positions().all(|pos| map.tile(pos) != Tile::Void);
    if inside_a_room { Tile::Floor } else { Tile::Void }
}
