//! The sprite sheets and a kit's images as egui textures.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use art::{Art, Cell, CellImage, GLYPH_ADVANCE, KitImageId, Sheet, Sprite, TILE_PIXELS, placeholder};
use egui::emath::Rot2;
use egui::{
    Color32, ColorImage, Mesh, Painter, Pos2, Rect, TextureHandle, TextureId, TextureOptions, Vec2, vec2,
};
use image::RgbaImage;
use level::kit::{Kit, SpriteDef};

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
    /// `zoom` is points to a pixel of the built-in art.
    pub fn new(cell: Cell, center: Pos2, zoom: f32) -> PlacedSprite {
        let size = Vec2::from(cell.fitted(cell.tiles() * TILE_PIXELS as f32 * zoom));
        PlacedSprite { cell, center, size, angle: 0.0, tint: Color32::WHITE, silhouette: false }
    }
}

/// Each texture is made when it is first drawn, because most of a kit's images are never drawn as sprites.
struct LazyTextures {
    image: Arc<RgbaImage>,
    plain: OnceLock<TextureHandle>,
    silhouette: OnceLock<TextureHandle>,
}

impl LazyTextures {
    fn of(image: &Arc<RgbaImage>) -> Arc<LazyTextures> {
        Arc::new(LazyTextures {
            image: Arc::clone(image),
            plain: OnceLock::new(),
            silhouette: OnceLock::new(),
        })
    }

    fn id(&self, ctx: &egui::Context, is_silhouette: bool) -> TextureId {
        let upload =
            |image: &RgbaImage| ctx.load_texture("sprites", color_image(image), TextureOptions::NEAREST);
        if !is_silhouette {
            return self.plain.get_or_init(|| upload(&self.image)).id();
        }
        let upload_whitened = || {
            let mut image = RgbaImage::clone(&self.image);
            image.pixels_mut().for_each(|pixel| pixel.0[..3].fill(u8::MAX));
            upload(&image)
        };
        self.silhouette.get_or_init(upload_whitened).id()
    }
}

/// Clones share the textures, and are equal. A mesh is good for as long as its `Sprites` are kept.
#[derive(Clone)]
pub struct Sprites {
    ctx: egui::Context,
    art: Art,
    textures: Arc<HashMap<CellImage, Arc<LazyTextures>>>,
}

impl PartialEq for Sprites {
    fn eq(&self, other: &Sprites) -> bool {
        Arc::ptr_eq(&self.textures, &other.textures)
    }
}

impl Sprites {
    pub fn new(ctx: &egui::Context, art: &Art) -> Sprites {
        Sprites { ctx: ctx.clone(), art: art.clone(), textures: Arc::default() }.with_art(art)
    }

    /// Keeps the textures of the images that have not changed.
    fn with_art(&self, art: &Art) -> Sprites {
        let sheet_textures = |sheet| {
            let known = self.textures.get(&CellImage::Sheet(sheet)).filter(|_| art.has_sheets_of(&self.art));
            known.cloned().unwrap_or_else(|| LazyTextures::of(&Arc::new(art.sheet(sheet).clone())))
        };
        let mut textures =
            HashMap::from(Sheet::ALL.map(|sheet| (CellImage::Sheet(sheet), sheet_textures(sheet))));
        let kit_images = art.kit_images().iter().map(|(id, image)| (CellImage::Kit(id), image));
        for (id, image) in kit_images.chain([(CellImage::Placeholder, placeholder())]) {
            let known = self.textures.get(&id).filter(|known| Arc::ptr_eq(&known.image, image));
            textures.insert(id, known.cloned().unwrap_or_else(|| LazyTextures::of(image)));
        }
        Sprites { ctx: self.ctx.clone(), art: art.clone(), textures: Arc::new(textures) }
    }

    /// Draws with this art from now on. It costs nothing if that is the art that it has.
    pub fn use_art(&mut self, art: &Art) {
        if self.art != *art {
            *self = self.with_art(art);
        }
    }

    pub fn art(&self) -> &Art {
        &self.art
    }

    pub fn paint(&self, painter: &Painter, placed: PlacedSprite) {
        painter.add(self.mesh(placed));
    }

    pub fn mesh(&self, placed: PlacedSprite) -> Mesh {
        let (texture, uv) = self.texture(placed.cell, placed.silhouette);
        let mut mesh = Mesh::with_texture(texture);
        mesh.add_rect_with_uv(Rect::from_center_size(placed.center, placed.size), uv, placed.tint);
        mesh.rotate(Rot2::from_angle(placed.angle), placed.center);
        mesh
    }

    /// Paints a player: this frame of the body, and over it the cloak in `color`.
    pub fn paint_player(&self, painter: &Painter, body: PlacedSprite, color: Color32) {
        self.paint(painter, body);
        let cell = Sprite::Cloak.frame(body.cell.column());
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

    /// A cell as a widget, whose longer side is `side` points.
    pub fn image(&self, cell: Cell, side: f32) -> egui::Image<'static> {
        let (texture, uv) = self.texture(cell, false);
        egui::Image::new((texture, Vec2::from(cell.fitted(side)))).uv(uv)
    }

    /// The same for a kit's sprite at rest, with its tint.
    pub fn icon(&self, kit: &Kit, sprite: &SpriteDef, side: f32) -> egui::Image<'static> {
        let (cell, tint) = art::icon_cell(kit, sprite);
        self.image(cell, side).tint(color32(tint))
    }

    /// The texture of a whole image of the kit's.
    pub fn kit_texture(&self, image: &str) -> Option<TextureId> {
        Some(self.textures.get(&CellImage::Kit(KitImageId::of(image)))?.id(&self.ctx, false))
    }

    /// The texture that has the cell and where it has it, or else the placeholder's.
    fn texture(&self, cell: Cell, is_silhouette: bool) -> (TextureId, Rect) {
        let found = self.textures.get(&cell.image).filter(|found| cell.is_within(found.image.dimensions()));
        let Some(textures) = found else { return self.texture(Cell::PLACEHOLDER, is_silhouette) };
        let whole = [textures.image.width(), textures.image.height()];
        let [corner, size, whole] = [cell.corner, cell.size, whole].map(|[x, y]| vec2(x as f32, y as f32));
        // A hair inside, so that rounding never shows a line of the next cell.
        let pixels = Rect::from_min_size(corner.to_pos2(), size).shrink(0.02);
        let [min, max] = [pixels.min, pixels.max].map(|point| (point.to_vec2() / whole).to_pos2());
        (textures.id(&self.ctx, is_silhouette), Rect::from_min_max(min, max))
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
