//! The library of stamps, as pictures to choose from.

use std::sync::Arc;

use art::{TileStyle, overview};
use authoring::editing::stamps::Stamp;
use authoring::notice::Question;
use egui::{Button, Image, TextureHandle, TextureOptions, Ui, vec2};
use formats::Map;
use player::canvas::color_image;

use crate::window::actions::edit;
use crate::window::command::Command;
use crate::window::context::Context;
use crate::window::dialog_queue::{Answer, DialogRequest};
use crate::window::panel::Panel;
use crate::window::widgets::section;

const PICTURE_POINTS: f32 = 40.0;

#[derive(Default)]
pub(super) struct StampList {
    /// What the pictures are of.
    stamps: Arc<Vec<Stamp>>,
    pictures: Vec<TextureHandle>,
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

impl Panel for StampList {
    fn show(&mut self, cx: &Context, ui: &mut Ui) {
        if let Some(stamps) = cx.state.stamps.stamps().filter(|stamps| !Arc::ptr_eq(stamps, &self.stamps)) {
            self.pictures = stamps.iter().map(|stamp| picture(ui.ctx(), &stamp.piece)).collect();
            self.stamps = stamps.clone();
        }
        section(ui, "Stamps");
        ui.spacing_mut().button_padding = vec2(4.0, 3.0);
        for (stamp, picture) in self.stamps.iter().zip(&self.pictures) {
            row(cx, ui, stamp, picture);
        }
        ui.add_space(4.0);
        cx.control(ui, edit::SAVE_STAMP, |ui| ui.button("Save selection…"));
    }
}

fn row(cx: &Context, ui: &mut Ui, stamp: &Stamp, picture: &TextureHandle) {
    let image = Image::new((picture.id(), egui::Vec2::splat(PICTURE_POINTS))).corner_radius(3);
    let in_hand = cx.state.toolbox.stamp.as_ref();
    let is_in_hand = in_hand.is_some_and(|held| held.details().name.as_ref() == Some(&stamp.name));
    let button =
        Button::selectable(is_in_hand, (image, stamp.name.as_str())).right_text("").gap(7.0).truncate();
    let response = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
    if response.clicked() {
        let mut toolbox = cx.state.toolbox.clone();
        toolbox.take_stamp(stamp.piece.clone());
        cx.send(Command::SetToolbox(toolbox));
    }
    let Some(file) = &stamp.file else { return };
    response.context_menu(|ui| {
        if ui.button("Delete stamp").clicked() {
            let question =
                Question::new(format!("Delete the stamp {}?", stamp.name), "This cannot be undone.")
                    .answer("Delete", Answer::DeleteStamp(file.clone()));
            cx.send(Command::Ask(DialogRequest::Question(None, question)));
        }
    });
}
