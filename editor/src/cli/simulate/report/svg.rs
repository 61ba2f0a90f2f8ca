//! Painting a drawing as SVG, in tile coordinates.

use art::{Art, Color};
use authoring::drawing::{Anchor, BADGE_RADIUS, Drawing, Label, Shape, Sign, Stroke};
use authoring::validation::Severity;
use base64::prelude::{BASE64_STANDARD, Engine};
use formats::Rect;
use glam::Vec2;
use image::{ImageResult, RgbaImage};
use maud::{Markup, html};

/// Of a line's size.
const LINE_HEIGHT: f32 = 1.3;
/// In pixels a side.
const LARGEST_SPRITE: u32 = 64;

pub(super) struct SvgPainter<'a> {
    pub(super) art: &'a Art,
    /// At the size at which the page usually shows the picture.
    pub(super) points_per_tile: f32,
}

impl SvgPainter<'_> {
    pub(super) fn paint(&self, drawing: &Drawing) -> ImageResult<Markup> {
        Ok(html! {
            @if let Some(wash) = &drawing.wash { (image(&wash.image, wash.area, wash.is_smooth)?) }
            @for shape in &drawing.ground { (self.shape(shape)?) }
            @for label in &drawing.labels { (self.label(label)) }
            @for shape in &drawing.signs { (self.shape(shape)?) }
        })
    }

    /// To a hundredth of a tile, which keeps the page small.
    fn tiles(&self, points: f32) -> f32 {
        (points / self.points_per_tile * 100.0).round() / 100.0
    }

    fn place(&self, anchor: Anchor) -> Vec2 {
        anchor.points(self.points_per_tile).map(|points| self.tiles(points))
    }

    fn style(&self, fill: Color, stroke: Stroke) -> String {
        format!("fill:{};stroke:{};stroke-width:{}", css(fill), css(stroke.color), self.tiles(stroke.width))
    }

    fn shape(&self, shape: &Shape) -> ImageResult<Markup> {
        Ok(match *shape {
            Shape::Line { ends, stroke } => {
                let [from, to] = ends.map(|end| self.place(end.into()));
                html! {
                    line x1=(from.x) y1=(from.y) x2=(to.x) y2=(to.y)
                        stroke=(css(stroke.color)) stroke-width=(self.tiles(stroke.width)) {}
                }
            }
            Shape::Circle { center, radius, fill, stroke } => {
                let (at, radius) = (self.place(center), self.tiles(radius.points(self.points_per_tile)));
                html! { circle cx=(at.x) cy=(at.y) r=(radius) style=(self.style(fill, stroke)) {} }
            }
            Shape::Rectangle { tiles, margin, fill, stroke } => {
                let margin = self.tiles(margin);
                html! {
                    rect x=(tiles.min.x as f32 - margin) y=(tiles.min.y as f32 - margin) rx=(margin)
                        width=(tiles.width() as f32 + 2.0 * margin) height=(tiles.height() as f32 + 2.0 * margin)
                        style=(self.style(fill, stroke)) {}
                }
            }
            Shape::Sprite { cell, center, side, tint } => {
                let side = self.tiles(side.points(self.points_per_tile));
                let corner = self.place(center) - side / 2.0;
                // Each use is a copy in the page, so a kit's large frame is made small first.
                let pixels = cell.size[0].max(cell.size[1]).min(LARGEST_SPRITE);
                let url = data_url(&art::tinted(art::resized(&self.art.cell(cell), pixels), tint))?;
                html! { image.crisp x=(corner.x) y=(corner.y) width=(side) height=(side) href=(url) {} }
            }
            Shape::Badge { center, ref sign, color, ref title } => {
                let at = self.place(center);
                let sign = match sign {
                    Sign::Text(text) => text,
                    Sign::Severity(Severity::Error) => "×",
                    Sign::Severity(Severity::Warning) => "!",
                    Sign::Severity(Severity::Note) => "i",
                };
                html! {
                    g.badge font-size=(self.tiles(13.0)) {
                        title { (title) }
                        circle cx=(at.x) cy=(at.y) r=(self.tiles(BADGE_RADIUS)) fill=(css(color)) {}
                        text x=(at.x) y=(at.y) { (sign) }
                    }
                }
            }
        })
    }

    /// A page's text has an outline in place of a plate, and is never left out.
    fn label(&self, label: &Label) -> Markup {
        let at = self.place(label.center);
        let first_line = -LINE_HEIGHT * (label.lines.len() as f32 - 1.0) / 2.0;
        html! {
            text x=(at.x) y=(at.y) font-size=[label.lines.first().map(|line| self.tiles(line.size))] {
                @for (row, line) in label.lines.iter().enumerate() {
                    tspan x=(at.x) dy={ (if row == 0 { first_line } else { LINE_HEIGHT }) "em" } fill=(css(line.color)) {
                        (line.text)
                    }
                }
            }
        }
    }
}

/// An image stretched over some tiles.
pub(super) fn image(image: &RgbaImage, area: Rect, is_smooth: bool) -> ImageResult<Markup> {
    Ok(html! {
        image.crisp[!is_smooth] x=(area.min.x) y=(area.min.y) width=(area.width()) height=(area.height())
            href=(data_url(image)?) {}
    })
}

pub(super) fn css(color: Color) -> String {
    format!("#{:08x}", u32::from_be_bytes(color.0))
}

fn data_url(image: &RgbaImage) -> ImageResult<String> {
    let mut png = Vec::new();
    authoring::render::write_png(image, &mut png)?;
    Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)))
}
