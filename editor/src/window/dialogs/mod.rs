//! Questions and forms, shown over the window one at a time.

mod choose_file;
mod dialog;
mod export_targets;
mod game_numbers;
mod generator;
mod kit_editor;
mod layer;
mod layer_name;
mod level_list;
mod mapping;
mod new_tileset;
mod note;
mod palette;
mod prefab_name;
mod preferences;
mod question;
mod resize;
mod stamp_name;

use egui::{Align2, Color32, Frame, Id, Key, Modal, vec2};

use super::command::Command;
use super::context::Context;
use super::dialog_queue::DialogRequest;
use dialog::{Dialog, Outcome};

fn form_for(request: DialogRequest, cx: &Context) -> Box<dyn Dialog> {
    match request {
        DialogRequest::Question(map, question) => Box::new(question::QuestionForm { map, question }),
        DialogRequest::ChooseFile(purpose) if cx.state.settings.system_dialogs => {
            Box::new(choose_file::SystemDialog::open(purpose, cx.state))
        }
        DialogRequest::ChooseFile(purpose) | DialogRequest::TypePath(purpose) => {
            Box::new(choose_file::TypedPath::new(purpose, cx.state))
        }
        DialogRequest::ChooseLayer { path, question } => Box::new(layer::Layer::new(path, question)),
        DialogRequest::ExportTargets => Box::new(export_targets::ExportTargets),
        DialogRequest::ChooseLevel { path, choices, names } => {
            Box::new(level_list::LevelList { path, choices, names, search: String::new() })
        }
        DialogRequest::Mapping(path, choices) => Box::new(mapping::MappingForm::new(cx, path, choices)),
        DialogRequest::Generator(destination) => Box::new(generator::Generator::new(cx, destination)),
        DialogRequest::GameNumbers => Box::new(game_numbers::GameNumbers::new(cx)),
        DialogRequest::KitEditor(enemy) => Box::new(kit_editor::KitEditor::new(cx, enemy)),
        DialogRequest::LayerName(layer) => Box::new(layer_name::LayerName::of(cx, layer)),
        DialogRequest::NewTileset(image) => Box::new(new_tileset::NewTileset::of(cx, image)),
        DialogRequest::Note(subject) => Box::new(note::NoteForm::of(cx, subject)),
        DialogRequest::Palette => Box::<palette::Palette>::default(),
        DialogRequest::PrefabName(room) => Box::new(prefab_name::PrefabName::of(cx, *room)),
        DialogRequest::Preferences => Box::<preferences::Preferences>::default(),
        DialogRequest::Resize => Box::new(resize::Resize::of(cx.state.map())),
        DialogRequest::StampName => Box::<stamp_name::StampName>::default(),
    }
}

/// Keeps the form for the first dialog of the queue.
#[derive(Default)]
pub(super) struct DialogHost(Option<(u64, Box<dyn Dialog>)>);

impl DialogHost {
    pub(super) fn show(&mut self, cx: &Context) {
        let (ctx, current) = (&cx.state.egui, cx.state.dialogs.current());
        self.0.take_if(|(shown, _)| current.is_none_or(|(number, _)| number != *shown));
        let Some((number, request)) = current else { return };
        let (_, dialog) = self.0.get_or_insert_with(|| (number, form_for(request.clone(), cx)));
        // With an id of its own, it does not inherit the size of the last.
        let id = Id::unique(("dialog", number));
        let mut modal = Modal::new(id).frame(Frame::window(&ctx.global_style()));
        if dialog.keeps_map_in_view() {
            let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 70.0));
            modal = modal.area(area).backdrop_color(Color32::from_black_alpha(30));
        }
        let was_choosing = egui::Popup::is_any_open(ctx);
        let outcome = modal.show(ctx, |ui| dialog.show(cx, ui)).inner;
        if outcome == Outcome::Close || !was_choosing && ctx.input(|input| input.key_pressed(Key::Escape)) {
            self.0 = None;
            cx.send(Command::CloseDialog);
        }
    }
}
