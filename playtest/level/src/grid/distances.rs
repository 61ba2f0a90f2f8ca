//! Walking distances, by breadth-first search.

use std::collections::VecDeque;

use formats::{Pos, Rect};

const PAGE_SIDE: i32 = 32;
const UNREACHED: u32 = u32::MAX;

type DistancePage = [u32; (PAGE_SIDE * PAGE_SIDE) as usize];

/// Steps from a set of sources to the tiles that a search reached. Memory is taken a page at a time,
/// so a small search on a huge map is cheap.
#[derive(Clone, Debug)]
pub struct Distances {
    area: Rect,
    size: [u32; 2],
    pages_down: usize,
    pages: Vec<Option<Box<DistancePage>>>,
    farthest: u32,
}

impl Distances {
    /// Searches all of `area` that can be reached from `sources` over `passable` tiles.
    pub fn from(
        area: Rect,
        sources: impl IntoIterator<Item = Pos>,
        passable: impl Fn(Pos) -> bool,
    ) -> Distances {
        Distances::until(area, sources, passable, |_, _| false).0
    }

    /// Searches outwards until `is_goal` accepts a tile and its distance, and returns that tile too.
    pub fn until(
        area: Rect,
        sources: impl IntoIterator<Item = Pos>,
        passable: impl Fn(Pos) -> bool,
        mut is_goal: impl FnMut(Pos, u32) -> bool,
    ) -> (Distances, Option<Pos>) {
        let mut flood = Flood::new(area, sources);
        while let Some(&(pos, steps)) = flood.frontier.front() {
            flood.distances.farthest = steps;
            if is_goal(pos, steps) {
                return (flood.distances, Some(pos));
            }
            flood.spread(&passable);
        }
        (flood.distances, None)
    }

    #[inline]
    fn slot(&self, pos: Pos) -> Option<(usize, usize)> {
        // A place before the area wraps round to one far beyond it.
        let (x, y) = (pos.x.wrapping_sub(self.area.min.x) as u32, pos.y.wrapping_sub(self.area.min.y) as u32);
        (x < self.size[0] && y < self.size[1]).then(|| {
            let (x, y, side) = (x as usize, y as usize, PAGE_SIDE as usize);
            (x / side * self.pages_down + y / side, x % side * side + y % side)
        })
    }

    /// Records a distance, unless the tile has one, is outside the area or is not `passable`.
    #[inline]
    fn reach(&mut self, pos: Pos, steps: u32, passable: impl Fn(Pos) -> bool) -> bool {
        let Some((page, index)) = self.slot(pos) else { return false };
        let known = &mut self.pages[page].get_or_insert_with(new_page)[index];
        let is_new = *known == UNREACHED && passable(pos);
        if is_new {
            *known = steps;
        }
        is_new
    }

    #[inline]
    pub fn get(&self, pos: Pos) -> Option<u32> {
        let (page, index) = self.slot(pos)?;
        Some(self.pages[page].as_ref()?[index]).filter(|&steps| steps != UNREACHED)
    }

    pub fn farthest(&self) -> u32 {
        self.farthest
    }

    /// A shortest walk from `start` back to a source, both included. It takes turns in x and y where it
    /// can, so it follows the straight line. Empty if `start` was not reached.
    pub fn walk_from(&self, start: Pos) -> impl Iterator<Item = Pos> {
        std::iter::successors(self.get(start).map(|steps| (start, steps)), |&(pos, steps)| {
            let [left, up, down, right] = pos.neighbours();
            let choices = if steps % 2 == 0 { [left, right, up, down] } else { [up, down, left, right] };
            let closer = steps.checked_sub(1)?;
            choices.into_iter().find(|&next| self.get(next) == Some(closer)).map(|next| (next, closer))
        })
        .map(|(pos, _)| pos)
    }
}

#[cold]
fn new_page() -> Box<DistancePage> {
    Box::new([UNREACHED; _])
}

/// A search that goes only as far as it is asked to, and can go on from there.
#[derive(Clone, Debug)]
pub struct Flood {
    distances: Distances,
    frontier: VecDeque<(Pos, u32)>,
    tiles_searched: u32,
}

impl Flood {
    pub fn new(area: Rect, sources: impl IntoIterator<Item = Pos>) -> Flood {
        let size = [area.width(), area.height()].map(|tiles| tiles.max(0) as u32);
        let [pages_across, pages_down] = size.map(|tiles| tiles.div_ceil(PAGE_SIDE as u32) as usize);
        let pages = vec![None; pages_across * pages_down];
        let mut distances = Distances { area, size, pages_down, pages, farthest: 0 };
        let sources = sources.into_iter().filter(|&pos| distances.reach(pos, 0, |_| true));
        let frontier = sources.map(|pos| (pos, 0)).collect();
        Flood { distances, frontier, tiles_searched: 0 }
    }

    /// Goes on until `tile` has its distance, or the neighbours of `most_tiles` have been searched in all.
    pub fn spread_to(&mut self, tile: Pos, most_tiles: u32, passable: impl Fn(Pos) -> bool) -> &Distances {
        while self.distances.get(tile).is_none()
            && self.tiles_searched < most_tiles
            && !self.frontier.is_empty()
        {
            self.spread(&passable);
        }
        &self.distances
    }

    #[inline]
    fn spread(&mut self, passable: &impl Fn(Pos) -> bool) {
        let Some((pos, steps)) = self.frontier.pop_front() else { return };
        self.tiles_searched += 1;
        for next in pos.neighbours() {
            if self.distances.reach(next, steps + 1, passable) {
                self.frontier.push_back((next, steps + 1));
            }
        }
    }
}
