//! Counts people's recorded play in the same terms as the bots' runs.

use std::collections::{BTreeMap, BTreeSet};

use level::grid::tile_at;
use level::layout::Layout;

use super::tally::{PlayStats, Tally};
use super::watchdog::{Stuck, StuckCause};
use crate::entity::PlayerId;
use crate::recording::{Mark, Stage};

/// The play from one win to the next.
#[derive(Default)]
struct Attempt {
    tally: Tally,
    players: BTreeSet<PlayerId>,
    /// Its first and last marks.
    span: Option<(Mark, Mark)>,
}

impl Tally {
    /// Each win ends a run, and so does the recording's end. `layout` may be of a later edit of the map.
    pub fn of_recorded(stage: &Stage, layout: &Layout) -> Tally {
        let mut attempts: BTreeMap<usize, Attempt> = BTreeMap::new();
        let steps =
            stage.trails.values().flatten().map(|mark| (mark, PlayStats::of_time(Stage::TICKS_PER_MARK)));
        let wounds = stage.wounds.iter().map(|(mark, damage)| (mark, PlayStats::of_damage(*damage)));
        for (&mark, stats) in
            steps.chain(wounds).chain(stage.deaths.iter().map(|mark| (mark, PlayStats::of_a_death())))
        {
            let attempt =
                attempts.entry(stage.wins.partition_point(|&won_at| won_at < mark.tick)).or_default();
            let tile = tile_at(mark.pos);
            attempt.tally.add(tile, layout.room_at(tile), stats);
            attempt.players.insert(mark.player);
            let (first, last) = attempt.span.get_or_insert((mark, mark));
            *first = std::cmp::min_by_key(*first, mark, |mark| mark.tick);
            *last = std::cmp::max_by_key(*last, mark, |mark| mark.tick);
        }
        let runs = attempts.into_iter().filter_map(|(run, Attempt { tally, players, span })| {
            let (first, last) = span?;
            let (tile, was_won) = (tile_at(last.pos), run < stage.wins.len());
            let room = layout.room_at(tile);
            let left = Stuck { run: run as u32, map: 0, depth: 1, tile, room, cause: StuckCause::Left };
            // Those who stay to read the results have not begun another run.
            let is_a_run = was_won || run == 0 || tally.stats.damage() > 0.0;
            let stuck = (!was_won && stage.mode.can_be_won()).then_some(left);
            is_a_run.then(|| tally.closed(last.tick - first.tick, players.len() as u16, stuck))
        });
        runs.fold(Tally::default(), Tally::merged)
    }
}
