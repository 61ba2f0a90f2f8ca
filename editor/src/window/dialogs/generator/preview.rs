//! A picture of one result of the generator, large or small: its tiles, and what decides the way through it.

use art::{Art, Cell, Color, Sprite, TileStyle, rgb, tile_color};
use authoring::drawing::colors::{HIGHLIGHT, SHADE};
use authoring::generating::Candidate;
use authoring::overlays::objects::cells_of;
use egui::{Align2, Color32, FontId, Painter, Stroke, StrokeKind, Ui, Vec2};
use formats::{Pos, Tile};
use level::Level;
use level::things::Behaviour;
use player::canvas::{Camera, PlacedSprite, TileLayer, color32};

use crate::window::context::Context;

pub(super) const ROUNDING: f32 = 6.0;
/// Marks are about this many tiles wide, within these limits in points.
const MARK_TILES: f32 = 7.0;
const MARK_POINTS: (f32, f32) = (6.0, 18.0);

pub(super) struct Preview(TileLayer);

impl Preview {
    pub(super) fn new(art: &Art) -> Preview {
        Preview(TileLayer::new(art))
    }

    /// A result that `is_stale` is dimmed.
    pub(super) fn paint(
        &mut self,
        cx: &Context,
        ui: &Ui,
        rect: egui::Rect,
        result: Option<&Result<Candidate, String>>,
        is_stale: bool,
    ) {
        let (painter, void) = (ui.painter_at(rect), color32(tile_color(TileStyle::Art, Tile::Void)));
        painter.rect_filled(rect, ROUNDING, void);
        match result {
            Some(Ok(Candidate { level, .. })) => {
                let drawn = level.layout.rooms().map(|(_, room)| room.bounds()).reduce(formats::Rect::union);
                let camera =
                    Camera::fitting(drawn.unwrap_or(level.map.bounds()).grown(2), rect.shrink(ROUNDING));
                self.0.paint(&painter, &level.map, &camera, cx.state.settings.style());
                paint_marks(cx, &painter, &camera, level);
            }
            Some(Err(_)) => {
                painter.text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    "No result",
                    FontId::proportional(12.0),
                    Color32::GRAY,
                );
            }
            None => {}
        }
        if is_stale {
            painter.rect_filled(rect, ROUNDING, void.gamma_multiply(0.5));
        }
    }
}

fn paint_marks(cx: &Context, painter: &Painter, camera: &Camera, level: &Level) {
    let (layout, side) = (&level.layout, (camera.zoom * MARK_TILES).clamp(MARK_POINTS.0, MARK_POINTS.1));
    for (_, room) in layout.rooms().filter(|&(id, _)| layout.is_pinned(id)) {
        let edge = Stroke::new(1.0, color32(HIGHLIGHT));
        painter.rect_stroke(camera.rect_of(room.bounds().grown(1)), 2.0, edge, StrokeKind::Outside);
    }
    let mark = |tile: Pos, cells: Vec<(Cell, Color)>| {
        let center = camera.middle_of(tile);
        painter.circle_filled(center, side * 0.62, color32(SHADE));
        for (cell, tint) in cells {
            let (size, tint) = (Vec2::from(cell.fitted(side)), color32(tint));
            painter.add(cx.sprites.mesh(PlacedSprite { size, tint, ..PlacedSprite::new(cell, center, 1.0) }));
        }
    };
    let shapes_the_way = |behaviour: &Behaviour| {
        use Behaviour::{Chest, Exit, Key, Lever, Switch};
        behaviour.is_barrier()
            || matches!(behaviour, Key { .. } | Switch { .. } | Lever { .. } | Exit { .. } | Chest { .. })
    };
    for (_, thing) in layout.things().iter().filter(|(_, thing)| shapes_the_way(&thing.behaviour)) {
        mark(thing.at, cells_of(&level.map.details().objects[&thing.id], layout.things(), &level.kit));
    }
    for (tile, sprite) in [(layout.spawn(), Sprite::Boot), (layout.boss().map(|(_, at)| at), Sprite::Crown)] {
        tile.into_iter().for_each(|tile| mark(tile, vec![(sprite.frame(0), rgb(0xffffff))]));
    }
}
