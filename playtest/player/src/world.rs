//! The world as the player sees it: the camera, the map with its lights, and everything on it.

use art::{Art, Sprite, TILE_PIXELS, TileStyle};
use egui::{Painter, Rect};
use formats::Tile;
use glam::Vec2;
use level::grid::{middle_of, offset_of};
use protocol::wire::MapStay;
use sim::VIEW_RADIUS;

use crate::actors::ActorTracker;
use crate::brush::WorldBrush;
use crate::canvas::{Camera, Sprites, TileLayer};
use crate::effects::{Burst, Effects};
use crate::modes::ModeScreen;
use crate::palette::{BLOOD, FLAME, GOLD, ICE};
use crate::sound::{Cue, Ear, Sound};
use crate::view::PlayerView;

/// The share of the way to the pointer that the camera leans.
const LEAN: f32 = 0.1;
/// The camera cuts rather than glides over more tiles than this.
const CUT_TILES: f32 = 16.0;

pub(crate) struct WorldRenderer {
    tiles: TileLayer,
    tracker: ActorTracker,
    effects: Effects,
    ear: Ear,
    /// Where the camera would be if nothing shook it, and how far it is zoomed in.
    steady: Option<(Vec2, f32)>,
    /// This player's notes, and when they were pinned.
    pins: Vec<(Vec2, MapStay)>,
}

impl WorldRenderer {
    pub(crate) fn new(art: &Art) -> WorldRenderer {
        WorldRenderer {
            tiles: TileLayer::new(art),
            tracker: ActorTracker::default(),
            effects: Effects::new(),
            ear: Ear::default(),
            steady: None,
            pins: Vec::new(),
        }
    }

    pub(crate) fn pin(&mut self, at: Vec2, view: &PlayerView<'_>) {
        self.pins.push((at, view.frame.stay));
        self.effects.ring(at, GOLD, 1.5);
        self.effects.sound(view.frame.pos, Sound::Click);
    }

    /// What the player hears of all that has happened since this was last asked.
    pub(crate) fn take_cues(&mut self, view: &PlayerView<'_>) -> Vec<Cue> {
        self.ear.hear(std::mem::take(&mut self.effects.sounds), view.frame.pos, view.time)
    }

    /// Advances by a frame, paints it, and returns the camera that it used.
    pub(crate) fn show(
        &mut self,
        painter: &Painter,
        sprites: &Sprites,
        view: &PlayerView<'_>,
        mode: &mut dyn ModeScreen,
    ) -> Camera {
        let camera = self.follow(painter.clip_rect(), painter.pixels_per_point(), view, mode.closeness(view));
        let brush = WorldBrush { painter, camera, sprites, time: view.time };
        for (actor, change) in self.tracker.update(&view.frame.entities, view.seconds) {
            mode.react(view, &actor, change, &mut self.effects);
        }
        self.tiles.use_art(sprites.art());
        self.tiles.paint(painter, &view.frame.level.map, &camera, TileStyle::Art);
        self.light(&brush, view);
        mode.paint_ground(&brush, view, &mut self.effects);
        for &(at, pinned_in) in &self.pins {
            if let Some(shift) = view.frame.stay.shift_since(pinned_in) {
                brush.paint(brush.place(Sprite::Pin.frame(0), at + offset_of(shift)));
            }
        }

        let near_screen = camera.screen.expand(4.0 * camera.zoom);
        let mut actors = self.tracker.back_to_front();
        actors.retain(|actor| near_screen.contains(camera.to_screen(actor.entity.pos)));
        for actor in &actors {
            mode.paint(&brush, view, actor, &mut self.effects);
        }
        self.effects.paint(&brush);
        for actor in &actors {
            mode.paint_tag(&brush, view, actor);
        }
        camera
    }

    fn follow(
        &mut self,
        screen: Rect,
        pixels_per_point: f32,
        view: &PlayerView<'_>,
        closeness: f32,
    ) -> Camera {
        let target = view.frame.pos + (view.input.aim * LEAN).clamp_length_max(1.5);
        let (center, zoom) = self.steady.get_or_insert((target, closeness));
        let ease = |rate: f32| 1.0 - (-rate * view.seconds).exp();
        *center = center.lerp(target, if center.distance(target) > CUT_TILES { 1.0 } else { ease(9.0) });
        *zoom += (closeness - *zoom) * if (closeness - *zoom).abs() < 0.001 { 1.0 } else { ease(2.5) };

        // A whole number of pixels to each of the art's, and no more in view than the server tells of.
        let half_diagonal = screen.size().length() / 2.0 * pixels_per_point;
        let magnification = (half_diagonal / ((VIEW_RADIUS + 2.0) * TILE_PIXELS as f32)).ceil().max(1.0);
        let tile_pixels = magnification * TILE_PIXELS as f32 * *zoom;
        let shaken = *center + self.effects.advance(view.seconds);
        Camera {
            center: (shaken * tile_pixels).round() / tile_pixels,
            zoom: tile_pixels / pixels_per_point,
            screen,
        }
    }

    fn light(&mut self, brush: &WorldBrush<'_>, view: &PlayerView<'_>) {
        let map = &view.frame.level.map;
        let in_view = brush.camera.visible().grown(3).intersection(map.bounds());
        for pos in in_view.positions() {
            let (color, ember, radius) = match map.tile(pos) {
                Tile::Spawn => (ICE, ICE, 1.8),
                Tile::Boss => (BLOOD, BLOOD, 1.8),
                Tile::Wall if self.tiles.has_torch(pos) => (FLAME, GOLD, 3.6),
                _ => continue,
            };
            let phase = brush.time * 7.0 + (pos.x * 3 + pos.y) as f32;
            let flicker = 1.0 + 0.04 * (phase.sin() + (phase * 1.7).sin());
            brush.glow(middle_of(pos) + Vec2::Y * 0.2, radius * flicker, color, 0.2 * flicker);
            if self.effects.chance(3.0, view.seconds) {
                let rising = Burst { count: 1, speed: 0.4, size: 0.14, drift: Vec2::NEG_Y, ..Burst::MOTES };
                self.effects.burst(middle_of(pos), ember, rising);
            }
        }
    }
}
