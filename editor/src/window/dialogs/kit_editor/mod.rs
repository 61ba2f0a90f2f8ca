//! The kit editor: a kit's enemies, a form for the chosen one, and an arena in which a bot fights it.

mod arena;
mod enemy_form;
mod enemy_list;
mod shot_patterns;
mod sprite_form;
mod subject;

use std::sync::Arc;

use authoring::editing::Preset;
use authoring::open_map::{KitEdit, OpenMap};
use egui::{Align, Button, Key, Label, Layout, Modifiers, RichText, ScrollArea, Ui, vec2};
use formats::{Object, Pos};

use super::dialog::{Dialog, Outcome, heading};
use crate::window::command::{Command, MapCommand};
use crate::window::context::Context;
use crate::window::dialog_queue::{DialogRequest, Purpose};
use crate::window::widgets::main_button;
use arena::Arena;
use enemy_form::FormClick;
use enemy_list::EnemyList;
use subject::Subject;

const LIST_WIDTH: f32 = 180.0;
const FORM_WIDTH: f32 = 350.0;

pub(super) struct KitEditor {
    subject: Option<Subject>,
    list: EnemyList,
    arena: Arena,
}

impl KitEditor {
    /// It opens on the enemy of this name.
    pub(super) fn new(cx: &Context, enemy: Option<String>) -> KitEditor {
        KitEditor { subject: None, list: EnemyList::on(enemy), arena: Arena::new(cx) }
    }
}

impl Dialog for KitEditor {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        let Some(map) = cx.state.map() else { return Outcome::Close };
        let (kit, chosen) = (map.kit_editor.kit(&map.kit().kit), self.list.chosen());
        self.subject.take_if(|subject| !subject.is_of(kit, chosen));
        let subject = &*self.subject.get_or_insert_with(|| Subject::new(Arc::clone(kit), chosen));
        let screen = ui.ctx().content_rect().size();
        let size = vec2((screen.x - 80.0).clamp(760.0, 1140.0), (screen.y - 190.0).clamp(240.0, 640.0));
        heading(ui, "Kit editor", size.x);

        let (mut outcome, can_edit) = (Outcome::Stay, map.bar_to_kit_edits().is_none());
        ui.horizontal_top(|ui| {
            column(ui, LIST_WIDTH, size.y, |ui| self.list.show(cx, ui, subject, can_edit));
            ui.add_space(8.0);
            column(ui, FORM_WIDTH, size.y, |ui| {
                let form =
                    ScrollArea::vertical().id_salt(("enemy", &subject.species().name)).auto_shrink(false);
                let click = form
                    .show(ui, |ui| ui.add_enabled_ui(can_edit, |ui| enemy_form::show(cx, ui, subject)).inner);
                if let Some(FormClick::ChooseImage(path)) = click.inner {
                    // The file is chosen first, and then this editor comes back as it was.
                    cx.send(Command::AskNext(DialogRequest::KitEditor(Some(subject.species().name.clone()))));
                    cx.send(Command::AskNext(DialogRequest::ChooseFile(Purpose::Sprite(path))));
                    outcome = Outcome::Close;
                }
            });
            ui.add_space(8.0);
            column(ui, ui.available_width(), size.y, |ui| self.arena.show(cx, ui, subject));
        });
        if let Some(file) =
            ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            cx.send(MapCommand::EditKit(KitEdit::Image { path: subject.path_to(&["sprite"]), file }));
        }
        ui.add_space(8.0);
        ui.allocate_ui_with_layout(vec2(size.x, 28.0), Layout::right_to_left(Align::Center), |ui| {
            if footer(cx, ui, map, subject) == Outcome::Close {
                outcome = Outcome::Close;
            }
        });
        outcome
    }
}

fn column(ui: &mut Ui, width: f32, height: f32, add: impl FnOnce(&mut Ui)) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, height), egui::Sense::hover());
    add(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min))));
}

/// From right to left.
fn footer(cx: &Context, ui: &mut Ui, map: &OpenMap, subject: &Subject) -> Outcome {
    let size = vec2(76.0, 28.0);
    let is_done = ui.add(main_button("Done").min_size(size)).clicked();
    let is_placed = ui.add(Button::new("Put it on the map").min_size(size)).clicked();
    if is_placed {
        let enemy = Object::new("enemy", Pos::ZERO).with("species", subject.species().name.as_str());
        let mut toolbox = cx.state.toolbox.clone();
        toolbox.choose_preset(Preset::like(enemy, &map.bench.kinds));
        cx.send(Command::SetToolbox(toolbox));
    }
    let editor = &map.kit_editor;
    for (label, edit, is_possible, keys) in [
        ("Redo", KitEdit::Redo, editor.can_redo(), Modifiers::COMMAND | Modifiers::SHIFT),
        ("Undo", KitEdit::Undo, editor.can_undo(), Modifiers::COMMAND),
    ] {
        let is_pressed =
            !ui.ctx().text_edit_focused() && ui.input_mut(|input| input.consume_key(keys, Key::Z));
        if ui.add_enabled(is_possible, Button::new(label).min_size(size)).clicked() || is_pressed {
            cx.send(MapCommand::EditKit(edit));
        }
    }
    let warning = map.bar_to_kit_edits().or_else(|| editor.refusal().map(str::to_owned));
    let warning = warning.or_else(|| map.kit().faults().next().map(|fault| fault.brief()));
    let problems = map.analysis().into_iter().flat_map(|analysis| &analysis.problems);
    let mut missing = problems.filter(|problem| problem.rule.name == "unknown-species");
    let warning = warning.or_else(|| Some(format!("On the map, {}", missing.next()?.message)));
    let status = match (warning, map.kit().file.as_ref().and_then(|file| file.file_name())) {
        (Some(warning), _) => RichText::new(warning).color(ui.visuals().warn_fg_color),
        (None, Some(file)) => {
            RichText::new(format!("Each change is saved to {} at once.", file.display())).weak()
        }
        (None, None) => RichText::new("Your first change makes a kit file beside the map.").weak(),
    };
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(status.size(12.5)).wrap()));
    if is_done || is_placed { Outcome::Close } else { Outcome::Stay }
}
