//! Connected regions of a mask, found by joining the spans of neighbouring columns.

use std::ops::Range;

use formats::{Pos, Rect};

use super::mask::{Mask, Span};

/// Which neighbours connect two tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connectivity {
    Sides,
    SidesAndCorners,
}

/// The regions of a mask, numbered from 0 in the scan order of their first tiles.
#[derive(Clone, Debug)]
pub struct Regions {
    bounds: Rect,
    /// Where each column's spans are. A column that repeats the one before it, as most do in a dungeon of
    /// straight walls, shares that one's spans.
    columns: Vec<Range<u32>>,
    spans: Vec<Span>,
    /// The region of each span. Empty if there is only one.
    labels: Vec<u32>,
    count: u32,
}

impl Regions {
    pub fn of(mask: &Mask, connectivity: Connectivity) -> Regions {
        let reach = u16::from(connectivity == Connectivity::SidesAndCorners);
        let bounds = mask.bounds();
        // Counted first, because lists that grow by doubling would for a while take three times the room.
        let is_repeat = |x: i32| mask.column(x) == mask.column(x - 1);
        let total = (0..bounds.width()).filter(|&x| !is_repeat(x)).map(|x| mask.count_spans(x)).sum();
        let (mut columns, mut spans, mut parents) =
            (Vec::new(), Vec::with_capacity(total), Vec::<u32>::with_capacity(total));
        let mut previous = 0..0;
        for x in 0..bounds.width() {
            if is_repeat(x) {
                columns.push(previous.start as u32..previous.end as u32);
                continue;
            }
            let start = spans.len();
            mask.push_spans(x, &mut spans);
            let mut left = previous.start;
            for (index, span) in spans.iter().enumerate().skip(start) {
                while left < previous.end && spans[left].bottom + reach <= span.top {
                    left += 1;
                }
                // Most spans go straight on from the column before, and then touch no other.
                if left < previous.end && spans[left] == *span {
                    parents.push(parents[left]);
                    continue;
                }
                // A root is always the earliest span of its set, which gives the numbering for free.
                let mut root = index as u32;
                parents.push(root);
                for touching in (left..previous.end).take_while(|&left| spans[left].top < span.bottom + reach)
                {
                    let other = find_root(&mut parents, touching as u32);
                    parents[root.max(other) as usize] = root.min(other);
                    root = root.min(other);
                }
            }
            previous = start..spans.len();
            columns.push(start as u32..spans.len() as u32);
        }
        let mut count = 0;
        for index in 0..parents.len() {
            let parent = parents[index] as usize;
            parents[index] = if parent == index { count } else { parents[parent] };
            count += u32::from(parent == index);
        }
        Regions { bounds, columns, spans, labels: if count > 1 { parents } else { Vec::new() }, count }
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    #[inline]
    fn indices(&self, x: i32) -> Range<usize> {
        self.columns.get(x as usize).map_or(0..0, |spans| spans.start as usize..spans.end as usize)
    }

    #[inline]
    fn label(&self, span: usize) -> u32 {
        self.labels.get(span).copied().unwrap_or(0)
    }

    /// The region that holds `pos`.
    #[inline]
    pub fn at(&self, pos: Pos) -> Option<u32> {
        let column = self.indices(pos.x);
        let (spans, is_above) = (&self.spans[column.clone()], |span: &Span| i32::from(span.bottom) <= pos.y);
        // Most columns have a few spans, and one question is near the last, which suits a plain scan.
        let above = match spans.len() {
            ..16 => spans.iter().take_while(|span| is_above(span)).count(),
            _ => spans.partition_point(is_above),
        };
        let index = column.start + above;
        (index < column.end && i32::from(self.spans[index].top) <= pos.y).then(|| self.label(index))
    }

    /// The spans of column `x` with their regions, from the top down.
    pub fn column(&self, x: i32) -> impl Iterator<Item = (Span, u32)> {
        self.indices(x).map(|index| (self.spans[index], self.label(index)))
    }

    /// The parts of all regions inside `area`, as rectangles one tile wide, in scan order.
    pub fn strips(&self, area: Rect) -> impl Iterator<Item = (Rect, u32)> {
        let area = area.intersection(self.bounds);
        (area.min.x..area.max.x).flat_map(move |x| {
            let column = self.indices(x);
            let above =
                self.spans[column.clone()].partition_point(|span| i32::from(span.bottom) <= area.min.y);
            (column.start + above..column.end)
                .take_while(move |&index| i32::from(self.spans[index].top) < area.max.y)
                .map(move |index| (self.spans[index].area(x).intersection(area), self.label(index)))
        })
    }

    /// The tiles of the regions that are wanted.
    pub fn mask(&self, wanted: impl Fn(u32) -> bool) -> Mask {
        let mut mask = Mask::empty(self.bounds.width(), self.bounds.height());
        for x in 0..self.bounds.width() {
            self.column(x)
                .filter(|&(_, region)| wanted(region))
                .for_each(|(span, _)| mask.insert(span.area(x)));
        }
        mask
    }
}

fn find_root(parents: &mut [u32], mut index: u32) -> u32 {
    while parents[index as usize] != index {
        parents[index as usize] = parents[parents[index as usize] as usize];
        index = parents[index as usize];
    }
    index
}
