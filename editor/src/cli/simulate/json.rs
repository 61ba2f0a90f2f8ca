//! A study as JSON. Counts are summed over the runs.

use std::path::{Path, PathBuf};

use authoring::study::{Excess, Study};
use formats::DifficultyTarget;
use level::layout::RoomId;
use serde::Serialize;
use sim::Harm;
use sim::trial::{Estimate, Tally};

use super::depths;
use super::further::FurtherResults;

#[derive(Serialize)]
pub(super) struct Results {
    pub(super) files: Vec<File>,
    pub(super) errors: Vec<Unplayed>,
}

#[derive(Serialize)]
pub(super) struct Unplayed {
    pub(super) path: String,
    pub(super) message: String,
}

#[derive(Serialize)]
pub(super) struct File {
    path: String,
    passed: bool,
    mode: &'static str,
    seed: u64,
    players: u16,
    by_room: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    campaign: Vec<String>,
    #[serde(flatten)]
    sums: Sums,
    never_visited: Vec<RoomId>,
    stuck_runs: Vec<StuckRun>,
    exceeded: Vec<Excess>,
    off_target: Vec<RoomId>,
    #[serde(flatten)]
    further: serde_json::Value,
    personas: Vec<PersonaSums>,
}

#[derive(Serialize)]
struct Sums {
    runs: u32,
    cleared: u32,
    stuck: usize,
    deaths: u64,
    damage: f64,
    score: u64,
    ticks: u64,
    rooms: Vec<Room>,
    depths: Vec<serde_json::Value>,
}

#[derive(Serialize)]
struct PersonaSums {
    persona: &'static str,
    #[serde(flatten)]
    sums: Sums,
}

#[derive(Serialize)]
struct Room {
    id: RoomId,
    name: Option<String>,
    kind: &'static str,
    enemies: u32,
    visits: u32,
    deaths: u64,
    damage: f64,
    ticks: u64,
    difficulty: Option<f32>,
    interval: Option<[f32; 2]>,
    target: Option<f64>,
    causes: Vec<Cause>,
}

#[derive(Serialize)]
struct Cause {
    kind: &'static str,
    name: String,
    share: f32,
}

#[derive(Serialize)]
struct StuckRun {
    persona: &'static str,
    run: u32,
    /// The later map of a campaign that the tile is on.
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<String>,
    /// Below the first, the tile is one of a generated dungeon.
    depth: u32,
    tile: [i32; 2],
    room: Option<RoomId>,
    cause: &'static str,
}

impl File {
    pub(super) fn of(path: &Path, study: &Study, further: &FurtherResults, chain: &[PathBuf]) -> File {
        let stuck_runs = study.cohorts.iter().flat_map(|cohort| {
            cohort.tally.stuck.iter().map(|stuck| StuckRun {
                persona: cohort.name,
                run: stuck.run,
                depth: stuck.depth,
                map: chain.get(stuck.map).filter(|_| stuck.map > 0).map(|file| file.display().to_string()),
                tile: crate::cli::output::json_place(study.level_of(stuck).map.file_pos(stuck.tile)),
                room: stuck.room,
                cause: stuck.cause.name(),
            })
        });
        let personas = study
            .cohorts
            .iter()
            .map(|cohort| PersonaSums { persona: cohort.name, sums: Sums::of(study, &cohort.tally) });
        File {
            path: path.display().to_string(),
            passed: study.failures().is_empty(),
            mode: study.level.mode.name(),
            seed: study.seed,
            players: study.players,
            by_room: study.is_by_room,
            campaign: chain.iter().map(|file| file.display().to_string()).collect(),
            sums: Sums::of(study, &study.total),
            never_visited: study.never_visited().collect(),
            stuck_runs: stuck_runs.collect(),
            exceeded: study.excesses().collect(),
            off_target: study.off_target().map(|(room, ..)| room).collect(),
            further: further.fields(study),
            personas: personas.collect(),
        }
    }
}

impl Sums {
    fn of(study: &Study, tally: &Tally) -> Sums {
        let layout = &study.level.layout;
        let rooms = study.reachable_rooms().map(|id| {
            let room = tally.rooms.get(&id).cloned().unwrap_or_default();
            let cause = |(harm, share): (Harm, f32)| Cause {
                kind: if harm.is_a_trap() { "trap" } else { "enemy" },
                name: harm.name(&study.level.rules).to_owned(),
                share,
            };
            Room {
                id,
                name: layout.name(id).map(str::to_owned),
                kind: layout.room(id).kind().name(),
                enemies: study.enemies(id),
                visits: room.visits,
                deaths: room.stats.deaths,
                damage: room.stats.damage(),
                ticks: room.stats.ticks,
                difficulty: study.difficulty(tally, id),
                interval: study.estimate(tally, id).map(Estimate::interval),
                target: layout.target(id).map(DifficultyTarget::health_bars),
                causes: room.harms().into_iter().map(cause).collect(),
            }
        });
        Sums {
            runs: tally.runs(),
            cleared: tally.cleared(),
            stuck: tally.stuck.len(),
            deaths: tally.stats.deaths,
            damage: tally.stats.damage(),
            score: tally.score,
            ticks: tally.ticks(),
            rooms: rooms.collect(),
            depths: depths::in_json(study, tally),
        }
    }
}
