//! Painting play on the map: a session's players as they move, and what recordings hold.

use art::Sprite;
use egui::{Color32, Painter, Shape, Stroke, Vec2, vec2};
use formats::EnemyKind;
use player::canvas::{Camera, PlacedSprite, Sprites, player_color};
use sim::combat::Species;
use sim::recording::{Note, Stage};
use sim::time::Tick;
use sim::{Entity, PlayerId, Pose, Role};

use super::overlays::stamp_at;
use super::{INK, SHADE, labels};
use crate::window::replay::Replay;

const MAX_TRAIL_POINTS: usize = 6000;
const MAX_MARKS: usize = 500;
const MAX_NAME_TAGS: usize = 32;
/// A longer step in a trail is a return from death or a teleport, and is not drawn.
const LONGEST_STEP_TILES: f32 = 8.0;

pub(super) struct Scene<'a> {
    pub(super) painter: &'a Painter,
    pub(super) camera: Camera,
    pub(super) sprites: &'a Sprites,
}

impl Scene<'_> {
    pub(super) fn entities(&self, entities: &[Entity], name_of: impl Fn(PlayerId) -> Option<String>) {
        let Scene { painter, camera, sprites } = self;
        for entity in entities.iter().filter(|entity| entity.pose != Pose::Dead) {
            let sprite = match (entity.role, Species::of(entity)) {
                (Role::Player, _) => continue,
                (Role::Enemy, Some(Species::Boss)) => Sprite::Boss,
                (Role::Enemy, _) => EnemyKind::ALL
                    .get(usize::from(entity.look))
                    .map_or(Sprite::Doppelganger, |&kind| Sprite::of_enemy_kind(kind)),
                (Role::Pickup, _) => Sprite::Food,
                (Role::Bumper, _) => Sprite::Bumper,
                (Role::Opponent, _) => Sprite::Creature(entity.look),
                (Role::Shot | Role::Hazard, _) => {
                    let color =
                        if entity.role == Role::Shot { INK } else { Color32::from_rgb(0xff, 0x75, 0x63) };
                    painter.circle_filled(camera.to_screen(entity.pos), (camera.zoom * 0.2).max(1.5), color);
                    continue;
                }
            };
            let Some(mut stamp) = stamp_at(camera, sprite, entity.pos) else { continue };
            match entity.role {
                Role::Pickup => stamp.cell = sprite.frame(entity.look.into()),
                Role::Bumper => stamp.size = Vec2::splat(2.0 * entity.radius * camera.zoom),
                _ => {}
            }
            sprites.paint(painter, stamp);
        }
        let players = entities.iter().filter(|entity| entity.role == Role::Player);
        for (index, (entity, id)) in
            players.filter_map(|entity| Some((entity, entity.id.player()?))).enumerate()
        {
            self.player(entity, id, name_of(id).filter(|_| index < MAX_NAME_TAGS));
        }
    }

    pub(super) fn player(&self, entity: &Entity, id: PlayerId, name: Option<String>) {
        let Some(stamp) = stamp_at(&self.camera, Sprite::Player, entity.pos) else { return };
        let (color, radius) =
            (player_color(id.0.into()), (stamp.size.x * 0.75).max(entity.radius * self.camera.zoom));
        self.painter.circle(stamp.center, radius, SHADE.gamma_multiply(0.6), Stroke::new(2.0, color));
        match entity.pose {
            Pose::Dead => {
                self.sprites.paint(self.painter, PlacedSprite { cell: Sprite::Skull.frame(0), ..stamp })
            }
            _ => self.sprites.paint_player(self.painter, stamp, color),
        }
        if let Some(name) = name {
            let galley = labels::lay_out(self.painter, &[(name, 11.5, color)]);
            labels::paint_plate(self.painter, galley, stamp.center - vec2(0.0, radius + 12.0), Stroke::NONE);
        }
    }

    /// A pin for each, and the words of those near the pointer, or of all if they are few.
    pub(super) fn notes<'n>(&self, notes: impl Iterator<Item = &'n Note>) {
        let places = notes.map(|note| (note, self.camera.to_screen(note.pos)));
        let places: Vec<_> =
            places.filter(|(_, at)| self.camera.screen.contains(*at)).take(MAX_MARKS).collect();
        let pointer = self.painter.ctx().pointer_hover_pos();
        for &(note, at) in &places {
            self.sprites
                .paint(self.painter, PlacedSprite::new(Sprite::Pin.frame(0), at - vec2(0.0, 10.0), 1.5));
            if places.len() <= 8 || pointer.is_some_and(|pointer| pointer.distance(at) < 24.0) {
                let galley = labels::lay_out(
                    self.painter,
                    &[(note.text.clone(), 12.5, INK), (note.author.clone(), 11.0, INK.gamma_multiply(0.7))],
                );
                let center = at - vec2(0.0, 28.0 + galley.size().y / 2.0);
                labels::paint_plate(
                    self.painter,
                    galley,
                    center,
                    Stroke::new(1.0, Color32::from_rgb(0xff, 0xe0, 0x66)),
                );
            }
        }
    }

    /// Where the players went, and how long they stayed.
    pub(super) fn tracks(&self, replay: &Replay) {
        let (stages, until) = replay.in_view();
        let is_home = stages.first().is_some_and(|stage| stage.first_tick == 0);
        if let Some((texture, area)) = replay.time_spent.as_ref().filter(|_| replay.shows_time && is_home) {
            self.camera.paint_texture(self.painter, texture, *area);
        }
        if replay.shows_trails {
            self.trails(&stages, until);
        }
    }

    /// Deaths and notes.
    pub(super) fn happenings(&self, replay: &Replay) {
        let (stages, until) = replay.in_view();
        let deaths = stages
            .iter()
            .flat_map(|stage| &stage.deaths)
            .filter(|death| replay.shows_deaths && death.tick <= until);
        for center in deaths.take(MAX_MARKS).map(|death| self.camera.to_screen(death.pos)) {
            self.painter.circle(center, 10.0, SHADE, Stroke::new(1.0, Color32::from_rgb(0xff, 0x75, 0x63)));
            self.sprites.paint(self.painter, PlacedSprite::new(Sprite::Skull.frame(0), center, 1.0));
        }

        self.notes(stages.iter().flat_map(|stage| &stage.notes).filter(|note| note.tick <= until));
    }

    fn trails(&self, stages: &[&Stage], until: Tick) {
        let trails = || stages.iter().flat_map(|stage| &stage.trails);
        let stride = trails().map(|(_, marks)| marks.len()).sum::<usize>().div_ceil(MAX_TRAIL_POINTS).max(1);
        for (player, marks) in trails() {
            let walked = &marks[..marks.partition_point(|mark| mark.tick <= until)];
            let points: Vec<_> = walked.iter().step_by(stride).map(|mark| mark.pos).collect();
            let stroke = Stroke::new(1.5, player_color(player.0.into()).gamma_multiply(0.7));
            let steps = points.array_windows().filter(|[from, to]| {
                from != to && from.distance(*to) < LONGEST_STEP_TILES * (stride as f32).sqrt()
            });
            self.painter.extend(
                steps.map(|step| Shape::line_segment(step.map(|point| self.camera.to_screen(point)), stroke)),
            );
        }
    }
}
