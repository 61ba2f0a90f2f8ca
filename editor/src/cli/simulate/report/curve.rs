//! The difficulty of each fight in the order of play, as a line for each kind of player or size of party.

use authoring::study::Study;
use maud::{Markup, html};
use sim::rating::Stop;
use sim::trial::{Estimate, Tally};

use super::plot::{BOTTOM, Plot};

/// Names fit under this many rooms.
const MAX_NAMES: usize = 12;
/// How far apart the lines' points for one room are, so that their intervals can be told apart.
const STAGGER: f32 = 5.0;

pub(super) struct Line<'a> {
    /// It gives the line its colour.
    pub(super) class: String,
    pub(super) name: String,
    pub(super) tally: &'a Tally,
}

/// A stop may follow only an earlier one.
pub(super) fn draw(study: &Study, stops: &[Stop], lines: &[Line]) -> Markup {
    let estimates_of = |line: &Line| -> Vec<Option<Estimate>> {
        // By room, only those with nothing to hurt a player are not played.
        let harmless = study.is_by_room.then(Estimate::default).filter(|_| line.class != "people");
        stops.iter().map(|stop| study.estimate(line.tally, stop.room).or(harmless)).collect()
    };
    let plot = Plot::new(stops.len(), lines.iter().flat_map(estimates_of).flatten().map(|it| it.mean));
    let letters = 150 / stops.len().max(6);
    let marks = html! {
        @for (step, stop) in stops.iter().enumerate() {
            (plot.number(step, stop.room))
            @if stops.len() <= MAX_NAMES {
                text.name x=(plot.x(step)) y=(BOTTOM + 38.0) { (cut_to(letters, study.room_name(stop.room))) }
            }
            @if let Some(target) = study.level.layout.target(stop.room) { (plot.target(step, target.health_bars() as f32)) }
        }
        @for (index, line) in lines.iter().enumerate() {
            @let aside = (index as f32 - (lines.len() - 1) as f32 / 2.0) * STAGGER;
            (points(line, stops, &estimates_of(line), |step| plot.x(step) + aside, |difficulty| plot.y(difficulty)))
        }
    };
    html! {
        (plot.framed("The difficulty curve", marks))
        p.legend {
            @for line in lines {
                span class=(line.class) { svg viewBox="0 0 36 8" { polyline points="0,4 36,4" {} } (line.name) }
            }
        }
    }
}

fn cut_to(letters: usize, name: String) -> String {
    if name.chars().count() > letters { format!("{name:.0$}…", letters - 1) } else { name }
}

fn points(
    line: &Line,
    stops: &[Stop],
    estimates: &[Option<Estimate>],
    x: impl Fn(usize) -> f32,
    y: impl Fn(f32) -> f32,
) -> Markup {
    let visited = || {
        stops.iter().zip(estimates).enumerate().filter_map(|(step, (stop, it))| Some((step, stop, (*it)?)))
    };
    // These players may have come another way, and left out the stop before.
    let last_visited = |stop: &Stop| {
        let mut earlier = std::iter::successors(stop.follows, |&step| stops[step].follows);
        earlier.find_map(|step| Some((step, estimates[step]?)))
    };
    html! {
        g class=(line.class) {
            @for (step, stop, estimate) in visited() {
                @if let Some((before, start)) = last_visited(stop) {
                    polyline.branch[stop.is_optional]
                        points={ (x(before)) "," (y(start.mean)) " " (x(step)) "," (y(estimate.mean)) } {}
                }
            }
            @for (step, stop, estimate) in visited() {
                @let [low, high] = estimate.interval();
                line.interval x1=(x(step)) x2=(x(step)) y1=(y(low)) y2=(y(high)) {}
                circle.branch[stop.is_optional] cx=(x(step)) cy=(y(estimate.mean)) r="3.5" {
                    title { (line.name) " in room " (stop.room) ": " (estimate) }
                }
            }
        }
    }
}
