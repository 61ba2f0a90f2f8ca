//! An edit in the making: a copy of the map that grows when it is drawn past its edge.

use formats::{Map, Pos, Rect, Tile};

use super::area::Area;

/// Growing copies the whole map, so it is done in steps rather than for every tile of a stroke.
const GROWTH_STEP: u32 = 8;

/// Places given to a draft are always those of the map it started from, however it has grown since.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub(super) map: Map,
    /// How far the first map's tiles have moved.
    pub(super) shift: Pos,
}

impl Draft {
    pub(super) fn of(map: &Map) -> Draft {
        Draft { map: map.clone(), shift: Pos::ZERO }
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect::new(-self.shift, self.map.width(), self.map.height())
    }

    pub(super) fn tile(&self, pos: Pos) -> Tile {
        self.map.tile(pos + self.shift)
    }

    pub(super) fn set(&mut self, pos: Pos, tile: Tile) {
        self.map.set(pos + self.shift, tile);
    }

    pub(super) fn fill(&mut self, area: &Area, tile: Tile) {
        for &strip in area.strips() {
            self.map.fill(Rect::new(strip.min + self.shift, 1, strip.height()), tile);
        }
    }

    /// Sets the tiles of `area` that are `replaceable`.
    pub(super) fn replace(&mut self, area: &Area, replaceable: impl Fn(Tile) -> bool, tile: Tile) {
        for &strip in area.within(self.bounds()).strips() {
            let mut top = strip.min + self.shift;
            let old = self.map.column(top.x)[top.y as usize..][..strip.height() as usize].to_vec();
            for run in old.chunk_by(|a, b| a == b) {
                if run[0] != tile && replaceable(run[0]) {
                    self.map.fill(Rect::new(top, 1, run.len() as i32), tile);
                }
                top.y += run.len() as i32;
            }
        }
    }

    /// Grows to hold `wanted`, unless that would pass the largest size of a map.
    pub(super) fn grow_to(&mut self, wanted: Rect) {
        let bounds = self.bounds();
        let needed = bounds.union(wanted);
        let steps = |by: Pos| {
            let [x, y] = [by.x, by.y].map(|tiles| (tiles as u32).next_multiple_of(GROWTH_STEP) as i32);
            Pos::new(x, y)
        };
        let (before, after) = (steps(bounds.min - needed.min), steps(needed.max - bounds.max));
        if let Ok(grown) = self.map.reframed(Rect { min: -before, max: self.map.bounds().max + after }) {
            self.map = grown;
            self.shift = self.shift + before;
        }
    }
}
