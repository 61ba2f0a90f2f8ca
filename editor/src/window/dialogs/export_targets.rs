//! The files that "Export again" writes.

use authoring::export::{ExportKind, ExportTarget};
use authoring::workspace::FileRequest;
use egui::{Align, Checkbox, Label, Layout, ScrollArea, Ui};
use formats::Format;

use super::dialog::{Dialog, Outcome, buttons, heading};
use crate::window::command::Command;
use crate::window::context::Context;
use crate::window::dialog_queue::{DialogRequest, Purpose};
use crate::window::icons::icon;
use crate::window::widgets::icon_button;

pub(super) struct ExportTargets;

impl Dialog for ExportTargets {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        let Some(map) = cx.state.map() else { return Outcome::Close };
        heading(ui, &format!("Where {} is exported", map.name()), 520.0);
        let mut targets = map.exports.clone();
        if targets.is_empty() {
            ui.weak("Nowhere yet. Each file that you export it to is listed here.");
        }
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            targets.retain_mut(|target| ui.horizontal(|ui| row(ui, target)).inner);
        });
        if targets != map.exports {
            cx.send(FileRequest::SetExports { map: map.id(), targets });
        }
        match buttons(ui, &["Export all", "Add a file…", "Close"], !map.exports.is_empty()) {
            Some(0) => cx.send(FileRequest::ExportAgain(map.id())),
            Some(1) => {
                let purpose = Purpose::Export(map.id(), ExportKind::Copy);
                cx.send(Command::AskNext(DialogRequest::ChooseFile(purpose)));
            }
            Some(_) => {}
            None => return Outcome::Stay,
        }
        Outcome::Close
    }
}

/// Says whether the target is to be kept.
fn row(ui: &mut Ui, target: &mut ExportTarget) -> bool {
    let name = target.path.file_name().unwrap_or_default().display().to_string();
    let row = |ui: &mut Ui| {
        let forget = icon_button(ui, icon!("close"), &format!("Forget {name}"), 22.0, false)
            .on_hover_text("Stop exporting to it. The file stays");
        let can_be_baked = Format::of(&target.path).is_ok_and(Format::holds_details);
        let mut is_baked = target.kind == ExportKind::Baked;
        ui.add_enabled(can_be_baked, Checkbox::new(&mut is_baked, "Bake"))
            .on_hover_text("Adds the walls and floors as they are drawn, and the automatic enemies")
            .on_disabled_hover_text("This format holds only tiles");
        target.kind = if is_baked { ExportKind::Baked } else { ExportKind::Copy };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let folder = target.path.parent().unwrap_or(&target.path).display().to_string();
            ui.add(Label::new(egui::RichText::new(&name).strong()).truncate());
            ui.add(Label::new(egui::RichText::new(folder).weak()).truncate());
        });
        !forget.clicked()
    };
    ui.with_layout(Layout::right_to_left(Align::Center), row).inner
}
