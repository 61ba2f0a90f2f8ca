//! Everything that the editor can be told to do, by menu, button, key or command palette.

mod keymap;
mod perform;
mod table;

use authoring::editing::Tool;
use authoring::editing::piece::Turn;
use formats::Tile;

pub(super) use keymap::{Keymap, shortcut_of};
pub(super) use table::MENUS;

use super::Editor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    New,
    Generate,
    Open,
    OpenByPath,
    OpenExample,
    Recover,
    Save,
    SaveAs,
    SaveByPath,
    Export,
    Revert,
    CloseTab,
    Quit,
    Undo,
    Redo,
    Cancel,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    Deselect,
    FillSelection,
    SaveStamp,
    Turn(Turn),
    Nudge(i32, i32),
    Preferences,
    Resize,
    Crop,
    GrowMap,
    FixAll,
    NextProblem,
    InspectRoom,
    CompareWithFile,
    CompareWithCommit,
    StopComparing,
    Tool(Tool),
    Tile(Tile),
    FloorFill,
    ChangeSize(i32),
    MirrorLeftRight,
    MirrorUpDown,
    CenterMirror,
    Show(Overlay),
    Zoom(i32),
    Fit,
    Pan(i32, i32),
    SwitchTab(i32),
    SidePanel,
    SwitchTheme,
    Scale(i32),
    Palette,
    Play,
    PlayFromPointer,
    StopPlaying,
    WatchBot,
    OpenRecordings,
}

/// What can be shown over the map, or in place of its art.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Overlay {
    Rooms,
    Problems,
    Graph,
    Distance,
    Wake,
    Enemies,
    Difficulty,
    Grid,
    Flat,
}

impl Overlay {
    pub(super) const ALL: [Overlay; 9] = {
        use Overlay::*;
        [Rooms, Problems, Graph, Distance, Wake, Enemies, Difficulty, Grid, Flat]
    };
}

/// When an action is enabled.
#[derive(Clone, Copy)]
pub(super) enum Needs {
    Nothing,
    Map,
    File,
    Selection,
    SelectionOrStamp,
    Undo,
    Redo,
    Comparison,
    Session,
}

pub(super) struct Entry {
    pub(super) action: Action,
    /// Its name in the settings file, which never changes.
    pub(super) name: &'static str,
    pub(super) label: &'static str,
    /// Its default shortcuts, with spaces between them.
    pub(super) keys: &'static str,
    needs: Needs,
    pub(super) hint: &'static str,
}

/// A title, and groups of entries.
pub(super) type Menu = (&'static str, &'static [&'static [Entry]]);

impl Entry {
    pub(super) fn all() -> impl Iterator<Item = &'static Entry> {
        MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten())
    }
}

impl Action {
    pub(super) fn entry(self) -> &'static Entry {
        Entry::all().find(|entry| entry.action == self).expect("every action in use is in the table")
    }
}

impl Editor {
    pub(super) fn is_enabled(&self, action: Action) -> bool {
        let needs = action.entry().needs;
        let Some(tab) = self.tabs.active() else { return matches!(needs, Needs::Nothing) };
        let (document, has_selection) = (tab.bench.document(), !tab.bench.selection().is_empty());
        match needs {
            Needs::Nothing | Needs::Map => true,
            Needs::File => document.path().is_some(),
            Needs::Selection => has_selection,
            Needs::SelectionOrStamp => has_selection || self.toolbox.tool == Tool::Stamp,
            Needs::Undo => document.history().applied() > 0 || tab.bench.dragged().is_some(),
            Needs::Redo => document.history().can_redo(),
            Needs::Comparison => tab.compared_with.is_some(),
            Needs::Session => self.is_hosting(),
        }
    }

    /// Whether a switch or a choice is on.
    pub(super) fn is_on(&self, action: Action) -> bool {
        match action {
            Action::Tool(tool) => self.toolbox.tool == tool,
            Action::Tile(tile) => self.toolbox.tile == tile,
            Action::Show(overlay) => self.settings.shows(overlay),
            Action::MirrorLeftRight => self.toolbox.mirror_left_right,
            Action::MirrorUpDown => self.toolbox.mirror_up_down,
            Action::SidePanel => self.page.is_some(),
            Action::GrowMap => self.settings.grows_map,
            _ => false,
        }
    }
}
