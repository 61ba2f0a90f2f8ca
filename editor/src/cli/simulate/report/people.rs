//! The report's table of people beside bots.

use std::collections::BTreeMap;

use authoring::people::HumanFigure;
use authoring::study::Study;
use level::layout::RoomId;
use maud::{Markup, html};

pub(super) fn table(study: &Study, figures: &BTreeMap<RoomId, HumanFigure>) -> Markup {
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
