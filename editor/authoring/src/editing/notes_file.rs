//! The notes of a map whose format cannot hold them, in a file beside it. So a player's note never turns the saving
//! of an array into a question, and the array stays what the game reads.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use formats::{Error, Format, Map, Note, Pos};

type Notes = BTreeMap<String, Note>;

#[derive(Debug)]
pub(super) struct NotesFile {
    path: PathBuf,
    /// The ids that the map took from it or gave it. Any other is a teammate's, which a save must leave there.
    known: BTreeSet<String>,
}

impl NotesFile {
    /// None if the map's own file can hold its notes.
    pub(super) fn beside(map_file: &Path) -> Option<NotesFile> {
        let mut annotated = Map::new(1, 1).ok()?;
        annotated.details_mut().add_note(Note::new("", Pos::ZERO));
        let is_needed = !Format::of(map_file).ok()?.losses(&annotated).is_empty();
        is_needed.then(|| NotesFile { path: map_file.with_added_extension("notes"), known: BTreeSet::new() })
    }

    /// With the places that the map's own file would give them.
    fn stored(&self) -> Result<Notes, Error> {
        if self.path.exists() { formats::load_notes(&self.path) } else { Ok(Notes::new()) }
    }

    pub(super) fn read_into(&mut self, map: &mut Map) -> Result<(), Error> {
        let notes = shifted(self.stored()?, -file_offset(map));
        self.known = notes.keys().cloned().collect();
        map.details_mut().notes = notes;
        Ok(())
    }

    /// For a map that takes the place of another, whose notes go with it.
    pub(super) fn disown_contents(&mut self) {
        self.known = self.stored().unwrap_or_default().into_keys().collect();
    }

    /// With no notes there is no file. One that cannot be read is never replaced.
    pub(super) fn write(&mut self, map: &Map) -> Result<(), Error> {
        let own = &map.details().notes;
        if own.is_empty() && self.known.is_empty() {
            return Ok(());
        }
        let stored = self.stored()?;
        let mut notes = stored.clone();
        notes.retain(|id, _| !self.known.contains(id));
        notes.extend(shifted(own.clone(), file_offset(map)));
        match notes.is_empty() {
            _ if notes == stored => {}
            true => std::fs::remove_file(&self.path).map_err(|error| {
                io::Error::other(format!("cannot delete {}: {error}", self.path.display()))
            })?,
            false => formats::save_notes(&notes, &self.path)?,
        }
        self.known = own.keys().cloned().collect();
        Ok(())
    }
}

/// Zero, except on an infinite Tiled map, whose corner moves as it is drawn.
fn file_offset(map: &Map) -> Pos {
    let corner = map.file_pos(Pos::ZERO);
    Pos::new(corner.x, corner.y)
}

fn shifted(mut notes: Notes, by: Pos) -> Notes {
    notes.values_mut().for_each(|note| note.at = note.at + by);
    notes
}
