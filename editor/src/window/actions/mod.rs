//! Every action, in the one table behind the menus, the keys, the command palette and `docs/shortcuts.md`.

pub(super) mod art_layers;
pub(super) mod edit;
pub(super) mod file;
pub(super) mod generate;
pub(super) mod map;
pub(super) mod play;
pub(super) mod tools;
pub(super) mod view;

use std::sync::LazyLock;

use authoring::editing::Tool;
use authoring::overlays;
use formats::Tile;

use super::action::Action;

pub(super) struct Menu {
    pub(super) title: &'static str,
    pub(super) groups: Vec<Vec<Action>>,
}

#[rustfmt::skip]
pub(super) static MENUS: LazyLock<Vec<Menu>> = LazyLock::new(|| vec![
    Menu { title: "File", groups: vec![
        vec![file::NEW, file::GENERATE, file::OPEN, file::OPEN_BY_PATH, file::OPEN_EXAMPLE, file::RECOVER],
        vec![file::SAVE, file::SAVE_AS, file::SAVE_BY_PATH, file::RELOAD, file::MAPPING],
        vec![file::EXPORT, file::EXPORT_BAKED, file::EXPORT_AGAIN, file::EXPORT_TARGETS],
 vec![file::PUBLISH],
        vec![file::CLOSE, file::QUIT],
    ]},
    Menu { title: "Edit", groups: vec![
        vec![edit::UNDO, edit::REDO, edit::CANCEL],
        vec![edit::CUT, edit::COPY, edit::PASTE, edit::DUPLICATE, edit::DELETE, edit::FILL_SELECTION, edit::SAVE_STAMP],
        vec![edit::SELECT_ALL, edit::DESELECT],
        vec![
            edit::FLIP_LEFT_RIGHT, edit::FLIP_UP_DOWN, edit::ROTATE_CLOCKWISE, edit::ROTATE_ANTICLOCKWISE,
            edit::NUDGE_LEFT, edit::NUDGE_RIGHT, edit::NUDGE_UP, edit::NUDGE_DOWN,
        ],
        vec![edit::PREFERENCES],
    ]},
    Menu { title: "Tools", groups: vec![
        choosing(tools::DUNGEON_TOOLS),
        choosing(tools::DRAWING_TOOLS),
        choosing(tools::ARRANGING_TOOLS),
        vec![
            tools::FLOOR_FILL, tools::LARGER, tools::SMALLER,
            tools::MIRROR_LEFT_RIGHT, tools::MIRROR_UP_DOWN, tools::CENTER_MIRROR,
        ],
    ]},
    Menu { title: "Tiles", groups: vec![
        Tile::ALL.map(tools::choose_tile).into(),
        vec![art_layers::PAINT_ART, art_layers::RANDOM, art_layers::ADD_TILESET],
        vec![
            art_layers::ADD_LAYER, art_layers::RENAME_LAYER, art_layers::RAISE_LAYER, art_layers::LOWER_LAYER,
            art_layers::DELETE_LAYER,
        ],
    ]},
    Menu { title: "Map", groups: vec![
        vec![map::RESIZE, map::CROP, map::GROW],
        vec![map::INSPECT_ROOM, map::PLACE_ENEMIES, map::NEXT_PROBLEM, map::FIX_ALL],
        vec![generate::ADD_LOCK, generate::IN_SELECTION, generate::AGAIN, generate::PIN_ROOM, generate::SAVE_PREFAB],
        vec![map::EDIT_KIT, map::USE_KIT, map::GAME_NUMBERS],
        vec![map::COMPARE_WITH_COMMIT, map::COMPARE_WITH_FILE, map::STOP_COMPARING],
    ]},
    Menu { title: "View", groups: vec![
        overlay_switches().collect(),
        vec![view::ZOOM_IN, view::ZOOM_OUT, view::FIT, view::PAN_LEFT, view::PAN_RIGHT, view::PAN_UP, view::PAN_DOWN],
        vec![
            view::NEXT_MAP, view::PREVIOUS_MAP, view::SIDE_PANEL, view::SWITCH_THEME,
            view::SCALE_UP, view::SCALE_DOWN, view::PALETTE,
        ],
    ]},
    Menu { title: "Play", groups: vec![
        vec![play::PLAY, play::PLAY_FROM_POINTER, play::PLAY_SOFT_LOCK, play::STOP],
        vec![play::WATCH_BOT, play::BALANCE, play::OPEN_RECORDINGS, play::PIN_NOTE],
    ]},
]);

fn choosing(tools: &[Tool]) -> Vec<Action> {
    tools.iter().copied().map(tools::choose_tool).collect()
}

pub(super) fn overlay_switches() -> impl Iterator<Item = Action> {
    overlays::ALL.iter().filter_map(|overlay| Action::showing(overlay)).chain([view::FLAT_COLORS])
}

/// Each with its menu's title.
pub(super) fn all() -> impl Iterator<Item = (&'static str, Action)> {
    MENUS.iter().flat_map(|menu| menu.groups.iter().flatten().map(|&action| (menu.title, action)))
}
