//! Choosing one of the maps that an LDtk project holds.

use std::path::PathBuf;

use authoring::reading::ReadChoices;
use authoring::workspace::FileRequest;
use egui::{ScrollArea, Ui};

use super::dialog::{Dialog, Outcome, buttons, heading, main_field};
use crate::window::context::Context;
use crate::window::widgets::list_row;

pub(super) struct LevelList {
    pub(super) path: PathBuf,
    pub(super) choices: ReadChoices,
    pub(super) names: Vec<String>,
    pub(super) search: String,
}

impl Dialog for LevelList {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        heading(ui, "Which level?", 360.0);
        main_field(ui, &mut self.search, "Level", "Type part of a name");
        let search = self.search.trim().to_lowercase();
        let found: Vec<&String> =
            self.names.iter().filter(|name| name.to_lowercase().contains(&search)).collect();
        let mut chosen = None;
        let row_height = ui.spacing().interact_size.y;
        ScrollArea::vertical().max_height(320.0).show_rows(ui, row_height, found.len(), |ui, rows| {
            for row in rows {
                if list_row(ui, row == 0, found[row], "").clicked() {
                    chosen = Some(found[row]);
                }
            }
        });
        match buttons(ui, &["Open", "Cancel"], !found.is_empty()) {
            Some(0) => chosen = found.first().copied(),
            Some(_) => return Outcome::Close,
            None => {}
        }
        let Some(name) = chosen else { return Outcome::Stay };
        let choices = ReadChoices { level: Some(name.clone()), ..self.choices.clone() };
        cx.send(FileRequest::OpenLevel { path: self.path.clone(), choices });
        Outcome::Close
    }
}
