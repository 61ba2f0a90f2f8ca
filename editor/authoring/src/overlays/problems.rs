//! The tiles of problems outlined, with a badge above the first of each.

use std::collections::HashMap;

use formats::Rect;
use glam::Vec2;
use level::grid::middle_of;

use super::extent::Medium;
use super::overlay::{Overlay, OverlayInput, WindowSwitch};
use crate::analysis::Extras;
use crate::drawing::colors::{CLEAR, INK, faded, severity_color};
use crate::drawing::{Anchor, BADGE_RADIUS, Drawing, Shape, Sign, Stroke, arrow};
use crate::validation::{Problem, Severity};

pub(super) const OVERLAY: Overlay = Overlay {
    name: "problems",
    in_pictures: Some("The tiles of errors and warnings, with the names of their rules"),
    in_window: Some(WindowSwitch {
        action: "show-problems",
        label: "Problem marks",
        keys: "Ctrl+2",
        hint: "",
        icon: include_str!("../../../../assets/icons/warning.svg"),
        is_on_at_first: true,
    }),
    needs: Extras::NONE,
    draw,
};

fn draw(input: &OverlayInput, drawing: &mut Drawing) {
    let (problems, extent) = (&input.analysis.problems, input.extent);
    let chosen = input.chosen_problem.and_then(|index| problems.get(index));
    let as_severe_as = |least: Severity| {
        let others = problems.iter().enumerate().filter(|&(index, _)| Some(index) != input.chosen_problem);
        chosen.into_iter().chain(others.map(|(_, problem)| problem).filter(move |it| it.severity <= least))
    };

    // A warning's tiles may be a whole room, so the window outlines them only when it is chosen.
    let outlined =
        as_severe_as(if extent.medium == Medium::Window { Severity::Error } else { Severity::Warning });
    let tiles = outlined.flat_map(|problem| problem.tiles.iter().map(|&tile| (tile, problem.severity)));
    for (tile, severity) in
        tiles.filter(|&(tile, _)| extent.area.contains(tile)).take(extent.limit(600, usize::MAX))
    {
        let color = severity_color(severity);
        let (fill, stroke) = (faded(color, 0.35), Stroke::new(1.0, color));
        drawing.signs.push(Shape::Rectangle { tiles: Rect::new(tile, 1, 1), margin: 0.0, fill, stroke });
    }

    let firsts =
        as_severe_as(Severity::Warning).filter_map(|problem| Some((*problem.tiles.first()?, problem)));
    for (tile, problem) in
        firsts.filter(|&(tile, _)| extent.area.contains(tile)).take(extent.limit(100, usize::MAX))
    {
        drawing.signs.push(Shape::Badge {
            center: Anchor { at: middle_of(tile) - Vec2::Y * 0.5, points_above: BADGE_RADIUS + 1.0 },
            sign: Sign::Severity(problem.severity),
            color: severity_color(problem.severity),
            title: problem.rule.name.to_owned(),
        });
    }

    let in_picture = problems.iter().filter(|_| extent.medium == Medium::Picture);
    chosen.into_iter().chain(in_picture).for_each(|problem| draw_steps(problem, input, drawing));

    let framed = chosen.filter(|problem| problem.steps.is_empty());
    if let Some((tiles, severity)) = framed.and_then(|problem| Some((problem.area?, problem.severity))) {
        let stroke = Stroke::new(2.0, severity_color(severity));
        drawing.signs.push(Shape::Rectangle { tiles, margin: 7.0, fill: CLEAR, stroke });
    }
}

/// Numbered, with arrows from the spawn through each in turn.
fn draw_steps(problem: &Problem, input: &OverlayInput, drawing: &mut Drawing) {
    const MAX_STEPS: usize = 200;
    let (color, zoom) = (severity_color(problem.severity), input.extent.points_per_tile);
    let (mut from, mut uses) = (input.layout().spawn(), HashMap::new());
    for (number, step) in (1..).zip(problem.steps.iter().take(MAX_STEPS)) {
        if let Some(from) = from.replace(step.at).filter(|&from| from != step.at) {
            drawing.ground.extend(arrow([from, step.at].map(middle_of), 12.0, Stroke::new(2.5, color), zoom));
        }
        // Under the object, and each further use of one lever under the last.
        let earlier: &mut f32 = uses.entry(step.at).or_default();
        let points_above = -((zoom / 2.0).max(8.0) + BADGE_RADIUS * (1.0 + 2.0 * *earlier));
        *earlier += 1.0;
        drawing.signs.push(Shape::Badge {
            center: Anchor { at: middle_of(step.at), points_above },
            sign: Sign::Text(format!("{number}")),
            color: INK,
            title: step.text.clone(),
        });
    }
}
