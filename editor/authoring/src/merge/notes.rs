//! Merging notes by id, and the two sides' changes to one note part by part.

use std::collections::{BTreeMap, BTreeSet};

use formats::{Note, Rect};

use super::arbiter::Arbiter;
use super::versions::{Side, Versions};
use crate::naming::shortened;

type Notes = BTreeMap<String, Note>;

/// The versions are all in the merged map's frame.
pub(super) fn merged(versions: &Versions<&Notes>, arbiter: &mut Arbiter) -> Notes {
    let ids: BTreeSet<&String> = versions.ours.keys().chain(versions.theirs.keys()).collect();
    let merge = |id: &String| Some((id.clone(), merged_note(versions.map(|notes| notes.get(id)), arbiter)?));
    ids.into_iter().filter_map(merge).collect()
}

/// Only a note's words are worth a conflict: where both sides moved it, ours is as good as theirs.
fn merged_note(sides: Versions<Option<&Note>>, arbiter: &mut Arbiter) -> Option<Note> {
    let mut note = sides.ours.or(sides.theirs)?.clone();
    let texts = sides.map(|side| side.map(|note| note.text.clone()));
    let area = Some(Rect::new(note.at, 1, 1));
    note.text = arbiter.choose("a note", area, texts, |text| format!("{:?}", shortened(&text)))?;
    note.at = sides.map(|side| side.map(|note| note.at)).merged(Side::Ours).0.unwrap_or(note.at);
    note.is_done =
        sides.map(|side| side.map(|note| note.is_done)).merged(Side::Ours).0.unwrap_or(note.is_done);
    note.author = sides.map(|side| side.and_then(|note| note.author.clone())).merged(Side::Ours).0;
    Some(note)
}
