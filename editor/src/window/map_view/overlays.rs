//! Painting what the game will make of the map: rooms, ways, enemies and problems.

use art::Sprite;
use authoring::validation::Severity;
use egui::{Color32, Painter, Stroke, StrokeKind};
use formats::{Pos, Rect};
use glam::Vec2;
use level::grid::middle_of;
use level::layout::RoomKind;
use player::canvas::{Camera, PlacedSprite, Sprites};
use sim::{Entity, PlayerId};

use super::actors::Scene;
use super::sketch::Sketch;
use super::{INK, SHADE, labels};
use crate::window::actions::Overlay;
use crate::window::icons::Icon;
use crate::window::settings::Settings;
use crate::window::tab::Tab;
use crate::window::theme::rgb;

const WAY: Color32 = rgb(0xffe066);
const MAX_PROBLEM_TILES: usize = 600;
const MAX_PROBLEM_BADGES: usize = 100;
/// Far out, sprites stay this many points wide so that they can still be seen.
const MIN_SPRITE_POINTS: f32 = 10.0;

pub(super) fn grid(painter: &Painter, camera: &Camera, bounds: Rect) {
    let Some(step) = [1, 8, 64, 512].into_iter().find(|&step| step as f32 * camera.zoom >= 6.0) else {
        return;
    };
    let area = camera.visible().intersection(bounds);
    let screen = camera.rect_of(area);
    let stroke =
        |line: i32| Stroke::new(1.0, Color32::from_white_alpha(if line % (8 * step) == 0 { 40 } else { 16 }));
    for x in (area.min.x..area.max.x).filter(|x| x % step == 0) {
        painter.vline(camera.corner_of(Pos::new(x, 0)).x, screen.y_range(), stroke(x));
    }
    for y in (area.min.y..area.max.y).filter(|y| y % step == 0) {
        painter.hline(screen.x_range(), camera.corner_of(Pos::new(0, y)).y, stroke(y));
    }
}

/// A sprite standing at a point of the world, if that is in view.
pub(super) fn stamp_at(camera: &Camera, sprite: Sprite, point: Vec2) -> Option<PlacedSprite> {
    let center = camera.to_screen(point);
    let zoom = (camera.zoom * 1.3).max(MIN_SPRITE_POINTS) / art::TILE_PIXELS as f32;
    camera
        .screen
        .expand(32.0 * zoom)
        .contains(center)
        .then(|| PlacedSprite::new(sprite.frame(0), center, zoom))
}

/// What lies on the floor.
pub(super) fn paint_ground(
    painter: &Painter,
    tab: &Tab,
    settings: &Settings,
    sprites: &Sprites,
    is_live: bool,
) {
    let Some(sketch) = tab.sketcher.latest() else { return };
    let (level, camera) = (&sketch.analysis.level, &tab.view.camera.shifted(sketch.analysis.origin));
    camera.paint_texture(painter, &sketch.wash, sketch.area);
    if settings.shows(Overlay::Wake) && level.mode.needs().chambers {
        let rooms = sketch.rooms.iter().map(|&(id, _)| level.layout.room(id));
        for room in rooms.filter(|room| room.kind() == RoomKind::Chamber) {
            let (center, radius) =
                (camera.to_screen(room.middle()), level.rules.chamber.wake_distance * camera.zoom);
            // egui's own circles have 128 sides, however many there are to draw.
            let sides = (radius.sqrt() * 4.0).clamp(16.0, 128.0) as u16;
            let corner = |side: u16| {
                center
                    + radius * egui::Vec2::angled(f32::from(side) / f32::from(sides) * std::f32::consts::TAU)
            };
            painter.add(egui::Shape::closed_line(
                (0..sides).map(corner).collect(),
                Stroke::new(1.0, rgb(0x9fd4ff).gamma_multiply(0.7)),
            ));
        }
    }
    if settings.shows(Overlay::Graph) {
        graph(painter, camera, sketch);
    }
    if settings.shows(Overlay::Enemies) && !is_live {
        inhabitants(&Scene { painter, camera: *camera, sprites }, sketch);
    }
}

/// What must be read, and so goes on top.
pub(super) fn paint_signs(painter: &Painter, tab: &Tab, settings: &Settings, sprites: &Sprites) {
    let Some(sketch) = tab.sketcher.latest() else { return };
    let camera = &tab.view.camera.shifted(sketch.analysis.origin);
    if settings.shows(Overlay::Rooms) {
        let badges = badges(camera, sketch, tab.chosen_problem).filter(|_| settings.shows(Overlay::Problems));
        labels::paint(painter, camera, sketch, tab, &badges.map(|(center, _)| center).collect::<Vec<_>>());
        markers(painter, camera, sketch, sprites);
    }
    if settings.shows(Overlay::Problems) {
        problems(painter, camera, sketch, tab.chosen_problem);
    }
}

