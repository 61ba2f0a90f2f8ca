//! The graph of keys and locks, under the map while the progression overlay is on.

use std::sync::{Arc, Weak};

use authoring::analysis::Analysis;
use authoring::overlays::key_graph::KeyGraph;
use authoring::overlays::progression;
use egui::{Frame, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use level::grid::offset_of;
use player::canvas::Camera;

use super::labels;
use super::shapes::ShapePainter;
use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::panel::Panel;
use crate::window::theme::rgb;

#[derive(Default)]
pub(in crate::window) struct KeyGraphPanel {
    graph: Option<(Weak<Analysis>, KeyGraph)>,
}

impl Panel for KeyGraphPanel {
    fn show(&mut self, cx: &Context, ui: &mut Ui) {
        let is_wanted = cx.state.settings.shows(progression::OVERLAY.name);
        let Some(analysis) = cx.state.map().and_then(|map| map.analysis()).filter(|_| is_wanted) else {
            return;
        };
        match &analysis.progression {
            Some(progression)
                if self.graph.as_ref().is_none_or(|(of, _)| of.as_ptr() != Arc::as_ptr(analysis)) =>
            {
                self.graph = Some((Arc::downgrade(analysis), KeyGraph::of(&analysis.level, progression)));
            }
            // The last one stays while a proof runs, so that the map does not jump.
            None if !analysis.is_proving => self.graph = None,
            _ => {}
        }
        let Some((_, graph)) = &self.graph else { return };
        let frame = Frame::new().fill(rgb(0x0e0d15));
        egui::Panel::bottom("key graph").frame(frame).resizable(true).default_size(210.0).show(ui, |ui| {
            ScrollArea::both().auto_shrink(false).show(ui, |ui| paint(cx, ui, graph, analysis));
        });
    }
}

/// A click on a box flies to its rooms.
fn paint(cx: &Context, ui: &mut Ui, graph: &KeyGraph, analysis: &Analysis) {
    let size = offset_of(graph.size);
    let (response, painter) = ui.allocate_painter(vec2(size.x, size.y), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Graph of keys and locks"));
    let whole = Camera { center: size / 2.0, zoom: 1.0, screen: response.rect };
    let camera = Camera { center: whole.to_world(ui.clip_rect().center()), screen: ui.clip_rect(), ..whole };
    let shapes = ShapePainter { ctx: ui.ctx(), sprites: cx.sprites, camera };
    painter.extend(shapes.on_screen(&graph.drawing.ground));
    labels::paint_bare(&painter, &camera, &graph.drawing.labels);
    painter.extend(shapes.on_screen(&graph.drawing.signs));
    if let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked())
        && let Some(&(_, area)) = graph.boxes.iter().find(|(frame, _)| frame.contains(camera.tile_at(point)))
    {
        cx.send(MapCommand::FlyTo(analysis.origin.document_rect(area)));
    }
}
