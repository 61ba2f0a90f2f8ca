//! A map with its history and its file.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use formats::{Error, Loaded, Map, Note, SaveOptions};
use level::align::shift_between;
use level::things::Kinds;

use super::anchors;
use super::draft::Draft;
use super::history::History;
use super::notes::{self, NoteEdit};
use super::notes_file::NotesFile;
use super::objects::changes;
use crate::coordinates::Origin;
use crate::disk::{resolved, time_and_size};
use crate::export::Companions;
use crate::import::{ArtWanted, Imported};
use crate::kits::path_after_move;
use crate::kits::writing::keep_imported_art;
use crate::project::Project;
use crate::reading::{Opened, ReadChoices};

#[derive(Debug)]
struct MapFile {
    path: PathBuf,
    choices: ReadChoices,
    /// For a file of another editor, which is never written over.
    imported: Option<Imported>,
    save_options: SaveOptions,
    notes_file: Option<NotesFile>,
    /// It and the files that it was made with, as they were when last read or written.
    seen: Vec<Option<(SystemTime, u64)>>,
}

impl MapFile {
    fn read(path: &Path, choices: ReadChoices, art: &ArtWanted) -> Result<(MapFile, Loaded), Error> {
        // Looked at first, so that a change made during the reading is noticed.
        let own = time_and_size(path);
        let Opened { loaded, imported } = Project::reader(path).open(path, &choices, art)?;
        let save_options = loaded.save_options();
        let (path, notes_file) = (resolved(path), NotesFile::beside(&resolved(path)));
        let mut file = MapFile { path, choices, imported, save_options, notes_file, seen: Vec::new() };
        file.seen = file.as_it_is();
        file.seen[0] = own;
        Ok((file, loaded))
    }

    fn as_it_is(&self) -> Vec<Option<(SystemTime, u64)>> {
        let others = self.imported.iter().flat_map(|imported| &imported.sources);
        [&self.path].into_iter().chain(others).map(|path| time_and_size(path)).collect()
    }
}

#[derive(Debug)]
pub struct Document {
    map: Map,
    history: History,
    file: Option<MapFile>,
    saved_state: u64,
    /// Whether players have pinned notes since it was last read or written. Those are no steps of the history.
    has_new_notes: bool,
    /// Whether another program has changed the file since it was last read or written.
    is_out_of_date: bool,
    /// Whether what that program left could not be read. A save would replace it unseen.
    has_unread_change: bool,
    origin: Origin,
    revision: u64,
}

impl Document {
    /// A map that has no file yet.
    pub fn untitled(map: Map) -> Document {
        let history = History::default();
        Document {
            map,
            saved_state: history.state(),
            has_new_notes: false,
            is_out_of_date: false,
            history,
            file: None,
            has_unread_change: false,
            origin: Origin::AS_OPENED,
            revision: 0,
        }
    }

    /// Also returns what the reader passed over or assumed.
    pub fn open(path: &Path, choices: ReadChoices) -> Result<(Document, Vec<String>), Error> {
        let (mut file, loaded) = MapFile::read(path, choices, &ArtWanted::Yes)?;
        let mut remarks = loaded.notes().to_vec();
        let mut map = loaded.into_map();
        if let Some(Err(error)) = file.notes_file.as_mut().map(|file| file.read_into(&mut map)) {
            remarks.push(format!("its notes cannot be read: {error}"));
        }
        Ok((Document { file: Some(file), ..Document::untitled(map) }, remarks))
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    /// What came with it, if its file is another editor's.
    pub fn imported(&self) -> Option<&Imported> {
        self.file.as_ref()?.imported.as_ref()
    }

    /// How its file was read.
    pub fn choices(&self) -> ReadChoices {
        self.file.as_ref().map(|file| file.choices.clone()).unwrap_or_default()
    }

    /// For reading another version of its file, so that their art can be compared.
    pub fn art_like_its(&self) -> ArtWanted {
        ArtWanted::like(self.imported())
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.path() == Some(&resolved(path))
    }

    /// Whether it was edited since it was last read or written.
    pub fn has_edits(&self) -> bool {
        self.saved_state != self.history.state() || self.has_new_notes
    }

    /// Whether closing it would lose something that its file does not hold.
    pub fn is_modified(&self) -> bool {
        self.has_edits() || self.is_out_of_date
    }

    /// Whether its file holds something else than when it was last read or written.
    pub(crate) fn is_out_of_date(&self) -> bool {
        self.is_out_of_date
    }

    /// Whether its notes are in a file of their own, so that no other version of the map has them.
    pub(crate) fn keeps_notes_apart(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.notes_file.is_some())
    }

