//! Opening a map, from its file or from work that a crash left behind.

use std::path::Path;

use formats::{ErrorKind, Map};

use super::maps::OpenMaps;
use super::request::Effect;
use super::{disk_changes, recovery_offers};
use crate::editing::Document;
use crate::import_setup::ImportDraft;
use crate::kits::is_kit_file;
use crate::notice::{Notice, Question};
use crate::open_map::{AbandonedWork, MapId, OpenMap};
use crate::project::Project;
use crate::reading::ReadChoices;
use crate::words::capitalised;

pub(super) fn open(maps: &mut OpenMaps, path: &Path, choices: ReadChoices) -> Vec<Effect> {
    if let Some(id) = find_open(maps, path, &choices) {
        maps.bring_to_front(id);
        return Vec::new();
    }
    match Document::open(path, choices.clone()) {
        Ok((document, notes)) => {
            let notes = notes.iter().map(|note| Effect::Notice(Notice::plain(capitalised(note))));
            let mut effects: Vec<_> = notes.collect();
            effects.extend(document.path().map(|path| Effect::UsedFile(path.to_owned())));
            effects.extend(recovery_offers::offer_for(maps, &document));
            maps.add("Untitled", document);
            effects.extend(disk_changes::read_projects(maps));
            effects
        }
        Err(error) if error.kind() == ErrorKind::WhichLayer => {
            vec![Effect::AskWhichLayer { path: path.to_owned(), question: capitalised(error.message()) }]
        }
        Err(error) if error.kind() == ErrorKind::NeedsMapping => vec![Effect::AskForMapping(path.to_owned())],
        Err(error) if error.kind() == ErrorKind::WhichLevel && choices.level.is_none() => {
            let all = Project::reader(path).source(path, &choices).and_then(|source| source.select(None));
            let names = all.into_iter().flatten().filter_map(|selection| selection.name).collect();
            vec![Effect::AskWhichLevel { path: path.to_owned(), choices, names }]
        }
        Err(_) if is_kit_file(path) => {
            let text = format!("To use {}, name it as `kit` in a map or in doppelforge.ron.", path.display());
            vec![Effect::Ask(None, Question::failure("This is a kit, not a map", text))]
        }
        Err(error) => vec![Effect::Ask(None, Question::failure("The map cannot be opened", error))],
    }
}

/// Each level of a file opens as a map of its own.
fn find_open(maps: &OpenMaps, path: &Path, choices: &ReadChoices) -> Option<MapId> {
    let is_it = |document: &Document| document.is_at(path) && document.choices().level == choices.level;
    maps.iter().find(|map| is_it(map.bench.document())).map(OpenMap::id)
}

/// Keeps a mapping in the project file, and opens the map by it, or reads it again if it is open.
pub(super) fn use_mapping(maps: &mut OpenMaps, draft: &ImportDraft, level: Option<String>) -> Vec<Effect> {
    let mut choices = ReadChoices { level, ..ReadChoices::default() };
    let notice = match draft.write() {
        Ok(()) => Notice::plain(format!("The mapping is kept in {}", draft.project_file.display())),
        Err(why) => {
            choices.mapping = Some(draft.mapping.clone().into());
            Notice::warning(format!("The mapping lasts only until the map is closed: {why}"))
        }
    };
    let mut effects = vec![Effect::Notice(notice)];
    match find_open(maps, &draft.source.path, &choices).and_then(|id| maps.get_mut(id)) {
        Some(map) => {
            effects.extend(map.bench.read_again(choices).err().map(Notice::warning).map(Effect::Notice))
        }
        None => effects.extend(open(maps, &draft.source.path, choices)),
    }
    effects
}

/// The work goes into its own file's map if that can still be opened, and else into an untitled one.
pub(super) fn recover(maps: &mut OpenMaps, work: AbandonedWork) -> Vec<Effect> {
    let recovered = match work.load() {
        Ok(map) => map,
        Err(error) => {
            return vec![Effect::Ask(None, Question::failure("The work cannot be recovered", error))];
        }
    };
    let file = work.file.as_deref().filter(|file| file.exists());
    let effects = file.map(|file| open(maps, file, ReadChoices::default())).unwrap_or_default();
    let id = file.and_then(|file| maps.find_by_file(file)).unwrap_or_else(|| {
        let blank =
            Map::new(recovered.width(), recovered.height()).expect("a map's size is within the limits");
        maps.add_untitled("Recovered", blank)
    });
    if let Some(map) = maps.get_mut(id) {
        map.recover(recovered, work);
    }
    effects
}
