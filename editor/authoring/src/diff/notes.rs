//! Which notes were pinned, ticked off or deleted. They are matched by id.

use formats::{Map, Note, Pos};

use crate::naming::shortened;
use crate::validation::MAX_LISTED;

pub(super) fn changes(before: &Map, after: &Map, shift: Pos) -> Vec<String> {
    let (old, new) = (&before.details().notes, &after.details().notes);
    let what_happened = |was: Option<&Note>, note: &Note| match was {
        None => Some("was pinned"),
        Some(was) if was.is_done != note.is_done => {
            Some(if note.is_done { "is done" } else { "was reopened" })
        }
        Some(was) if (&was.text, &was.author) != (&note.text, &note.author) => Some("was reworded"),
        Some(was) => (was.at + shift != note.at).then_some("moved"),
    };
    let changed =
        new.iter().filter_map(|(id, note)| Some((note, note.at, what_happened(old.get(id), note)?)));
    let deleted = old.iter().filter(|(id, _)| !new.contains_key(*id));
    let all = changed.chain(deleted.map(|(_, note)| (note, note.at + shift, "was deleted")));
    let mut lines: Vec<_> = all
        .map(|(note, at, what)| {
            format!("the note {:?} at {} {what}", shortened(&note.text), after.file_pos(at))
        })
        .collect();
    if let Some(more @ 1..) = lines.len().checked_sub(MAX_LISTED) {
        lines.truncate(MAX_LISTED);
        lines.push(format!("and {more} more of the notes"));
    }
    lines
}