    pub(crate) fn has_unread_change(&self) -> bool {
        self.has_unread_change
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// Rises with every change, undo and redo.
    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    /// Makes the draft the map, as one step.
    pub(super) fn edit(&mut self, label: &str, mut draft: Draft, kinds: &Kinds) {
        anchors::keep_with_rooms(&self.map, &mut draft.map, draft.shift);
        changes::drop_with_tiles(&self.map, &mut draft.map, draft.shift, kinds);
        notes::keep_through_edit(&self.map, &mut draft.map, draft.shift);
        self.replace(label, draft);
    }

    /// The same, for a draft whose objects and notes are just as they should be.
    pub(super) fn edit_exactly(&mut self, label: &str, mut draft: Draft) {
        anchors::keep_with_rooms(&self.map, &mut draft.map, draft.shift);
        self.replace(label, draft);
    }

    /// Adds a player's note outside the history, so that an undo takes back the designer's last edit rather than the
    /// note, and what could be redone still can.
    pub(super) fn receive_note(&mut self, note: Note) -> Result<(), String> {
        NoteEdit::Add(vec![note]).apply(self.map.details_mut())?;
        self.has_new_notes = true;
        self.revision += 1;
        Ok(())
    }

    /// Takes another version of the map, lined up as a diff would line it up, so that the view stays still.
    pub(super) fn take_version(&mut self, label: &str, mut version: Map) {
        let shift = shift_between(&self.map, &version);
        if version.file_origin().is_none() {
            version.set_file_origin(self.map.file_origin().map(|origin| origin + -shift));
        }
        self.replace(label, Draft::moved(version, shift));
    }

    fn replace(&mut self, label: &str, draft: Draft) {
        let patch = draft.patch_from(&self.map);
        if !patch.is_empty() {
            self.map = draft.map;
            self.origin = self.origin.moved(draft.shift);
            let middle = patch.runs().nth(patch.runs().count() / 2).map(|run| run.area().min);
            self.history.push(label.to_owned(), middle.map(|pos| self.origin.document_pos(pos)), patch);
            self.revision += 1;
        }
    }

    /// Undoes or redoes until `applied` steps are in effect.
    pub(super) fn travel_to(&mut self, applied: usize) {
        while let Some(patch) = self.history.step_towards(applied) {
            patch.apply(&mut self.map).expect("every change to the map is a step of its history");
            self.origin = self.origin.moved(patch.shift());
            self.revision += 1;
        }
    }

    /// The map as it must be written in this file: with its kit's path from there, and with any imported art in
    /// files of its own, which this writes.
    pub(crate) fn prepared_for(&self, path: &Path) -> Result<Map, Error> {
        if !self.is_at(path) || self.imported().is_some() {
            Project::reader(path).check_writable(path)?;
        }
        let mut map = self.map.clone();
        let named = self.map.details().kit.as_deref().zip(self.path());
        if let Some(moved) = named.and_then(|(kit, own_file)| path_after_move(kit, own_file, &resolved(path)))
        {
            map.details_mut().kit = Some(moved);
        }
        self.imported().map_or(Ok(()), |imported| keep_imported_art(imported, &mut map, path))?;
        Ok(map)
    }

    /// `saved` is the map as [prepared](Document::prepared_for) for this path. After a failure the document is as it
    /// was, and so is the file, unless it was the notes beside it that failed.
    pub(super) fn save_as(&mut self, saved: &Map, path: &Path, lossy: bool) -> Result<(), Error> {
        let save_options = self.file.as_ref().map(|file| file.save_options.clone()).unwrap_or_default();
        let mut notes_file = NotesFile::beside(&resolved(path));
        let mut stored = saved.clone();
        if notes_file.is_some() {
            stored.details_mut().notes.clear();
        }
        let companions = match self.imported() {
            Some(_) => Companions::found_from(saved, path, path),
            None => Companions::found_from(&self.map, self.path().unwrap_or(path), path),
        };
        companions.save(&stored, path, save_options.clone().lossy(lossy))?;
        let is_own_file = self.is_at(path);
        match self.file.as_mut().filter(|_| is_own_file) {
            Some(own) => {
                own.seen = own.as_it_is();
                own.notes_file.iter_mut().try_for_each(|file| file.write(saved))?;
                notes_file = own.notes_file.take();
            }
            None => notes_file.iter_mut().try_for_each(|file| {
                file.disown_contents();
                file.write(saved)
            })?,
        }
        if saved.details().kit != self.map.details().kit {
            self.replace("Name the kit from the new folder", Draft::of(saved));
        }
        if self.imported().is_some() {
            // Places are now those of the new file.
            self.map.set_file_origin(None);
        }
        let choices = if self.is_at(path) { self.choices() } else { ReadChoices::default() };
        let seen = vec![time_and_size(path)];
        self.file =
            Some(MapFile { path: resolved(path), choices, imported: None, save_options, notes_file, seen });
        self.mark_as_on_disk();
        Ok(())
    }

    /// Whether another program has changed or deleted the file since this was last asked. From then on
    /// the map counts as unsaved, until it is reloaded or saved.
    pub(super) fn notice_change_on_disk(&mut self) -> bool {
        let Some(file) = &mut self.file else { return false };
        let now = file.as_it_is();
        let changed = now != file.seen;
        file.seen = now;
        self.is_out_of_date |= changed;
        changed
    }

    /// Takes what the file now holds, as a step that can be undone.
    pub(super) fn reload(&mut self, choices: ReadChoices) -> Result<(), Error> {
        let art = self.art_like_its();
        let Some(file) = &mut self.file else { return Ok(()) };
        file.seen = file.as_it_is();
        let read = MapFile::read(&file.path, choices, &art);
        self.has_unread_change = read.is_err() && file.path.exists();
        let (mut reread, loaded) = read?;
        let mut map = loaded.into_map();
        reread.notes_file.iter_mut().try_for_each(|file| file.read_into(&mut map))?;
        *file = reread;
        self.take_version("Reload", map);
        self.mark_as_on_disk();
        Ok(())
    }

    fn mark_as_on_disk(&mut self) {
        self.saved_state = self.history.state();
        self.has_new_notes = false;
        self.is_out_of_date = false;
        self.has_unread_change = false;
    }
}
