//! The open maps, and which of them is in front.

use art::Art;
use authoring::editing::Document;

use super::rescue::Guard;
use super::tab::{Tab, TabId};

#[derive(Default)]
pub(super) struct Tabs {
    open: Vec<Tab>,
    active: usize,
    opened: u64,
}

impl Tabs {
    pub(super) fn active(&self) -> Option<&Tab> {
        self.open.get(self.active)
    }

    pub(super) fn active_mut(&mut self) -> Option<&mut Tab> {
        self.open.get_mut(self.active)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Tab> {
        self.open.iter()
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Tab> {
        self.open.iter_mut()
    }

    /// Says whether the tab is still open.
    pub(super) fn activate(&mut self, id: TabId) -> bool {
        let index = self.open.iter().position(|tab| tab.id == id);
        if let Some(index) = index.filter(|&index| index != self.active) {
            if let Some(left) = self.active_mut() {
                left.commit_typing();
                left.bench.cancel();
                left.tiles.forget();
            }
            self.active = index;
        }
        index.is_some()
    }

    pub(super) fn cycle(&mut self, by: i32) {
        let index = (self.active as i32 + by).rem_euclid(self.open.len().max(1) as i32);
        if let Some(id) = self.open.get(index as usize).map(|tab| tab.id) {
            self.activate(id);
        }
    }

    pub(super) fn add(
        &mut self,
        name: &str,
        document: Document,
        ctx: &egui::Context,
        art: &Art,
        guard: Guard,
    ) {
        let mut names =
            std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}")));
        let working_name = names.find(|name| self.iter().all(|tab| tab.name() != *name)).unwrap_or_default();
        self.opened += 1;
        let id = TabId(self.opened);
        self.open.push(Tab::new(id, working_name, document, ctx, art, guard));
        self.activate(id);
    }

    /// Closes the map in front and gives up its unsaved work.
    pub(super) fn close_active(&mut self) {
        if self.active < self.open.len() {
            self.open.remove(self.active).guard.give_up();
            self.active = self.active.min(self.open.len().saturating_sub(1));
        }
    }
}
