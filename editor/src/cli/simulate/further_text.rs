//! The terminal's tables of depths, of spawn areas, and of people beside bots.

use authoring::contest::{Contest, Fairness, SpawnResults};
use authoring::depths::Depth;
use authoring::people::HumanFigure;
use authoring::study::Study;
use authoring::words::{clock, counted};
use level::layout::RoomId;

use super::further::FurtherResults;
use crate::cli::output::{BOLD, printable};

const MAX_PATCHES: usize = 5;

pub(super) fn tables(study: &Study, further: &FurtherResults) -> Vec<String> {
    let mut lines = depths(study);
    lines.extend(further.contest.iter().flat_map(contest));
    lines.extend(people(study, further));
    lines
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn widest(names: impl Iterator<Item = String>, title: &str) -> usize {
    names.map(|name| printable(name).chars().count()).fold(title.len(), usize::max)
}

fn depths(study: &Study) -> Vec<String> {
    let line = |Depth { number, reached, cleared, seconds, deaths, chambers, boss, target }| {
        let (cleared, time) = (format!("{cleared}/{reached}"), clock(seconds));
        let (chambers, boss) = (or_blank(chambers), or_blank(boss));
        let target = or_blank(target.map(|target| format!("{target:.2}")));
        format!("  {number:>5} {cleared:>9} {time:>7} {deaths:>7.2}  {chambers:>11}  {target:>6}  {boss:>11}")
    };
    let mut lines = Vec::new();
    for cohort in study.cohorts.iter().filter(|_| study.depth > 1) {
        let whose = if study.cohorts.len() > 1 { format!("  ({})", cohort.name) } else { String::new() };
        lines.push(format!(
            "\n{BOLD}  depth   cleared    time  deaths    a chamber  target     the boss{BOLD:#}{whose}"
        ));
        lines.extend(study.depths(&cohort.tally).into_iter().map(line));
    }
    lines
}

fn contest(contest: &Contest) -> Vec<String> {
    let (title, clashes) = ("spawn area", contest.clash_name());
    let width = widest(contest.spawns.iter().map(|spawn| spawn.name.clone()), title);
    let line = |spawn: &SpawnResults| {
        let (name, starts, chance) = (printable(&spawn.name), spawn.chance.runs, spawn.chance_in_words());
        let (clashes, meeting) = (spawn.clashes * 100.0, or_blank(spawn.meeting));
        let verdict = or_blank(Some(spawn.fairness).filter(|&fairness| fairness != Fairness::Fair));
        let line =
            format!("  {name:width$}  {starts:>6}  {chance:>9}  {clashes:>7.0}%  {meeting:>11}  {verdict}");
        line.trim_end().to_owned()
    };
    let mut lines =
        vec![format!("\n{BOLD}  {title:width$}  starts     chance  {clashes:>8}  meets after{BOLD:#}")];
    lines.extend(contest.spawns.iter().map(line));
    lines.push(format!("  from {}; a chance of 50% to lead a rival is fair\n", contest.settings()));
    lines.extend(contest.findings().iter().map(|finding| format!("  {finding}")));
    let patches = contest.unused.iter().flat_map(|unused| &unused.patches).take(MAX_PATCHES);
    lines.extend(patches.map(|patch| {
        format!(
            "    {} round {}",
            counted(patch.tiles.len(), "tile"),
            printable(contest.level.map.place(patch.middle))
        )
    }));
    lines
}

fn people(study: &Study, further: &FurtherResults) -> Vec<String> {
    if further.people.is_empty() {
        return Vec::new();
    }
    let width = widest(further.people.keys().map(|&room| study.room_name(room)), "");
    let line = |(&room, figure): (&RoomId, &HumanFigure)| {
        let (name, bots) = (printable(study.room_name(room)), or_blank(study.estimate(&study.total, room)));
        let note = if figure.is_outdated { "  before it was edited" } else { "" };
        let (people, visits) = (figure.in_health_bars(), figure.estimate.runs);
        format!("  {:>4}  {name:width$}  {bots:>10}  {people:10}  {visits:>6}{note}", room.0)
    };
    let title = format!("\n{BOLD}  room  {:width$}  bots        people      visits{BOLD:#}", "");
    [title].into_iter().chain(further.people.iter().map(line)).collect()
}
