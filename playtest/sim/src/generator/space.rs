//! Where the rooms of a mission may go, and where they had best go.

use formats::{Pos, Rect};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::fitting::sprawl;
use super::ground::{CorridorStarts, Ground, gap};
use super::placement::{Placement, Site};

/// About how much nearer to the exit each room of the way there gets.
const STRIDE: i32 = 22;
/// The middle of a room that is beside a place is no farther from it than this.
const NEARBY: i32 = 28;

#[derive(Clone, Copy)]
pub(super) enum Space<'a> {
    /// Anywhere, so long as the whole is no wider or taller than this.
    Sized(Rect),
    Within(&'a Ground, &'a CorridorStarts),
}

impl Space<'_> {
    /// `extent` is that of the rooms before it.
    pub(super) fn holds(self, site: &Site, extent: Rect) -> bool {
        match self {
            Space::Sized(size) => {
                let extent = extent.union(site.room.bounds());
                extent.width() <= size.width() && extent.height() <= size.height()
            }
            Space::Within(ground, _) => {
                ground.holds(site.room.bounds().grown(1))
                    && site.joins.iter().all(|join| ground.holds(join.footprint))
            }
        }
    }

    pub(super) fn tries_for_first_room(self) -> usize {
        if matches!(self, Space::Sized(_)) { 1 } else { 200 }
    }

    pub(super) fn first_place(self, rng: &mut ChaCha8Rng) -> Pos {
        let Space::Within(ground, approaches) = self else { return Pos::ZERO };
        let nearby = approaches.entry.map(|entry| Rect::new(entry, 1, 1).grown(NEARBY));
        let Rect { min, max } = nearby.filter(|_| rng.random()).unwrap_or(ground.home);
        Pos::new(rng.random_range(min.x..max.x), rng.random_range(min.y..max.y))
    }

    /// Scores the bounds that the next room could have. `steps_left` is as in the mission.
    pub(super) fn appeal(self, placed: &Placement, steps_left: Option<usize>) -> impl Fn(Rect) -> i32 {
        let (extent, is_first) = (placed.extent(), placed.rooms.is_empty());
        let others = match self {
            Space::Sized(_) => Vec::new(),
            Space::Within(_, approaches) => {
                approaches.others.iter().map(|&it| (it, placed.gap_to(it))).collect()
            }
        };
        move |bounds| {
            let Space::Within(ground, approaches) = self else { return -sprawl(extent, bounds) };
            let from_entry = approaches.entry.filter(|_| is_first).map_or(0, |entry| gap(bounds, entry));
            let on_the_way = approaches.exit.zip(steps_left);
            let off_pace =
                on_the_way.map_or(0, |(exit, steps)| (gap(bounds, exit) - steps as i32 * STRIDE).abs());
            let nearer_to_others = match others.iter().map(|&(other, _)| gap(bounds, other)).min() {
                Some(least) if is_first => (2 * STRIDE - least).min(0),
                _ => others.iter().map(|&(other, before)| (before - gap(bounds, other)).max(0)).sum(),
            };
            let growth = sprawl(ground.home, bounds) + if is_first { 0 } else { sprawl(extent, bounds) };
            2 * nearer_to_others - 4 * from_entry - 2 * off_pace - growth
        }
    }
}