fn graph(painter: &Painter, camera: &Camera, sketch: &Sketch) {
    let on_screen = |line: &[Vec2; 2]| line.map(|point| camera.to_screen(point));
    for [room, door] in sketch.links.iter().map(on_screen) {
        painter.line_segment([room, door], Stroke::new(1.0, INK.gamma_multiply(0.8)));
    }
    painter.extend(
        sketch.rooms.iter().map(|&(_, tile)| egui::Shape::circle_filled(camera.middle_of(tile), 3.0, INK)),
    );
    for stroke in [Stroke::new(5.0, SHADE), Stroke::new(2.5, WAY)] {
        painter
            .extend(sketch.way_to_boss.iter().map(|line| egui::Shape::line_segment(on_screen(line), stroke)));
    }
}

fn inhabitants(scene: &Scene, sketch: &Sketch) {
    for &(kind, tile) in &sketch.enemies {
        if let Some(stamp) = stamp_at(&scene.camera, Sprite::of_enemy_kind(kind), middle_of(tile)) {
            scene.sprites.paint(scene.painter, stamp);
        }
    }
    let preview = &sketch.analysis.preview;
    // Where there are chambers, players arrive at the spawn, and both are marked already.
    if !sketch.analysis.level.mode.needs().chambers {
        scene.entities(&preview.entities, |_| None);
        for (number, &pos) in (1..).zip(&preview.arrivals) {
            scene.player(
                &Entity { pos, ..Entity::default() },
                PlayerId(number),
                Some(format!("Player {number}")),
            );
        }
    }
}

/// Rings round the spawn and the boss that the game will use.
fn markers(painter: &Painter, camera: &Camera, sketch: &Sketch, sprites: &Sprites) {
    let layout = &sketch.analysis.level.layout;
    let markers = [
        (layout.spawn(), Sprite::Boot, rgb(0x9be8ee)),
        (layout.boss().map(|(_, pos)| pos), Sprite::Crown, rgb(0xff7563)),
    ];
    for (pos, sprite, color) in markers {
        let Some(center) = pos.map(|pos| camera.middle_of(pos)) else { continue };
        if camera.zoom < 14.0 {
            painter.circle(center, 11.0, SHADE, Stroke::new(1.5, color));
            sprites.paint(painter, PlacedSprite::new(sprite.frame(0), center, 1.0));
        } else {
            painter.circle_stroke(center, camera.zoom * 0.85, Stroke::new(2.0, color));
        }
    }
}

/// Where on the screen problems are marked. A note is marked only while it is chosen.
fn badges(
    camera: &Camera,
    sketch: &Sketch,
    chosen: Option<usize>,
) -> impl Iterator<Item = (egui::Pos2, Severity)> {
    let problems = sketch.analysis.problems.iter().enumerate();
    let marked =
        problems.filter(move |&(index, problem)| problem.severity != Severity::Note || chosen == Some(index));
    let (places, visible) = (
        marked.filter_map(|(_, problem)| Some((*problem.tiles.first()?, problem.severity))),
        camera.visible(),
    );
    let above = egui::vec2(0.0, camera.zoom / 2.0 + 11.0);
    let in_view = places.filter(move |&(pos, _)| visible.contains(pos)).take(MAX_PROBLEM_BADGES);
    in_view.map(move |(pos, severity)| (camera.middle_of(pos) - above, severity))
}

fn problems(painter: &Painter, camera: &Camera, sketch: &Sketch, chosen: Option<usize>) {
    let (problems, visible) = (&sketch.analysis.problems, camera.visible());
    let color = |severity: Severity| match severity {
        Severity::Error => rgb(0xff6655),
        Severity::Warning => rgb(0xffcf4d),
        Severity::Note => rgb(0x8fb4ff),
    };
    // A warning's tiles may be a whole room; they are outlined only when it is chosen.
    let outlined = chosen
        .and_then(|index| problems.get(index))
        .into_iter()
        .chain(problems.iter().filter(|problem| problem.severity == Severity::Error));
    let tiles = outlined.flat_map(|problem| problem.tiles.iter().map(|&pos| (pos, problem.severity)));
    for (pos, severity) in tiles.filter(|&(pos, _)| visible.contains(pos)).take(MAX_PROBLEM_TILES) {
        let (rect, color) = (camera.rect_of(Rect::new(pos, 1, 1)), color(severity));
        painter.rect(rect, 0.0, color.gamma_multiply(0.35), Stroke::new(1.0, color), StrokeKind::Middle);
    }
    for (center, severity) in badges(camera, sketch, chosen) {
        painter.circle_filled(center, 10.0, SHADE);
        Icon::of_severity(severity).paint(painter, center, 14.0, color(severity));
    }
    if let Some((area, problem)) =
        chosen.and_then(|index| problems.get(index)).and_then(|it| Some((it.area?, it)))
    {
        let stroke = Stroke::new(2.0, color(problem.severity));
        painter.rect_stroke(camera.rect_of(area).expand(6.0), 6.0, stroke, StrokeKind::Outside);
    }
}
