//! The map's notes, as a list to tick off.

use authoring::editing::NoteEdit;
use authoring::open_map::OpenMap;
use authoring::words::counted;
use egui::{Align, Layout, RichText, Ui};
use formats::{Note, Rect};

use crate::window::command::{Command, MapCommand};
use crate::window::context::Context;
use crate::window::dialog_queue::{DialogRequest, NoteSubject};
use crate::window::icons::{self, icon};
use crate::window::widgets::{icon_button, list_row, section};

const LISTED: usize = 100;

pub(super) fn show(cx: &Context, ui: &mut Ui) {
    let Some(map) = cx.state.map() else { return };
    own_notes(cx, ui, map);
    let recorded = map.playtests.recorded_notes(&map.bench.committed());
    if recorded.is_empty() {
        return;
    }
    section(ui, "Notes in the recordings");
    recorded.iter().take(LISTED).for_each(|note| words(cx, ui, map, note));
    if ui.button("Keep them with the map").clicked() {
        cx.send(MapCommand::EditNotes(NoteEdit::Add(recorded)));
    }
}

fn own_notes(cx: &Context, ui: &mut Ui, map: &OpenMap) {
    let mut notes: Vec<_> = map.bench.map().details().notes.iter().collect();
    if notes.is_empty() {
        return;
    }
    let done = notes.iter().filter(|(_, note)| note.is_done).count();
    section(ui, &format!("Notes: {} to do", notes.len() - done));
    // A row stays under the pointer when it is ticked, unless the list is too long to show whole.
    let is_long = notes.len() > LISTED;
    notes.sort_by_key(|(_, note)| (is_long && note.is_done, note.at));
    for &(id, note) in notes.iter().take(LISTED) {
        ui.push_id(id, |ui| ui.horizontal(|ui| row(cx, ui, map, id, note)));
    }
    if is_long {
        ui.weak(format!("and {} more", notes.len() - LISTED));
    }
    if done > 0 && ui.button(format!("Delete {}", counted(done, "finished note"))).clicked() {
        cx.send(MapCommand::EditNotes(NoteEdit::DeleteDone));
    }
}

fn row(cx: &Context, ui: &mut Ui, map: &OpenMap, id: &str, note: &Note) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let mut is_done = note.is_done;
    let tick = ui.checkbox(&mut is_done, "").accessible_name(format!("Done: {}", note.text));
    if tick.on_hover_text("Done").changed() {
        cx.send(MapCommand::EditNotes(NoteEdit::MarkDone(id.to_owned(), is_done)));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let mut is_pressed = |icon, verb: &str| {
            icon_button(ui, icon, &format!("{verb}: {}", note.text), 20.0, false)
                .on_hover_text(verb)
                .clicked()
        };
        if is_pressed(icons::CLOSE, "Delete") {
            cx.send(MapCommand::EditNotes(NoteEdit::Delete(id.to_owned())));
        }
        if is_pressed(icon!("rename"), "Reword") {
            cx.send(Command::Ask(DialogRequest::Note(NoteSubject::Existing(id.to_owned()))));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| words(cx, ui, map, note));
    });
}

/// A click flies to the note.
fn words(cx: &Context, ui: &mut Ui, map: &OpenMap, note: &Note) {
    let text = RichText::new(&note.text);
    let text = if note.is_done { text.weak().strikethrough() } else { text };
    let response = list_row(ui, false, text, note.author.as_deref().unwrap_or_default());
    if response.clicked() {
        cx.send(MapCommand::FlyTo(map.bench.document().origin().document_rect(Rect::new(note.at, 1, 1))));
    }
    response.on_hover_text(&note.text);
}
