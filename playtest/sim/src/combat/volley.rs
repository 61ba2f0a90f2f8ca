//! The pattern of one volley: which shots leave, and in which directions.

use std::f32::consts::TAU;

use glam::Vec2;
use level::kit::enemies::{Aim, Volley};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::aim::lead;
use super::shot::{Missile, Trajectory};

/// A shooter and its target.
#[derive(Clone, Copy, Default)]
pub(super) struct Sighting {
    pub(super) pos: Vec2,
    /// Towards the target.
    pub(super) facing: Vec2,
    pub(super) velocity: Vec2,
    pub(super) target_pos: Vec2,
    pub(super) target_velocity: Vec2,
}

/// Calls `launch` with each shot and its direction. `earlier` counts the attack's volleys before this one.
pub(super) fn fire(
    volley: &Volley,
    earlier: u32,
    sighting: Sighting,
    rng: &mut ChaCha8Rng,
    mut launch: impl FnMut(Missile, Vec2),
) {
    let &Volley { look, speed, range, damage, shots, .. } = volley;
    let missile = |trajectory| Missile { look, trajectory, speed, range, damage };
    if sighting.pos.distance(sighting.target_pos) < volley.close_range {
        return launch(missile(Trajectory::Straight), sighting.facing);
    }
    let aim = turned(aim(volley, sighting), volley.turn * earlier as f32);
    for index in 0..shots {
        let direction = match volley.arc {
            None => all_round(aim, index, shots),
            Some(_) if shots == 1 => aim,
            Some(arc) => turned(aim, arc * (index as f32 / (shots - 1) as f32 - 0.5)),
        };
        let scatter = if volley.scatter > 0.0 { volley.scatter * rng.random_range(-1.0..1.0) } else { 0.0 };
        // In mirrored pairs. Each pair curls tighter than the last.
        let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
        let trajectory = if volley.curl > 0.0 {
            Trajectory::Curl(side * volley.curl / (1 + index / 2) as f32)
        } else if volley.wobble > 0.0 {
            Trajectory::Wobble(side * volley.wobble)
        } else {
            Trajectory::Straight
        };
        launch(missile(trajectory), turned(direction, scatter));
    }
}

/// The way of each shot, a point for each tick, if nothing stops it. The shooter is at the origin, and a target
/// stands `distance` tiles to the east.
pub(crate) fn volley_paths(volley: &Volley, earlier: u32, distance: f32) -> Vec<Vec<Vec2>> {
    let sighting = Sighting { facing: Vec2::X, target_pos: Vec2::X * distance, ..Sighting::default() };
    let (mut paths, mut rng) = (Vec::new(), ChaCha8Rng::seed_from_u64(earlier.into()));
    fire(volley, earlier, sighting, &mut rng, |missile, direction| paths.push(missile.path(direction)));
    paths
}

fn aim(volley: &Volley, sighting: Sighting) -> Vec2 {
    match volley.aim {
        Aim::Target => sighting.facing,
        Aim::Ahead => lead(sighting.pos, sighting.target_pos, sighting.target_velocity, volley.speed),
        Aim::Forwards => sighting.velocity.normalize_or(sighting.facing),
        Aim::East => Vec2::X,
        Aim::South => Vec2::Y,
        Aim::West => Vec2::NEG_X,
        Aim::North => Vec2::NEG_Y,
    }
}

fn turned(direction: Vec2, angle: f32) -> Vec2 {
    if angle == 0.0 { direction } else { Vec2::from_angle(angle).rotate(direction) }
}

/// One of `count` directions spread evenly round a circle, the first along `first`.
pub(super) fn all_round(first: Vec2, index: u32, count: u32) -> Vec2 {
    Vec2::from_angle(TAU * index as f32 / count as f32).rotate(first)
}
