//! An edit in the making: a copy of the map that grows when it is drawn past its edge.

use formats::{Map, Patch, Pos, Rect, Tile};

use super::area::Area;

/// Growing copies the whole map, so it is done in steps rather than for every tile of a stroke.
const GROWTH_STEP: u32 = 8;

/// Places given to a draft are always those of the map it started from, however it has grown since.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub(super) map: Map,
    /// How far the first map's tiles have moved.
    pub(super) shift: Pos,
    /// Every tile that has been written, if that is being tracked and the map has not grown.
    touched: Option<Vec<Rect>>,
}

impl Draft {
    pub(super) fn of(map: &Map) -> Draft {
        Draft::moved(map.clone(), Pos::ZERO)
    }

    pub(super) fn moved(map: Map, shift: Pos) -> Draft {
        Draft { map, shift, touched: None }
    }

    /// One that remembers where it is written. A long stroke crosses many columns and changes little of each,
    /// and comparing them whole would cost the frame that ends it.
    pub(super) fn tracking(map: &Map) -> Draft {
        Draft { touched: Some(Vec::new()), ..Draft::of(map) }
    }

    /// The change from the map that it started from.
    pub(super) fn patch_from(&self, first: &Map) -> Patch {
        match &self.touched {
            Some(touched) => Patch::within(first, &self.map, touched.iter().copied()),
            None => Patch::between(first, &self.map, self.shift),
        }
    }

    /// Every write to a tile passes here.
    pub(super) fn fill_rect(&mut self, tiles: Rect, tile: Tile) {
        self.map.fill(tiles.shifted(self.shift), tile);
        if let Some(touched) = &mut self.touched {
            touched.push(tiles);
        }
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect::new(-self.shift, self.map.width(), self.map.height())
    }

    pub(super) fn tile(&self, pos: Pos) -> Tile {
        self.map.tile(pos + self.shift)
    }

    pub(super) fn set(&mut self, pos: Pos, tile: Tile) {
        if self.tile(pos) != tile {
            self.fill_rect(Rect::new(pos, 1, 1), tile);
        }
    }

    pub(super) fn fill(&mut self, area: &Area, tile: Tile) {
        for &strip in area.strips() {
            self.fill_rect(strip, tile);
        }
    }

    /// Sets the tiles of `area` that are `replaceable`.
    pub(super) fn replace(&mut self, area: &Area, replaceable: impl Fn(Tile) -> bool, tile: Tile) {
        for &strip in area.within(self.bounds()).strips() {
            let mut top = strip.min + self.shift;
            let old = self.map.column(top.x)[top.y as usize..][..strip.height() as usize].to_vec();
            for run in old.chunk_by(|a, b| a == b) {
                if run[0] != tile && replaceable(run[0]) {
                    self.fill_rect(Rect::new(top - self.shift, 1, run.len() as i32), tile);
                }
                top.y += run.len() as i32;
            }
        }
    }

    /// Grows to hold `wanted`, unless that would pass the largest size of a map.
    pub(super) fn grow_to(&mut self, wanted: Rect) {
        let bounds = self.bounds();
        let needed = bounds.union(wanted);
        if needed == bounds {
            return;
        }
        let steps = |by: Pos| {
            let [x, y] = [by.x, by.y].map(|tiles| (tiles as u32).next_multiple_of(GROWTH_STEP) as i32);
            Pos::new(x, y)
        };
        let (before, after) = (steps(bounds.min - needed.min), steps(needed.max - bounds.max));
        if let Ok(grown) = self.map.reframed(Rect { min: -before, max: self.map.bounds().max + after }) {
            *self = Draft::moved(grown, self.shift + before);
        }
    }
}
