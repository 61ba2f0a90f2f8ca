//! What is drawn in each cell, with every distinct stack of pieces kept once.

use std::collections::HashMap;

use formats::scene::TileId;
use formats::{Pos, Rect};
use glam::{DAffine2, DVec2};

use super::super::frame::{tile_at, tile_count};
use super::images::Part;
use super::sprites::{Sprite, flipping};

/// Placements are kept in such parts of a tile, so that those which differ only by rounding are the same.
const PRECISION: f64 = 4096.0;
const MAX_STACKS: usize = 1 << 20;
const MAX_PIECES_DRAWN: u64 = 1 << 27;

/// A sprite as one cell sees it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Piece {
    pub(super) part: Part,
    /// From the square from 0 to 1, which the part fills, to the cell's.
    placement: [i32; 6],
    pub(super) opacity: u8,
    /// If it is a tile that fills the cell exactly, and hides what it covers as its picture does.
    pub(super) plain_tile: Option<TileId>,
}

impl Piece {
    pub(super) fn placement(self) -> DAffine2 {
        DAffine2::from_cols_array(&self.placement.map(|it| f64::from(it) / PRECISION))
    }
}

/// The default is the empty stack.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct StackId(u32);

#[derive(Default)]
pub(super) struct Stacks {
    /// Each one's top piece and the stack under it.
    tops: Vec<(StackId, Piece)>,
    ids: HashMap<(StackId, Piece), StackId>,
    pieces_drawn: u64,
}

impl Stacks {
    /// Lays a sprite on `cells`, which are those of `bounds` row by row. None past a limit.
    pub(super) fn draw(&mut self, sprite: &Sprite, cells: &mut [StackId], bounds: Rect) -> Option<()> {
        let pixels = DVec2::new(sprite.part.area[2].into(), sprite.part.area[3].into());
        let placement = sprite.placement * DAffine2::from_scale(pixels);
        let area = touched(placement).intersection(bounds);
        self.pieces_drawn += tile_count(area);
        if self.pieces_drawn > MAX_PIECES_DRAWN {
            return None;
        }
        let opacity = (sprite.opacity * 255.0).round() as u8;
        for pos in area.positions().filter(|_| opacity > 0) {
            let from_corner = DAffine2::from_translation(-DVec2::new(pos.x.into(), pos.y.into()));
            let placement = rounded(from_corner * placement);
            let is_plain = |tile: &TileId| opacity == u8::MAX && placement == rounded(flipping(tile.flips()));
            let piece =
                Piece { part: sprite.part, placement, opacity, plain_tile: sprite.tile.filter(is_plain) };
            let cell = &mut cells[(pos.y * bounds.width() + pos.x) as usize];
            *cell = *self.ids.entry((*cell, piece)).or_insert_with_key(|&top| {
                self.tops.push(top);
                StackId(self.tops.len() as u32)
            });
            if self.tops.len() > MAX_STACKS {
                return None;
            }
        }
        Some(())
    }

    /// From the top down.
    pub(super) fn pieces(&self, stack: StackId) -> impl Iterator<Item = Piece> {
        let top = |StackId(id)| self.tops.get((id as usize).checked_sub(1)?);
        std::iter::successors(top(stack), move |&&(under, _)| top(under)).map(|&(_, piece)| piece)
    }
}

fn rounded(placement: DAffine2) -> [i32; 6] {
    placement.to_cols_array().map(|it| (it * PRECISION).round() as i32)
}

/// The tiles that a square reaches into.
fn touched(placement: DAffine2) -> Rect {
    let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|it| placement.transform_point2(it));
    let least = corners.into_iter().fold(DVec2::MAX, DVec2::min) + 1.0 / PRECISION;
    let most = corners.into_iter().fold(DVec2::MIN, DVec2::max) - 1.0 / PRECISION;
    let (first, end) = (tile_at(least.into()), tile_at(most.into()) + Pos::new(1, 1));
    Rect::new(first, end.x - first.x, end.y - first.y)
}
