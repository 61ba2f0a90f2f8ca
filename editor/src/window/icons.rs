//! Icons: SVG files, drawn for the screen's own pixels in whatever colour the theme asks for.

use authoring::validation::Severity;
use egui::emath::GuiRounding;
use egui::{Color32, ColorImage, Context, Id, Pos2, Rect, Shape, TextureHandle, TextureOptions, Vec2, pos2};
use resvg::{tiny_skia, usvg};

/// An SVG file's text. Only its shape counts, not its colours.
#[derive(Clone, Copy)]
pub(super) struct Icon(pub(super) &'static str);

/// The icon of this name in `assets/icons`.
macro_rules! icon {
    ($name:literal) => {
        $crate::window::icons::Icon(include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../assets/icons/",
            $name,
            ".svg"
        )))
    };
}
pub(super) use icon;

pub(super) const CLOSE: Icon = icon!("close");
pub(super) const PLAY: Icon = icon!("play");
pub(super) const PAUSE: Icon = icon!("pause");
pub(super) const CHECK: Icon = icon!("check");
pub(super) const DOT: Icon = icon!("dot");

impl Icon {
    /// Each has a shape of its own, so that none is told by colour alone.
    pub(super) fn of_severity(severity: Severity) -> Icon {
        match severity {
            Severity::Error => icon!("error"),
            Severity::Warning => icon!("warning"),
            Severity::Note => icon!("note"),
        }
    }

    pub(super) fn shape(self, ctx: &Context, center: Pos2, side: f32, color: Color32) -> Shape {
        let scale = ctx.pixels_per_point();
        let pixels = (side * scale).round().max(1.0);
        let size = Vec2::splat(pixels / scale);
        let place = Rect::from_min_size((center - size / 2.0).round_to_pixels(scale), size);
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        Shape::image(self.texture(ctx, pixels as u32).id(), place, whole, color)
    }

    /// As a white picture, for a button.
    pub(super) fn image(self, ctx: &Context, side: f32) -> egui::Image<'static> {
        let pixels = (side * ctx.pixels_per_point()).round().max(1.0);
        egui::Image::new((self.texture(ctx, pixels as u32).id(), Vec2::splat(side)))
    }

    /// Made once for each size, and kept by egui.
    fn texture(self, ctx: &Context, side: u32) -> TextureHandle {
        let id = Id::unique((self.0, side));
        ctx.data(|data| data.get_temp(id)).unwrap_or_else(|| {
            let texture = ctx.load_texture("icon", self.in_white(side), TextureOptions::LINEAR);
            ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
            texture
        })
    }

    fn in_white(self, side: u32) -> ColorImage {
        let tree = usvg::Tree::from_str(self.0, &Default::default(), &Default::default())
            .expect("the icons are tested");
        let mut pixmap = tiny_skia::Pixmap::new(side, side).expect("an icon has a size");
        let scale = side as f32 / tree.size().width();
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        let white: Vec<u8> = pixmap.pixels().iter().flat_map(|pixel| [pixel.alpha(); 4]).collect();
        ColorImage::from_rgba_premultiplied([side as usize; 2], &white)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_icon_draws_a_shape() {
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/icons")).unwrap();
        let files: Vec<_> = files.map(|file| file.unwrap().path()).collect();
        assert!(files.len() > 30);
        for file in files {
            let image = Icon(std::fs::read_to_string(&file).unwrap().leak()).in_white(32);
            let covered = image.pixels().iter().filter(|pixel| pixel.a() > 128).count();
            assert!((20..900).contains(&covered), "{} covers {covered} pixels", file.display());
        }
    }
}
