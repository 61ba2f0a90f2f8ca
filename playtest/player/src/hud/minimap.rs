//! The map in a corner: the player's surroundings, or all of it. A dungeon's shows only what has been explored.

use art::{Art, Sprite, TileStyle};
use egui::{Align2, Color32, FontId, Painter, Sense, Ui, vec2};
use formats::Pos;
use level::Level;
use level::grid::{middle_of, tile_at};
use sim::time::Tick;
use sim::{Pose, Role};

use super::explored::Explored;
use super::landmarks::paint_landmarks;
use super::widgets::Hud;
use crate::canvas::{Camera, PlacedSprite, TileLayer, player_color};
use crate::palette::{BLOOD, BONE, GOLD, INK, LEAF, VOID};
use crate::view::PlayerView;

const POINTS_PER_TILE: f32 = 2.0;
/// Closer, so that the icons of things do not cover their rooms.
const POINTS_PER_TILE_WITH_THINGS: f32 = 3.0;
/// With fewer points to a tile, the names of rooms would run into each other.
const POINTS_PER_TILE_FOR_NAMES: f32 = 4.0;

pub(crate) struct Minimap {
    tiles: TileLayer,
    camera: Option<Camera>,
    /// With the start of the game that it is of. It is kept while the host reveals the map, which may stop.
    explored: Option<(Tick, Explored)>,
    pub(crate) shows_all: bool,
}

impl Minimap {
    pub(crate) fn new(art: &Art) -> Minimap {
        Minimap { tiles: TileLayer::new(art), camera: None, explored: None, shows_all: false }
    }

    /// The point of the world that the minimap shows at this point of the screen, if it is there.
    pub(crate) fn place_under(&self, point: egui::Pos2) -> Option<glam::Vec2> {
        self.camera.filter(|camera| camera.screen.contains(point)).map(|camera| camera.to_world(point))
    }

    pub(crate) fn show(&mut self, hud: &Hud<'_>, view: &PlayerView<'_>) {
        self.explore(view);
        self.tiles.use_art(hud.sprites.art());
        if self.shows_all {
            let size = hud.ctx.content_rect().size() * 0.7;
            hud.panel("map", Align2::CENTER_CENTER, |ui| self.paint(ui, hud, view, size));
        } else {
            // On a phone held upright, it makes way for the weapons in the middle.
            let width = (hud.ctx.content_rect().width() / 2.0 - 180.0).clamp(96.0, 192.0);
            hud.panel("minimap", Align2::RIGHT_BOTTOM, |ui| {
                self.paint(ui, hud, view, vec2(1.0, 0.75) * width)
            });
        }
    }

    fn explore(&mut self, view: &PlayerView<'_>) {
        let frame = view.frame;
        self.explored.take_if(|(started_at, _)| Some(*started_at) != view.started_at());
        let Some(started_at) = view.started_at() else { return };
        let (_, explored) =
            self.explored.get_or_insert_with(|| (started_at, Explored::nothing_of(&frame.level, frame.stay)));
        explored.follow(&frame.level, frame.stay);
        let players = frame.entities.iter().filter(|entity| entity.role == Role::Player);
        explored.look_from(players.map(|player| tile_at(player.pos)).collect());
        for &room in frame.progress.cleared.iter().chain(&frame.progress.fighting) {
            explored.uncover_room(room);
        }
    }

    fn paint(&mut self, ui: &mut Ui, hud: &Hud<'_>, view: &PlayerView<'_>, size: egui::Vec2) {
        let (frame, level) = (view.frame, &view.frame.level);
        let (response, painter) = ui.allocate_painter(size, Sense::hover());
        let camera = if self.shows_all {
            Camera::fitting(extent(level), response.rect)
        } else {
            let zoom = if view.things().is_empty() { POINTS_PER_TILE } else { POINTS_PER_TILE_WITH_THINGS };
            Camera { center: (frame.pos * zoom).round() / zoom, zoom, screen: response.rect }
        };
        self.camera = Some(camera);
        painter.rect_filled(response.rect, 0.0, VOID);
        let explored = self.explored.as_ref().filter(|_| !frame.reveals_map).map(|(_, explored)| explored);
        let is_known = |tile: Pos| explored.is_none_or(|explored| explored.contains(tile));
        self.tiles.paint(&painter, explored.map_or(&level.map, Explored::tiles), &camera, TileStyle::Art);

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
        paint_landmarks(&painter, hud.sprites, view, &camera, is_known);
        if level.mode.needs().chambers && camera.zoom >= POINTS_PER_TILE_FOR_NAMES {
            paint_room_names(ui, &painter, level, &camera, is_known);
        }

        let living = frame.entities.iter().filter(|entity| entity.pose != Pose::Dead);
        for entity in living.filter(|entity| is_known(tile_at(entity.pos))) {
            let (radius, color) = match entity.role {
                Role::Player => (2.5, player_color(entity.id.0)),
                Role::Enemy => (2.0, BLOOD),
                Role::Opponent => (2.0, GOLD),
                _ => continue,
            };
            painter.circle(camera.to_screen(entity.pos), radius, color, (0.5, INK));
        }
        if let Some((_, boss)) =
            level.layout.boss().filter(|&(_, boss)| level.mode.needs().boss && is_known(boss))
        {
            // Held at the edge while the boss is out of sight, it points the way.
            let at = response.rect.shrink(7.0).clamp(camera.to_screen(middle_of(boss)));
            hud.sprites.paint(&painter, PlacedSprite::new(Sprite::Skull.frame(0), at, 1.0));
        }
        painter.circle(camera.to_screen(frame.pos), 3.0, Color32::TRANSPARENT, (1.5, BONE));
    }
}

fn paint_room_names(
    ui: &Ui,
    painter: &Painter,
    level: &Level,
    camera: &Camera,
    is_known: impl Fn(Pos) -> bool,
) {
    for (&anchor, details) in level.map.details().rooms.iter().filter(|&(&anchor, _)| is_known(anchor)) {
        let Some((name, room)) = details.name.as_ref().zip(level.layout.room_at(anchor)) else { continue };
        // Along the top, because what matters in a room tends to be in its middle.
        let area = camera.rect_of(level.layout.room(room).bounds());
        let galley = painter.layout_no_wrap(name.clone(), FontId::proportional(12.0), BONE);
        let plate = Align2::CENTER_TOP.anchor_size(area.center_top() + vec2(0.0, 3.0), galley.size());
        painter.rect_filled(plate.expand2(vec2(3.0, 0.0)), 2.0, INK.gamma_multiply(0.7));
        painter.galley(plate.min, galley, BONE);
        let label = ui.interact(plate, egui::Id::unique(("room name", anchor)), Sense::hover());
        label.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Label, true, format!("On the map: {name}"))
        });
    }
}

/// The rooms with their walls, since a dungeon may fill only a corner of its map.
fn extent(level: &Level) -> formats::Rect {
    const MOST_ROOMS_TO_MEASURE: usize = 2000;
    let rooms = Some(level.layout.rooms()).filter(|rooms| rooms.len() <= MOST_ROOMS_TO_MEASURE);
    let around = rooms.and_then(|rooms| rooms.map(|(_, room)| room.bounds()).reduce(formats::Rect::union));
    around.map_or(level.map.bounds(), |around| around.grown(3))
}
