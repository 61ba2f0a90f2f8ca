//! What commands share for finding and loading maps.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use authoring::generating::prefabs;
use authoring::import::ArtWanted;
use authoring::kits::is_kit_file;
use authoring::project::{self, Project};
use authoring::reading::{Opened, ReadChoices, is_json_map};
use authoring::words::counted;
use formats::{ErrorKind, Format, LoadOptions};
use walkdir::WalkDir;

use super::output::{note, program, shell_word};

/// The flags that say how to read a map.
#[derive(clap::Args, Clone, Default)]
pub(super) struct Reading {
    /// The layer to read from a Tiled map that has several, by name or by number from 1 [default: as in doppelforge.ron]
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,

    /// The level or world to read from an LDtk project [default: the whole world]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,

    /// Let a Tiled or LDtk file name tilesets, images and levels outside its project's folder
    #[arg(long)]
    allow_outside: bool,
}

impl Reading {
    pub(super) fn options(&self, map: &Path) -> LoadOptions {
        Project::load_options(map, self.layer.as_deref())
    }

    pub(super) fn choices(&self) -> ReadChoices {
        let Reading { layer, level, allow_outside } = self.clone();
        ReadChoices { layer, level, allows_outside: allow_outside, mapping: None }
    }

    /// Opens a map, and prints what the reader passed over or assumed.
    pub(super) fn open(&self, path: &Path, art: &ArtWanted) -> anyhow::Result<Opened> {
        let opened = match Project::reader(path).open(path, &self.choices(), art) {
            Ok(opened) => opened,
            Err(_) if is_kit_file(path) => bail!("{}: this is a kit, not a map", path.display()),
            Err(error) => return Err(explain_load_error(error)),
        };
        print_notes(path, opened.loaded.notes());
        Ok(opened)
    }
}

/// What to add to the library's message, which knows no flags or commands.
pub(super) fn hint_for(error: &formats::Error) -> String {
    let path = error.path().map_or("FILE".into(), |path| path.to_string_lossy());
    let set_up = format!("run `{} import-setup {}`", program(), shell_word(&path));
    match error.kind() {
        ErrorKind::WhichLayer if error.message().contains("choose") => {
            format!(", with `--layer`; or if it is drawn in its own art, {set_up}")
        }
        ErrorKind::WhichLevel if error.message().contains("choose") => ", with `--level`".to_owned(),
        ErrorKind::NeedsMapping => format!("; {set_up}"),
        _ => String::new(),
    }
}

pub(super) fn explain_load_error(error: formats::Error) -> anyhow::Error {
    anyhow::anyhow!("{error}{}", hint_for(&error))
}

pub(super) fn print_notes(path: &Path, notes: &[String]) {
    for text in notes.iter() {
        note(format_args!("{}: {text}", path.display()));
    }
}

/// The maps that files, folders and patterns stand for, each once. Fails if one stands for none.
pub(super) fn find_maps(arguments: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut maps = Vec::new();
    for argument in arguments {
        maps.extend(maps_at(argument).with_context(|| argument.display().to_string())?);
    }
    let mut seen = HashSet::new();
    maps.retain(|path| seen.insert(path.clone()));
    let kit = maps.extract_if(.., |path| is_kit_file(path)).last();
    if let Some(kit) = kit.filter(|_| maps.is_empty()) {
        bail!("{}: this is a kit, not a map", kit.display());
    }
    ensure!(!maps.is_empty(), "no map was named");
    Ok(maps)
}

/// The maps and kits that one argument stands for. A file is passed on even if it is missing.
pub(super) fn maps_at(argument: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if argument.is_dir() {
        let maps = maps_below(argument)?;
        ensure!(!maps.is_empty(), "the folder holds no map");
        return Ok(maps);
    }
    let Some(pattern) = as_pattern(argument) else {
        // The shell's `*.ron` takes the project file along.
        let is_project = argument.ends_with(project::FILE_NAME) && argument.exists();
        return Ok(if is_project { Vec::new() } else { vec![argument.to_owned()] });
    };
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let mut maps = Vec::new();
    for path in
        glob::glob_with(pattern, options).context("there is no such file, and it is no valid pattern")?
    {
        let path = path?;
        if path.is_dir() {
            maps.extend(maps_below(&path)?);
        } else if is_map(&path) {
            maps.push(path);
        }
    }
    ensure!(!maps.is_empty(), "no map matches this pattern");
    Ok(maps)
}

/// A file whose name looks like a pattern is still that file.
pub(super) fn as_pattern(argument: &Path) -> Option<&str> {
    argument.to_str().filter(|text| text.contains(['*', '?', '[']) && !argument.exists())
}

/// Most pictures in a folder are tilesets and screenshots, so a PNG map has to be named.
fn maps_below(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let is_hidden = |entry: &walkdir::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let (mut maps, mut pictures) = (Vec::new(), 0);
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| !is_hidden(entry)) {
        let path = entry?.into_path();
        match Format::of(&path) {
            _ if path.is_dir() || !is_map(&path) => {}
            Ok(Format::Png) => pictures += 1,
            _ => maps.push(path),
        }
    }
    if pictures > 0 {
        let pictures = counted(pictures, "PNG file");
        note(format_args!("{}: passed over {pictures}; name those that are maps", folder.display()));
    }
    Ok(maps)
}

/// By its name, and for JSON, which is mostly something else, by what it holds.
fn is_map(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_other = [project::FILE_NAME, "rules.ron", formats::TILESET_FILE_NAME].contains(&name.as_str())
        || name.ends_with(".rules.ron")
        || name.ends_with(prefabs::FILE_ENDING);
    match name.rsplit_once('.').map(|(_, extension)| extension) {
        Some("json") => is_json_map(path),
        // LDtk keeps its earlier saves there.
        Some("ldtk") => !path.iter().any(|folder| folder == "backups"),
        _ => !is_other && Format::of(path).is_ok(),
    }
}
