//! The part of a map that a drawing is for, and how closely it will be seen.

use formats::Rect;

use crate::drawing::{Drawing, Size, Wash};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// Painted in every frame beside panels that tell the rest, so it shows only what stands out.
    Window,
    /// Painted once and read alone, so it shows all that it can.
    Picture,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub area: Rect,
    pub points_per_tile: f32,
    pub medium: Medium,
}

impl Extent {
    /// The one of two limits that suits the medium.
    pub(super) fn limit(self, in_window: usize, in_picture: usize) -> usize {
        match self.medium {
            Medium::Window => in_window,
            Medium::Picture => in_picture,
        }
    }

    /// So many tiles, but far out so many points, so that it can still be seen.
    pub(super) fn at_least(self, tiles: f32, points: f32) -> Size {
        if tiles * self.points_per_tile < points { Size::Points(points) } else { Size::Tiles(tiles) }
    }

    /// The side of a wash's pixel. In the window it covers two points or more, which keeps its texture small.
    pub(super) fn tiles_per_pixel(self) -> i32 {
        let least_points = if self.medium == Medium::Window { 2.0 } else { 1.0 };
        ((least_points / self.points_per_tile).ceil() as u32).next_power_of_two() as i32
    }

    /// The drawing's wash, which overlays share.
    pub(super) fn wash(self, drawing: &mut Drawing) -> &mut Wash {
        drawing.wash.get_or_insert_with(|| Wash::over(self.area, self.tiles_per_pixel()))
    }
}
