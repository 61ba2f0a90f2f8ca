//! The library of stamps, as pictures to choose from.

use std::path::PathBuf;

use art::{TileStyle, overview};
use authoring::editing::stamps::{self, Stamp};
use egui::{Button, Image, TextureHandle, TextureOptions, Ui, vec2};
use formats::Map;
use player::canvas::color_image;

use crate::window::Editor;
use crate::window::actions::Action;
use crate::window::dialogs::Question;
use crate::window::widgets::section;

const PICTURE_POINTS: f32 = 40.0;

pub(in crate::window) struct Shelf {
    folder: PathBuf,
    /// Read when first shown, and again after a change.
    stamps: Option<Vec<(Stamp, TextureHandle)>>,
}

impl Shelf {
    pub(in crate::window) fn new(folder: PathBuf) -> Shelf {
        Shelf { folder, stamps: None }
    }

    pub(in crate::window) fn add(&mut self, name: &str, piece: &Map) -> Result<(), formats::Error> {
        self.stamps = None;
        stamps::save(&self.folder, name, piece)
    }
}

fn picture(ctx: &egui::Context, piece: &Map) -> TextureHandle {
    let side = piece.width().max(piece.height());
    let corner = formats::Pos::new((piece.width() - side) / 2, (piece.height() - side) / 2);
    let image = overview(
        piece,
        formats::Rect::new(corner, side, side).grown(1),
        (side as u32).div_ceil(64),
        TileStyle::Art,
    );
    ctx.load_texture("stamp", color_image(&image), TextureOptions::NEAREST)
}

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    section(ui, "Stamps");
    let Editor { shelf, notices, toolbox, .. } = editor;
    let stamps = shelf.stamps.get_or_insert_with(|| {
        let (stamps, errors) = stamps::library(&shelf.folder);
        for error in errors {
            notices.report(Err(error));
        }
        let with_picture = |stamp: Stamp| {
            let picture = picture(ui.ctx(), &stamp.piece);
            (stamp, picture)
        };
        stamps.into_iter().map(with_picture).collect()
    });
    let mut unwanted = None;
    ui.spacing_mut().button_padding = vec2(4.0, 3.0);
    for (stamp, picture) in stamps.iter() {
        let image = Image::new((picture.id(), egui::Vec2::splat(PICTURE_POINTS))).corner_radius(3);
        let is_in_hand =
            toolbox.stamp.as_ref().is_some_and(|held| held.details().name == Some(stamp.name.clone()));
        let button =
            Button::selectable(is_in_hand, (image, stamp.name.as_str())).right_text("").gap(7.0).truncate();
        let response = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
        if response.clicked() || toolbox.stamp.is_none() {
            toolbox.take_stamp(stamp.piece.clone());
        }
        if let Some(file) = &stamp.file {
            response.context_menu(|ui| {
                if ui.button("Delete stamp").clicked() {
                    unwanted = Some((stamp.name.clone(), file.clone()));
                }
            });
        }
    }
    ui.add_space(4.0);
    editor.control(ui, Action::SaveStamp, |ui| ui.button("Save selection…"));
    if let Some((name, file)) = unwanted {
        let question = Question::new(format!("Delete the stamp {name}?"), "This cannot be undone.");
        let delete = move |editor: &mut Editor| {
            editor.notices.report(std::fs::remove_file(file));
            editor.shelf.stamps = None;
        };
        editor.ask(question.answer("Delete", delete).or("Cancel"));
    }
}
