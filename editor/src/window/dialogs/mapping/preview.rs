//! The map that the mapping gives, with its rooms and problems, made again after each change.

use authoring::import_setup::{ImportDraft, ImportPreview};
use authoring::mapping::Mapping;
use authoring::words::{capitalised, counted};
use authoring::worker::{Derived, Repaint};
use egui::{Label, RichText, TextureHandle, TextureOptions, Ui, vec2};
use player::canvas::color_image;

use crate::window::widgets::severity_color;

const PICTURE_PIXELS: u32 = 560;
const LINES_LISTED: usize = 4;
const LIST_HEIGHT: f32 = 110.0;

pub(super) struct Preview(Derived<Mapping, Result<(ImportPreview, TextureHandle), String>>);

impl Preview {
    pub(super) fn new(repaint: &Repaint) -> Preview {
        Preview(Derived::new("Trying the mapping", repaint))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, draft: &ImportDraft, level: Option<&str>, height: f32) {
        self.0.follow(draft.mapping.clone(), |_| {
            let (draft, level, ctx) = (draft.clone(), level.map(str::to_owned), ui.ctx().clone());
            move || {
                let preview = ImportPreview::of(&draft, level.as_deref(), PICTURE_PIXELS)?;
                let texture =
                    ctx.load_texture("mapping", color_image(&preview.picture), TextureOptions::LINEAR);
                Ok((preview, texture))
            }
        });
        match (self.0.latest().map(AsRef::as_ref), self.0.failure()) {
            (Some(Ok((preview, texture))), _) => show_made(ui, preview, texture, height),
            (Some(Err(why)), _) => _ = ui.colored_label(ui.visuals().warn_fg_color, capitalised(why)),
            (None, Some(failure)) => _ = ui.colored_label(ui.visuals().warn_fg_color, failure.to_string()),
            (None, None) => _ = ui.weak("Drawing the map…"),
        }
    }
}

fn show_made(ui: &mut Ui, preview: &ImportPreview, texture: &TextureHandle, height: f32) {
    let room = vec2(ui.available_width(), height - LIST_HEIGHT);
    let zoom = (room / texture.resolution_vec2()).min_elem();
    ui.vertical_centered(|ui| ui.image((texture.id(), texture.resolution_vec2() * zoom)));
    let problems = match preview.problems.iter().map(|problem| problem.count).sum() {
        0 => "no problems".to_owned(),
        count => counted(count, "problem"),
    };
    ui.strong(format!("{}, {problems}", counted(preview.rooms, "room")));
    let problems = preview.problems.iter().map(|problem| {
        RichText::new(capitalised(&problem.message)).color(severity_color(ui.visuals(), problem.severity))
    });
    let notes = preview.notes.iter().map(|note| RichText::new(capitalised(note)).weak());
    for line in problems.chain(notes).take(LINES_LISTED).collect::<Vec<_>>() {
        ui.add(Label::new(line).truncate());
    }
}
