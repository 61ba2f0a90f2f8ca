//! A study as tables for the terminal.

use std::path::Path;

use authoring::study::{Cohort, Study};
use authoring::words::{causes, clock, counted};
use level::layout::RoomId;

use super::further::FurtherResults;
use crate::cli::output::{BOLD, GREEN, RED, printable};

const MAX_ROOMS: usize = 60;
/// The bar's length at a difficulty of 1, and at most.
const BAR: (f32, usize) = (10.0, 20);

pub(super) fn describe(path: &Path, study: &Study, further: &FurtherResults) -> String {
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}: {}", printable(path.display()), study.settings())];
    if !study.is_by_room {
        let score = study.level.score_name();
        lines.push(format!("\n{BOLD}  persona     cleared    time  deaths  damage {score:>7}{BOLD:#}"));
        lines.extend(study.cohorts.iter().map(|cohort| persona_line(study, cohort)));
    }

    let (rooms, left_out) =
        if study.has_fights() { study.notable_rooms(MAX_ROOMS) } else { Default::default() };
    let width = rooms.iter().map(|&room| printable(study.room_name(room)).chars().count()).max().unwrap_or(0);
    let has_targets = rooms.iter().any(|&room| study.level.layout.target(room).is_some());
    if !rooms.is_empty() {
        let visits = if study.is_by_room { "runs" } else { "visited" };
        let figures = format!("enemies {visits:>8}    time  deaths  damage  difficulty");
        let target = if has_targets { "  target" } else { "" };
        let causes = if study.is_by_room { "  from" } else { "" };
        lines.push(format!("\n{BOLD}  room  {:width$}  {figures}{target}{causes}{BOLD:#}", ""));
    }
    lines.extend(rooms.into_iter().map(|room| room_line(study, room, width, has_targets)));
    if left_out > 0 {
        lines.push(format!("  and {}; `--format json` lists them all", counted(left_out, "easier room")));
    }
    if study.is_by_room && !study.total.rooms.is_empty() {
        lines.push("  difficulty is the health bars that a player loses; at 1, expect a death".to_owned());
    }
    lines.extend(further.tables(study));
    lines.push(String::new());
    lines.extend(study.has_fights().then(|| format!("  {}", further.calibration(study))));
    lines.extend(study.never_visited_summary().map(|rooms| format!("  never visited: {}", printable(rooms))));
    let failures = study.failures();
    if study.is_by_room && study.total.runs() == 0 {
        lines.push("  no room has enemies, traps or a target, so nothing was played".to_owned());
    } else if failures.is_empty() {
        lines.push(format!("  {GREEN}passed{GREEN:#}: every run was cleared"));
    }
    lines.extend(failures.iter().map(|failure| format!("  {RED}failed{RED:#}: {}", printable(failure))));
    lines.join("\n") + "\n"
}

fn persona_line(study: &Study, Cohort { name, tally, .. }: &Cohort) -> String {
    let (cleared, time) =
        (format!("{}/{}", tally.cleared(), tally.runs()), clock(tally.minutes_per_run() as f32 * 60.0));
    let (deaths, damage) = (tally.deaths_per_run(), tally.per_run(tally.stats.damage()));
    format!("  {name:8}  {cleared:>9} {time:>7} {deaths:>7.2} {damage:>7.0} {:>7.1}", study.score(tally))
}

fn room_line(study: &Study, id: RoomId, width: usize, has_targets: bool) -> String {
    let start = format!("  {:>4}  {:width$}  {:>7}", id.0, printable(study.room_name(id)), study.enemies(id));
    let Some(room) = study.total.rooms.get(&id) else { return format!("{start}    never") };
    let time = clock(room.seconds_per_visit() as f32);
    let [deaths, damage] =
        [room.stats.deaths as f64, room.stats.damage()].map(|sum| sum / f64::from(room.visits));
    let difficulty = room.estimate(&study.level.rules);
    let target = match study.level.layout.target(id) {
        Some(target) => format!("{:>8.2}", target.health_bars()),
        None => " ".repeat(if has_targets { 8 } else { 0 }),
    };
    let (visits, end) = if study.is_by_room {
        (room.visits.to_string(), format!(" {}", printable(causes(&room.harms(), &study.level.rules))))
    } else {
        let bar = "█".repeat(((difficulty.mean * BAR.0).round() as usize).min(BAR.1));
        (format!("{:.0}%", study.total.per_run(room.visits.into()) * 100.0), bar)
    };
    format!("{start} {visits:>8} {time:>7} {deaths:>7.2} {damage:>7.0}  {difficulty}{target} {end}")
        .trim_end()
        .to_owned()
}
