//! Writing a note, or rewording one.

use authoring::editing::NoteEdit;
use egui::Ui;
use formats::Note;
use sim::text::MAX_NOTE_CHARS;

use super::dialog::{Dialog, Outcome, confirm, heading, main_field};
use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::dialog_queue::NoteSubject;

pub(super) struct NoteForm {
    subject: NoteSubject,
    text: String,
}

impl NoteForm {
    pub(super) fn of(cx: &Context, subject: NoteSubject) -> NoteForm {
        let note = match &subject {
            NoteSubject::New(_) => None,
            NoteSubject::Existing(id) => cx.state.map().and_then(|map| map.bench.details().notes.get(id)),
        };
        NoteForm { text: note.map(|note| note.text.clone()).unwrap_or_default(), subject }
    }
}

impl Dialog for NoteForm {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        let Some(map) = cx.state.map() else { return Outcome::Close };
        let (title, verb) = match self.subject {
            NoteSubject::New(_) => ("Pin a note", "Pin it"),
            NoteSubject::Existing(_) => ("Reword the note", "Reword"),
        };
        heading(ui, title, 420.0);
        main_field(ui, &mut self.text, "Note", "Needs more cover");
        let text = self.text.trim().to_owned();
        let is_too_long = text.chars().count() > MAX_NOTE_CHARS;
        if is_too_long {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                format!("A note has up to {MAX_NOTE_CHARS} characters."),
            );
        }
        confirm(ui, verb, !text.is_empty() && !is_too_long, || {
            cx.send(MapCommand::EditNotes(match &self.subject {
                NoteSubject::New(place) => {
                    NoteEdit::Add(vec![Note::new(text, map.bench.document().origin().pos(*place))])
                }
                NoteSubject::Existing(id) => NoteEdit::Reword(id.clone(), text),
            }));
        })
    }

    fn keeps_map_in_view(&self) -> bool {
        true
    }
}
