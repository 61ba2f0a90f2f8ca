//! The button that balances the rooms, and the preview of what it would change.

use authoring::balancing::{Balance, DepthCosts};
use authoring::open_map::OpenMap;
use authoring::words::{in_percent, room_name};
use egui::{ProgressBar, RichText, Ui};

use crate::window::actions::play;
use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::widgets::{list_row, main_button};

const LISTED: usize = 200;

pub(super) fn show(cx: &Context, ui: &mut Ui, map: &OpenMap) {
    if let Some(proposal) = map.balancer.proposal() {
        return preview(cx, ui, map, proposal);
    }
    ui.horizontal(|ui| match map.balancer.progress() {
        Some(share) => {
            if ui.button("Stop balancing").clicked() {
                cx.send(MapCommand::DiscardBalance);
            }
            ui.add(ProgressBar::new(share).desired_height(8.0));
        }
        None if map.bench.details().rooms.values().any(|room| room.target.is_some()) => {
            cx.control(ui, play::BALANCE, |ui| ui.button("Balance"));
            ui.weak("to meet the green targets");
        }
        None if map.analysis().is_some_and(|analysis| DepthCosts::are_used_by(&analysis.level)) => {
            cx.control(ui, play::BALANCE, |ui| ui.button("Balance"));
            ui.weak("to measure the depths below");
        }
        None => _ = ui.weak("Drag across the curve to set targets."),
    });
}

fn preview(cx: &Context, ui: &mut Ui, map: &OpenMap, proposal: &Balance) {
    ui.horizontal(|ui| {
        let changes = proposal.changes_anything();
        if changes && ui.add(main_button("Use these encounters")).clicked() {
            cx.send(MapCommand::AcceptBalance);
        }
        if ui.button(if changes { "Discard" } else { "Close" }).clicked() {
            cx.send(MapCommand::DiscardBalance);
        }
        if !changes {
            ui.weak("No encounter would change.");
        }
    });
    let (layout, origin) = (&proposal.level.layout, map.bench.document().origin());
    let (missed, met): (Vec<_>, Vec<_>) = proposal.rooms.iter().partition(|room| room.shortfall.is_some());
    for room in missed.into_iter().chain(met).take(LISTED) {
        let figure = room.estimate().map(in_percent).unwrap_or_default();
        if list_row(ui, false, room_name(layout, room.room), &figure).clicked() {
            cx.send(MapCommand::FlyTo(origin.document_rect(layout.room(room.room).bounds())));
        }
        ui.indent(room.room, |ui| {
            ui.label(RichText::new(room.change_in_words()).small().weak());
            if let Some(shortfall) = &room.shortfall {
                let text = format!("Misses {:.0}%: {shortfall}.", room.target.health_bars() * 100.0);
                ui.label(RichText::new(text).small().color(ui.visuals().warn_fg_color));
            }
        });
    }
    if let Some(depths) = &proposal.depths {
        ui.weak(format!("The depths below {}.", depths.verdict()));
    }
    ui.separator();
}
