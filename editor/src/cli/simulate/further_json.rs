//! Depths, spawn areas, people and a fit, as JSON.

use authoring::contest::{Contest, Meeting, SpawnResults, UnusedPatch};
use authoring::depths::Depth;
use authoring::people::{Fit, HumanFigure};
use authoring::study::Study;
use level::layout::RoomId;
use serde_json::{Value, json};
use sim::time::seconds;
use sim::trial::{Estimate, Tally};

use super::further::FurtherResults;
use crate::cli::output::json_place;

/// The fields that go beside those of the study.
pub(super) fn fields(study: &Study, further: &FurtherResults) -> Value {
    let reflexes = study.reflexes.map(
        |reflexes| json!({ "reaction": seconds(reflexes.reaction), "aim_error": reflexes.aim_error_degrees }),
    );
    json!({
        "depth": study.depth,
        "depths_off_target": study.depths_off_target().iter().map(|depth| depth.number).collect::<Vec<_>>(),
        "contest": further.contest.as_ref().map(contest),
        "people": further.people.iter().map(people).collect::<Vec<_>>(),
        "reflexes": reflexes,
        "fit": further.fit.map(fit),
    })
}

pub(super) fn depths(study: &Study, tally: &Tally) -> Vec<Value> {
    let figure = |estimate: Estimate| json!({ "difficulty": estimate.mean, "interval": estimate.interval() });
    let depth = |depth: Depth| {
        json!({
            "depth": depth.number,
            "reached": depth.reached,
            "cleared": depth.cleared,
            "seconds": depth.seconds,
            "deaths": depth.deaths,
            "chambers": depth.chambers.map(figure),
            "target": depth.target,
            "boss": depth.boss.map(figure),
        })
    };
    study.depths(tally).into_iter().map(depth).collect()
}

fn contest(contest: &Contest) -> Value {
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

fn people((room, figure): (&RoomId, &HumanFigure)) -> Value {
    json!({
        "room": room,
        "visits": figure.estimate.runs,
        "difficulty": figure.estimate.mean,
        "interval": figure.has_an_interval().then(|| figure.estimate.interval()),
        "outdated": figure.is_outdated,
    })
}

fn fit(fit: Fit) -> Value {
    json!({
        "fights": fit.fights,
        "reaction_interval": fit.reaction_interval,
        "people_difficulty": fit.people_cost,
        "bot_difficulty": fit.bot_cost,
        "close": fit.is_close,
    })
}
