//! The report's tables of spawn areas, and of people beside bots.

use std::collections::BTreeMap;

use authoring::contest::{Contest, Fairness};
use authoring::people::HumanFigure;
use authoring::study::Study;
use authoring::words::capitalised;
use level::layout::RoomId;
use maud::{Markup, html};

pub(super) fn contest(contest: &Contest) -> Markup {
    html! {
        h3 { "Spawns, meetings and ground" }
        @for finding in contest.findings() { p { (capitalised(&finding)) "." } }
        .scrolls { table.narrow {
            thead { tr { th { "spawn area" } th { "starts" } th { "chance" } th { (contest.clash_name()) } th { "meets after" } td {} } }
            tbody {
                @for spawn in &contest.spawns {
                    tr {
                        th { (spawn.name) }
                        td { (spawn.chance.runs) }
                        td { (spawn.chance_in_words()) }
                        td { (format!("{:.0}%", spawn.clashes * 100.0)) }
                        td { @if let Some(meeting) = spawn.meeting { (meeting) } }
                        td { @if spawn.fairness != Fairness::Fair { span.verdict.failed { (spawn.fairness) } } }
                    }
                }
            }
        } }
        p.aside {
            "From " (contest.settings()) ". The chance is that of leading a given rival at the end of a round, so 50% is fair."
        }
    }
}

pub(super) fn people(study: &Study, figures: &BTreeMap<RoomId, HumanFigure>) -> Markup {
    html! {
        @if !figures.is_empty() {
            h3 { "People beside bots" }
            .scrolls { table.narrow {
                thead {
                    tr {
                        th { "room" }
                        @for cohort in &study.cohorts { th { span class=(cohort.name) { (cohort.name) } } }
                        th { span.people { "people" } } th { "visits" } td {}
                    }
                }
                tbody {
                    @for (&room, figure) in figures {
                        tr {
                            th { span.number { (room) } (study.room_name(room)) }
                            @for cohort in &study.cohorts {
                                td { @if let Some(estimate) = study.estimate(&cohort.tally, room) { (estimate) } }
                            }
                            td { (figure.in_health_bars()) }
                            td { (figure.estimate.runs) }
                            td.aside { @if figure.is_outdated { "before it was edited" } }
                        }
                    }
                }
            } }
            p.aside {
                "These count only people, not their teammates, and only the room as it is now if anyone has played that. "
                "The curve, the heatmaps and the table of rooms have all that was recorded."
            }
        }
    }
}
