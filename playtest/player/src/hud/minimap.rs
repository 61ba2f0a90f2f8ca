//! The map in a corner: the player's surroundings, or all of it.

use art::{Art, Sprite, TileStyle};
use egui::{Align2, Color32, Sense, Ui, vec2};
use level::Level;
use level::grid::middle_of;
use sim::{Pose, Role};

use super::widgets::Hud;
use crate::canvas::{Camera, PlacedSprite, TileLayer, player_color};
use crate::palette::{BLOOD, BONE, GOLD, INK, LEAF, VOID};
use crate::view::PlayerView;

const POINTS_PER_TILE: f32 = 2.0;

pub(crate) struct Minimap {
    tiles: TileLayer,
    camera: Option<Camera>,
    pub(crate) shows_all: bool,
}

impl Minimap {
    pub(crate) fn new(art: &Art) -> Minimap {
        Minimap { tiles: TileLayer::new(art), camera: None, shows_all: false }
    }

    /// The point of the world that the minimap shows at this point of the screen, if it is there.
    pub(crate) fn place_under(&self, point: egui::Pos2) -> Option<glam::Vec2> {
        self.camera.filter(|camera| camera.screen.contains(point)).map(|camera| camera.to_world(point))
    }

    pub(crate) fn show(&mut self, hud: &Hud<'_>, view: &PlayerView<'_>) {
        if self.shows_all {
            let size = hud.ctx.content_rect().size() * 0.7;
            hud.panel("map", Align2::CENTER_CENTER, |ui| self.paint(ui, hud, view, size));
        } else {
            hud.panel("minimap", Align2::RIGHT_BOTTOM, |ui| self.paint(ui, hud, view, vec2(192.0, 144.0)));
        }
    }

    fn paint(&mut self, ui: &mut Ui, hud: &Hud<'_>, view: &PlayerView<'_>, size: egui::Vec2) {
        let (frame, level) = (view.frame, &view.frame.level);
        let (response, painter) = ui.allocate_painter(size, Sense::hover());
        let camera = if self.shows_all {
            Camera::fitting(extent(level), response.rect)
        } else {
            let center = (frame.pos * POINTS_PER_TILE).round() / POINTS_PER_TILE;
            Camera { center, zoom: POINTS_PER_TILE, screen: response.rect }
        };
        self.camera = Some(camera);
        painter.rect_filled(response.rect, 0.0, VOID);
        self.tiles.paint(&painter, &level.map, &camera, TileStyle::Art);

        let mut tints = egui::Mesh::default();
        for (rooms, color) in [(&frame.progress.cleared, LEAF), (&frame.progress.fighting, BLOOD)] {
            for &room in rooms.iter().filter(|&&room| level.layout.has_room(room)) {
                let area = level.layout.room(room).bounds().intersection(camera.visible());
                for (strip, _) in level.layout.floor_strips(area).filter(|&(_, other)| other == room) {
                    tints.add_colored_rect(camera.rect_of(strip), color.gamma_multiply(0.3));
                }
            }
        }
        painter.add(tints);

        for entity in frame.entities.iter().filter(|entity| entity.pose != Pose::Dead) {
            let (radius, color) = match entity.role {
                Role::Player => (2.5, player_color(entity.id.0)),
                Role::Enemy => (2.0, BLOOD),
                Role::Opponent => (2.0, GOLD),
                _ => continue,
            };
            painter.circle(camera.to_screen(entity.pos), radius, color, (0.5, INK));
        }
        if let Some((_, boss)) = level.layout.boss().filter(|_| level.mode.needs().boss) {
            // Held at the edge while the boss is out of sight, it points the way.
            let at = response.rect.shrink(7.0).clamp(camera.to_screen(middle_of(boss)));
            hud.sprites.paint(&painter, PlacedSprite::new(Sprite::Skull.frame(0), at, 1.0));
        }
        painter.circle(camera.to_screen(frame.pos), 3.0, Color32::TRANSPARENT, (1.5, BONE));
    }
}

/// The rooms with their walls, since a dungeon may fill only a corner of its map.
fn extent(level: &Level) -> formats::Rect {
    const MOST_ROOMS_TO_MEASURE: usize = 2000;
    let rooms = Some(level.layout.rooms()).filter(|rooms| rooms.len() <= MOST_ROOMS_TO_MEASURE);
    let around = rooms.and_then(|rooms| rooms.map(|(_, room)| room.bounds()).reduce(formats::Rect::union));
    around.map_or(level.map.bounds(), |around| around.grown(3))
}
