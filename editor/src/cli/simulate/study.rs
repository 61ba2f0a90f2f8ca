//! What the runs on one map showed, in the terms that the text, the JSON and the report share.

use std::path::PathBuf;
use std::sync::Arc;

use authoring::project::Limits;
use authoring::words::counted;
use level::Level;
use level::layout::{RoomId, RoomKind};
use sim::trial::Tally;

/// Stuck runs that are described one by one.
const MAX_PLACES: usize = 5;

/// The runs of one kind of player.
pub(super) struct Cohort {
    pub(super) name: &'static str,
    pub(super) summary: &'static str,
    pub(super) tally: Tally,
}

pub(super) struct Study {
    pub(super) path: PathBuf,
    pub(super) level: Arc<Level>,
    pub(super) seed: u64,
    pub(super) players: u16,
    pub(super) limits: Limits,
    /// One for each persona.
    pub(super) cohorts: Vec<Cohort>,
    pub(super) total: Tally,
}

/// A limit that the mean run went past.
#[derive(serde::Serialize)]
pub(super) struct Excess {
    limit: &'static str,
    allowed: f64,
    mean: f64,
}

impl Study {
    /// The settings that repeat it.
    pub(super) fn settings(&self) -> String {
        let (runs, players) =
            (counted(self.total.runs() as usize, "run"), counted(self.players.into(), "player"));
        format!("{} mode, {runs}, {players}, seed {}", self.level.mode, self.seed)
    }

    pub(super) fn excesses(&self) -> impl Iterator<Item = Excess> {
        let limits = [
            ("max-deaths", self.limits.max_deaths, self.total.deaths_per_run()),
            ("max-minutes", self.limits.max_minutes, self.total.minutes_per_run()),
        ];
        let set = limits
            .into_iter()
            .filter_map(|(limit, allowed, mean)| Some(Excess { limit, allowed: allowed?, mean }));
        set.filter(|excess| excess.mean > excess.allowed)
    }

    /// Why the map fails, a sentence for each reason.
    pub(super) fn failures(&self) -> Vec<String> {
        let mut stuck = self.total.stuck.clone();
        stuck.sort_by_key(|stuck| (stuck.room, stuck.cause.name()));
        let places: Vec<_> = stuck.chunk_by(|a, b| (a.room, a.cause) == (b.room, b.cause)).collect();
        let described = places.iter().take(MAX_PLACES).map(|runs| {
            let room = runs[0].room.map(|room| format!(", in {}", self.room_label(room))).unwrap_or_default();
            format!(
                "{} got stuck at {}{room}: {}",
                counted(runs.len(), "run"),
                self.level.map.file_pos(runs[0].tile),
                runs[0].cause
            )
        });
        let others = places.iter().skip(MAX_PLACES).map(|runs| runs.len()).reduce(|sum, runs| sum + runs);
        let others = others.map(|runs| format!("{} got stuck elsewhere", counted(runs, "more run")));
        let excesses = self.excesses().map(|Excess { limit, allowed, mean }| {
            format!(
                "the mean run has {mean:.2} {}, and {limit} is {allowed}",
                limit.trim_start_matches("max-")
            )
        });
        described.chain(others).chain(excesses).collect()
    }

    pub(super) fn reachable_rooms(&self) -> impl Iterator<Item = RoomId> {
        let layout = &self.level.layout;
        layout.rooms().map(|(room, _)| room).filter(|&room| layout.is_reachable(room))
    }

    /// Whether a room is worth a line or a label: an empty passage is not.
    pub(super) fn is_notable(&self, room: RoomId) -> bool {
        self.level.layout.room(room).kind() != RoomKind::Passage || self.enemies(room) > 0
    }

    /// In the order of their numbers; if there are more than `most`, the hardest. Also says how many are left out.
    pub(super) fn notable_rooms(&self, most: usize) -> (Vec<RoomId>, usize) {
        let mut rooms: Vec<_> = self.reachable_rooms().filter(|&room| self.is_notable(room)).collect();
        let difficulty = |room: &RoomId| self.difficulty(&self.total, *room).unwrap_or(0.0);
        rooms.sort_by(|a, b| difficulty(b).total_cmp(&difficulty(a)));
        let left_out = rooms.drain(most.min(rooms.len())..).len();
        rooms.sort();
        (rooms, left_out)
    }

    pub(super) fn never_visited(&self) -> impl Iterator<Item = RoomId> {
        self.reachable_rooms().filter(|room| !self.total.rooms.contains_key(room))
    }

    /// The rooms that nobody entered, in words.
    pub(super) fn never_visited_summary(&self) -> Option<String> {
        const MAX_NAMED: usize = 12;
        let (notable, passages): (Vec<_>, Vec<_>) =
            self.never_visited().partition(|&room| self.is_notable(room));
        let named = notable.iter().take(MAX_NAMED).map(|&room| self.room_label(room));
        let rest = [(notable.len().saturating_sub(MAX_NAMED), "more room"), (passages.len(), "passage")];
        let rest = rest.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun));
        named.chain(rest).reduce(|list, next| format!("{list}, {next}"))
    }

    /// `None` if these runs never came there.
    pub(super) fn difficulty(&self, tally: &Tally, room: RoomId) -> Option<f32> {
        tally.rooms.get(&room).map(|room| room.difficulty(&self.level.rules))
    }

    /// None in a mode whose chambers never wake.
    pub(super) fn enemies(&self, room: RoomId) -> u32 {
        if self.has_fights() { self.level.layout.enemies(room) } else { 0 }
    }

    /// The mean of the players' best scores.
    pub(super) fn score(&self, tally: &Tally) -> f64 {
        tally.per_run(tally.score as f64) / f64::from(self.players)
    }

    pub(super) fn has_fights(&self) -> bool {
        self.level.mode.needs().chambers
    }

    /// Its name, or else its kind. Users' text, so it needs escaping.
    pub(super) fn room_name(&self, room: RoomId) -> String {
        let layout = &self.level.layout;
        format!("{:.40}", layout.name(room).unwrap_or(layout.room(room).kind().name()))
    }

    pub(super) fn room_label(&self, room: RoomId) -> String {
        format!("room {room} ({})", self.room_name(room))
    }
}
