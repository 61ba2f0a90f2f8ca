//! The sprite sheets as egui textures.

use art::{Art, Cell, GLYPH_ADVANCE, Sheet, Sprite};
use egui::emath::Rot2;
use egui::{Color32, ColorImage, Mesh, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2, vec2};
use image::RgbaImage;

/// One cell, placed on the screen.
#[derive(Clone, Copy)]
pub struct PlacedSprite {
    pub cell: Cell,
    pub center: Pos2,
    /// Points along each side. A negative one mirrors the sprite.
    pub size: Vec2,
    /// Clockwise, in radians.
    pub angle: f32,
    pub tint: Color32,
    /// Draws the sprite's shape, filled with the tint.
    pub silhouette: bool,
}

impl PlacedSprite {
    /// `zoom` is points to a pixel of the sheet.
    pub fn new(cell: Cell, center: Pos2, zoom: f32) -> PlacedSprite {
        let size = Vec2::splat(cell.sheet.cell_pixels() as f32 * zoom);
        PlacedSprite { cell, center, size, angle: 0.0, tint: Color32::WHITE, silhouette: false }
    }
}

/// Clones share the textures.
#[derive(Clone)]
pub struct Sprites {
    sheets: [TextureHandle; Sheet::ALL.len()],
    silhouettes: [TextureHandle; Sheet::ALL.len()],
}

impl Sprites {
    pub fn new(ctx: &egui::Context, art: &Art) -> Sprites {
        let upload = |sheet: Sheet, image: &RgbaImage| {
            ctx.load_texture(sheet.file_name(), color_image(image), TextureOptions::NEAREST)
        };
        let silhouette = |sheet: Sheet| {
            let mut image = art.sheet(sheet).clone();
            image.pixels_mut().for_each(|pixel| pixel.0[..3].fill(u8::MAX));
            upload(sheet, &image)
        };
        Sprites {
            sheets: Sheet::ALL.map(|sheet| upload(sheet, art.sheet(sheet))),
            silhouettes: Sheet::ALL.map(silhouette),
        }
    }

    pub fn paint(&self, painter: &Painter, placed: PlacedSprite) {
        painter.add(self.mesh(placed));
    }

    pub fn mesh(&self, placed: PlacedSprite) -> Mesh {
        let textures = if placed.silhouette { &self.silhouettes } else { &self.sheets };
        let mut mesh = Mesh::with_texture(textures[placed.cell.sheet as usize].id());
        mesh.add_rect_with_uv(
            Rect::from_center_size(placed.center, placed.size),
            self.uv(placed.cell),
            placed.tint,
        );
        mesh.rotate(Rot2::from_angle(placed.angle), placed.center);
        mesh
    }

    /// Paints a player: this frame of the body, and over it the cloak in `color`.
    pub fn paint_player(&self, painter: &Painter, body: PlacedSprite, color: Color32) {
        self.paint(painter, body);
        let cell = Sprite::Cloak.frame(body.cell.column.into());
        self.paint(painter, PlacedSprite { cell, tint: color * body.tint, ..body });
    }

    /// Centres one line in the pixel font, which has only ASCII capitals: not for names that users type.
    pub fn paint_text(&self, painter: &Painter, center: Pos2, text: &str, zoom: f32, tint: Color32) {
        let middle = (text.chars().count() as f32 - 1.0) / 2.0;
        for (index, letter) in text.chars().enumerate() {
            let center = center + vec2((index as f32 - middle) * GLYPH_ADVANCE as f32 * zoom, 0.0);
            self.paint(
                painter,
                PlacedSprite { tint, ..PlacedSprite::new(Sprite::Glyph(letter).frame(0), center, zoom) },
            );
        }
    }

    /// A cell as a widget, `side` points square.
    pub fn image(&self, cell: Cell, side: f32) -> egui::Image<'static> {
        egui::Image::new((self.sheets[cell.sheet as usize].id(), Vec2::splat(side))).uv(self.uv(cell))
    }

    fn uv(&self, cell: Cell) -> Rect {
        let (sheet, (x, y)) = (self.sheets[cell.sheet as usize].resolution_vec2(), cell.corner());
        // A hair inside, so that rounding never shows a line of the next cell.
        let pixels =
            Rect::from_min_size(Pos2::new(x as f32, y as f32), Vec2::splat(cell.sheet.cell_pixels() as f32));
        let pixels = pixels.shrink(0.02);
        Rect::from_min_max((pixels.min.to_vec2() / sheet).to_pos2(), (pixels.max.to_vec2() / sheet).to_pos2())
    }
}

pub fn color_image(image: &RgbaImage) -> ColorImage {
    ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], image)
}

pub fn color32(color: art::Color) -> Color32 {
    let [red, green, blue, alpha] = color.0;
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub fn player_color(number: u32) -> Color32 {
    color32(art::player_color(number))
}

pub fn window_icon(art: &Art) -> egui::IconData {
    let icon = art.sheet(Sheet::Icon);
    egui::IconData { rgba: icon.to_vec(), width: icon.width(), height: icon.height() }
}
