//! The slide: a quick, curved dash during which the player cannot be hurt.

use std::f32::consts::PI;

use glam::Vec2;
use level::rules::SlideRules;
use serde::{Deserialize, Serialize};

use crate::time::{Tick, ticks};

/// How finely the swing is narrowed to clear the walls.
const SWING_STEPS: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slide {
    start: Vec2,
    target: Vec2,
    /// Tiles along x at the slide's middle.
    swing: f32,
    elapsed: Tick,
}

impl Slide {
    pub(super) fn straight(start: Vec2, aim: Vec2, rules: &SlideRules) -> Slide {
        Slide { start, target: start + aim.clamp_length_max(rules.reach), swing: 0.0, elapsed: 0 }
    }

    /// The curved slides towards `aim`, the widest swing first.
    pub(super) fn curved(start: Vec2, aim: Vec2, rules: &SlideRules) -> impl Iterator<Item = Slide> {
        let straight = Slide::straight(start, aim, rules);
        let widest = if aim.x < 0.0 { -rules.swing } else { rules.swing };
        (1..=SWING_STEPS)
            .rev()
            .map(move |step| Slide { swing: widest * f32::from(step) / f32::from(SWING_STEPS), ..straight })
    }

    pub(super) fn is_near(&self, pos: Vec2) -> bool {
        [self.start.distance(pos), self.target.distance(pos), self.swing.abs()]
            .iter()
            .all(|&tiles| tiles < 100.0)
    }

    /// Counts one tick, and returns the point of the curve that it has come to.
    pub(super) fn advance(&mut self, rules: &SlideRules) -> Vec2 {
        let duration = ticks(rules.seconds);
        self.elapsed = self.elapsed.saturating_add(1).min(duration);
        let time = self.elapsed as f32 / duration as f32;
        let eased = time * time * (3.0 - 2.0 * time);
        self.start.lerp(self.target, eased) + Vec2::X * self.swing * libm::sinf(PI * eased)
    }

    pub(super) fn is_over(&self, rules: &SlideRules) -> bool {
        self.elapsed == ticks(rules.seconds)
    }
}
