//! The shapes that rooms take.

use std::f32::consts::TAU;

use formats::{Pos, Rect};
use glam::Vec2;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RoomShape {
    Box,
    Octagon,
    Round,
    Cross,
    /// A box with a square taken from each corner.
    Notched,
    /// A box with rounded ends.
    Nave,
    Cave,
}

impl RoomShape {
    pub(super) fn any_hall(rng: &mut ChaCha8Rng) -> RoomShape {
        use RoomShape::{Box, Cross, Nave, Notched, Octagon, Round};
        let halls = [Box, Box, Box, Octagon, Octagon, Round, Cross, Notched, Notched, Nave];
        halls[rng.random_range(0..halls.len() as u32) as usize]
    }

    /// About how much of its bounding box is floor, once cover stands in it.
    fn fill(self) -> f32 {
        match self {
            RoomShape::Box => 0.95,
            RoomShape::Notched => 0.88,
            RoomShape::Octagon | RoomShape::Nave => 0.83,
            RoomShape::Round => 0.75,
            RoomShape::Cross => 0.76,
            RoomShape::Cave => 0.68,
        }
    }
}

/// A room's shape, size and place. Its sides are odd, so that doors and cover can sit on its axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct RoomOutline {
    pub(super) shape: RoomShape,
    pub(super) center: Pos,
    /// Tiles from the centre to the edge.
    pub(super) reach: Pos,
}

impl RoomOutline {
    /// An outline of about `area` floor tiles, around the origin.
    pub(super) fn sized(shape: RoomShape, area: f32, rng: &mut ChaCha8Rng) -> RoomOutline {
        let stretch: f32 = match shape {
            RoomShape::Round => 1.0,
            RoomShape::Cross | RoomShape::Octagon => rng.random_range(1.0..1.3),
            RoomShape::Nave => rng.random_range(1.6..2.0),
            RoomShape::Box | RoomShape::Notched | RoomShape::Cave => rng.random_range(1.1..1.7),
        };
        let boxed = area / shape.fill();
        let reach_of = |side: f32| (side / 2.0) as i32;
        let short = reach_of((boxed / stretch).sqrt()).max(4);
        let long = if shape == RoomShape::Round { short } else { reach_of(boxed / (2 * short + 1) as f32) };
        let reach = if rng.random_ratio(2, 3) { Pos::new(long, short) } else { Pos::new(short, long) };
        RoomOutline { shape, center: Pos::ZERO, reach }
    }

    pub(super) fn moved(self, by: Pos) -> RoomOutline {
        RoomOutline { center: self.center + by, ..self }
    }

    pub(super) fn bounds(self) -> Rect {
        Rect::spanning(self.center - self.reach, self.center + self.reach)
    }

    pub(super) fn is_cave(self) -> bool {
        self.shape == RoomShape::Cave
    }

    /// How far from the middle of a side that reaches `reach` tiles each way a link may meet it.
    pub(super) fn leeway(self, reach: i32) -> i32 {
        match self.shape {
            RoomShape::Box => reach - 3,
            RoomShape::Notched => reach - 5,
            RoomShape::Cave => (reach / 2).min(reach - 4),
            RoomShape::Octagon | RoomShape::Nave => reach / 3,
            RoomShape::Round | RoomShape::Cross => reach / 4,
        }
        .max(0)
    }

    /// Says whether a place is inside. A cave draws its wavy edge from `rng`.
    pub(super) fn floor(self, rng: &mut ChaCha8Rng) -> impl Fn(Pos) -> bool + use<> {
        let ripples: [Vec2; 8] = std::array::from_fn(|lobes| {
            let depth = [0.0, 0.05, 0.07, 0.05, 0.05, 0.03, 0.03, 0.02][lobes] * rng.random_range(0.4..1.2);
            Vec2::from_angle(rng.random_range(0.0..TAU)) * depth
        });
        let RoomOutline { shape, center, reach } = self;
        let short = reach.x.min(reach.y);
        move |pos| {
            let offset = pos - center;
            let inset = Pos::new(reach.x - offset.x.abs(), reach.y - offset.y.abs());
            let scaled = Vec2::new(offset.x as f32, offset.y as f32)
                / Vec2::new(reach.x as f32 + 0.4, reach.y as f32 + 0.4);
            match shape {
                RoomShape::Box => true,
                RoomShape::Octagon => inset.x + inset.y >= short / 2,
                RoomShape::Round => scaled.length_squared() <= 1.0,
                RoomShape::Cross => inset.x >= reach.x * 4 / 9 || inset.y >= reach.y * 4 / 9,
                RoomShape::Notched => inset.x.max(inset.y) >= (short / 3).clamp(2, 3),
                RoomShape::Nave => {
                    let past = Pos::new((short - inset.x).max(0), (short - inset.y).max(0));
                    past.x * past.x + past.y * past.y <= short * short + short
                }
                RoomShape::Cave => scaled.length() <= cave_edge(&ripples, scaled.normalize_or(Vec2::X)),
            }
        }
    }
}

/// A sum of waves around the circle, the `n`th with `n + 1` lobes. It bulges towards the corners of the
/// bounding box, and stays clear of its sides, where a cave would be cut flat.
fn cave_edge(ripples: &[Vec2], direction: Vec2) -> f32 {
    let turns = std::iter::successors(Some(direction), |turn| Some(turn.rotate(direction)));
    let waves: f32 = turns.zip(ripples).map(|(turn, ripple)| turn.dot(*ripple)).sum();
    0.85 + 0.22 * (direction.x * direction.y).abs() + waves
}
