//! The File menu's actions.

use authoring::editing::piece;
use authoring::export::ExportKind;
use authoring::new_map::with_starting_numbers;
use authoring::workspace::{AfterSaving, FileRequest};
use formats::Map;

use crate::window::action::Action;
use crate::window::dialog_queue::{Destination, DialogRequest, Purpose};
use crate::window::icons::icon;
use crate::window::state::State;

const NEW_MAP_SIZE: (i32, i32) = (128, 96);

pub(in crate::window) fn example() -> Map {
    piece::from_text(include_str!("../../../../maps/crypt.ron")).expect("the bundled maps are tested")
}

pub(super) fn has_file(state: &State) -> bool {
    state.map().is_some_and(|map| map.path().is_some())
}

fn new_map(state: &mut State) {
    let map = Map::new(NEW_MAP_SIZE.0, NEW_MAP_SIZE.1).expect("the size is within the limits");
    state.workspace.maps.add_untitled("Untitled", with_starting_numbers(map));
}

fn open_example(state: &mut State) {
    state.workspace.maps.add_untitled("Example", example());
}

fn ask_where_to_export(state: &mut State, kind: ExportKind) {
    state.ask_about_front(|map| DialogRequest::ChooseFile(Purpose::Export(map, kind)));
}

fn export_again(state: &mut State) {
    if state.map().is_some_and(|map| map.exports.is_empty()) {
        ask_where_to_export(state, ExportKind::Copy);
    } else {
        state.request_for_front(FileRequest::ExportAgain);
    }
}

pub(in crate::window) const NEW: Action =
    Action::new("new", "New map", "Ctrl+N", new_map).icon(icon!("new")).even_with_no_map();

pub(in crate::window) const GENERATE: Action =
    Action::new("generate", "Generate a dungeon…", "Ctrl+Shift+N", |state| {
        state.dialogs.push(DialogRequest::Generator(Destination::NewMap))
    })
    .even_with_no_map();

pub(in crate::window) const OPEN: Action = Action::new("open", "Open…", "Ctrl+O", |state| {
    state.dialogs.push(DialogRequest::ChooseFile(Purpose::Open))
})
.even_with_no_map();

pub(in crate::window) const OPEN_BY_PATH: Action =
    Action::new("open-by-path", "Open by typed path…", "Ctrl+Shift+O", |state| {
        state.dialogs.push(DialogRequest::TypePath(Purpose::Open))
    })
    .even_with_no_map();

pub(in crate::window) const OPEN_EXAMPLE: Action =
    Action::new("open-example", "Open the example", "", open_example).even_with_no_map();

pub(in crate::window) const RECOVER: Action = Action::new("recover", "Recover unsaved work…", "", |state| {
    state.request(FileRequest::OfferRecoveries { even_if_none: true })
})
.even_with_no_map();

pub(in crate::window) const SAVE: Action = Action::new("save", "Save", "Ctrl+S", |state| {
    state.request_for_front(|map| FileRequest::Save { map, then: AfterSaving::GoOn })
})
.even_while_typing();

pub(in crate::window) const SAVE_AS: Action = Action::new("save-as", "Save as…", "Ctrl+Shift+S", |state| {
    state.ask_about_front(|map| DialogRequest::ChooseFile(Purpose::Save(map, AfterSaving::GoOn)))
})
.hint("The extension chooses the format");

pub(in crate::window) const SAVE_BY_PATH: Action =
    Action::new("save-by-path", "Save to a typed path…", "Ctrl+Alt+S", |state| {
        state.ask_about_front(|map| DialogRequest::TypePath(Purpose::Save(map, AfterSaving::GoOn)))
    });

pub(in crate::window) const EXPORT: Action =
    Action::new("export", "Export a copy…", "Ctrl+E", |state| ask_where_to_export(state, ExportKind::Copy))
        .hint("Writes another format, for a game, an engine, Tiled or LDtk, and goes on with this file");

pub(in crate::window) const EXPORT_BAKED: Action =
    Action::new("export-baked", "Export a baked copy…", "", |state| {
        ask_where_to_export(state, ExportKind::Baked)
    })
    .hint("Adds the walls and floors as they are drawn, and the automatic enemies, for an engine");

pub(in crate::window) const EXPORT_AGAIN: Action =
    Action::new("export-again", "Export again", "Ctrl+Shift+E", export_again)
        .hint("Writes every file that this map has been exported to");

pub(in crate::window) const EXPORT_TARGETS: Action =
    Action::new("export-targets", "Export targets…", "", |state| {
        state.dialogs.push(DialogRequest::ExportTargets)
    })
    .hint("Lists the files that Export again writes");

pub(in crate::window) const PUBLISH: Action =
    Action::new("publish", "Publish for a browser…", "", |state| {
        state.ask_about_front(|map| DialogRequest::ChooseFile(Purpose::Publish(map)))
    })
    .hint("Writes one page that plays the map in a browser, with nothing to install");

pub(in crate::window) const RELOAD: Action =
    Action::new("revert", "Reload from disk", "Ctrl+R", |state| state.request_for_front(FileRequest::Reload))
        .hint("Can be undone")
        .enabled_if(has_file);

fn change_mapping(state: &mut State) {
    let Some(map) = state.map() else { return };
    let request =
        map.path().map(|path| DialogRequest::Mapping(path.to_owned(), map.bench.document().choices()));
    request.into_iter().for_each(|request| state.dialogs.push(request));
}

pub(in crate::window) const MAPPING: Action =
    Action::new("mapping", "Change the mapping…", "", change_mapping)
        .hint("Says which tiles of a Tiled or LDtk file are walls, and what its objects are")
        .enabled_if(|state| state.map().is_some_and(|map| map.bench.document().imported().is_some()));

pub(in crate::window) const CLOSE: Action =
    Action::new("close-tab", "Close map", "Ctrl+W", |state| state.request_for_front(FileRequest::Close));

pub(in crate::window) const QUIT: Action =
    Action::new("quit", "Quit", "Ctrl+Q", |state| state.request(FileRequest::Quit))
        .even_with_no_map()
        .even_while_typing();
