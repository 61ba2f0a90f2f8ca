//! Writing a kit's files: its text, the images that are brought into it, and the line that names it.

use std::path::{Path, PathBuf};

use formats::{ErrorKind, Format, Map};
use level::kit::syntax::MAX_TEXT_BYTES;
use level::kit::text_edit::in_quotes;
use level::kit::{EMPTY_KIT, MAX_IMAGE_BYTES, Tileset};

use super::imported::with_tilesets;
use super::moving::path_after_move;
use crate::import::{Imported, ImportedArt};
use crate::project::{self, Project};
use crate::project_folder::real_folder_of;

pub(crate) const USUAL_NAME: &str = "kit.ron";

/// Where the first kit of the map in this file goes. It is never a file that exists.
pub(crate) fn place_for_kit(map: &Path) -> PathBuf {
    numbered(&map.with_file_name(USUAL_NAME)).find(|file| !file.exists()).expect("the numbers do not end")
}

/// `bat.png`, `bat-2.png`, and so on.
pub(crate) fn numbered(file: &Path) -> impl Iterator<Item = PathBuf> {
    let [stem, extension] =
        [file.file_stem(), file.extension()].map(|part| part.unwrap_or_default().display());
    let later = (2u64..).map(move |number| file.with_file_name(format!("{stem}-{number}.{extension}")));
    [file.to_owned()].into_iter().chain(later)
}

/// Refuses unless the file still holds `old`, so that a change made in a text editor is never written over.
pub(crate) fn replace_text(file: &Path, old: &str, new: &str) -> Result<(), String> {
    let found = match file.exists() {
        true => formats::read_text(file, MAX_TEXT_BYTES as u64).map_err(|error| error.to_string())?,
        false => EMPTY_KIT.to_owned(),
    };
    if found != old {
        return Err(format!("{} has been changed by another program, and was left as it is", file.display()));
    }
    write(file, new.as_bytes())
}

fn write(file: &Path, bytes: &[u8]) -> Result<(), String> {
    formats::write_atomically(file, |out| out.write_all(bytes)).map_err(|error| error.to_string())
}

/// What the file `from` calls `file`, if that is in its folder or below.
pub(crate) fn name_below(from: &Path, file: &Path) -> Option<String> {
    let file = real_folder_of(file)?.join(file.file_name()?);
    let parts = file.strip_prefix(real_folder_of(from)?).ok()?.iter().map(|part| part.to_str());
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}

/// The name by which a kit can use this image, which is copied beside the kit unless it is there or below.
pub(crate) fn bring_image(kit: &Path, image: &Path) -> Result<String, String> {
    let bytes = formats::read_file(image, MAX_IMAGE_BYTES as u64).map_err(|error| error.to_string())?;
    if !image::guess_format(&bytes).is_ok_and(|format| format == image::ImageFormat::Png) {
        return Err(format!("{} is not a PNG image", image.display()));
    }
    if let Some(name) = name_below(kit, image) {
        return Ok(name);
    }
    let beside = kit.with_file_name(image.file_name().unwrap_or_default()).with_extension("png");
    add_file(kit, &beside, &bytes)
}

/// Writes `file`, or one with a number if that holds something else, and gives its name as written in `named_in`.
fn add_file(named_in: &Path, file: &Path, bytes: &[u8]) -> Result<String, String> {
    let is_usable = |file: &PathBuf| !file.exists() || std::fs::read(file).is_ok_and(|there| there == bytes);
    let copy = numbered(file).find(is_usable).expect("the numbers do not end");
    write(&copy, bytes)?;
    name_below(named_in, &copy)
        .ok_or_else(|| format!("{} has a name that a kit cannot spell", file.display()))
}

/// For writing an imported map to `file`: gives its art files of its own, and names their kit in the map.
pub fn keep_imported_art(imported: &Imported, map: &mut Map, file: &Path) -> Result<(), formats::Error> {
    if !imported.art.tilesets.is_empty() && Format::of(file)?.holds_details() {
        let kit = write_art(&imported.art, file).map_err(|why| formats::Error::new(ErrorKind::Io, why))?;
        map.details_mut().kit = Some(kit);
    }
    Ok(())
}

/// A kit, and its images in a folder. No file is replaced, because an earlier copy of the map may use it.
fn write_art(art: &ImportedArt, map: &Path) -> Result<String, String> {
    // The project's kit is carried on, from its own folder so that its images are still found.
    let usual = Project::kit_finder_for(map).file(None);
    let read = |file| formats::read_text(file, MAX_TEXT_BYTES as u64).map_err(|error| error.to_string());
    let text = usual.as_ref().map_or(Ok(EMPTY_KIT.to_owned()), read)?;
    let (beside, stem) = (usual.as_deref().unwrap_or(map), map.file_stem().unwrap_or_default().display());
    let (kit, folder) =
        (beside.with_file_name(format!("{stem}-kit.ron")), beside.with_file_name(format!("{stem}-art")));
    std::fs::DirBuilder::new()
        .recursive(folder.exists())
        .create(&folder)
        .map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut tilesets = Vec::new();
    for (tileset, png) in &art.tilesets {
        let image = add_file(&kit, &folder.join(format!("{}.png", tileset.name)), png)?;
        tilesets.push(Tileset { image, ..tileset.clone() });
    }
    let text = with_tilesets(text, &tilesets).map_err(|error| error.message)?;
    let name = add_file(&kit, &kit, text.as_bytes())?;
    Ok(path_after_move(&name, &kit, map).unwrap_or(name))
}

/// Makes `kit` that of every map in the project of this one, for a map whose format cannot name a kit.
pub(crate) fn name_in_project(map: &Path, kit: &Path) -> Result<(), String> {
    let file = Project::file_for(map).unwrap_or_else(|| map.with_file_name(project::FILE_NAME));
    let name =
        name_below(&file, kit).ok_or_else(|| format!("{} is outside the project's folder", kit.display()))?;
    project::set_values(&file, &[(&["kit"], in_quotes(&name))])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kit_that_another_program_has_changed_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let file = place_for_kit(&folder.path().join("map.ron"));
        replace_text(&file, EMPTY_KIT, "(version: 1) // ours").unwrap();
        std::fs::write(&file, "(version: 1) // theirs").unwrap();
        assert!(
            replace_text(&file, "(version: 1) // ours", "(version: 1)")
                .unwrap_err()
                .contains("another program")
        );
        assert_eq!(std::fs::read_to_string(&file).unwrap(), "(version: 1) // theirs");
        assert!(place_for_kit(&folder.path().join("map.ron")).ends_with("kit-2.ron"));
    }
}
