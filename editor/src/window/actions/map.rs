//! The Map menu's actions.

use std::path::Path;

use authoring::editing::{Hand, Tool, frames};
use authoring::notice::Question;
use authoring::open_map::FixRequest;

use super::file::has_file;
use crate::window::action::{Action, Does};
use crate::window::dialog_queue::{Answer, DialogRequest, Purpose};
use crate::window::state::{PageId, State};

fn crop(state: &mut State) {
    let Some(map) = state.workspace.maps.front_mut() else { return };
    map.playtests.stop_watching();
    let frame = frames::cropped(map.bench.map());
    if frame == map.bench.map().bounds() {
        state.notices.tell("There is nothing to crop");
    } else {
        state.notices.report(map.bench.reframe("Crop to content", frame));
    }
}

fn inspect_room(state: &mut State) {
    state.page = Some(PageId::ROOMS);
    state.with_front(|map, tab| {
        map.playtests.stop_watching();
        if let Some(tile) = tab.pointed_tile(map) {
            tab.inspect(map, tile);
        }
        tab.wants_to_name = true;
    });
}

fn place_enemies(state: &mut State) {
    let Some((map, tab)) = state.front_mut() else { return };
    let pointed = || map.analysis()?.level.layout.room_at(tab.pointed_tile(map)?);
    let room = pointed().or_else(|| tab.inspected_room(map));
    map.playtests.stop_watching();
    match room.ok_or("Point at a room".to_owned()).and_then(|room| map.place_enemies(room)) {
        Ok(()) => (state.toolbox.tool, state.toolbox.hand) = (Tool::Objects, Hand::default()),
        Err(why) => state.notices.tell(why),
    }
}

fn next_problem(state: &mut State) {
    state.page = Some(PageId::PROBLEMS);
    state.with_front(|map, tab| {
        map.playtests.stop_watching();
        let count = map.analysis().map_or(0, |analysis| analysis.problems.len());
        let next = tab.chosen_problem.map(|index| index + 1).filter(|&next| next < count);
        tab.go_to_problem(map, next.unwrap_or(0));
    });
}

fn fix_all(state: &mut State) {
    state.with_front(|map, _| {
        map.playtests.stop_watching();
        map.fix(FixRequest::AllSafe);
    });
}

fn compare_with_commit(state: &mut State) {
    let Some(map) = state.map_mut() else { return };
    let Some(path) = map.path().map(Path::to_owned) else { return };
    let (choices, art) = (map.bench.document().choices(), map.bench.document().art_like_its());
    map.compare_with("the last commit", move || {
        let committed = crate::git::committed_map(&path, &choices, &art);
        committed.map(|opened| opened.loaded.into_map()).map_err(|error| format!("{error:#}"))
    });
}

fn edit_kit(state: &mut State) {
    let Some(map) = state.map_mut() else { return };
    map.kit_editor.forget_steps();
    if let Some(file) = map.unused_kit_beside() {
        let question = Question::new(
            "There is a kit beside this map",
            format!("The map does not use {}.", file.display()),
        )
        .answer("Use it", Answer::UseKit(file))
        .dismissed_by("Begin another");
        state.ask_about_front(|map| DialogRequest::Question(Some(map), question));
    }
    state.dialogs.push(DialogRequest::KitEditor(None));
}

fn is_comparing(state: &State) -> bool {
    state.map().is_some_and(|map| map.comparison().is_some())
}

pub(in crate::window) const RESIZE: Action =
    Action::new("resize", "Resize…", "Ctrl+Shift+R", |state| state.dialogs.push(DialogRequest::Resize));

pub(in crate::window) const CROP: Action = Action::new("crop", "Crop to content", "", crop);

pub(in crate::window) const GROW: Action = Action::that(
    "grow",
    "Grow when drawing past the edge",
    "",
    Does::Switch { is_on: |state| state.settings.grows_map, flip: |state| state.settings.grows_map ^= true },
)
.even_with_no_map();

pub(in crate::window) const INSPECT_ROOM: Action =
    Action::new("inspect-room", "Inspect the room at the pointer", "F2", inspect_room);

pub(in crate::window) const PLACE_ENEMIES: Action =
    Action::new("place-enemies", "Place the room's enemies by hand", "Shift+E", place_enemies)
        .hint("Turns its automatic enemies into objects, where they stand");

pub(in crate::window) const NEXT_PROBLEM: Action =
    Action::new("next-problem", "Go to the next problem", "F8", next_problem);

pub(in crate::window) const FIX_ALL: Action = Action::new("fix-all", "Apply safe fixes", "Shift+F8", fix_all);

pub(in crate::window) const COMPARE_WITH_COMMIT: Action =
    Action::new("compare-commit", "Compare with the last commit", "Ctrl+D", compare_with_commit)
        .enabled_if(has_file);

pub(in crate::window) const COMPARE_WITH_FILE: Action =
    Action::new("compare-file", "Compare with a file…", "", |state| {
        state.dialogs.push(DialogRequest::ChooseFile(Purpose::Compare))
    });

pub(in crate::window) const STOP_COMPARING: Action =
    Action::new("stop-comparing", "Stop comparing", "Ctrl+Shift+D", |state| {
        state.with_front(|map, _| map.stop_comparing())
    })
    .enabled_if(is_comparing);

pub(in crate::window) const EDIT_KIT: Action = Action::new("edit-kit", "Kit editor…", "F3", edit_kit)
    .hint("Make enemies of your own, and watch a bot fight them");

pub(in crate::window) const USE_KIT: Action = Action::new("use-kit", "Use a kit…", "", |state| {
    state.dialogs.push(DialogRequest::ChooseFile(Purpose::Kit))
})
.enabled_if(has_file);

pub(in crate::window) const GAME_NUMBERS: Action =
    Action::new("game-numbers", "Game numbers…", "Shift+F3", |state| {
        state.dialogs.push(DialogRequest::GameNumbers)
    })
    .hint("Health, speeds, damage and the rest, for this map");
