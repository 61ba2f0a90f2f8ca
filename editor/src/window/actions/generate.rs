//! The actions that set the generator to work on the open map.

use authoring::editing::{DetailEdit, RoomKey};
use authoring::generating::prefabs::CutRoom;
use authoring::open_map::{FixRequest, OpenMap};
use authoring::words::room_name;
use level::layout::RoomId;

use crate::window::action::Action;
use crate::window::dialog_queue::{Destination, DialogRequest};
use crate::window::state::State;
use crate::window::tab::Tab;

const NO_ROOM: &str = "Point at a room, or select one";

/// In the newest analysis: the one at the pointer, or else the one that is most selected, or the inspected one.
fn room_in_question(map: &OpenMap, tab: &Tab) -> Option<RoomId> {
    let layout = &map.analysis()?.level.layout;
    let selected = || {
        let overlaps = layout.overlaps(map.bench.selection().strips().iter().copied());
        overlaps.into_iter().max_by_key(|&(_, tiles)| tiles).map(|(room, _)| room)
    };
    let pointed = tab.pointed_tile(map).and_then(|tile| layout.room_at(tile));
    pointed.or_else(selected).or_else(|| tab.inspected_room(map))
}

fn pin_room(state: &mut State) {
    let Some((map, tab)) = state.front_mut() else { return };
    let Some((analysis, room)) = map.analysis().cloned().zip(room_in_question(map, tab)) else {
        return state.notices.tell(NO_ROOM);
    };
    let key = RoomKey::of(&analysis.level.layout, analysis.origin, room);
    let pins = !map.bench.room_details(key).is_some_and(|room| room.pinned);
    map.playtests.stop_watching();
    map.bench.type_detail(DetailEdit::Pinned(key, pins));
    map.bench.finish_typing();
    state.notices.tell(format!(
        "{} {}",
        if pins { "Pinned" } else { "Unpinned" },
        room_name(&analysis.level.layout, room)
    ));
}

/// Asks what to call a room of the newest analysis, or says why it can be no prefab.
pub(in crate::window) fn prefab_dialog(map: &OpenMap, room: RoomId) -> Result<DialogRequest, String> {
    let level = &map.analysis().ok_or(NO_ROOM)?.level;
    let cut = CutRoom::of(level, room, map.path())
        .map_err(|why| format!("This room can be no prefab, because {why}"))?;
    Ok(DialogRequest::PrefabName(Box::new(cut)))
}

fn save_prefab(state: &mut State) {
    let Some((map, tab)) = state.front() else { return };
    match room_in_question(map, tab).ok_or(NO_ROOM.to_owned()).and_then(|room| prefab_dialog(map, room)) {
        Ok(dialog) => state.dialogs.push(dialog),
        Err(why) => state.notices.tell(why),
    }
}

fn add_lock(state: &mut State) {
    state.with_front(|map, tab| {
        map.playtests.stop_watching();
        map.fix(FixRequest::LockAndKey(tab.pointed_tile(map)));
    });
}

pub(in crate::window) const ADD_LOCK: Action =
    Action::new("add-lock", "Add a lock and key", "Shift+L", add_lock)
        .hint("Where it matters and is safe, or on the door at the pointer");

pub(in crate::window) const IN_SELECTION: Action =
    Action::new("generate-in-selection", "Generate in the selection…", "Ctrl+Shift+G", |state| {
        state.dialogs.push(DialogRequest::Generator(Destination::Selection))
    })
    .hint("Fills it with new rooms, and joins them to the rest")
    .enabled_if(|state| state.map().is_some_and(|map| !map.bench.selection().is_empty()));

pub(in crate::window) const AGAIN: Action =
    Action::new("generate-again", "Generate again…", "Ctrl+Alt+G", |state| {
        state.dialogs.push(DialogRequest::Generator(Destination::WholeMap))
    })
    .hint("Keeps the pinned rooms, and makes all the others anew");

pub(in crate::window) const PIN_ROOM: Action =
    Action::new("pin-room", "Pin or unpin the room", "Shift+P", pin_room)
        .hint("A pinned room stays as it is when the map is generated again");

pub(in crate::window) const SAVE_PREFAB: Action =
    Action::new("save-prefab", "Save the room as a prefab…", "", save_prefab)
        .hint("For the generator to build with");
