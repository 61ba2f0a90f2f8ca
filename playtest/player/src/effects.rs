//! What exists only on this screen: particles, rings, rising numbers, sounds and the camera's shake.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Rect};
use glam::Vec2;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::brush::WorldBrush;
use crate::sound::Sound;

/// A crowded fight would otherwise cost frames for sparks that nobody can tell apart.
const MAX_EFFECTS: usize = 4000;
const MAX_SHAKE_TILES: f32 = 0.35;

/// A spray of particles. Sizes are in tiles, and each particle varies a little.
#[derive(Clone, Copy)]
pub(crate) struct Burst {
    pub(crate) count: u32,
    pub(crate) speed: f32,
    pub(crate) size: f32,
    pub(crate) seconds: f32,
    /// Added to every particle's velocity.
    pub(crate) drift: Vec2,
}

impl Burst {
    pub(crate) const PUFF: Burst = Burst { count: 2, speed: 0.7, size: 0.2, seconds: 0.4, drift: Vec2::ZERO };
    pub(crate) const SPARKS: Burst = Burst { count: 8, speed: 4.0, size: 0.2, seconds: 0.3, ..Burst::PUFF };
    pub(crate) const BLAST: Burst = Burst { count: 30, speed: 4.5, size: 0.34, seconds: 0.65, ..Burst::PUFF };
    pub(crate) const MOTES: Burst =
        Burst { count: 14, speed: 1.0, size: 0.2, seconds: 0.9, drift: Vec2::new(0.0, -1.8) };
}

enum EffectKind {
    Particle,
    Ring,
    Text(String),
}

struct Effect {
    kind: EffectKind,
    pos: Vec2,
    velocity: Vec2,
    color: Color32,
    size: f32,
    age: f32,
    lifetime: f32,
}

pub(crate) struct Effects {
    effects: Vec<Effect>,
    /// Since they were last taken, with their places.
    pub(crate) sounds: Vec<(Sound, Vec2)>,
    shake: f32,
    rng: ChaCha8Rng,
}

impl Effects {
    pub(crate) fn new() -> Effects {
        Effects { effects: Vec::new(), sounds: Vec::new(), shake: 0.0, rng: ChaCha8Rng::seed_from_u64(0) }
    }

    fn add(&mut self, kind: EffectKind, pos: Vec2, velocity: Vec2, color: Color32, size: f32, lifetime: f32) {
        if self.effects.len() < MAX_EFFECTS {
            self.effects.push(Effect { kind, pos, velocity, color, size, age: 0.0, lifetime });
        }
    }

    pub(crate) fn burst(&mut self, pos: Vec2, color: Color32, burst: Burst) {
        for _ in 0..burst.count {
            let direction = Vec2::from_angle(self.rng.random_range(0.0..TAU));
            let velocity = direction * burst.speed * self.rng.random_range(0.25..1.0) + burst.drift;
            let lifetime = burst.seconds * self.rng.random_range(0.6..1.2);
            self.add(EffectKind::Particle, pos + direction * 0.1, velocity, color, burst.size, lifetime);
        }
    }

    /// A shock wave that spreads to `radius` tiles.
    pub(crate) fn ring(&mut self, pos: Vec2, color: Color32, radius: f32) {
        self.add(EffectKind::Ring, pos, Vec2::ZERO, color, radius, 0.35);
    }

    pub(crate) fn rising_text(&mut self, pos: Vec2, color: Color32, text: String) {
        let velocity = Vec2::new(self.rng.random_range(-0.7..0.7), -1.8);
        self.add(EffectKind::Text(text), pos, velocity, color, 1.0, 0.75);
    }

    pub(crate) fn sound(&mut self, pos: Vec2, sound: Sound) {
        self.sounds.push((sound, pos));
    }

    pub(crate) fn shake(&mut self, tiles: f32) {
        self.shake = self.shake.max(tiles).min(MAX_SHAKE_TILES);
    }

    /// Whether something that happens `per_second` times a second on average happens in this frame.
    pub(crate) fn chance(&mut self, per_second: f32, seconds: f32) -> bool {
        self.rng.random::<f32>() < per_second * seconds
    }

    /// A point of the world that the camera sees.
    pub(crate) fn somewhere_on(&mut self, camera: &crate::canvas::Camera) -> Vec2 {
        camera.to_world(camera.screen.lerp_inside(egui::vec2(self.rng.random(), self.rng.random())))
    }

    /// Ages everything, and returns how far the camera is shaken.
    pub(crate) fn advance(&mut self, seconds: f32) -> Vec2 {
        self.effects.retain_mut(|effect| {
            effect.pos += effect.velocity * seconds;
            effect.age += seconds;
            effect.age < effect.lifetime
        });
        self.shake = (self.shake - seconds * 0.8).max(0.0);
        Vec2::from_angle(self.rng.random_range(0.0..TAU)) * self.shake
    }

    pub(crate) fn paint(&self, brush: &WorldBrush<'_>) {
        let mut particles = Mesh::default();
        for effect in &self.effects {
            let left = 1.0 - effect.age / effect.lifetime;
            match &effect.kind {
                EffectKind::Particle => {
                    let side = egui::Vec2::splat(effect.size * left * brush.camera.zoom);
                    let square = Rect::from_center_size(brush.camera.to_screen(effect.pos), side);
                    particles.add_colored_rect(square, effect.color);
                }
                EffectKind::Ring => {
                    brush.ring(effect.pos, effect.size * (1.0 - left * left), 3.0 * left, effect.color)
                }
                EffectKind::Text(text) => {
                    brush.text(effect.pos, text, effect.color.gamma_multiply((left * 3.0).min(1.0)))
                }
            }
        }
        brush.painter.add(particles);
    }
}
