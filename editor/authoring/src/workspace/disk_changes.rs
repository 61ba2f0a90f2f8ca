//! Following the open maps' files, their project files and their kits, as other programs change them.

use std::path::Path;

use super::maps::OpenMaps;
use super::request::{Effect, FileRequest};
use crate::notice::{Notice, Question};
use crate::open_map::{MapId, OpenMap};
use crate::project::Project;

/// A map whose project file is broken keeps the settings that it had.
pub(super) fn read_projects(maps: &mut OpenMaps) -> Vec<Effect> {
    maps.kits.files_have_changed();
    let mut effects = Vec::new();
    for map in maps.iter_mut() {
        match map.path().map(Project::for_map) {
            Some(Ok(project)) => map.project = project,
            Some(Err(error)) => effects.push(Effect::Notice(Notice::warning(error))),
            None => {}
        }
    }
    effects
}

pub(super) fn reload(maps: &mut OpenMaps, id: MapId) -> Vec<Effect> {
    let failure = maps.get_mut(id).and_then(|map| map.bench.reload().err());
    failure.map(|error| Effect::Notice(Notice::warning(error))).into_iter().collect()
}

pub(super) fn notice(maps: &mut OpenMaps) -> Vec<Effect> {
    let mut effects = read_projects(maps);
    effects.extend(maps.iter_mut().filter_map(follow_file));
    effects
}

fn follow_file(map: &mut OpenMap) -> Option<Effect> {
    if !map.bench.notice_change_on_disk() {
        return None;
    }
    map.merge.look_again();
    let name = map.name();
    if !map.path().is_some_and(Path::exists) {
        return Some(Effect::Notice(Notice::warning(format!(
            "{name} is no longer on disk. Save it to put it back"
        ))));
    }
    if map.bench.document().has_edits() || map.bench.gestures().dragged().is_some() {
        let text = "It also has unsaved edits here. Reloading can be undone.";
        let question = Question::new(format!("{name} has changed on disk"), text)
            .answer("Reload", FileRequest::Reload(map.id()));
        return Some(Effect::Ask(Some(map.id()), question.dismissed_by("Keep my edits")));
    }
    Some(Effect::Notice(match map.bench.reload() {
        Ok(()) => Notice::plain(format!("Reloaded {name}, which changed on disk")),
        Err(error) => Notice::warning(format!("Not reloaded: {error}")),
    }))
}
