//! A set of tiles of any shape, on or off the map: a brush's footprint, a room, a selection.

use std::collections::BTreeSet;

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

impl FromIterator<Area> for Area {
    fn from_iter<I: IntoIterator<Item = Area>>(parts: I) -> Area {
        parts.into_iter().flat_map(|part| part.strips).collect()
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

    /// The tiles that `belong` and are joined to `start`, by corners too if asked; or none if they are over `limit`.
    /// Unlike [`region`](Area::region), it costs no more on a large map.
    pub(super) fn flood(
        start: Pos,
        by_corners: bool,
        limit: usize,
        belongs: impl Fn(Pos) -> bool,
    ) -> Option<Area> {
        let (mut strips, mut tops, mut count) = (Vec::new(), BTreeSet::new(), 0);
        let mut waiting = Vec::from_iter(Some(start).filter(|&start| belongs(start)));
        while let Some(Pos { x, y }) = waiting.pop() {
            let top = (i32::MIN..=y).rev().take_while(|&y| belongs(Pos::new(x, y))).last().unwrap_or(y);
            if !tops.insert((x, top)) {
                continue;
            }
            let bottom = (y..).find(|&y| !belongs(Pos::new(x, y))).unwrap_or(y);
            strips.push(Rect::new(Pos::new(x, top), 1, bottom - top));
            count += (bottom - top) as usize;
            if count > limit {
                return None;
            }
            for x in [x - 1, x + 1] {
                let mut did_belong = false;
                for pos in
                    (top - i32::from(by_corners)..bottom + i32::from(by_corners)).map(|y| Pos::new(x, y))
                {
                    let does_belong = belongs(pos);
                    waiting.extend((does_belong && !did_belong).then_some(pos));
                    did_belong = does_belong;
                }
            }
        }
        Some(strips.into_iter().collect())
    }

    /// Its parts that are joined by their sides, or by corners too.
    pub(super) fn pieces(&self, by_corners: bool) -> Vec<Area> {
        let frame = self.bounds();
        let mut mask = Mask::empty(frame.width().max(1), frame.height().max(1));
        self.strips.iter().for_each(|strip| mask.insert(strip.shifted(-frame.min)));
        let regions =
            Regions::of(&mask, if by_corners { Connectivity::SidesAndCorners } else { Connectivity::Sides });
        let mut pieces = vec![Area::default(); regions.count() as usize];
        for (strip, piece) in regions.strips(mask.bounds()) {
            pieces[piece as usize].strips.push(strip.shifted(frame.min));
        }
        pieces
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

    pub(super) fn filtered(&self, wanted: impl Fn(Pos) -> bool) -> Area {
        self.positions().filter(|&pos| wanted(pos)).collect()
    }

    /// With every tile that is so near to it, by sides or corners.
    pub(super) fn grown(&self, tiles: i32) -> Area {
        self.mapped(|strip| strip.grown(tiles))
    }

    /// The tiles outside that touch it at a side or a corner.
    pub(super) fn surroundings(&self) -> Area {
        self.grown(1).without(self)
    }

    /// The tiles outside that share a side with it.
    pub(super) fn sides(&self) -> Area {
        let beside = |strip: &Rect| Pos::ZERO.neighbours().map(|step| strip.shifted(step));
        self.strips.iter().flat_map(beside).collect::<Area>().without(self)
    }

    /// Its tile that is nearest to a place, as the crow flies.
    pub(super) fn nearest(&self, to: Pos) -> Option<Pos> {
        let of_strips = self.strips.iter().map(|it| Pos::new(it.min.x, to.y.clamp(it.min.y, it.max.y - 1)));
        of_strips.min_by_key(|pos| i64::from(pos.x - to.x).pow(2) + i64::from(pos.y - to.y).pow(2))
    }

    /// Whether a square of this side fits in it.
    pub(super) fn holds_square(&self, side: i32) -> bool {
        let tops = self.mapped(|strip| Rect { max: strip.max - Pos::new(0, side - 1), ..strip });
        let also_beside =
            |corners: Area, x: i32| corners.without(&corners.without(&tops.shifted(Pos::new(-x, 0))));
        !(1..side).fold(tops.clone(), also_beside).is_empty()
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
