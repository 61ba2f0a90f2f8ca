//! A set of tiles of any shape, on or off the map: a brush's footprint, a room, a selection.

use formats::{Map, Pos, Rect, Tile};
use level::grid::{Connectivity, Mask, Regions};

/// Kept as stretches of columns, so that its cost follows its outline rather than its size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Area {
    /// One tile wide, in scan order, and never touching within a column.
    strips: Vec<Rect>,
}

impl FromIterator<Rect> for Area {
    fn from_iter<I: IntoIterator<Item = Rect>>(rects: I) -> Area {
        let columns = |rect: Rect| {
            (rect.min.x..rect.max.x).map(move |x| Rect::new(Pos::new(x, rect.min.y), 1, rect.height()))
        };
        let mut strips: Vec<_> =
            rects.into_iter().filter(|rect| !rect.is_empty()).flat_map(columns).collect();
        strips.sort_by_key(|strip| strip.min);
        strips.dedup_by(|next, kept| {
            let touch = next.min.x == kept.min.x && next.min.y <= kept.max.y;
            if touch {
                kept.max.y = kept.max.y.max(next.max.y);
            }
            touch
        });
        Area { strips }
    }
}

impl FromIterator<Pos> for Area {
    fn from_iter<I: IntoIterator<Item = Pos>>(tiles: I) -> Area {
        tiles.into_iter().map(|pos| Rect::new(pos, 1, 1)).collect()
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Area {
        [rect].into_iter().collect()
    }
}

impl Area {
    /// The wanted tiles inside `within` that are joined to `start` by their sides.
    pub(super) fn region(map: &Map, start: Pos, within: Rect, wanted: impl Fn(Tile) -> bool) -> Area {
        Area::region_of(&Mask::of(map, wanted).within(within), start)
    }

    fn region_of(mask: &Mask, start: Pos) -> Area {
        let regions = Regions::of(mask, Connectivity::Sides);
        let Some(region) = regions.at(start) else { return Area::default() };
        let strips = regions.strips(mask.bounds()).filter(|&(_, other)| other == region);
        Area { strips: strips.map(|(strip, _)| strip).collect() }
    }

    /// Its tiles that are joined to `start` by their sides. It must lie on a map.
    pub(super) fn part_at(&self, start: Pos) -> Area {
        if !self.contains(start) {
            return Area::default();
        }
        let corner = self.bounds().max;
        let mut mask = Mask::empty(corner.x, corner.y);
        self.strips.iter().for_each(|&strip| mask.insert(strip));
        Area::region_of(&mask, start)
    }

    /// Everything on a map that is not void.
    pub(super) fn drawn_on(map: &Map) -> Area {
        let regions = Regions::of(&Mask::of(map, |tile| tile != Tile::Void), Connectivity::Sides);
        Area { strips: regions.strips(map.bounds()).map(|(strip, _)| strip).collect() }
    }

    /// Rectangles one tile wide, in scan order.
    pub fn strips(&self) -> &[Rect] {
        &self.strips
    }

    /// The strips from column `left` up to, but not including, `right`.
    pub fn strips_between(&self, left: i32, right: i32) -> &[Rect] {
        let [first, last] = [left, right].map(|x| self.strips.partition_point(|strip| strip.min.x < x));
        &self.strips[first..last.max(first)]
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = Pos> {
        self.strips.iter().flat_map(|strip| strip.positions())
    }

    pub fn is_empty(&self) -> bool {
        self.strips.is_empty()
    }

    pub fn count(&self) -> usize {
        self.strips.iter().map(|strip| strip.height() as usize).sum()
    }

    pub fn bounds(&self) -> Rect {
        self.strips.iter().fold(Rect::default(), |bounds, &strip| bounds.union(strip))
    }

    /// The strips of the column of `pos` that end below it.
    fn strips_from(&self, pos: Pos) -> impl Iterator<Item = &Rect> {
        let first = self.strips.partition_point(|strip| (strip.min.x, strip.max.y) <= (pos.x, pos.y));
        self.strips[first..].iter().take_while(move |strip| strip.min.x == pos.x)
    }

    pub fn contains(&self, pos: Pos) -> bool {
        self.strips_from(pos).next().is_some_and(|strip| strip.contains(pos))
    }

    pub(super) fn mapped(&self, change: impl Fn(Rect) -> Rect) -> Area {
        self.strips.iter().copied().map(change).collect()
    }

    pub(super) fn shifted(&self, by: Pos) -> Area {
        self.mapped(|strip| strip.shifted(by))
    }

    pub(super) fn within(&self, frame: Rect) -> Area {
        self.mapped(|strip| strip.intersection(frame))
    }

    pub(super) fn union(&self, other: &Area) -> Area {
        self.strips.iter().chain(&other.strips).copied().collect()
    }

    pub(super) fn without(&self, other: &Area) -> Area {
        let mut rest = Vec::new();
        for &strip in &self.strips {
            let mut top = strip.min;
            for hole in other.strips_from(top).take_while(|hole| hole.min.y < strip.max.y) {
                rest.push(Rect::new(top, 1, hole.min.y - top.y));
                top.y = hole.max.y;
            }
            rest.push(Rect { min: top, max: strip.max });
        }
        rest.into_iter().collect()
    }

    /// The tiles outside that touch it at a side or a corner.
    pub(super) fn surroundings(&self) -> Area {
        self.mapped(|strip| strip.grown(1)).without(self)
    }

    /// Its outermost tiles, which are joined by their sides.
    pub(super) fn rim(&self) -> Area {
        self.without(&self.without(&self.surroundings().surroundings()))
    }

    /// The straight lines along its edge, each from one corner of the grid to another.
    pub fn outline(&self) -> Vec<[Pos; 2]> {
        let mut ends: Vec<_> = self
            .strips
            .iter()
            .flat_map(|strip| [strip.min.y, strip.max.y].map(|y| (y, strip.min.x)))
            .collect();
        ends.sort_unstable();
        let mut lines: Vec<_> = ends
            .chunk_by(|a, b| (a.0, a.1 + 1) == *b)
            .map(|row| [Pos::new(row[0].1, row[0].0), Pos::new(row[0].1 + row.len() as i32, row[0].0)])
            .collect();
        for (neighbour, side) in [(1, 0), (-1, 1)] {
            for strip in self.without(&self.shifted(Pos::new(neighbour, 0))).strips {
                lines.push([strip.min.y, strip.max.y].map(|y| Pos::new(strip.min.x + side, y)));
            }
        }
        lines
    }
}
