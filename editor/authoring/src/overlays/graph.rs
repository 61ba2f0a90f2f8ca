//! Which rooms join, by lines from each to its doors, and the shortest way to the boss.

use std::collections::BTreeSet;

use level::grid::middle_of;

use super::overlay::{Overlay, OverlayInput, WindowSwitch};
use super::path;
use crate::analysis::Extras;
use crate::drawing::colors::{INK, faded};
use crate::drawing::{Drawing, Shape, Size, Stroke};

pub(super) const OVERLAY: Overlay = Overlay {
    name: "graph",
    in_pictures: Some("Which rooms join, and the shortest way to the boss"),
    in_window: Some(WindowSwitch {
        action: "show-graph",
        label: "Room graph",
        keys: "Ctrl+3",
        hint: "Which rooms join, and the shortest way to the boss",
        icon: include_str!("../../../../assets/icons/graph.svg"),
        is_on_at_first: false,
    }),
    needs: Extras { walks: true, ..Extras::NONE },
    draw,
};

fn draw(input: &OverlayInput, drawing: &mut Drawing) {
    let layout = input.layout();
    let shown: BTreeSet<_> = input.rooms.iter().map(|(room, _)| room).collect();
    let doors = layout
        .doors()
        .filter(|door| door.rooms().len() > 1 && door.rooms().iter().any(|room| shown.contains(room)));
    let links = doors.flat_map(|door| {
        let middle = (middle_of(door.bounds().min) + middle_of(door.bounds().max) - 1.0) / 2.0;
        door.rooms().iter().map(move |&room| [middle_of(layout.central_tile(room)), middle])
    });
    let stroke = Stroke::new(1.0, faded(INK, 0.8));
    drawing
        .ground
        .extend(links.take(input.extent.limit(500, 20_000)).map(|ends| Shape::Line { ends, stroke }));
    drawing.ground.extend(input.rooms.iter().map(|&(_, tile)| Shape::Circle {
        center: middle_of(tile).into(),
        radius: Size::Points(3.0),
        fill: INK,
        stroke: Stroke::NONE,
    }));
    path::draw(input, drawing);
}
