//! The report's table of spawn areas.

use authoring::contest::{Contest, Fairness};
use authoring::words::capitalised;
use maud::{Markup, html};

pub(super) fn table(contest: &Contest) -> Markup {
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
