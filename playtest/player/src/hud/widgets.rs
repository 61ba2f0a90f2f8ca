//! The plates, headings and bars that every HUD is made of.

use art::{GLYPH_ADVANCE, Sheet, Sprite};
use egui::{
    Align2, Area, Color32, Context, Frame, Id, LayerId, Mesh, Order, Pos2, Sense, Ui, Vec2, WidgetInfo, vec2,
};

use crate::canvas::Sprites;
use crate::controls::Controls;
use crate::palette::{BONE, INK, SLATE, STONE, VOID};

const MARGIN: f32 = 12.0;

pub(crate) struct Hud<'a> {
    pub(crate) ctx: &'a Context,
    pub(crate) sprites: &'a Sprites,
    pub(crate) controls: &'a Controls,
}

impl Hud<'_> {
    /// A plate at an edge of the window. Clicks go through it to the game.
    pub(crate) fn panel<R>(&self, name: &str, edge: Align2, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let area = Area::new(Id::unique(name)).anchor(edge, edge.to_sign() * -MARGIN).interactable(false);
        area.show(self.ctx, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            plate(0.86).inner_margin(8).show(ui, contents).inner
        })
        .inner
    }

    /// A plate with its `pivot` at a point. Clicks go through it too.
    pub(crate) fn plate_at(&self, name: &str, pivot: Align2, point: Pos2, contents: impl FnOnce(&mut Ui)) {
        let area = Area::new(Id::unique(name)).pivot(pivot).fixed_pos(point).interactable(false);
        area.show(self.ctx, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            plate(0.86).inner_margin(6).show(ui, contents);
        });
    }

    /// A plate in the middle of the window, with its contents centred.
    pub(crate) fn dialog<R>(&self, name: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let area =
            Area::new(Id::unique(name)).anchor(Align2::CENTER_CENTER, Vec2::ZERO).order(Order::Foreground);
        let centred = |ui: &mut Ui| {
            ui.set_width(width);
            ui.vertical_centered(contents).inner
        };
        area.show(self.ctx, |ui| plate(0.96).inner_margin(18).show(ui, centred).inner).inner
    }

    /// Text in the pixel font, `zoom` points to a pixel.
    pub(crate) fn heading(&self, ui: &mut Ui, text: &str, zoom: f32, color: Color32) {
        let pixels = vec2((text.len() as u32 * GLYPH_ADVANCE + 1) as f32, Sheet::Font.cell_pixels() as f32);
        let (rect, response) = ui.allocate_exact_size(pixels * zoom, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, text.trim()));
        self.sprites.paint_text(ui.painter(), rect.center(), text, zoom, color);
    }

    /// A line that begins with an icon.
    pub(crate) fn row<R>(&self, ui: &mut Ui, icon: Sprite, contents: impl FnOnce(&mut Ui) -> R) -> R {
        ui.horizontal(|ui| {
            self.icon(ui, icon, 32.0);
            contents(ui)
        })
        .inner
    }

    pub(crate) fn icon(&self, ui: &mut Ui, icon: Sprite, side: f32) {
        let rect = ui.allocate_space(Vec2::splat(side)).1;
        self.sprites.image(icon.frame(0), side).paint_at(ui, rect);
    }

    /// Colours the window's edges, fading inwards.
    pub(crate) fn vignette(&self, color: Color32) {
        if color == Color32::TRANSPARENT {
            return;
        }
        let outer = self.ctx.content_rect();
        let mut mesh = Mesh::default();
        for (rect, color) in
            [(outer, color), (outer.shrink(outer.size().min_elem() * 0.18), Color32::TRANSPARENT)]
        {
            for corner in [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()] {
                mesh.colored_vertex(corner, color);
            }
        }
        for side in 0..4 {
            mesh.add_triangle(side, (side + 1) % 4, side + 4);
            mesh.add_triangle((side + 1) % 4, (side + 1) % 4 + 4, side + 4);
        }
        self.ctx.layer_painter(LayerId::background()).add(mesh);
    }
}

fn plate(opacity: f32) -> Frame {
    Frame::new().fill(INK.gamma_multiply(opacity)).stroke((2.0, SLATE)).corner_radius(4)
}

/// A bar whose lost part lingers for a moment, so that the size of a hit can be seen.
pub(crate) fn bar(ui: &mut Ui, size: Vec2, share: f32, color: Color32, name: &str) {
    let share = share.clamp(0.0, 1.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::ProgressIndicator, true, name));
    let lingering = ui.ctx().animate_value_with_time(Id::unique(name), share, 0.5);
    let part = |share: f32| rect.shrink(2.0).split_left_right_at_fraction(share).0;
    ui.painter().rect(rect, 2.0, VOID, (1.0, STONE), egui::StrokeKind::Inside);
    ui.painter().rect_filled(part(lingering), 0.0, BONE);
    ui.painter().rect_filled(part(share), 0.0, color);
    let shine = part(share).split_top_bottom_at_fraction(0.3).0;
    ui.painter().rect_filled(shine, 0.0, Color32::from_white_alpha(50));
}
