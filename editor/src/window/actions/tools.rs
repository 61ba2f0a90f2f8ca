//! The actions of the Tools and Tiles menus.

use authoring::editing::{MAX_BRUSH_SIZE, Tool};
use formats::Tile;

use crate::window::action::{Action, Does};
use crate::window::icons::icon;
use crate::window::state::State;

pub(in crate::window) const DUNGEON_TOOLS: &[Tool] =
    &[Tool::Room, Tool::Cave, Tool::Corridor, Tool::Door, Tool::EditRooms];
pub(in crate::window) const DRAWING_TOOLS: &[Tool] =
    &[Tool::Brush, Tool::Line, Tool::Rectangle, Tool::Ellipse, Tool::Bucket, Tool::Eraser, Tool::Picker];
pub(in crate::window) const ARRANGING_TOOLS: &[Tool] =
    &[Tool::Select, Tool::Wand, Tool::Stamp, Tool::Objects];

pub(in crate::window) fn choose_tool(tool: Tool) -> Action {
    let action = |name, label, keys| Action::that(name, label, keys, Does::ChooseTool(tool));
    match tool {
        Tool::Room => action("room", "Room", "A")
            .icon(icon!("room"))
            .hint("Drag out the floor, and walls follow. Shift keeps it square; Ctrl cuts away"),
        Tool::Cave => action("cave", "Cave", "V")
            .icon(icon!("cave"))
            .hint("Dig freehand, and walls follow. Ctrl fills in"),
        Tool::Corridor => action("corridor", "Corridor", "C")
            .icon(icon!("corridor"))
            .hint("Drag from room to room, and it finds a way round. Shift goes straight; Ctrl removes"),
        Tool::Door => action("door", "Door", "D")
            .icon(icon!("door"))
            .hint("Click an opening or a shared wall. Shift spans the other way; Ctrl removes"),
        Tool::Brush => action("brush", "Brush", "B")
            .icon(icon!("brush"))
            .hint("Paints the chosen tile. Shift+click draws a line"),
        Tool::Line => action("line", "Line", "L").icon(icon!("line")).hint("Shift snaps to 45 degrees"),
        Tool::Rectangle => {
            action("rectangle", "Rectangle", "U").icon(icon!("rectangle")).hint("Shift keeps it square")
        }
        Tool::Ellipse => {
            action("ellipse", "Ellipse", "O").icon(icon!("ellipse")).hint("Shift keeps it round")
        }
        Tool::Bucket => {
            action("bucket", "Bucket", "F").icon(icon!("bucket")).hint("Fills joined tiles of one kind")
        }
        Tool::Eraser => action("eraser", "Eraser", "E")
            .icon(icon!("eraser"))
            .hint("Paints void. Shift+click erases a line"),
        Tool::Picker => action("picker", "Picker", "I")
            .icon(icon!("picker"))
            .hint("Chooses the tile clicked, as a right click does"),
        Tool::EditRooms => action("edit-rooms", "Edit rooms", "Q").icon(icon!("edit-rooms")).hint(
            "Drag a room, its wall, a door or a corridor, and the rest follows. Also splits and merges",
        ),
        Tool::Select => action("select", "Select", "R")
            .icon(icon!("select"))
            .hint("Click a room or drag a box, then drag to move it. Shift adds; Ctrl takes away"),
        Tool::Wand => action("wand", "Wand", "W")
            .icon(icon!("wand"))
            .hint("Selects a room with its walls, or joined tiles of one kind. Shift adds; Ctrl takes away"),
        Tool::Stamp => action("stamp", "Stamp", "S")
            .icon(icon!("stamp"))
            .hint("Lays a ready-made piece or what was pasted"),
        Tool::Objects => action("objects", "Objects", "K")
            .icon(icon!("objects"))
            .hint("Keys, locks, enemies and traps. Click to place or select; drag to move, link or box"),
    }
}

pub(in crate::window) fn choose_tile(tile: Tile) -> Action {
    // By the tiles' ids.
    let (name, label, keys, hint) = [
        ("tile-0", "Void", "0", "The space outside the dungeon"),
        ("tile-1", "Wall", "1", "The dungeon's outer wall"),
        ("tile-2", "Spawn", "2", "Where players start. Placing it moves the old one; Shift adds another"),
        ("tile-3", "Floor", "3", "What rooms are made of"),
        ("tile-4", "Door tile", "4", "Divides rooms, and stops enemies and shots"),
        (
            "tile-5",
            "Boss spawner",
            "5",
            "Where the boss appears. Placing it moves the old one; Shift adds another",
        ),
        ("tile-6", "Obstacle", "6", "Solid, here and in the original game"),
        ("tile-7", "Inner wall", "7", "A pillar or a wall inside a room"),
    ][usize::from(tile.id())];
    Action::that(name, label, keys, Does::ChooseTile(tile)).hint(hint)
}

fn floor_fill(state: &mut State) {
    let is_void = |pos: &_| state.map().is_some_and(|map| map.bench.map().tile(*pos) == Tile::Void);
    let Some(pos) = state.pointed_tile().filter(is_void) else {
        return state.notices.tell("Point at the void to be filled with floor");
    };
    let mut escaping = None;
    state.edit(|bench, toolbox| escaping = bench.fill_floor(pos, toolbox));
    if let Some(fill) = escaping {
        state.ask_about_fill(fill);
    }
}

fn change_size(state: &mut State, by: i32) {
    if let Some(size) = state.toolbox.size_mut() {
        *size = (*size + by).clamp(1, MAX_BRUSH_SIZE);
    }
}

fn center_mirror(state: &mut State) {
    let pointed = state.pointed_tile();
    state.edit(|bench, _| bench.center_mirror_on(pointed.filter(|&pos| bench.map().bounds().contains(pos))));
}

pub(in crate::window) const FLOOR_FILL: Action =
    Action::new("floor-fill", "Floor fill at the pointer", "P", floor_fill)
        .hint("Turns enclosed void into floor, and asks first if it would escape");

pub(in crate::window) const LARGER: Action =
    Action::new("larger", "Larger tool", "]", |state| change_size(state, 1));

pub(in crate::window) const SMALLER: Action =
    Action::new("smaller", "Smaller tool", "[", |state| change_size(state, -1));

pub(in crate::window) const MIRROR_LEFT_RIGHT: Action = Action::that(
    "mirror-x",
    "Mirror left and right",
    "M",
    Does::Switch {
        is_on: |state| state.toolbox.mirror_left_right,
        flip: |state| state.toolbox.mirror_left_right ^= true,
    },
)
.icon(icon!("mirror-left-right"));

pub(in crate::window) const MIRROR_UP_DOWN: Action = Action::that(
    "mirror-y",
    "Mirror top and bottom",
    "Shift+M",
    Does::Switch {
        is_on: |state| state.toolbox.mirror_up_down,
        flip: |state| state.toolbox.mirror_up_down ^= true,
    },
)
.icon(icon!("mirror-up-down"));

pub(in crate::window) const CENTER_MIRROR: Action =
    Action::new("center-mirror", "Move the mirror to the pointer", "Ctrl+M", center_mirror)
        .hint("With the pointer off the map, back to the middle");
