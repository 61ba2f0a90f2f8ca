//! Line icons, drawn from a few strokes each so that they are sharp at any scale and in either theme.

use authoring::editing::Tool;
use authoring::editing::piece::Turn;
use authoring::validation::Severity;
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::actions::{Action, Overlay};

/// Figures on a grid of 16 by 16, with semicolons between them. `line`, `loop` and `solid` take points;
/// `ring` and `dot` take a centre and a radius; `oval` takes a centre and two radii.
#[derive(Clone, Copy)]
pub(super) struct Icon(&'static str);

pub(super) const CLOSE: Icon = Icon("line 4.5 4.5 11.5 11.5; line 11.5 4.5 4.5 11.5");
pub(super) const PLAY: Icon = Icon("solid 4 2.5 13.5 8 4 13.5");
pub(super) const PAUSE: Icon = Icon("solid 4 3 7 3 7 13 4 13; solid 9.5 3 12.5 3 12.5 13 9.5 13");
pub(super) const CHECK: Icon = Icon("line 3 8.5 6.5 12 13 4.5");
pub(super) const DOT: Icon = Icon("dot 8 8 3.5");

impl Icon {
    #[rustfmt::skip]
    pub(super) fn of(action: Action) -> Icon {
        Icon(match action {
            Action::Tool(Tool::Room) => "line 6 14 1.5 14 1.5 2 14.5 2 14.5 14 10 14; line 6 11 4.5 11 4.5 5 11.5 5 11.5 11 10 11; line 6 11 6 14; line 10 11 10 14",
            Action::Tool(Tool::Cave) => "loop 1.5 8 3.5 3.5 7 4.5 10 1.5 14 4 12.5 8 14.5 12 10 14.5 7 12 3.5 13",
            Action::Tool(Tool::Corridor) => "line 1 2.5 10.5 2.5 10.5 9 15 9; line 1 7 5.5 7 5.5 13.5 15 13.5",
            Action::Tool(Tool::Door) => "line 3.5 14.5 3.5 5 5 2.5 8 1.5 11 2.5 12.5 5 12.5 14.5; line 1.5 14.5 14.5 14.5; dot 10 9 1",
            Action::Tool(Tool::Brush) => "loop 12.5 1.5 14.5 3.5 8 11 5 8; solid 4.2 9.2 6.8 11.8 5.5 14 1 15 2.2 11",
            Action::Tool(Tool::Line) => "line 3 13 13 3; dot 3 13 1.8; dot 13 3 1.8",
            Action::Tool(Tool::Rectangle) => "loop 1.5 3.5 14.5 3.5 14.5 12.5 1.5 12.5",
            Action::Tool(Tool::Ellipse) => "oval 8 8 6.8 5",
            Action::Tool(Tool::Bucket) => "loop 7 3 12.5 8.5 7 14 1.5 8.5; solid 2 9 12 9 7 14; line 7 3 5 1; dot 14 13 1.6",
            Action::Tool(Tool::Eraser) => "loop 9.5 2 14.5 7 8 13.5 4.5 13.5 1.5 10; line 5.5 6 10.5 11; line 8 13.5 14.5 13.5",
            Action::Tool(Tool::Picker) => "loop 8.5 5 11 7.5 4.5 14 1.5 14.5 2 11.5; line 7.5 3.5 12.5 8.5; solid 9 4.5 12.5 1 15 3.5 11.5 7",
            Action::Tool(Tool::Select) => "line 2 5 2 2 5 2; line 11 2 14 2 14 5; line 14 11 14 14 11 14; line 5 14 2 14 2 11; line 7 2 9 2; line 7 14 9 14; line 2 7 2 9; line 14 7 14 9",
            Action::Tool(Tool::Wand) => "line 1.5 14.5 9.5 6.5; line 11.5 1 11.5 3; line 13 4.5 15 4.5; line 7.5 2.5 8.7 3.7; line 12.3 7.3 13.5 8.5; dot 11 5 1",
            Action::Tool(Tool::Stamp) => "ring 8 3.8 2.4; line 8 6 8 9; loop 2.5 9 13.5 9 13.5 12 2.5 12; line 3 14.5 13 14.5",
            Action::MirrorLeftRight => "line 8 1 8 15; loop 5.5 4 5.5 12 1 12; solid 10.5 3.5 15.5 12.5 10.5 12.5",
            Action::MirrorUpDown => "line 1 8 15 8; loop 4 5.5 12 5.5 12 1; solid 3.5 10.5 12.5 10.5 12.5 15.5",
            Action::Show(Overlay::Rooms) => "loop 1.5 2 8 2 8 8 1.5 8; solid 10 2 15 2 15 14.5 10 14.5; loop 1.5 10.5 8 10.5 8 14 1.5 14",
            Action::Show(Overlay::Problems) => "loop 8 1.5 15 14 1 14; line 8 6 8 9.5; dot 8 11.7 0.9",
            Action::Show(Overlay::Graph) => "line 3 12.5 7 3.5 13 10.5; line 3 12.5 13 10.5; dot 3 12.5 2.3; dot 7 3.5 2.3; dot 13 10.5 2.3",
            Action::Show(Overlay::Distance) => "loop 1 5 15 5 15 11 1 11; line 4.5 5 4.5 8; line 8 5 8 9; line 11.5 5 11.5 8",
            Action::Show(Overlay::Wake) => "ring 8 8 6.5; ring 8 8 3.5; dot 8 8 1.2",
            Action::Show(Overlay::Enemies) => "loop 5 14 5 11.5 2.5 10 2 6 4 2.5 8 1.5 12 2.5 14 6 13.5 10 11 11.5 11 14; dot 5.7 7.3 1.5; dot 10.3 7.3 1.5; line 8 11.5 8 14",
            Action::Show(Overlay::Difficulty) => "solid 1.5 10 4.5 10 4.5 14.5 1.5 14.5; solid 6.5 6 9.5 6 9.5 14.5 6.5 14.5; solid 11.5 1.5 14.5 1.5 14.5 14.5 11.5 14.5",
            Action::Show(Overlay::Grid) => "line 5.5 1.5 5.5 14.5; line 10.5 1.5 10.5 14.5; line 1.5 5.5 14.5 5.5; line 1.5 10.5 14.5 10.5",
            Action::Show(Overlay::Flat) => "loop 2 2 14 2 14 14 2 14; solid 2 2 8 2 8 8 2 8; solid 8 8 14 8 14 14 8 14",
            Action::Turn(Turn::FlipHorizontally) => "line 1.5 8 14.5 8; line 4.5 5 1.5 8 4.5 11; line 11.5 5 14.5 8 11.5 11",
            Action::Turn(Turn::FlipVertically) => "line 8 1.5 8 14.5; line 5 4.5 8 1.5 11 4.5; line 5 11.5 8 14.5 11 11.5",
            Action::Turn(_) => "line 13.5 10 11.5 13 8 14 4 12.5 2 8.5 3.5 4 8 2.2 11.5 3.5 13.5 6; line 14 2 13.7 6.2 9.5 6",
            Action::Undo => "line 5.5 2.5 2 6 5.5 9.5; line 2 6 10 6 13 7.5 13.7 10 12.5 12.7 10 13.5 6 13.5",
            Action::Redo => "line 10.5 2.5 14 6 10.5 9.5; line 14 6 6 6 3 7.5 2.3 10 3.5 12.7 6 13.5 10 13.5",
            Action::New => "line 8 3 8 13; line 3 8 13 8",
            Action::StopPlaying => "solid 3.5 3.5 12.5 3.5 12.5 12.5 3.5 12.5",
            _ => "",
        })
    }

    /// Each has a shape of its own, so that none is told by colour alone.
    pub(super) fn of_severity(severity: Severity) -> Icon {
        match severity {
            Severity::Error => Icon("ring 8 8 6.5; line 5.5 5.5 10.5 10.5; line 10.5 5.5 5.5 10.5"),
            Severity::Warning => Icon::of(Action::Show(Overlay::Problems)),
            Severity::Note => Icon("loop 2 2 14 2 14 14 2 14; line 8 7.5 8 11.5; dot 8 5 0.9"),
        }
    }

    pub(super) fn paint(self, painter: &Painter, center: Pos2, side: f32, color: Color32) {
        let (corner, unit) = (Rect::from_center_size(center, vec2(side, side)).min, side / 16.0);
        let stroke = Stroke::new(1.25 * unit, color);
        for figure in self.0.split(';') {
            let mut words = figure.split_whitespace();
            let kind = words.next();
            let numbers: Vec<f32> = words.flat_map(str::parse).map(|number: f32| number * unit).collect();
            let points: Vec<Pos2> = numbers.as_chunks().0.iter().map(|&[x, y]| corner + vec2(x, y)).collect();
            painter.add(match kind {
                Some("line") => Shape::line(points, stroke),
                Some("loop") => Shape::closed_line(points, stroke),
                Some("solid") => Shape::convex_polygon(points, color, Stroke::NONE),
                Some("ring") => Shape::circle_stroke(points[0], numbers[2], stroke),
                Some("dot") => Shape::circle_filled(points[0], numbers[2], color),
                Some("oval") => Shape::ellipse_stroke(points[0], vec2(numbers[2], numbers[3]), stroke),
                _ => Shape::Noop,
            });
        }
    }
}
