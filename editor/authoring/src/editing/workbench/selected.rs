//! Commands on the selection.

use formats::{Map, Pos, Tile};

use super::Workbench;
use crate::editing::draft::Draft;
use crate::editing::piece::{self, Turn};
use crate::editing::selection::{Lifted, vacated};
use crate::editing::{Area, Toolbox};

impl Workbench {
    pub fn selection(&self) -> &Area {
        &self.selection
    }

    /// Whether the gesture under way is moving the selection.
    pub fn is_carrying(&self) -> bool {
        self.gesture.as_ref().is_some_and(|gesture| gesture.carried.is_some())
    }

    pub fn select(&mut self, area: Area) {
        self.selection = area.within(self.map().bounds());
        self.lifted = None;
    }

    pub fn copy(&self) -> Option<Map> {
        piece::cut_out(self.map(), &self.selection)
    }

    pub fn delete_selection(&mut self, label: &str) {
        self.fill_selection(label, vacated(self.map(), &self.selection));
    }

    pub fn fill_selection(&mut self, label: &str, tile: Tile) {
        let mut draft = Draft::of(self.map());
        draft.fill(&self.selection, tile);
        self.commit(label, draft);
    }

    pub fn nudge(&mut self, offset: Pos, toolbox: &Toolbox) {
        if let Some(mut lifted) = self.lift() {
            lifted.move_by(offset);
            self.put_down("Nudge", lifted, toolbox);
        }
    }

    pub fn turn_selection(&mut self, turn: Turn, toolbox: &Toolbox) {
        if let Some(mut lifted) = self.lift() {
            lifted.turn(turn);
            let rotates = matches!(turn, Turn::Clockwise | Turn::Anticlockwise);
            self.put_down(if rotates { "Rotate" } else { "Flip" }, lifted, toolbox);
        }
    }

    pub(super) fn lift(&self) -> Option<Lifted> {
        self.lifted.clone().or_else(|| Lifted::from(self.map(), &self.selection))
    }

    pub(super) fn put_down(&mut self, label: &str, lifted: Lifted, toolbox: &Toolbox) {
        let draft = lifted.laid(toolbox.grows_map);
        let frame = draft.bounds();
        self.selection = lifted.area();
        self.commit(label, draft);
        self.lifted = lifted.reframed(frame);
    }
}
