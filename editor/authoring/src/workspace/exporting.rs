//! Writing copies of a map for a game or another editor, and writing them all again.

use std::path::Path;

use art::Art;
use formats::{Error, ErrorKind, SaveOptions};

use super::maps::OpenMaps;
use super::request::{AfterSaving, Destination, Effect, FileRequest};
use super::saving::{ask_to_replace, save_to};
use crate::disk::{resolved, time_and_size};
use crate::export::{Companions, ExportKind, ExportTarget, bake};
use crate::new_map::{LOST_STARTING_NUMBERS, loses_only_starting_numbers};
use crate::notice::{Notice, Question};
use crate::open_map::{MapId, OpenMap};
use crate::project::Project;
use crate::words::capitalised;

/// `assets` is the folder of the user's own sprite sheets, which a baked map is drawn from.
pub(super) fn export(
    maps: &mut OpenMaps,
    id: MapId,
    to: Destination,
    kind: ExportKind,
    assets: Option<&Path>,
) -> Vec<Effect> {
    let Some(map) = maps.get_mut(id) else { return Vec::new() };
    let failure = |why: &str| vec![Effect::Ask(None, Question::failure("The copy was not written", why))];
    match kind {
        _ if !map.bench.document().is_at(&to.path) => {}
        ExportKind::Copy => return save_to(maps, id, to, AfterSaving::GoOn),
        ExportKind::Baked => return failure("A baked copy cannot take the place of the map itself."),
    }
    let export_to = |to: Destination| FileRequest::Export { map: id, to, kind };
    if !to.may_replace && to.path.exists() {
        return vec![Effect::Ask(Some(id), ask_to_replace(to, export_to))];
    }
    match write(map, &to, kind, assets) {
        Ok(warnings) => {
            let mut effects = set_targets(map, with_target(map.exports.clone(), &to, kind));
            let done = Notice::plain(format!("Exported {}", to.path.display()));
            let warnings = warnings.iter().map(|warning| Notice::warning(capitalised(warning)));
            effects.extend([done].into_iter().chain(warnings).map(Effect::Notice));
            effects
        }
        Err(error) if error.kind() == ErrorKind::Lossy => {
            let text = format!("{}. The open map keeps them.", capitalised(error.message()));
            let question = Question::new("The copy would lose something", text)
                .answer("Export without them", export_to(Destination { may_lose: true, ..to }));
            vec![Effect::Ask(Some(id), question)]
        }
        Err(error) => failure(&error.to_string()),
    }
}

/// A target that fails or needs an answer does not hold up the others.
pub(super) fn export_again(maps: &mut OpenMaps, id: MapId, assets: Option<&Path>) -> Vec<Effect> {
    let mut effects = Vec::new();
    for target in maps.get(id).map(|map| map.exports.clone()).unwrap_or_default() {
        let to = Destination { path: target.path.clone(), may_replace: true, may_lose: target.may_lose };
        if target.has_changed() {
            let text = format!("Another program has changed {} since it was exported.", to.path.display());
            let question = Question::new("Replace the changed file?", text)
                .answer("Replace it", FileRequest::Export { map: id, to, kind: target.kind });
            effects.push(Effect::Ask(Some(id), question));
        } else {
            effects.extend(export(maps, id, to, target.kind, assets));
        }
    }
    effects
}

/// Gives what the copy lacks.
fn write(
    map: &OpenMap,
    to: &Destination,
    kind: ExportKind,
    assets: Option<&Path>,
) -> Result<Vec<String>, Error> {
    let (document, path) = (map.bench.document(), to.path.as_path());
    let (copy, companions) = match kind {
        ExportKind::Copy => {
            let copy = document.prepared_for(path)?;
            let companions = match document.imported() {
                // Its art has just been given a kit beside the copy.
                Some(_) => Companions::found_from(&copy, path, path),
                None => Companions::of(document.map(), map.kit(), path),
            };
            (copy, companions)
        }
        ExportKind::Baked => {
            Project::reader(path).check_writable(path)?;
            let refused = |why: String| Error::new(ErrorKind::Unsupported, why).in_file(path);
            let sheets = Art::load(assets).map_err(|error| refused(error.to_string()))?;
            bake(document.map(), map.kit(), &sheets, map.seed(), path)
                .map_err(|error| refused(error.to_string()))?
        }
    };
    let loses_starting_numbers = loses_only_starting_numbers(&copy, path);
    companions.save(&copy, path, SaveOptions::default().lossy(to.may_lose || loses_starting_numbers))?;
    let lost = loses_starting_numbers.then(|| LOST_STARTING_NUMBERS.to_owned());
    Ok(companions.warnings.into_iter().chain(lost).collect())
}

pub(super) fn set_targets(map: &mut OpenMap, targets: Vec<ExportTarget>) -> Vec<Effect> {
    map.exports = targets;
    Vec::from_iter(map.path().map(|path| Effect::ExportsChanged(path.to_owned(), map.exports.clone())))
}

fn with_target(mut targets: Vec<ExportTarget>, to: &Destination, kind: ExportKind) -> Vec<ExportTarget> {
    let path = resolved(&to.path);
    let new = ExportTarget { left_as: time_and_size(&path), path, kind, may_lose: to.may_lose };
    match targets.iter_mut().find(|target| target.path == new.path) {
        Some(old) => *old = new,
        None => targets.push(new),
    }
    targets
}
