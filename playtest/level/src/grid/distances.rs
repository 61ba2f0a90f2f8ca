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
        let pages_along = |tiles: i32| (tiles as usize).div_ceil(PAGE_SIDE as usize);
        let pages_down = pages_along(area.height());
        let pages = vec![None; pages_along(area.width()) * pages_down];
        let mut distances = Distances { area, pages_down, pages, farthest: 0 };
        let mut frontier: VecDeque<_> =
            sources.into_iter().filter(|&pos| distances.reach(pos, 0)).map(|pos| (pos, 0)).collect();
        while let Some((pos, steps)) = frontier.pop_front() {
            distances.farthest = steps;
            if is_goal(pos, steps) {
                return (distances, Some(pos));
            }
            for next in pos.neighbours() {
                if distances.get(next).is_none() && passable(next) && distances.reach(next, steps + 1) {
                    frontier.push_back((next, steps + 1));
                }
            }
        }
        (distances, None)
    }

    #[inline]
    fn slot(&self, pos: Pos) -> Option<(usize, usize)> {
        self.area.contains(pos).then(|| {
            let (x, y, side) =
                ((pos.x - self.area.min.x) as usize, (pos.y - self.area.min.y) as usize, PAGE_SIDE as usize);
            (x / side * self.pages_down + y / side, x % side * side + y % side)
        })
    }

    /// Records a distance, unless the tile has one or is outside the area.
    #[inline]
    fn reach(&mut self, pos: Pos, steps: u32) -> bool {
        let Some((page, index)) = self.slot(pos) else { return false };
        let known = &mut self.pages[page].get_or_insert_with(|| Box::new([UNREACHED; _]))[index];
        let is_new = *known == UNREACHED;
        *known = steps.min(*known);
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
