//! The report's figures: a card for each kind of player, a row for each room, and the notes.

use authoring::study::{Cohort, Study};
use authoring::words::{causes, clock, counted};
use level::grid::tile_at;
use maud::{Markup, html};
use sim::recording::Note;
use sim::time::seconds;
use sim::trial::RoomTally;

use super::chart::css_heat;

const MAX_ROOMS: usize = 300;

pub(super) fn cards(study: &Study, cohorts: &[&Cohort]) -> Markup {
    html! {
        .cards {
            @for Cohort { name, summary, tally } in cohorts {
                @let [shortest, longest] = [tally.durations.first(), tally.durations.last()]
                    .map(|ticks| clock(seconds(ticks.copied().unwrap_or(0))));
                .card {
                    h4 class=(name) { (name) }
                    p.aside { (summary) }
                    dl {
                        div { dt { "cleared" } dd { (tally.cleared()) small { "/" (tally.runs()) } } }
                        div { dt { "time" } dd { (clock(tally.minutes_per_run() as f32 * 60.0)) } }
                        div { dt { "deaths" } dd { (format!("{:.1}", tally.deaths_per_run())) } }
                        @if study.has_fights() {
                            div { dt { "damage" } dd { (format!("{:.0}", tally.per_run(tally.stats.damage()))) } }
                        } @else if tally.score > 0 {
                            div { dt { (study.level.score_name()) } dd { (format!("{:.1}", study.score(tally))) } }
                        }
                    }
                    p.aside {
                        "Means of " (counted(tally.runs() as usize, "run"))
                        @if shortest != longest { " from " (shortest) " to " (longest) }
                    }
                }
            }
        }
    }
}

pub(super) fn rooms(study: &Study, cohorts: &[&Cohort]) -> Markup {
    let (rooms, left_out) = study.notable_rooms(MAX_ROOMS);
    // The columns about enemies are there only in modes that have them.
    let fights = u8::from(study.has_fights());
    html! {
        .scrolls { table {
            thead {
                tr {
                    td colspan=(1 + fights) {}
                    @for cohort in cohorts { th class={ "group " (cohort.name) } colspan=(3 + fights) { (cohort.name) } }
                }
                tr {
                    th { "room" }
                    @if study.has_fights() { th { "enemies" } }
                    @for _ in cohorts {
                        th.first { @if study.is_by_room { "runs" } @else { "visited" } } th { "time" } th { "deaths" }
                        @if study.has_fights() { th { "difficulty" } }
                    }
                    @if study.has_fights() { th.first { "damage from" } }
                }
            }
            tbody {
                @for id in rooms {
                    tr {
                        th { span.number { (id) } (study.room_name(id)) }
                        @if study.has_fights() { td { (study.enemies(id)) } }
                        @for cohort in cohorts {
                            @match cohort.tally.rooms.get(&id) {
                                Some(room) => (cells(study, room, cohort)),
                                None => { td.first.aside { "never" } td colspan=(2 + fights) {} }
                            }
                        }
                        @if study.has_fights() {
                            td.first.aside { @if let Some(room) = study.total.rooms.get(&id) { (causes(&room.harms(), &study.level.rules)) } }
                        }
                    }
                }
            }
        } }
        p.aside {
            "A room's figures are means of the runs that came to it."
            @if study.has_fights() { " After ± comes the margin of a difficulty's 95% interval." }
            @if left_out > 0 { " Left out: " (counted(left_out, "easier room")) "." }
        }
    }
}

pub(super) fn notes(study: &Study, notes: &[Note]) -> Markup {
    html! {
        ol.notes {
            @for note in notes {
                @let tile = tile_at(note.pos);
                li {
                    bdi { (note.text) }
                    span.aside {
                        bdi { (note.author) } " at " (study.level.map.place(tile))
                        @if let Some(room) = study.level.layout.room_at(tile) { " in " (study.room_label(room)) }
                        ", " (clock(seconds(note.tick))) " into the recording"
                    }
                }
            }
        }
    }
}

fn cells(study: &Study, room: &RoomTally, cohort: &Cohort) -> Markup {
    let difficulty = room.estimate(&study.level.rules);
    let bar =
        format!("width:{:.0}%;background:{}", difficulty.mean.min(1.0) * 100.0, css_heat(difficulty.mean));
    let visited = format!("{:.0}%", cohort.tally.per_run(room.visits.into()) * 100.0);
    html! {
        td.first { @if study.is_by_room { (room.visits) } @else { (visited) } }
        td { (clock(room.seconds_per_visit() as f32)) }
        td { (format!("{:.1}", room.stats.deaths as f64 / f64::from(room.visits))) }
        @if study.has_fights() { td { (difficulty) span.bar { span style=(bar) {} } } }
    }
}
