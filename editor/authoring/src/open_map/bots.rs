//! The bots that play an open map in the background, and what they have found.

use std::sync::Arc;

use formats::Pos;
use sim::rating::Lineup;

use crate::analysis::Analysis;
use crate::coordinates::{DocumentPos, Origin};
use crate::difficulty::{
    ContestFollower, ContestRuns, Difficulties, RoomFollower, WholeRunFollower, WholeRuns,
};
use crate::notice::Notice;
use crate::project::Limits;
use crate::worker::Repaint;

pub struct Bots {
    /// The middle of the view, round which the rooms of a huge map are rated.
    pub view: DocumentPos,
    pub(super) rooms: RoomFollower,
    whole_runs: WholeRunFollower,
    contest: ContestFollower,
}

impl Bots {
    pub(super) fn new(repaint: &Repaint) -> Bots {
        Bots {
            view: Origin::AS_OPENED.document_pos(Pos::ZERO),
            rooms: RoomFollower::new(repaint),
            whole_runs: WholeRunFollower::new(repaint),
            contest: ContestFollower::new(repaint),
        }
    }

    pub fn difficulties(&self) -> Option<&Arc<Difficulties>> {
        self.rooms.latest()
    }

    pub fn whole_runs(&self) -> Option<&WholeRuns> {
        self.whole_runs.latest()
    }

    pub fn contest(&self) -> Option<&Arc<ContestRuns>> {
        self.contest.latest()
    }

    pub(super) fn are_playing(&self) -> bool {
        self.rooms.is_refining() || self.contest.is_busy() || self.whole_runs.is_busy()
    }

    /// Whether their first results for the map as it is are yet to come.
    pub(super) fn are_awaited(&self) -> bool {
        self.rooms.is_awaited() || self.whole_runs.is_busy()
    }

    /// With no analysis, they rest.
    pub(super) fn follow(
        &mut self,
        analysis: Option<&Analysis>,
        lineup: Lineup,
        limits: Limits,
    ) -> Vec<Notice> {
        let failures = [
            self.contest.follow(analysis, lineup),
            self.rooms.follow(analysis, lineup, self.view),
            self.whole_runs.follow(analysis, lineup, limits),
        ];
        failures.into_iter().flatten().map(Notice::warning).collect()
    }
}
