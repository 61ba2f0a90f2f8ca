//! A tileset's tiles, from which one or a block is taken into the brush.

use std::collections::HashSet;

use authoring::editing::Pattern;
use egui::{
    Color32, Mesh, Painter, Role, ScrollArea, Sense, Stroke, StrokeKind, TextureId, Ui, WidgetInfo, vec2,
};
use formats::{Pos, Rect};
use level::kit::Tileset;
use player::canvas::Camera;

use crate::window::command::Command;
use crate::window::context::Context;
use crate::window::theme::SELECTED;

/// Points along a tile's side, when it fits the page's width.
const FITTED_POINTS: std::ops::RangeInclusive<f32> = 16.0..=48.0;
const ZOOMS: std::ops::RangeInclusive<f32> = 0.5..=4.0;
const FOOTER_POINTS: f32 = 22.0;

pub(super) struct TilePicker {
    zoom: f32,
    press: Option<Press>,
}

#[derive(Clone, Copy)]
enum Press {
    /// A block is being dragged out from this tile.
    From(Pos),
    /// It has added its variant, and does no more.
    Spent,
}

impl Default for TilePicker {
    fn default() -> TilePicker {
        TilePicker { zoom: 1.0, press: None }
    }
}

/// A tileset whose image is there.
struct Sheet<'a> {
    tileset: &'a Tileset,
    texture: TextureId,
    image_size: [u32; 2],
    /// A tile of this is a tile of the tileset.
    grid: Rect,
}

impl TilePicker {
    pub(super) fn show(&mut self, cx: &Context, ui: &mut Ui, tileset: &Tileset) {
        let Some(sheet) = Sheet::of(cx, tileset) else {
            let text = format!("{} is missing, cannot be read, or is smaller than one tile.", tileset.image);
            ui.colored_label(ui.visuals().warn_fg_color, text);
            return;
        };
        let fitted = (ui.available_width() / sheet.grid.width() as f32).floor();
        let side = (fitted.clamp(*FITTED_POINTS.start(), *FITTED_POINTS.end()) * self.zoom).round();
        let area = ScrollArea::both().id_salt(&tileset.name).auto_shrink([false, true]);
        let area = area.max_height(ui.available_height() - FOOTER_POINTS);
        match area.show(ui, |ui| self.tiles(cx, ui, &sheet, side)).inner {
            Some(tile) => ui.weak(format!("Tile {}. Ctrl+click adds it as a variant", sheet.number_of(tile))),
            None => ui.weak("Click a tile, or drag over a block"),
        };
    }

    /// Gives the tile under the pointer.
    fn tiles(&mut self, cx: &Context, ui: &mut Ui, sheet: &Sheet<'_>, side: f32) -> Option<Pos> {
        let size = vec2(sheet.grid.width() as f32, sheet.grid.height() as f32) * side;
        let (response, painter) = ui.allocate_painter(size, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Tiles of the tileset"));
        let camera = Camera::fitting(sheet.grid, response.rect);
        let tile_at = |point| camera.tile_at(response.rect.shrink(0.5).clamp(point));
        sheet.paint(
            &painter,
            &camera,
            cx.state.toolbox.art.pattern.as_ref().filter(|_| cx.state.toolbox.art.is_on),
        );

        match response.interact_pointer_pos().map(tile_at) {
            Some(tile) => {
                let (origin, adds) =
                    ui.input(|input| (input.pointer.press_origin(), input.modifiers.command));
                let adds = adds && self.press.is_none();
                if let Press::From(first) =
                    *self.press.get_or_insert(Press::From(origin.map_or(tile, tile_at)))
                {
                    take(cx, sheet, Rect::spanning(first, tile), adds);
                }
                if adds {
                    self.press = Some(Press::Spent);
                }
            }
            None => self.press = None,
        }
        let pointed = response.hover_pos().map(tile_at)?;
        let frame = camera.rect_of(Rect::new(pointed, 1, 1));
        painter.rect_stroke(frame, 0.0, Stroke::new(1.0, Color32::WHITE), StrokeKind::Inside);
        self.zoom = (self.zoom * ui.input(|input| input.zoom_delta())).clamp(*ZOOMS.start(), *ZOOMS.end());
        Some(pointed)
    }
}

fn take(cx: &Context, sheet: &Sheet<'_>, block: Rect, is_variant: bool) {
    let Some(picked) = Pattern::of_tileset(&sheet.tileset.name, sheet.grid.width() as u32, block) else {
        return;
    };
    let mut toolbox = cx.state.toolbox.clone();
    match toolbox.art.pattern.as_ref().filter(|_| is_variant) {
        Some(held) => {
            toolbox.choose_art(held.followed_by(&picked));
            toolbox.art.is_random = true;
        }
        None => toolbox.choose_art(picked),
    }
    if toolbox != cx.state.toolbox {
        cx.send(Command::SetToolbox(toolbox));
    }
}

impl<'a> Sheet<'a> {
    fn of(cx: &Context, tileset: &'a Tileset) -> Option<Sheet<'a>> {
        let image_size = cx.art.kit_image(&tileset.image).ok()?.dimensions().into();
        let [columns, rows] = tileset.grid(image_size);
        let grid = Some(Rect::new(Pos::ZERO, columns as i32, rows as i32)).filter(|grid| !grid.is_empty())?;
        Some(Sheet { tileset, texture: cx.sprites.kit_texture(&tileset.image)?, image_size, grid })
    }

    fn number_of(&self, tile: Pos) -> u32 {
        (tile.y * self.grid.width() + tile.x) as u32
    }

    /// Tile by tile, which leaves out the margin and the spacing.
    fn paint(&self, painter: &Painter, camera: &Camera, held: Option<&Pattern>) {
        let clip = painter.clip_rect();
        let in_view =
            Rect::spanning(camera.tile_at(clip.min), camera.tile_at(clip.max)).intersection(self.grid);
        let pixels = |[x, y]: [u32; 2]| vec2(x as f32, y as f32);
        let mut mesh = Mesh::with_texture(self.texture);
        for tile in in_view.positions() {
            if let Some(corner) = self.tileset.corner(self.number_of(tile), self.image_size) {
                let source = egui::Rect::from_min_size(pixels(corner).to_pos2(), pixels(self.tileset.size))
                    .shrink(0.02);
                let [min, max] = [source.min, source.max]
                    .map(|point| (point.to_vec2() / pixels(self.image_size)).to_pos2());
                let place = camera.rect_of(Rect::new(tile, 1, 1));
                mesh.add_rect_with_uv(
                    place.with_max_x(place.max.x - 1.0).with_max_y(place.max.y - 1.0),
                    egui::Rect { min, max },
                    Color32::WHITE,
                );
            }
        }
        painter.rect_filled(camera.screen, 0.0, Color32::from_gray(46));
        painter.add(mesh);

        let held = held.into_iter().flat_map(|pattern| pattern.cells().tiles());
        let own = held.filter(|(_, tile)| tile.tileset().eq_ignore_ascii_case(&self.tileset.name));
        let numbers: HashSet<u32> = own.map(|(_, tile)| tile.number()).collect();
        for tile in in_view.positions().filter(|&tile| numbers.contains(&self.number_of(tile))) {
            let (place, edge) = (camera.rect_of(Rect::new(tile, 1, 1)), Stroke::new(1.5, SELECTED));
            painter.rect(place, 0.0, SELECTED.gamma_multiply(0.25), edge, StrokeKind::Inside);
        }
    }
}
