//! Closing maps and quitting, with a question for each map that has unsaved work.

use super::maps::OpenMaps;
use super::request::{AfterSaving, Effect, FileRequest};
use crate::notice::Question;
use crate::open_map::{MapId, OpenMap};

pub(super) fn close(maps: &mut OpenMaps, id: MapId) -> Vec<Effect> {
    match maps.get(id).filter(|map| map.is_unsaved()) {
        Some(map) => vec![ask_to_save(map, AfterSaving::Close)],
        None => give_up(maps, id, AfterSaving::Close),
    }
}

pub(super) fn quit(maps: &OpenMaps) -> Vec<Effect> {
    let unsaved = maps.iter().find(|map| map.is_unsaved());
    vec![unsaved.map_or(Effect::Quit, |map| ask_to_save(map, AfterSaving::Quit))]
}

pub(super) fn give_up(maps: &mut OpenMaps, id: MapId, then: AfterSaving) -> Vec<Effect> {
    maps.remove(id);
    match then {
        AfterSaving::GoOn | AfterSaving::Close => Vec::new(),
        AfterSaving::Quit => quit(maps),
    }
}

fn ask_to_save(map: &OpenMap, then: AfterSaving) -> Effect {
    let question = Question::new(format!("Save {}?", map.name()), "Its changes are lost if it is not saved.")
        .answer("Save", FileRequest::Save { map: map.id(), then })
        .answer("Don't save", FileRequest::GiveUp { map: map.id(), then });
    Effect::Ask(Some(map.id()), question)
}
