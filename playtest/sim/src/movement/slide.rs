//! The slide: a quick, curved dash during which the player cannot be hurt.

use std::f32::consts::PI;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::collision::steps;
use super::{Body, Mobility, Terrain};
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

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SlideProgress {
    Going,
    Arrived,
    Blocked,
}

impl Slide {
    /// The slide towards `aim` with the widest swing that clears the walls, or a straight one.
    pub(super) fn plan(body: &Body, aim: Vec2, mobility: Mobility, terrain: Terrain<'_>) -> Slide {
        let rules = &terrain.level.rules.slide;
        let straight = Slide {
            start: body.pos,
            target: body.pos + aim.clamp_length_max(rules.reach),
            swing: 0.0,
            elapsed: 0,
        };
        let widest = if aim.x < 0.0 { -rules.swing } else { rules.swing };
        let mut swung = (1..=SWING_STEPS)
            .rev()
            .map(|step| Slide { swing: widest * f32::from(step) / f32::from(SWING_STEPS), ..straight });
        swung
            .find(|slide| slide.run(*body, mobility, terrain, |_| {}) == SlideProgress::Arrived)
            .unwrap_or(straight)
    }

    /// The points that a slide towards `aim` would really pass, for the aiming line.
    pub fn path(body: &Body, aim: Vec2, mobility: Mobility, terrain: Terrain<'_>) -> Vec<Vec2> {
        let mut path = vec![body.pos];
        Slide::plan(body, aim, mobility, terrain).run(*body, mobility, terrain, |pos| path.push(pos));
        path
    }

    pub(super) fn is_near(&self, pos: Vec2) -> bool {
        [self.start.distance(pos), self.target.distance(pos), self.swing.abs()]
            .iter()
            .all(|&tiles| tiles < 100.0)
    }

    fn run(
        mut self,
        mut body: Body,
        mobility: Mobility,
        terrain: Terrain<'_>,
        mut visit: impl FnMut(Vec2),
    ) -> SlideProgress {
        loop {
            let progress = self.advance(&mut body, mobility, terrain);
            visit(body.pos);
            if progress != SlideProgress::Going {
                return progress;
            }
        }
    }

    pub(super) fn advance(
        &mut self,
        body: &mut Body,
        mobility: Mobility,
        terrain: Terrain<'_>,
    ) -> SlideProgress {
        let duration = ticks(terrain.level.rules.slide.seconds);
        self.elapsed = self.elapsed.saturating_add(1).min(duration);
        let t = self.elapsed as f32 / duration as f32;
        let s = t * t * (3.0 - 2.0 * t);
        let next = self.start.lerp(self.target, s) + Vec2::X * self.swing * libm::sinf(PI * s);
        for step in steps(next - body.pos) {
            if !(0..2).all(|axis| body.shift(axis, step[axis], mobility.half_side, terrain)) {
                return SlideProgress::Blocked;
            }
        }
        if self.elapsed == duration { SlideProgress::Arrived } else { SlideProgress::Going }
    }
}
