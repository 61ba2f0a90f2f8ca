//! The Play menu's actions.

use authoring::start::Start;
use level::proof::Verdict;

use crate::window::action::Action;
use crate::window::dialog_queue::{DialogRequest, NoteSubject, Purpose};
use crate::window::icons::icon;
use crate::window::state::{PageId, State};

fn play(state: &mut State, start: Start) {
    if let Some(map) = state.workspace.maps.front() {
        state.notices.report(state.host.play(map, start, &state.places));
    }
}

fn play_from_pointer(state: &mut State) {
    match state.pointed_tile() {
        Some(tile) => play(state, Start::Tile(tile)),
        None => state.notices.warn("Point at the place to start from"),
    }
}

/// From the menu, where the pointer is not on the map, it goes in the middle of the view.
fn pin_note(state: &mut State) {
    let Some((map, tab)) = state.front_mut() else { return };
    map.playtests.stop_watching();
    let tile =
        tab.pointed_tile(map).unwrap_or_else(|| tab.camera(map).tile_at(tab.viewport.screen().center()));
    let place = map.bench.document().origin().document_pos(tile);
    state.dialogs.push(DialogRequest::Note(NoteSubject::New(place)));
}

fn has_soft_lock(state: &State) -> bool {
    matches!(state.map().and_then(|map| map.analysis()?.verdict()), Some(Verdict::SoftLock { .. }))
}

pub(in crate::window) const PLAY: Action =
    Action::new("play", "Play", "F5", |state| play(state, Start::Spawn))
        .hint("Plays the map as it is on screen, saved or not")
        .even_while_typing();

pub(in crate::window) const PLAY_FROM_POINTER: Action =
    Action::new("play-from-pointer", "Play from the pointer", "Shift+F5", play_from_pointer)
        .hint("With the keys and open doors that the way there would have given");

pub(in crate::window) const PLAY_SOFT_LOCK: Action =
    Action::new("play-soft-lock", "Play from the soft-lock", "", |state| play(state, Start::SoftLock))
        .hint("Starts as a player who has just taken its steps")
        .enabled_if(has_soft_lock);

pub(in crate::window) const STOP: Action =
    Action::new("stop", "Stop the session", "Ctrl+F5", |state| state.host.stop())
        .icon(icon!("stop"))
        .enabled_if(|state| state.host.running.is_some() || state.host.is_starting());

pub(in crate::window) const WATCH_BOT: Action =
    Action::new("watch-bot", "Watch a bot play", "F6", |state| state.with_front(|map, _| map.watch_bot()));

pub(in crate::window) const BALANCE: Action = Action::new("balance", "Balance the rooms", "", |state| {
    state.page = Some(PageId::PLAY);
    state.with_front(|map, _| map.balance());
})
.hint("Finds encounters that meet the rooms' targets, and shows them before anything changes");

pub(in crate::window) const PIN_NOTE: Action = Action::new("pin-note", "Pin a note…", "N", pin_note)
    .hint("At the pointer. The Play-test page lists the notes");

pub(in crate::window) const OPEN_RECORDINGS: Action =
    Action::new("open-recordings", "Open recordings…", "", |state| {
        state.dialogs.push(DialogRequest::ChooseFile(Purpose::Recordings))
    })
    .even_with_no_map();
