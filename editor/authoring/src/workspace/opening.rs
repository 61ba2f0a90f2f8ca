//! Opening a map, from its file or from work that a crash left behind.

use std::path::Path;

use formats::{ErrorKind, Map};

use super::maps::OpenMaps;
use super::request::Effect;
use super::{disk_changes, recovery_offers};
use crate::editing::Document;
use crate::kits::is_kit_file;
use crate::notice::{Notice, Question};
use crate::open_map::AbandonedWork;
use crate::words::capitalised;

pub(super) fn open(maps: &mut OpenMaps, path: &Path, layer: Option<String>) -> Vec<Effect> {
    if let Some(id) = maps.find_by_file(path) {
        maps.bring_to_front(id);
        return Vec::new();
    }
    match Document::open(path, layer) {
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
        Err(_) if is_kit_file(path) => {
            let text = format!("To use {}, name it as `kit` in a map or in doppelforge.ron.", path.display());
            vec![Effect::Ask(None, Question::failure("This is a kit, not a map", text))]
        }
        Err(error) => vec![Effect::Ask(None, Question::failure("The map cannot be opened", error))],
    }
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
    let effects = file.map(|file| open(maps, file, None)).unwrap_or_default();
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
