//! Many runs of bots on one map, and what they showed. `simulate` and the editor both run these.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use level::Level;
use level::layout::{RoomId, RoomKind};
use rayon::prelude::*;
use sim::Campaign;
use sim::bots::Persona;
use sim::trial::{Stuck, Tally, Trial};

use crate::project::Limits;
use crate::words::counted;

/// Stuck runs that are described one by one.
const MAX_PLACES: usize = 5;

/// The runs of one kind of player.
pub struct Cohort {
    pub name: &'static str,
    pub summary: &'static str,
    pub tally: Tally,
}

/// Who plays, and how often.
#[derive(Clone, Debug)]
pub struct StudyPlan {
    /// The runs are shared out among them.
    pub personas: Vec<Persona>,
    pub runs: u32,
    pub players: u16,
    pub seed: u64,
    pub limits: Limits,
    /// The maps that runs go on into.
    pub campaign: Campaign,
    /// Otherwise they are all played on the calling thread, which leaves the pool free for urgent work.
    pub uses_every_core: bool,
}

pub struct Study {
    pub level: Arc<Level>,
    pub seed: u64,
    pub players: u16,
    pub limits: Limits,
    pub campaign: Campaign,
    /// One for each persona.
    pub cohorts: Vec<Cohort>,
    pub total: Tally,
}

/// A limit that the mean run went past.
#[derive(serde::Serialize)]
pub struct Excess {
    /// The flag that sets it.
    limit: &'static str,
    pub allowed: f64,
    mean: f64,
}

impl Excess {
    /// "deaths" or "minutes".
    pub fn unit(&self) -> &'static str {
        self.limit.trim_start_matches("max-")
    }
}

impl Study {
    /// Calls `on_run` after each run. `None` means that `cancel` was set.
    pub fn run(
        level: &Arc<Level>,
        plan: &StudyPlan,
        cancel: &AtomicBool,
        on_run: impl Fn() + Sync,
    ) -> Option<Study> {
        let &StudyPlan { ref personas, runs, players, seed, limits, ref campaign, uses_every_core } = plan;
        let cohort = |(index, &persona): (u32, &Persona)| {
            let trial =
                Trial { players, seed, campaign: campaign.clone(), ..Trial::new(Arc::clone(level), persona) };
            // Every persona starts from run 0, so that they meet the same enemies.
            let own_runs = 0..runs.saturating_sub(index).div_ceil(personas.len() as u32);
            let own_runs =
                own_runs.into_par_iter().with_min_len(if uses_every_core { 1 } else { usize::MAX });
            let tallies = own_runs.filter_map(|run| trial.tally([run], cancel)).inspect(|_| on_run());
            let tally = tallies.reduce_with(Tally::merged)?;
            Some(Cohort { name: persona.name(), summary: persona.summary(level.mode), tally })
        };
        let cohorts: Vec<_> = (0..).zip(personas).filter_map(cohort).collect();
        let total = cohorts.iter().map(|cohort| cohort.tally.clone()).fold(Tally::default(), Tally::merged);
        let study = Study {
            level: Arc::clone(level),
            seed,
            players,
            limits,
            campaign: campaign.clone(),
            cohorts,
            total,
        };
        (!cancel.load(Ordering::Relaxed)).then_some(study)
    }

    /// The settings that repeat it.
    pub fn settings(&self) -> String {
        let (runs, players) =
            (counted(self.total.runs() as usize, "run"), counted(self.players.into(), "player"));
        let game = match self.campaign.maps().len() {
            0 | 1 => format!("{} mode", self.level.mode),
            maps => format!("a campaign of {maps} maps"),
        };
        format!("{game}, {runs}, {players}, seed {}", self.seed)
    }

    /// The level on which a run got stuck.
    pub fn level_of(&self, stuck: &Stuck) -> &Level {
        self.campaign.maps().get(stuck.map).map_or(&self.level, |map| &map.level)
    }

