//! The spawn areas of an arena or a duel, as a table and as JSON.

use authoring::contest::{Contest, Fairness, Meeting, SpawnResults, UnusedPatch};
use authoring::words::counted;
use serde_json::{Value, json};

use super::columns::{or_blank, widest};
use crate::cli::output::{BOLD, json_place, printable};

const MAX_PATCHES: usize = 5;

pub(super) fn table(contest: &Contest) -> Vec<String> {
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

pub(super) fn in_json(contest: &Contest) -> Value {
    let place = |tile| json_place(contest.level.map.file_pos(tile));
    let spawn = |spawn: &SpawnResults| {
        json!({
            "name": spawn.name,
            "tile": place(spawn.tile),
            "starts": spawn.chance.runs,
            "chance": spawn.chance.mean,
            "interval": spawn.chance.interval().map(|end| end.min(1.0)),
            "fairness": spawn.fairness.to_string(),
            "clashes": spawn.clashes,
            "meeting_seconds": spawn.meeting.and_then(Meeting::seconds),
        })
    };
    let patch = |patch: &UnusedPatch| json!({ "tile": place(patch.middle), "tiles": patch.tiles.len() });
    let unused = contest
        .unused
        .as_ref()
        .map(|unused| json!({ "share": unused.share, "patches": unused.patches.iter().map(patch).collect::<Vec<_>>() }));
    json!({
        "rounds": contest.rounds,
        "players": contest.players,
        "spawns": contest.spawns.iter().map(spawn).collect::<Vec<_>>(),
        "meeting_seconds": contest.meeting.and_then(|(half, _)| half.seconds()),
        "slow_meeting_seconds": contest.meeting.and_then(|(_, most)| most.seconds()),
        "unused": unused,
    })
}
