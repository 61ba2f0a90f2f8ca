//! Connected regions of a mask, found by joining the spans of neighbouring columns.

use std::hint::select_unpredictable;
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
        let is_repeat = |x: i32| mask.shares_with_previous(x) || mask.column(x) == mask.column(x - 1);
        let total = (0..bounds.width()).filter(|&x| !is_repeat(x)).map(|x| mask.count_spans(x)).sum();
        let (mut columns, mut spans, mut parents) = (
            Vec::with_capacity(bounds.width() as usize),
            Vec::with_capacity(total),
            Vec::<u32>::with_capacity(total),
        );
        let (mut previous, mut rows) = (0..0, Vec::new());
        for x in 0..bounds.width() {
            if is_repeat(x) {
                columns.push(previous.start as u32..previous.end as u32);
                continue;
            }
            let start = spans.len();
            mask.push_spans(x, &mut spans, &mut rows);
            parents.extend(start as u32..spans.len() as u32);
            join_touching(&spans, &mut parents, previous, start..spans.len(), reach);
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

    /// Whether column `x` has the spans and regions of the one before.
    pub(crate) fn repeats_previous(&self, x: i32) -> bool {
        self.indices(x) == self.indices(x - 1)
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

/// Walks down two neighbouring columns together, and joins the sets of the spans that touch. A span's parent always
/// comes before it, so a root is the earliest of its set, which gives the numbering for free.
///
/// Which column steps next, and whether two spans touch, is all but random among pillars. So only the rare meeting of
/// two sets is a branch.
fn join_touching(spans: &[Span], parents: &mut [u32], lefts: Range<usize>, rights: Range<usize>, reach: u16) {
    let (mut left, mut right) = (lefts.start, rights.start);
    while left < lefts.end && right < rights.end {
        let (left_span, right_span) = (spans[left], spans[right]);
        let touch = (left_span.top < right_span.bottom + reach) & (right_span.top < left_span.bottom + reach);
        let (left_parent, right_parent) = (parents[left], parents[right]);
        if touch & (right_parent != right as u32) & (right_parent != left_parent) {
            let roots = [left_parent, right_parent].map(|parent| find_root(parents, parent));
            let root = roots[0].min(roots[1]);
            for member in [roots[0] as usize, roots[1] as usize, left, right] {
                parents[member] = root;
            }
        } else {
            parents[right] = select_unpredictable(touch, left_parent, right_parent);
        }
        // Spans of one column lie a tile apart, so of two that end together neither can touch the next.
        left += usize::from(left_span.bottom <= right_span.bottom);
        right += usize::from(right_span.bottom <= left_span.bottom);
    }
}

fn find_root(parents: &mut [u32], mut index: u32) -> u32 {
    while parents[index as usize] != index {
        parents[index as usize] = parents[parents[index as usize] as usize];
        index = parents[index as usize];
    }
    index
}
