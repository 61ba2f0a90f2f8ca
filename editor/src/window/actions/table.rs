//! The one table behind the menus, the tooltips, the command palette and `docs/shortcuts.md`.

use authoring::editing::Tool::*;
use authoring::editing::piece::Turn::*;
use formats::Tile as T;

use super::Action::{self, *};
use super::{Entry, Menu, Needs as N, Overlay as O};

const fn row(action: Action, name: &'static str, label: &'static str, keys: &'static str, needs: N) -> Entry {
    Entry { action, name, label, keys, needs, hint: "" }
}

impl Entry {
    const fn hint(self, hint: &'static str) -> Entry {
        Entry { hint, ..self }
    }
}

#[rustfmt::skip]
pub(in crate::window) const MENUS: &[Menu] = &[
    ("File", &[&[
        row(New, "new", "New map", "Ctrl+N", N::Nothing),
        row(Generate, "generate", "Generate a dungeon…", "Ctrl+Shift+N", N::Nothing),
        row(Open, "open", "Open…", "Ctrl+O", N::Nothing),
        row(OpenByPath, "open-by-path", "Open by typed path…", "Ctrl+Shift+O", N::Nothing),
        row(OpenExample, "open-example", "Open the example", "", N::Nothing),
        row(Recover, "recover", "Recover unsaved work…", "", N::Nothing),
    ], &[
        row(Save, "save", "Save", "Ctrl+S", N::Map),
        row(SaveAs, "save-as", "Save as…", "Ctrl+Shift+S", N::Map)
            .hint("The extension chooses the format"),
        row(SaveByPath, "save-by-path", "Save to a typed path…", "Ctrl+Alt+S", N::Map),
        row(Export, "export", "Export a copy…", "Ctrl+E", N::Map)
            .hint("Writes another format, such as .npy for the game, and goes on with this file"),
        row(Revert, "revert", "Reload from disk", "Ctrl+R", N::File).hint("Can be undone"),
    ], &[
        row(CloseTab, "close-tab", "Close map", "Ctrl+W", N::Map),
        row(Quit, "quit", "Quit", "Ctrl+Q", N::Nothing),
    ]]),
    ("Edit", &[&[
        row(Undo, "undo", "Undo", "Ctrl+Z", N::Undo),
        row(Redo, "redo", "Redo", "Ctrl+Shift+Z Ctrl+Y", N::Redo),
        row(Cancel, "cancel", "Cancel", "Escape", N::Map)
            .hint("Gives up the drag, then the stamp, then the selection"),
    ], &[
        row(Cut, "cut", "Cut", "Ctrl+X", N::Selection),
        row(Copy, "copy", "Copy", "Ctrl+C", N::Selection),
        row(Paste, "paste", "Paste", "Ctrl+V", N::Map).hint("Takes up the copied tiles as a stamp"),
        row(Delete, "delete", "Delete", "Delete Backspace", N::Selection),
        row(FillSelection, "fill-selection", "Fill selection", "Shift+F", N::Selection),
        row(SaveStamp, "save-stamp", "Save selection as a stamp…", "Shift+S", N::Selection),
    ], &[
        row(SelectAll, "select-all", "Select all", "Ctrl+A", N::Map),
        row(Deselect, "deselect", "Select nothing", "Ctrl+Shift+A", N::Selection),
    ], &[
        row(Turn(FlipHorizontally), "flip-x", "Flip left to right", "X", N::SelectionOrStamp),
        row(Turn(FlipVertically), "flip-y", "Flip upside down", "Y", N::SelectionOrStamp),
        row(Turn(Clockwise), "rotate-right", "Rotate clockwise", "Z", N::SelectionOrStamp),
        row(Turn(Anticlockwise), "rotate-left", "Rotate anticlockwise", "Shift+Z", N::SelectionOrStamp),
        row(Nudge(-1, 0), "nudge-left", "Nudge left", "Shift+Left", N::Selection),
        row(Nudge(1, 0), "nudge-right", "Nudge right", "Shift+Right", N::Selection),
        row(Nudge(0, -1), "nudge-up", "Nudge up", "Shift+Up", N::Selection),
        row(Nudge(0, 1), "nudge-down", "Nudge down", "Shift+Down", N::Selection),
    ], &[
        row(Preferences, "preferences", "Preferences and keys…", "Ctrl+, F1", N::Nothing),
    ]]),
    ("Tools", &[&[
        row(Tool(Room), "room", "Room", "A", N::Map)
            .hint("Drag out the floor, and walls follow. Shift keeps it square; Ctrl cuts away"),
        row(Tool(Cave), "cave", "Cave", "V", N::Map).hint("Dig freehand, and walls follow. Ctrl fills in"),
        row(Tool(Corridor), "corridor", "Corridor", "C", N::Map)
            .hint("Drag from room to room. Shift goes straight; Ctrl cuts away"),
        row(Tool(Door), "door", "Door", "D", N::Map)
            .hint("Click an opening or a shared wall. Shift spans the other way; Ctrl removes"),
    ], &[
        row(Tool(Brush), "brush", "Brush", "B", N::Map).hint("Paints the chosen tile. Shift+click draws a line"),
        row(Tool(Line), "line", "Line", "L", N::Map).hint("Shift snaps to 45 degrees"),
        row(Tool(Rectangle), "rectangle", "Rectangle", "U", N::Map).hint("Shift keeps it square"),
        row(Tool(Ellipse), "ellipse", "Ellipse", "O", N::Map).hint("Shift keeps it round"),
        row(Tool(Bucket), "bucket", "Bucket", "F", N::Map).hint("Fills joined tiles of one kind"),
        row(Tool(Eraser), "eraser", "Eraser", "E", N::Map).hint("Paints void. Shift+click erases a line"),
        row(Tool(Picker), "picker", "Picker", "I", N::Map).hint("Chooses the tile clicked, as a right click does"),
    ], &[
        row(Tool(Select), "select", "Select", "R", N::Map)
            .hint("Shift adds; Ctrl takes away; drag the selection to move it"),
        row(Tool(Wand), "wand", "Wand", "W", N::Map)
            .hint("Selects a room with its walls, or joined tiles of one kind. Shift adds; Ctrl takes away"),
        row(Tool(Stamp), "stamp", "Stamp", "S", N::Map).hint("Lays a prefab room or what was pasted"),
    ], &[
        row(FloorFill, "floor-fill", "Floor fill at the pointer", "P", N::Map)
            .hint("Turns enclosed void into floor, and asks first if it would escape"),
        row(ChangeSize(1), "larger", "Larger tool", "]", N::Map),
        row(ChangeSize(-1), "smaller", "Smaller tool", "[", N::Map),
        row(MirrorLeftRight, "mirror-x", "Mirror left and right", "M", N::Map),
        row(MirrorUpDown, "mirror-y", "Mirror top and bottom", "Shift+M", N::Map),
        row(CenterMirror, "center-mirror", "Move the mirror to the pointer", "Ctrl+M", N::Map)
            .hint("With the pointer off the map, back to the middle"),
    ]]),
    ("Tiles", &[&[
        row(Tile(T::Void), "tile-0", "Void", "0", N::Map).hint("The space outside the dungeon"),
        row(Tile(T::Wall), "tile-1", "Wall", "1", N::Map).hint("The dungeon's outer wall"),
        row(Tile(T::Spawn), "tile-2", "Spawn", "2", N::Map)
            .hint("Where players start. Placing it moves the old one; Shift adds another"),
        row(Tile(T::Floor), "tile-3", "Floor", "3", N::Map).hint("What rooms are made of"),
        row(Tile(T::Door), "tile-4", "Door tile", "4", N::Map).hint("Divides rooms, and stops enemies and shots"),
        row(Tile(T::Boss), "tile-5", "Boss spawner", "5", N::Map)
            .hint("Where the boss appears. Placing it moves the old one; Shift adds another"),
        row(Tile(T::Reserved), "tile-6", "Reserved", "6", N::Map).hint("An obstacle that the original game draws"),
        row(Tile(T::InnerWall), "tile-7", "Inner wall", "7", N::Map).hint("An obstacle inside a room"),
    ]]),
    ("Map", &[&[
        row(Resize, "resize", "Resize…", "Ctrl+Shift+R", N::Map),
        row(Crop, "crop", "Crop to content", "", N::Map),
        row(GrowMap, "grow", "Grow when drawing past the edge", "", N::Nothing),
    ], &[
        row(InspectRoom, "inspect-room", "Inspect the room at the pointer", "F2", N::Map),
        row(NextProblem, "next-problem", "Go to the next problem", "F8", N::Map),
        row(FixAll, "fix-all", "Apply safe fixes", "Shift+F8", N::Map),
    ], &[
        row(CompareWithCommit, "compare-commit", "Compare with the last commit", "Ctrl+D", N::File),
        row(CompareWithFile, "compare-file", "Compare with a file…", "", N::Map),
        row(StopComparing, "stop-comparing", "Stop comparing", "Ctrl+Shift+D", N::Comparison),
    ]]),
    ("View", &[&[
        row(Show(O::Rooms), "show-rooms", "Rooms", "Ctrl+1", N::Map).hint("Tints and labels each room"),
        row(Show(O::Problems), "show-problems", "Problem marks", "Ctrl+2", N::Map),
        row(Show(O::Graph), "show-graph", "Room graph", "Ctrl+3", N::Map)
            .hint("Which rooms join, and the shortest way to the boss"),
        row(Show(O::Distance), "show-distance", "Walking distance", "Ctrl+4", N::Map)
            .hint("Brighter is farther from the spawn"),
        row(Show(O::Wake), "show-wake", "Wake circles", "Ctrl+5", N::Map).hint("Where a player wakes each chamber"),
        row(Show(O::Enemies), "show-enemies", "Enemies", "Ctrl+6", N::Map)
            .hint("Where enemies, food and opponents will stand, for the chosen seed and mode"),
        row(Show(O::Difficulty), "show-difficulty", "Difficulty", "Ctrl+7", N::Map)
            .hint("Bots replay the map after each edit, and each room shows what it cost them"),
        row(Show(O::Grid), "show-grid", "Grid", "G Ctrl+G", N::Map),
        row(Show(O::Flat), "show-flat", "Flat colours", "T", N::Map).hint("One colour a tile, in place of the art"),
    ], &[
        row(Zoom(1), "zoom-in", "Zoom in", "= Plus", N::Map),
        row(Zoom(-1), "zoom-out", "Zoom out", "-", N::Map),
        row(Fit, "fit", "Fit the map", "Home Ctrl+0", N::Map),
        row(Pan(-1, 0), "pan-left", "Pan left", "Left", N::Map),
        row(Pan(1, 0), "pan-right", "Pan right", "Right", N::Map),
        row(Pan(0, -1), "pan-up", "Pan up", "Up", N::Map),
        row(Pan(0, 1), "pan-down", "Pan down", "Down", N::Map),
    ], &[
        row(SwitchTab(1), "next-tab", "Next map", "Ctrl+Tab Ctrl+PageDown", N::Map),
        row(SwitchTab(-1), "previous-tab", "Previous map", "Ctrl+Shift+Tab Ctrl+PageUp", N::Map),
        row(SidePanel, "side-panel", "Minimap and pages", "F4", N::Map).hint("Hide them to give the map more room"),
        row(SwitchTheme, "switch-theme", "Switch between light and dark", "", N::Nothing),
        row(Scale(1), "scale-up", "Larger interface", "Ctrl+=", N::Nothing),
        row(Scale(-1), "scale-down", "Smaller interface", "Ctrl+-", N::Nothing),
        row(Palette, "palette", "Command palette…", "Ctrl+P Ctrl+Shift+P Ctrl+K", N::Nothing),
    ]]),
    ("Play", &[&[
        row(Play, "play", "Play", "F5", N::Map).hint("Plays the map as it is on screen, saved or not"),
        row(PlayFromPointer, "play-from-pointer", "Play from the pointer", "Shift+F5", N::Map),
        row(StopPlaying, "stop", "Stop the session", "Ctrl+F5", N::Session),
    ], &[
        row(WatchBot, "watch-bot", "Watch a bot play", "F6", N::Map),
        row(OpenRecordings, "open-recordings", "Open recordings…", "", N::Nothing),
    ]]),
];
