//! Naming a room, to keep it as a prefab for the generator.

use std::path::PathBuf;

use authoring::generating::prefabs::{self, CutRoom};
use authoring::open_map::OpenMap;
use egui::Ui;

use super::dialog::{Dialog, Outcome, confirm, heading, main_field};
use crate::window::command::Command;
use crate::window::context::Context;
use crate::window::widgets::select_all;

pub(super) struct PrefabName {
    room: CutRoom,
    folder: PathBuf,
    text: String,
    is_new: bool,
}

impl PrefabName {
    pub(super) fn of(cx: &Context, room: CutRoom) -> PrefabName {
        let folder = cx
            .state
            .map()
            .and_then(OpenMap::path)
            .map_or_else(|| cx.state.places.prefabs(), prefabs::folder_for);
        PrefabName { text: room.name().unwrap_or_default().to_owned(), room, folder, is_new: true }
    }
}

impl Dialog for PrefabName {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        heading(ui, "Save the room as a prefab", 400.0);
        let field = main_field(ui, &mut self.text, "Prefab name", "Guard post");
        if field.has_focus() && !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
            select_all(&field, &self.text);
        }
        ui.weak(format!(
            "The generator can then build with it, its objects and its art. It goes in {}",
            self.folder.display()
        ));
        if !self.room.left_out.is_empty() {
            let left_out = self.room.left_out.join(", ");
            ui.label(format!(
                "The generator decides the way through a dungeon, so it will leave out {left_out}."
            ));
        }
        let name = self.text.trim();
        confirm(ui, "Save prefab", !name.is_empty(), || {
            cx.send(Command::SavePrefab {
                room: Box::new(self.room.named(name)),
                folder: self.folder.clone(),
            });
        })
    }
}
