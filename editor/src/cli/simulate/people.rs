//! People beside the bots, as a table and as JSON.

use std::collections::BTreeMap;

use authoring::people::{Fit, HumanFigure};
use authoring::study::Study;
use level::layout::RoomId;
use serde_json::{Value, json};

use super::columns::{or_blank, widest};
use crate::cli::output::{BOLD, printable};

pub(super) fn table(study: &Study, figures: &BTreeMap<RoomId, HumanFigure>) -> Vec<String> {
    if figures.is_empty() {
        return Vec::new();
    }
    let width = widest(figures.keys().map(|&room| study.room_name(room)), "");
    let line = |(&room, figure): (&RoomId, &HumanFigure)| {
        let (name, bots) = (printable(study.room_name(room)), or_blank(study.estimate(&study.total, room)));
        let note = if figure.is_outdated { "  before it was edited" } else { "" };
        let (people, visits) = (figure.in_health_bars(), figure.estimate.runs);
        format!("  {:>4}  {name:width$}  {bots:>10}  {people:10}  {visits:>6}{note}", room.0)
    };
    let title = format!("\n{BOLD}  room  {:width$}  bots        people      visits{BOLD:#}", "");
    [title].into_iter().chain(figures.iter().map(line)).collect()
}

pub(super) fn in_json((room, figure): (&RoomId, &HumanFigure)) -> Value {
    json!({
        "room": room,
        "visits": figure.estimate.runs,
        "difficulty": figure.estimate.mean,
        "interval": figure.has_an_interval().then(|| figure.estimate.interval()),
        "outdated": figure.is_outdated,
    })
}

pub(super) fn fit_in_json(fit: Fit) -> Value {
    json!({
        "fights": fit.fights,
        "reaction_interval": fit.reaction_interval,
        "people_difficulty": fit.people_cost,
        "bot_difficulty": fit.bot_cost,
        "close": fit.is_close,
    })
}
