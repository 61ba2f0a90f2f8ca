//! Saying what the tiles and objects of a Tiled or LDtk file are, beside a preview of what that gives.

mod choices;
mod preview;
mod tile_pictures;

use std::path::PathBuf;

use authoring::import_setup::ImportDraft;
use authoring::mapping::Meaning;
use authoring::reading::ReadChoices;
use authoring::words::capitalised;
use authoring::worker::Worker;
use authoring::workspace::FileRequest;
use egui::{ScrollArea, Ui, vec2};
use formats::Tile;

use super::dialog::{Dialog, Outcome, buttons, confirm, heading};
use crate::window::context::Context;
use preview::Preview;
use tile_pictures::TilePictures;

const LARGEST: egui::Vec2 = vec2(1060.0, 590.0);
/// What the heading, the buttons and the window's frame need.
const SURROUNDINGS: egui::Vec2 = vec2(60.0, 170.0);

type Reading = Result<(ImportDraft, TilePictures), String>;

pub(super) struct MappingForm {
    title: String,
    level: Option<String>,
    reader: Worker<Reading>,
    /// None while the file is being read.
    read: Option<Reading>,
    /// What a click makes of a tile.
    brush: Meaning,
    preview: Preview,
}

impl MappingForm {
    pub(super) fn new(cx: &Context, path: PathBuf, choices: ReadChoices) -> MappingForm {
        let title = format!("What is what in {}?", path.file_name().unwrap_or_default().display());
        let (ctx, level) = (cx.state.egui.clone(), choices.level.clone());
        let mut reader = Worker::at_full_priority("Reading the file", &cx.state.repaint);
        reader.request(move || {
            let mut draft =
                ImportDraft::suggest(&path, &choices).map_err(|error| capitalised(error.message()))?;
            if let Some(in_use) = choices.mapping.or(draft.existing.clone()) {
                (draft.mapping, draft.is_by_colors) = (in_use.as_ref().clone(), false);
            }
            let pictures = TilePictures::of(&draft, &ctx);
            Ok((draft, pictures))
        });
        let preview = Preview::new(&cx.state.repaint);
        MappingForm { title, level, reader, read: None, brush: Meaning::Tile(Tile::Wall), preview }
    }
}

impl Dialog for MappingForm {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        if let Some(outcome) = self.reader.take() {
            self.read = Some(outcome.unwrap_or_else(|failure| Err(failure.to_string())));
        }
        let size = LARGEST.min(ui.ctx().content_rect().size() - SURROUNDINGS).max(vec2(400.0, 200.0));
        heading(ui, &self.title, size.x);
        let Some(Ok((draft, pictures))) = &mut self.read else {
            match &self.read {
                Some(Err(why)) => ui.colored_label(ui.visuals().warn_fg_color, why),
                _ => ui.weak("Reading the file…"),
            };
            return if buttons(ui, &["Close"], true).is_some() { Outcome::Close } else { Outcome::Stay };
        };
        ui.label(match draft.is_by_colors {
            true => "The walls are a guess from the tiles' colours. Click any tile that is wrong.",
            false => "Hatched ground is solid. Click any tile that is wrong.",
        });
        ui.add_space(4.0);
        ui.columns_const(|[left, right]| {
            choices::brush(left, &mut self.brush);
            let list = ScrollArea::vertical().auto_shrink(false).max_height(size.y - 30.0);
            list.min_scrolled_height(size.y - 30.0).show(left, |ui| {
                choices::layers(ui, draft, pictures, &self.brush);
                choices::classes(ui, draft);
                choices::settings(ui, &mut draft.mapping);
            });
            self.preview.show(right, draft, self.level.as_deref(), size.y);
        });
        ui.weak(format!("The file is never changed. Your answers go into {}", draft.project_file.display()));
        confirm(ui, "Open", true, || {
            cx.send(FileRequest::UseMapping { draft: draft.clone().into(), level: self.level.clone() });
        })
    }
}
