//! The conflicts of a merge that git has stopped, each with its two sides to pick from.

use authoring::merge::{Dispute, Side};
use authoring::open_map::{Settling, Standing};
use authoring::validation::Severity;
use authoring::words::{capitalised, counted};
use egui::{Button, Label, RichText, ScrollArea, Ui, vec2};

use crate::window::command::{Command, MapCommand};
use crate::window::context::Context;
use crate::window::widgets::main_button;

pub(super) fn show(cx: &Context, ui: &mut Ui) {
    let Some(settling) = cx.state.settling() else { return };
    egui::Panel::bottom("end of the merge").frame(egui::Frame::NONE).show(ui, |ui| ending(cx, ui, settling));
    ui.strong(match (settling.open_count(), settling.standings.len()) {
        (_, 0) => "Everything has merged by itself".to_owned(),
        (0, _) => "All conflicts are settled".to_owned(),
        (open, all) => format!("{open} of {} to settle", counted(all, "conflict")),
    });
    for (side, commit) in
        Side::BOTH.into_iter().zip(&settling.stopped.commits).filter(|(_, it)| !it.is_empty())
    {
        ui.add(
            Label::new(RichText::new(format!("{} is {commit}", capitalised(side.name()))).weak()).truncate(),
        );
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, (dispute, &standing)) in
            settling.disputes.list.iter().zip(&settling.standings).enumerate()
        {
            ui.add_space(4.0);
            row(cx, ui, index, dispute, standing, index == settling.current);
        }
    });
}

fn row(cx: &Context, ui: &mut Ui, index: usize, dispute: &Dispute, standing: Standing, is_current: bool) {
    let title = RichText::new(format!("{} · {}", index + 1, dispute.title));
    let title = if standing == Standing::Open { title.color(ui.visuals().warn_fg_color) } else { title };
    let title = if is_current { title.strong() } else { title };
    if ui.add(Button::new(title).frame(false).wrap()).clicked() {
        cx.send(MapCommand::GoToDispute(index));
    }
    for side in Side::BOTH {
        let text = format!("{}: {}", capitalised(side.name()), side.of(&dispute.sides));
        let button = Button::new(text).right_text("").selected(standing == Standing::Chosen(side)).truncate();
        if ui.add(button.min_size(vec2(ui.available_width(), 0.0))).clicked() {
            cx.send(MapCommand::Settle(Some(index), side));
        }
    }
    if standing == Standing::Edited {
        ui.weak("Settled by your own edit.");
    }
}

fn ending(cx: &Context, ui: &mut Ui, settling: &Settling) {
    ui.add_space(6.0);
    let is_settled = settling.open_count() == 0;
    let errors = cx.state.map().and_then(|map| map.analysis()).map_or(0, |it| it.count(Severity::Error));
    if !is_settled {
        ui.horizontal(|ui| {
            ui.label("For the rest");
            for side in Side::BOTH {
                if ui.button(format!("take {}", side.name())).clicked() {
                    cx.send(MapCommand::Settle(None, side));
                }
            }
        });
    } else if errors > 0 {
        ui.colored_label(
            ui.visuals().warn_fg_color,
            format!("The merged map has {}.", counted(errors, "error")),
        );
    }
    let finish = ui.add_enabled(is_settled, main_button("Save and mark as settled"));
    if finish.on_hover_text("Runs git add on this map, and commits nothing").clicked() {
        cx.send(Command::FinishMerge);
    }
}
