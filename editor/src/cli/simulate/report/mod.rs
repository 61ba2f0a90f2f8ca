//! The HTML report: one page that needs no other file and runs no script. `maud` escapes all text.

mod chart;
mod contest;
mod curve;
mod depths;
mod people;
mod plot;
mod svg;
mod tables;

use std::path::Path;

use art::Art;
use authoring::study::{Cohort, Study};
use authoring::words::counted;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sim::rating::{Approaches, order_of_play};
use sim::recording::Note;

use chart::Chart;
use curve::Line;

use super::further::FurtherResults;

const MAX_STOPS: usize = 300;
const STYLE: &str = include_str!("style.css");
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/// One map's part of the page.
pub(super) struct Section {
    title: String,
    has_passed: bool,
    body: Markup,
}

impl Section {
    /// `index` keeps the ids of its pictures apart from those of other sections. `parties` are studies that differ
    /// only in the size of the party.
    pub(super) fn of(
        path: &Path,
        (study, further): (&Study, &FurtherResults),
        parties: &[Study],
        people: Option<&Cohort>,
        notes: &[Note],
        index: usize,
        art: &Art,
    ) -> anyhow::Result<Section> {
        let path = path.display().to_string();
        let title = study.level.map.details().name.clone().unwrap_or_else(|| path.clone());
        let (chart, failures) = (Chart::new(study, index, art)?, study.failures());
        let cohorts: Vec<&Cohort> = study.cohorts.iter().chain(people).collect();
        let body = html! {
            header {
                h2 { (title) " " (verdict(failures.is_empty())) }
                p.aside { code { (path) } " · " (study.settings()) }
            }
            @for failure in &failures { p.failure { (failure) } }
            @if !study.is_by_room { (tables::cards(study, &cohorts)) }

            h3 { "The map" }
            @if study.has_fights() {
                p.aside { "A room's difficulty is the health bars that a player loses in it. At 1, expect a death. " (further.calibration(study).replace('`', "")) "." }
            }
            (chart.rooms(notes, further.contest.as_ref())?)
            @if let Some(contest) = &further.contest { (contest::table(contest)) }
            @if let Some(rooms) = study.never_visited_summary() { p { strong { "Never visited: " } (rooms) } }
            @if !notes.is_empty() {
                h3 { "Players' notes" }
                (tables::notes(study, notes))
            }
            @if let Some(figures) = chart.progression()? {
                h3 { "Keys and locks" }
                p.aside { "A stage is what the keys, switches and levers of the stages before it open." }
                (figures)
            }
            (curves(study, parties, &cohorts))
            (people::table(study, &further.people))
            (depths::section(study))
            h3 { "Heatmaps" }
            (chart.heatmaps(&cohorts)?)
            h3 { "Rooms" }
            (tables::rooms(study, &cohorts))
        };
        Ok(Section { title, has_passed: failures.is_empty(), body })
    }

    /// For a map that could not be played.
    pub(super) fn of_failure(path: &str, cause: &str) -> Section {
        let body = html! {
            header { h2 { (path) " " (verdict(false)) } }
            p.failure { (cause) }
        };
        Section { title: path.to_owned(), has_passed: false, body }
    }
}

fn curves(study: &Study, parties: &[Study], cohorts: &[&Cohort]) -> Markup {
    let mut stops =
        if study.has_fights() { order_of_play(&Approaches::of(&study.level)) } else { Vec::new() };
    let left_out = stops.drain(MAX_STOPS.min(stops.len())..).len();
    if stops.is_empty() {
        return html! {};
    }
    let line = |cohort| {
        let &Cohort { name, ref tally, .. } = cohort;
        Line { class: name.to_owned(), name: name.to_owned(), tally }
    };
    let mut by_size: Vec<_> = parties.iter().chain([study]).collect();
    by_size.sort_by_key(|party| party.players);
    let lines_for = |persona: usize| -> Vec<_> {
        let lines = by_size.iter().map(|party| Line {
            class: format!("party-{}", party.players),
            name: counted(party.players.into(), "player"),
            tally: &party.cohorts[persona].tally,
        });
        lines.collect()
    };
    html! {
        h3 { "Difficulty in the order of play" }
        p.aside {
            "Optional rooms are hollow, on thin branches. Upright bars are 95% intervals, and level ones targets."
            @if left_out > 0 { " Left out: " (counted(left_out, "later room")) "." }
        }
        (curve::draw(study, &stops, &cohorts.iter().copied().map(line).collect::<Vec<_>>()))
        @for (persona, cohort) in study.cohorts.iter().enumerate().filter(|_| !parties.is_empty()) {
            h3 { "What each " (cohort.name) " loses in a party" }
            (curve::draw(study, &stops, &lines_for(persona)))
        }
    }
}

fn verdict(has_passed: bool) -> Markup {
    html! { @if has_passed { span.verdict.passed { "passed" } } @else { span.verdict.failed { "failed" } } }
}

pub(super) fn page(sections: &[Section]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { @if let [only] = sections { (only.title) " · " } "Play-test report" }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { "Doppelforge play-test report" }
                @if sections.len() > 1 {
                    nav {
                        @for (index, section) in sections.iter().enumerate() {
                            a href={ "#map-" (index) } { (section.title) " " (verdict(section.has_passed)) }
                        }
                    }
                }
                @for (index, section) in sections.iter().enumerate() {
                    section id={ "map-" (index) } { (section.body) }
                }
            }
        }
    };
    page.into_string()
}
