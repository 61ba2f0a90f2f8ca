//! Changes to a map's notes, and keeping them through every other edit.

use formats::{Details, MAX_NOTES, Map, Note, Pos};

use crate::naming::shortened;
use crate::words::counted;

#[derive(Clone, Debug, PartialEq)]
pub enum NoteEdit {
    Add(Vec<Note>),
    /// The others name a note by its id.
    Reword(String, String),
    MarkDone(String, bool),
    Delete(String),
    DeleteDone,
}

impl NoteEdit {
    /// Returns its name in the history.
    pub(super) fn apply(self, details: &mut Details) -> Result<String, String> {
        const GONE: &str = "That note is no longer on the map";
        let named = |verb: &str, note: &Note| format!("{verb} \"{}\"", shortened(&note.text));
        Ok(match self {
            NoteEdit::Add(notes) if details.notes.len() + notes.len() > MAX_NOTES => {
                return Err(format!("A map holds up to {}. Delete some first", counted(MAX_NOTES, "note")));
            }
            NoteEdit::Add(notes) => {
                let label = match &notes[..] {
                    [only] => named("Pin", only),
                    _ => format!("Pin {}", counted(notes.len(), "note")),
                };
                notes.into_iter().for_each(|note| _ = details.add_note(note));
                label
            }
            NoteEdit::Reword(id, text) => {
                let note = details.notes.get_mut(&id).ok_or(GONE)?;
                note.text = text;
                named("Reword", note)
            }
            NoteEdit::MarkDone(id, is_done) => {
                let note = details.notes.get_mut(&id).ok_or(GONE)?;
                note.is_done = is_done;
                named(if is_done { "Tick off" } else { "Reopen" }, note)
            }
            NoteEdit::Delete(id) => named("Delete", &details.notes.remove(&id).ok_or(GONE)?),
            NoteEdit::DeleteDone => {
                let deleted = details.notes.extract_if(.., |_, note| note.is_done).count();
                format!("Delete {}", counted(deleted, "note"))
            }
        })
    }
}

/// An edit of the map may move notes along with what they are about, but neither copies nor deletes them: "too hard"
/// is no truer of a copy of the room, and stays to be ticked off when the room is gone.
pub(super) fn keep_through_edit(before: &Map, after: &mut Map, shift: Pos) {
    let (old, new) = (&before.details().notes, &after.details().notes);
    if old.keys().eq(new.keys()) {
        return;
    }
    let kept = |(id, note): (&String, &Note)| {
        let mut note = note.clone();
        note.at = new.get(id).map_or(note.at + shift, |moved| moved.at);
        (id.clone(), note)
    };
    after.details_mut().notes = old.iter().map(kept).collect();
}
