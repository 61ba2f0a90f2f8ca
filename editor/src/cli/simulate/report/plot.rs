//! The frame of a difficulty curve: its scale, its rules, and the marks that every curve has.

use std::fmt::Display;

use maud::{Markup, html};

const WIDTH: f32 = 1100.0;
const HEIGHT: f32 = 320.0;
/// The plot's edges, which leave room for the labels.
const LEFT: f32 = 70.0;
const RIGHT: f32 = WIDTH - 70.0;
const TOP: f32 = 16.0;
pub(super) const BOTTOM: f32 = HEIGHT - 56.0;
/// Of more steps, only every so many get their number.
const MAX_NUMBERS: usize = 25;

pub(super) struct Plot {
    steps: usize,
    /// The difficulty between two rules, and how many there are above 0.
    interval: f32,
    rules: f32,
}

impl Plot {
    pub(super) fn new(steps: usize, difficulties: impl Iterator<Item = f32>) -> Plot {
        let hardest = difficulties.fold(1.0, f32::max);
        // Four intervals, each a power of two, so that one of the rules is at 1 unless the map is brutal.
        let interval = (hardest / 4.0).log2().ceil().exp2();
        Plot { steps, interval, rules: (hardest / interval).ceil() }
    }

    pub(super) fn x(&self, step: usize) -> f32 {
        LEFT + (RIGHT - LEFT) * (step as f32 + 0.5) / self.steps as f32
    }

    pub(super) fn y(&self, difficulty: f32) -> f32 {
        BOTTOM - (BOTTOM - TOP) * (difficulty / (self.rules * self.interval)).min(1.0)
    }

    pub(super) fn framed(&self, title: &str, marks: Markup) -> Markup {
        html! {
            svg.curve viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label=(title) {
                @for level in (0..=self.rules as u32).map(|rule| rule as f32 * self.interval) {
                    line.rule x1=(LEFT) x2=(RIGHT) y1=(self.y(level)) y2=(self.y(level)) {}
                    text.level x=(LEFT - 12.0) y=(self.y(level)) { (level) }
                }
                line.deadly x1=(LEFT) x2=(RIGHT) y1=(self.y(1.0)) y2=(self.y(1.0)) {}
                text.note x=(RIGHT + 10.0) y=(self.y(1.0)) { "a death" }
                (marks)
            }
        }
    }

    /// Under a step, if there is space.
    pub(super) fn number(&self, step: usize, number: impl Display) -> Markup {
        let has_space = step.is_multiple_of(self.steps.div_ceil(MAX_NUMBERS));
        html! { @if has_space { text x=(self.x(step)) y=(BOTTOM + 20.0) { (number) } } }
    }

    pub(super) fn target(&self, step: usize, difficulty: f32) -> Markup {
        let (x, y, half) = (self.x(step), self.y(difficulty), ((self.x(1) - self.x(0)) * 0.4).min(20.0));
        html! { line.target x1=(x - half) x2=(x + half) y1=(y) y2=(y) {} }
    }
}
