//! Notes as a RON map stores them, from version 2 on, and a file that holds nothing else.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use ron::extensions::Extensions;
use serde::Deserialize;

use super::outline::Outline;
use crate::admitting::checked_place;
use crate::atomic::write_atomically;
use crate::error::{Error, ErrorKind};
use crate::note::{MAX_NOTES, Note};
use crate::object::Value;
use crate::text::{MAX_FILE_BYTES, read_text};

const FILE_VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(rename = "Note", deny_unknown_fields)]
pub(super) struct StoredNote {
    id: String,
    at: (i32, i32),
    text: String,
    author: Option<String>,
    #[serde(default)]
    done: bool,
}

#[derive(Deserialize)]
#[serde(rename = "Notes", deny_unknown_fields)]
struct StoredFile {
    version: u32,
    #[serde(default)]
    notes: Vec<StoredNote>,
}

pub(super) fn by_id(stored: Vec<StoredNote>) -> Result<BTreeMap<String, Note>, Error> {
    if stored.len() > MAX_NOTES {
        let message = format!("the map has {} notes; the limit is {MAX_NOTES}", stored.len());
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let mut notes = BTreeMap::new();
    for StoredNote { id, at, text, author, done } in stored {
        if notes.contains_key(&id) {
            return Err(Error::damaged(format!("two notes have the id {id:?}")));
        }
        let note = Note { author, is_done: done, ..Note::new(text, checked_place("note", &id, at)?) };
        notes.insert(id, note);
    }
    Ok(notes)
}

/// One to a line. Nothing at all if there are none.
pub(super) fn write(notes: &BTreeMap<String, Note>, out: &mut dyn Write) -> io::Result<()> {
    if notes.len() > MAX_NOTES {
        return Err(io::Error::other(format!("the map has more than {MAX_NOTES} notes")));
    }
    if notes.is_empty() {
        return Ok(());
    }
    writeln!(out, "    notes: [")?;
    for (id, note) in notes {
        let [id, text] = [id, &note.text].map(|text| Value::from(text.as_str()));
        write!(out, "        (id: {id}, at: {}, text: {text}", note.at)?;
        if let Some(author) = &note.author {
            write!(out, ", author: {}", Value::from(author.as_str()))?;
        }
        writeln!(out, "{}),", if note.is_done { ", done: true" } else { "" })?;
    }
    writeln!(out, "    ],")
}

/// Reads a file that [`save_notes`] wrote.
pub fn load_notes(path: impl AsRef<Path>) -> Result<BTreeMap<String, Note>, Error> {
    let path = path.as_ref();
    read_file(&read_text(path, MAX_FILE_BYTES)?).map_err(|error| error.in_file(path))
}

fn read_file(text: &str) -> Result<BTreeMap<String, Note>, Error> {
    // It refuses what would be too much for the parser.
    Outline::of(text)?;
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let StoredFile { version, notes } = options.from_str(text).map_err(|error| Error::of_ron(&error))?;
    if version != FILE_VERSION {
        let message =
            format!("the notes have format version {version}, and this Doppelforge reads {FILE_VERSION}");
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    by_id(notes)
}

/// Saves notes atomically in a file of their own, for a map whose format cannot hold them.
pub fn save_notes(notes: &BTreeMap<String, Note>, path: impl AsRef<Path>) -> Result<(), Error> {
    write_atomically(path.as_ref(), |file| {
        writeln!(file, "(\n    version: {FILE_VERSION},")?;
        write(notes, file)?;
        writeln!(file, ")")
    })
}
