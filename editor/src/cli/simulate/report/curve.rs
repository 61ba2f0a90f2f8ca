//! The difficulty of each room on the shortest way to the boss, as a line for each kind of player.

use authoring::study::{Cohort, Study};
use level::grid::Distances;
use level::layout::RoomId;
use maud::{Markup, html};

const WIDTH: f32 = 1100.0;
const HEIGHT: f32 = 320.0;
/// The plot's edges, which leave room for the labels.
const LEFT: f32 = 70.0;
const RIGHT: f32 = WIDTH - 70.0;
const TOP: f32 = 16.0;
const BOTTOM: f32 = HEIGHT - 56.0;
/// Names fit under this many rooms; more get only every so many numbers.
const MAX_NAMES: usize = 10;
const MAX_NUMBERS: usize = 25;

/// `None` where there is no way to a boss.
pub(super) fn draw(study: &Study, cohorts: &[&Cohort]) -> Option<Markup> {
    let way = Some(way_to_the_boss(study)?).filter(|way| way.len() > 1 && study.has_fights())?;
    let points_of = |cohort: &Cohort| -> Vec<_> {
        let rooms = way.iter().enumerate();
        rooms.filter_map(|(step, &room)| Some((step, room, study.difficulty(&cohort.tally, room)?))).collect()
    };
    let hardest = cohorts
        .iter()
        .flat_map(|cohort| points_of(cohort))
        .map(|(_, _, difficulty)| difficulty)
        .fold(1.0, f32::max);
    // Four intervals, each a power of two, so that one of the lines is at 1 unless the map is brutal.
    let interval = (hardest / 4.0).log2().ceil().exp2();
    let x = |step: usize| LEFT + (RIGHT - LEFT) * step as f32 / (way.len() - 1) as f32;
    let lines = (hardest / interval).ceil();
    let y = |difficulty: f32| BOTTOM - (BOTTOM - TOP) * difficulty / (lines * interval);
    Some(html! {
        svg.curve viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label="The difficulty curve" {
            @for level in (0..=lines as u32).map(|line| line as f32 * interval) {
                line.rule x1=(LEFT) x2=(RIGHT) y1=(y(level)) y2=(y(level)) {}
                text.level x=(LEFT - 12.0) y=(y(level)) { (level) }
            }
            line.deadly x1=(LEFT) x2=(RIGHT) y1=(y(1.0)) y2=(y(1.0)) {}
            text.note x=(RIGHT + 10.0) y=(y(1.0)) { "a death" }
            @for (step, &room) in way.iter().enumerate().step_by(way.len().div_ceil(MAX_NUMBERS)) {
                text x=(x(step)) y=(BOTTOM + 20.0) { (room) }
                @if way.len() <= MAX_NAMES {
                    text.name x=(x(step)) y=(BOTTOM + 38.0) { (format!("{:.18}", study.room_name(room))) }
                }
            }
            @for cohort in cohorts {
                @let points = points_of(cohort);
                g class=(cohort.name) {
                    polyline points={ @for &(step, _, difficulty) in &points { (x(step)) "," (y(difficulty)) " " } } {}
                    @for &(step, room, difficulty) in &points {
                        circle cx=(x(step)) cy=(y(difficulty)) r="4" {
                            title { (cohort.name) " in room " (room) ": " (format!("{difficulty:.2}")) }
                        }
                    }
                }
            }
        }
        p.legend {
            @for cohort in cohorts {
                span class=(cohort.name) { svg viewBox="0 0 36 8" { polyline points="0,4 36,4" {} } (cohort.name) }
            }
        }
    })
}

/// From the start on, without the empty passages.
fn way_to_the_boss(study: &Study) -> Option<Vec<RoomId>> {
    let (layout, reachable) = (&study.level.layout, study.level.layout.reachable());
    let (_, boss) = layout.boss()?;
    let (distances, _) = Distances::until(
        reachable.bounds(),
        [boss],
        |tile| reachable.contains(tile),
        |tile, _| Some(tile) == layout.spawn(),
    );
    let rooms = distances.walk_from(layout.spawn()?).filter_map(|tile| layout.room_at(tile));
    let mut way: Vec<_> = rooms.filter(|&room| study.is_notable(room)).collect();
    way.dedup();
    Some(way)
}