    pub fn excesses(&self) -> impl Iterator<Item = Excess> {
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
    pub fn failures(&self) -> Vec<String> {
        let mut stuck = self.total.stuck.clone();
        stuck.sort_by_key(|stuck| (stuck.map, stuck.room, stuck.cause.name()));
        let places: Vec<_> =
            stuck.chunk_by(|a, b| (a.map, a.room, a.cause) == (b.map, b.room, b.cause)).collect();
        let described = places.iter().take(MAX_PLACES).map(|runs| {
            let level = self.level_of(&runs[0]);
            let room = match (runs[0].map, &level.map.details().name) {
                (0, _) => {
                    runs[0].room.map(|room| format!(", in {}", self.room_label(room))).unwrap_or_default()
                }
                (_, Some(name)) => format!(", on the map {name:?}"),
                (index, None) => format!(", on map {} of the campaign", index + 1),
            };
            format!(
                "{} got stuck at {}{room}: {}",
                counted(runs.len(), "run"),
                level.map.place(runs[0].tile),
                runs[0].cause
            )
        });
        let others = places.iter().skip(MAX_PLACES).map(|runs| runs.len()).reduce(|sum, runs| sum + runs);
        let others = others.map(|runs| format!("{} got stuck elsewhere", counted(runs, "more run")));
        let excesses = self.excesses().map(|excess| {
            let Excess { limit, allowed, mean } = excess;
            format!("the mean run has {mean:.2} {}, and {limit} is {allowed}", excess.unit())
        });
        described.chain(others).chain(excesses).collect()
    }

    pub fn reachable_rooms(&self) -> impl Iterator<Item = RoomId> {
        let layout = &self.level.layout;
        layout.rooms().map(|(room, _)| room).filter(|&room| layout.is_reachable(room))
    }

    /// Whether a room is worth a line or a label: an empty passage is not.
    pub fn is_notable(&self, room: RoomId) -> bool {
        self.level.layout.room(room).kind() != RoomKind::Passage || self.enemies(room) > 0
    }

    /// In the order of their numbers; if there are more than `most`, the hardest. Also says how many are left out.
    pub fn notable_rooms(&self, most: usize) -> (Vec<RoomId>, usize) {
        let mut rooms: Vec<_> = self.reachable_rooms().filter(|&room| self.is_notable(room)).collect();
        let difficulty = |room: &RoomId| self.difficulty(&self.total, *room).unwrap_or(0.0);
        rooms.sort_by(|a, b| difficulty(b).total_cmp(&difficulty(a)));
        let left_out = rooms.drain(most.min(rooms.len())..).len();
        rooms.sort();
        (rooms, left_out)
    }

    pub fn never_visited(&self) -> impl Iterator<Item = RoomId> {
        self.reachable_rooms().filter(|room| !self.total.rooms.contains_key(room))
    }

    /// The rooms that nobody entered, in words.
    pub fn never_visited_summary(&self) -> Option<String> {
        const MAX_NAMED: usize = 12;
        let (notable, passages): (Vec<_>, Vec<_>) =
            self.never_visited().partition(|&room| self.is_notable(room));
        let named = notable.iter().take(MAX_NAMED).map(|&room| self.room_label(room));
        let rest = [(notable.len().saturating_sub(MAX_NAMED), "more room"), (passages.len(), "passage")];
        let rest = rest.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun));
        named.chain(rest).reduce(|list, next| format!("{list}, {next}"))
    }

    /// `None` if these runs never came there.
    pub fn difficulty(&self, tally: &Tally, room: RoomId) -> Option<f32> {
        tally.rooms.get(&room).map(|room| room.difficulty(&self.level.rules))
    }

    /// None in a mode whose chambers never wake.
    pub fn enemies(&self, room: RoomId) -> u32 {
        if self.has_fights() { self.level.layout.enemies(room) } else { 0 }
    }

    /// The mean of the players' best scores.
    pub fn score(&self, tally: &Tally) -> f64 {
        tally.per_run(tally.score as f64) / f64::from(self.players)
    }

    pub fn has_fights(&self) -> bool {
        self.level.mode.needs().chambers
    }

    /// Its name, or else its kind. Users' text, so it needs escaping.
    pub fn room_name(&self, room: RoomId) -> String {
        let layout = &self.level.layout;
        format!("{:.40}", layout.name(room).unwrap_or(layout.room(room).kind().name()))
    }

    pub fn room_label(&self, room: RoomId) -> String {
        format!("room {room} ({})", self.room_name(room))
    }
}
