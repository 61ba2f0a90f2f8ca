//! The few shapes that every painter can draw.

use art::{Cell, Color};
use formats::Rect;
use glam::Vec2;

use super::colors::CLEAR;
use crate::validation::Severity;

/// In points.
pub const BADGE_RADIUS: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Tiles(f32),
    Points(f32),
}

impl Size {
    pub fn points(self, points_per_tile: f32) -> f32 {
        match self {
            Size::Tiles(tiles) => tiles * points_per_tile,
            Size::Points(points) => points,
        }
    }
}

/// A point of the map, or a fixed distance above one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    pub at: Vec2,
    pub points_above: f32,
}

impl From<Vec2> for Anchor {
    fn from(at: Vec2) -> Anchor {
        Anchor { at, points_above: 0.0 }
    }
}

impl Anchor {
    /// In points from the map's top left corner.
    pub fn points(self, points_per_tile: f32) -> Vec2 {
        self.at * points_per_tile - Vec2::Y * self.points_above
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// In points.
    pub width: f32,
    pub color: Color,
}

impl Stroke {
    pub const NONE: Stroke = Stroke::new(0.0, CLEAR);

    pub const fn new(width: f32, color: Color) -> Stroke {
        Stroke { width, color }
    }
}

/// What a badge shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Sign {
    Severity(Severity),
    /// A character or two.
    Text(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Line {
        ends: [Vec2; 2],
        stroke: Stroke,
    },
    Circle {
        center: Anchor,
        radius: Size,
        fill: Color,
        stroke: Stroke,
    },
    /// `margin` is in points, and rounds the corners.
    Rectangle {
        tiles: Rect,
        margin: f32,
        fill: Color,
        stroke: Stroke,
    },
    /// The cell's colours are multiplied by the tint. `side` is its longer one.
    Sprite {
        cell: Cell,
        center: Anchor,
        side: Size,
        tint: Color,
    },
    /// A painter shows its `title` where nothing else would say what it means.
    Badge {
        center: Anchor,
        sign: Sign,
        color: Color,
        title: String,
    },
}

impl Shape {
    /// A sprite in its own colours.
    pub(crate) fn sprite(cell: Cell, center: impl Into<Anchor>, side: Size) -> Shape {
        Shape::Sprite { cell, center: center.into(), side, tint: art::rgb(0xffffff) }
    }
}
