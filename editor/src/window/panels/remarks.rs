//! What the last edit of rooms did besides what was asked. It lies over the top of the map until the next edit.

use authoring::editing::Concern;
use egui::{Align2, Area, Frame, Id, Label, Order, Ui, vec2};

use crate::window::actions::edit;
use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::theme::ACCENT;

pub(super) fn show(cx: &Context, ui: &mut Ui) {
    let Some(bench) = cx.state.map().map(|map| &map.bench) else { return };
    let remarks = bench.remarks();
    if remarks.is_empty() || bench.gestures().dragged().is_some() {
        return;
    }
    let is_warning = remarks.iter().any(|remark| remark.concern != Concern::Aside);
    let was_made = remarks.iter().all(|remark| remark.concern != Concern::Refused);
    let (canvas, edge) =
        (ui.available_rect_before_wrap(), if is_warning { ui.visuals().warn_fg_color } else { ACCENT });
    let area = Area::new(Id::unique("remarks")).order(Order::Middle).pivot(Align2::CENTER_TOP);
    area.fixed_pos(canvas.center_top() + vec2(0.0, 8.0)).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).inner_margin(vec2(12.0, 8.0)).stroke((1.0, edge)).show(ui, |ui| {
            ui.set_max_width((canvas.width() - 48.0).max(200.0));
            for remark in remarks {
                ui.add(Label::new(egui::RichText::new(&remark.text).strong()).wrap());
            }
            ui.horizontal(|ui| {
                for offer in remarks.iter().filter_map(|remark| remark.offer) {
                    if ui.button(offer.label()).clicked() {
                        cx.send(MapCommand::Accept(offer));
                    }
                }
                if is_warning && was_made && ui.button("Undo it").clicked() {
                    cx.send(edit::UNDO);
                }
                if ui.button("Dismiss").clicked() {
                    cx.send(MapCommand::DismissRemarks);
                }
            });
        });
    });
}
