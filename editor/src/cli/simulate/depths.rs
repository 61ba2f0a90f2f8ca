//! The depths of endless mode, as a table and as JSON.

use authoring::depths::Depth;
use authoring::study::Study;
use authoring::words::clock;
use serde_json::{Value, json};
use sim::trial::{Estimate, Tally};

use super::columns::or_blank;
use crate::cli::output::BOLD;

pub(super) fn table(study: &Study) -> Vec<String> {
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

pub(super) fn in_json(study: &Study, tally: &Tally) -> Vec<Value> {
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
