//! Many runs of bots on one map, and what they showed. `simulate` and the editor both run these.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use formats::DifficultyTarget;
use level::layout::{RoomId, RoomKind};
use level::{Level, ModeKind};
use rayon::prelude::*;
use sim::Campaign;
use sim::bots::{Persona, Reflexes};
use sim::rating::{Approaches, Lineup, Rating, RoomTrial};
use sim::trial::{Estimate, Stuck, Tally, Trial};

use crate::depths::{Depth, depths};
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

impl Cohort {
    fn of(persona: Persona, level: &Level, tally: Tally) -> Cohort {
        Cohort { name: persona.name(), summary: persona.summary(level.mode), tally }
    }
}

/// Who plays, and how often.
#[derive(Clone, Debug)]
pub struct StudyPlan {
    /// The runs are shared out among them.
    pub personas: Vec<Persona>,
    /// For all of them, in place of their own.
    pub reflexes: Option<Reflexes>,
    pub runs: u32,
    /// How far down a run of endless mode goes.
    pub depth: u32,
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
    pub reflexes: Option<Reflexes>,
    pub depth: u32,
    pub seed: u64,
    pub players: u16,
    pub limits: Limits,
    pub campaign: Campaign,
    /// One for each persona.
    pub cohorts: Vec<Cohort>,
    pub total: Tally,
    /// Whether each run was of one room alone, rather than of the whole map.
    pub is_by_room: bool,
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
        let &StudyPlan { ref personas, runs, players, seed, limits, ref campaign, uses_every_core, .. } =
            plan;
        let (reflexes, depth) = (plan.reflexes, if level.mode == ModeKind::Endless { plan.depth } else { 1 });
        let cohort = |(index, &persona): (u32, &Persona)| {
            let trial = Trial {
                reflexes,
                players,
                seed,
                depth,
                campaign: campaign.clone(),
                ..Trial::new(Arc::clone(level), persona)
            };
            // Every persona starts from run 0, so that they meet the same enemies.
            let own_runs = 0..runs.saturating_sub(index).div_ceil(personas.len() as u32);
            let own_runs =
                own_runs.into_par_iter().with_min_len(if uses_every_core { 1 } else { usize::MAX });
            let tallies = own_runs.filter_map(|run| trial.tally([run], cancel)).inspect(|_| on_run());
            let tally = tallies.reduce_with(Tally::merged)?;
            Some(Cohort::of(persona, level, tally))
        };
        let cohorts: Vec<_> = (0..).zip(personas).filter_map(cohort).collect();
        let total = cohorts.iter().map(|cohort| cohort.tally.clone()).fold(Tally::default(), Tally::merged);
        let study = Study {
            level: Arc::clone(level),
            reflexes,
            depth,
            seed,
            players,
            limits,
            campaign: campaign.clone(),
            cohorts,
            total,
            is_by_room: false,
        };
        (!cancel.load(Ordering::Relaxed)).then_some(study)
    }

    /// Plays each of the [rooms to rate](Approaches::rooms_to_rate) alone until its figure is settled, and calls
    /// `on_room` after each. Of the plan's limits only the tolerance counts, and its runs and campaign play no part.
    pub fn by_room(
        approaches: &Approaches,
        plan: &StudyPlan,
        cancel: &AtomicBool,
        on_room: impl Fn() + Sync,
    ) -> Option<Study> {
        let (level, &StudyPlan { ref personas, reflexes, players, seed, .. }) = (approaches.level(), plan);
        let tallies_of = |room: RoomId| -> Option<Vec<Tally>> {
            let trial_of =
                |&persona| RoomTrial::new(approaches, room, Lineup { persona, reflexes, players, seed });
            let trials: Vec<_> = personas.iter().map(trial_of).collect();
            let ratings: Vec<_> =
                trials.iter().map(|trial| Rating::settled(trial, cancel)).collect::<Option<_>>()?;
            // The personas count for the same in the total only if each has as many runs.
            let runs = ratings.iter().map(Rating::runs).max()?;
            let evened = |(trial, mut rating): (&RoomTrial, Rating)| {
                while rating.runs() < runs && !rating.is_at_its_cap() {
                    rating.play(trial, Rating::BATCH, cancel)?;
                }
                Some(rating.tally(trial))
            };
            trials.iter().zip(ratings).map(evened).collect()
        };
        let rooms: Vec<_> = approaches.rooms_to_rate().collect();
        let tallies = rooms.into_par_iter().map(tallies_of).inspect(|_| on_room()).try_reduce(
            || vec![Tally::default(); personas.len()],
            |some, others| Some(some.into_iter().zip(others).map(|(a, b)| a.merged(b)).collect()),
        )?;
        let total = tallies.iter().cloned().fold(Tally::default(), Tally::merged);
        let cohorts = personas.iter().zip(tallies).map(|(&persona, tally)| Cohort::of(persona, level, tally));
        Some(Study {
            level: Arc::clone(level),
            reflexes,
            depth: 1,
            seed,
            players,
            limits: Limits { target_tolerance: plan.limits.target_tolerance, ..Limits::default() },
            campaign: Campaign::default(),
            cohorts: cohorts.collect(),
            total,
            is_by_room: true,
        })
    }

    /// The settings that repeat it.
    pub fn settings(&self) -> String {
        let (runs, players) =
            (counted(self.total.runs() as usize, "run"), counted(self.players.into(), "player"));
        let game = match self.campaign.maps().len() {
            _ if self.is_by_room => "each room alone".to_owned(),
            _ if self.depth > 1 => format!("endless mode to depth {}", self.depth),
            0 | 1 => format!("{} mode", self.level.mode),
            maps => format!("a campaign of {maps} maps"),
        };
        let reflexes = self.reflexes.map(|reflexes| format!(", {reflexes}")).unwrap_or_default();
        format!("{game}, {runs}, {players}, seed {}{reflexes}", self.seed)
    }

    /// What each depth of endless mode cost these runs. Empty unless they were to go below the first.
    pub fn depths(&self, tally: &Tally) -> Vec<Depth> {
        if self.depth > 1 { depths(tally, &self.level.rules) } else { Vec::new() }
    }

    /// The depths whose chambers are further from the curve than the tolerance, if there is one.
    pub fn depths_off_target(&self) -> Vec<Depth> {
        let is_off =
            |depth: &Depth| self.limits.target_tolerance.is_some_and(|tolerance| depth.is_off_by(tolerance));
        self.depths(&self.total).into_iter().filter(is_off).collect()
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

    /// The rooms whose whole interval is further from their target than the tolerance, if there is one.
    pub fn off_target(&self) -> impl Iterator<Item = (RoomId, Estimate, DifficultyTarget)> {
        self.total.rooms.iter().filter_map(|(&room, tally)| {
            let (target, estimate) = (self.level.layout.target(room)?, tally.estimate(&self.level.rules));
            let is_off = estimate.is_off(target.health_bars() as f32, self.limits.target_tolerance? as f32);
            (self.has_fights() && is_off).then_some((room, estimate, target))
        })
    }

    /// Why the map fails, a sentence for each reason.
    pub fn failures(&self) -> Vec<String> {
        let mut stuck = self.total.stuck.clone();
        stuck.sort_by_key(|stuck| (stuck.map, stuck.depth, stuck.room, stuck.cause.name()));
        let places: Vec<_> = stuck
            .chunk_by(|a, b| (a.map, a.depth, a.room, a.cause) == (b.map, b.depth, b.room, b.cause))
            .collect();
        let described = places.iter().take(MAX_PLACES).map(|runs| {
            if let Stuck { depth: depth @ 2.., cause, .. } = runs[0] {
                return format!("{} got stuck at depth {depth}: {cause}", counted(runs.len(), "run"));
            }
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
        let misses = self.off_target().map(|(room, estimate, target)| {
            let (room, tolerance) = (self.room_label(room), self.limits.target_tolerance.unwrap_or_default());
            format!("{room} has a difficulty of {estimate}, more than {tolerance} off its target of {target}")
        });
        let depths = self.depths_off_target().into_iter().filter_map(|Depth { number, chambers, target, .. }| {
            Some(format!(
                "a chamber of depth {number} has a difficulty of {}, too far off its target of {:.2}; `editor balance` \
                 measures the curve again",
                chambers?, target?
            ))
        });
        described.chain(others).chain(excesses).chain(misses).chain(depths).collect()
    }

    pub fn reachable_rooms(&self) -> impl Iterator<Item = RoomId> {
        let layout = &self.level.layout;
        layout.rooms().map(|(room, _)| room).filter(|&room| layout.is_reachable(room))
    }

    /// Whether a room is worth a line or a label: an empty passage is not.
    fn is_notable(&self, room: RoomId) -> bool {
        self.level.layout.room(room).kind() != RoomKind::Passage || self.enemies(room) > 0
    }

    /// In the order of their numbers; if there are more than `most`, the hardest. Also says how many are left out.
    pub fn notable_rooms(&self, most: usize) -> (Vec<RoomId>, usize) {
        let is_listed = |room: &RoomId| {
            if self.is_by_room { self.total.rooms.contains_key(room) } else { self.is_notable(*room) }
        };
        let mut rooms: Vec<_> = self.reachable_rooms().filter(is_listed).collect();
        let difficulty = |room: &RoomId| self.difficulty(&self.total, *room).unwrap_or(0.0);
        rooms.sort_by(|a, b| difficulty(b).total_cmp(&difficulty(a)));
        let left_out = rooms.drain(most.min(rooms.len())..).len();
        rooms.sort();
        (rooms, left_out)
    }

    pub fn never_visited(&self) -> impl Iterator<Item = RoomId> {
        self.reachable_rooms().filter(|room| !self.is_by_room && !self.total.rooms.contains_key(room))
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

    /// The same, with its interval.
    pub fn estimate(&self, tally: &Tally, room: RoomId) -> Option<Estimate> {
        tally.rooms.get(&room).map(|room| room.estimate(&self.level.rules))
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
