//! Which project file a mapping goes into, and where in it.

use std::path::{Path, PathBuf};

use formats::Error;

use crate::import::{Source, tiled_project_in};
use crate::mapping::Mapping;
use crate::project::{self, Project, as_seen_from};
use crate::project_folder::{ProjectFolder, real_folder_of};
use crate::reading::{MapReader, ReadChoices};

/// The file, read within the folder of the project file that it has or should get, and that project file.
///
/// Tilesets often lie beside the folder of maps. So a new project file goes as far up as it must to hold them, but
/// never above what is plainly the user's own: the working folder, a repository or a Tiled project.
pub(super) fn read_in_project(path: &Path, choices: &ReadChoices) -> Result<(Source, PathBuf), Error> {
    if let Some(file) = Project::file_for(path) {
        return Ok((Project::reader(path).source(path, choices)?, as_seen_from(path, file)));
    }
    let read = |file: PathBuf| {
        let reader = MapReader { folder: ProjectFolder::of(path, Some(&file)), ..MapReader::default() };
        reader.source(path, choices).map(|source| (source, file))
    };
    let holds_all =
        |read: &Result<(Source, _), _>| read.as_ref().is_ok_and(|(it, _)| !it.has_images_outside());
    let beside = read(path.with_file_name(project::FILE_NAME));
    if holds_all(&beside) {
        return beside;
    }
    let folder = real_folder_of(path).unwrap_or_default();
    let steps_up = folder.ancestors().position(is_users_own).unwrap_or(0);
    let above = folder.ancestors().skip(1).take(steps_up);
    above
        .map(|folder| read(as_seen_from(path, folder.join(project::FILE_NAME))))
        .find(holds_all)
        .unwrap_or(beside)
}

fn is_users_own(folder: &Path) -> bool {
    Path::new(".").canonicalize().is_ok_and(|here| here == folder)
        || folder.join(".git").exists()
        || tiled_project_in(folder).is_some()
}

/// It becomes the project's `import`, unless that is for other files.
pub(super) fn write_mapping(mapping: &Mapping, source: &Source, file: &Path) -> Result<(), String> {
    Project::for_map(&source.path).map_err(|error| error.to_string())?;
    let MapReader { mappings, folder, .. } = Project::reader(&source.path);
    let own_path = folder.path_of(&source.path).unwrap_or_default();
    let is_for_others = mappings.usual.as_ref().is_some_and(|usual| !usual.fits(&source.scene));
    let key = match mappings.own(&own_path) {
        Some((key, _)) => Some(key.to_owned()),
        None => is_for_others.then(|| own_path.to_string_lossy().replace('\\', "/")),
    };
    let place: &[&str] = if let Some(key) = &key { &["imports", key] } else { &["import"] };
    let mut values = vec![(["version"].as_slice(), project::VERSION.to_string()), (place, mapping.to_ron())];
    // With no goal nothing is unwinnable, so this is what catches a key behind its own door. A project that is there
    // already has chosen its own levels.
    if mapping.lacks_a_goal() && !file.exists() {
        values.push((&["validate"], r#"(levels: {"unobtainable": error})"#.to_owned()));
    }
    project::set_values(file, &values)
}
