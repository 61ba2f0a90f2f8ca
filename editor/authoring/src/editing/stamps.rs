//! The library of stamps: some built in, and a folder of the user's own as RON maps.

use std::fs;
use std::path::{Path, PathBuf};

use formats::{Error, Format, Map};

use super::piece;
use crate::file_names::unused_file;
use crate::reading::is_json_map;

const BUILT_IN: [&str; 5] = [
    include_str!("../../../../assets/stamps/pillared-hall.ron"),
    include_str!("../../../../assets/stamps/rotunda.ron"),
    include_str!("../../../../assets/stamps/crossing.ron"),
    include_str!("../../../../assets/stamps/barracks.ron"),
    include_str!("../../../../assets/stamps/throne-room.ron"),
];

#[derive(Debug)]
pub struct Stamp {
    pub name: String,
    pub piece: Map,
    /// None if it is built in.
    pub file: Option<PathBuf>,
}

/// The built-in stamps, then the maps in `folder` by name, and an error for each that cannot be read.
pub fn library(folder: &Path) -> (Vec<Stamp>, Vec<Error>) {
    let stamp = |mut piece: Map, file: Option<PathBuf>| {
        // Otherwise two branches that lay the same stamp would hold the same ids.
        piece.details_mut().renew_object_ids();
        let stem = || Some(file.as_ref()?.file_stem()?.to_string_lossy().into_owned());
        Stamp { name: piece.details().name.clone().or_else(stem).unwrap_or_default(), piece, file }
    };
    let built_in = BUILT_IN.map(|text| piece::from_text(text).expect("built-in stamps are tested"));
    let (mut stamps, mut errors) = (Vec::from(built_in.map(|piece| stamp(piece, None))), Vec::new());
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    for file in
        files.filter(|file| Format::of(file).is_ok_and(|format| format != Format::Json || is_json_map(file)))
    {
        match formats::load(&file) {
            Ok(loaded) => stamps.push(stamp(loaded.into_map(), Some(file))),
            Err(error) => errors.push(error),
        }
    }
    stamps[BUILT_IN.len()..].sort_by_key(|stamp| stamp.name.to_lowercase());
    (stamps, errors)
}

/// Adds a stamp to the folder, never replacing another.
pub fn save(folder: &Path, name: &str, piece: &Map) -> Result<(), Error> {
    let mut named = piece.clone();
    named.details_mut().name = Some(name.to_owned());
    fs::create_dir_all(folder)?;
    formats::save(&named, unused_file(folder, name, ".ron"))
}

pub fn delete(file: &Path) -> Result<(), Error> {
    Ok(fs::remove_file(file)?)
}
