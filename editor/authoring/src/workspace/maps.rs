//! The list of open maps, and which of them is in front.

use std::path::{Path, PathBuf};

use formats::Map;

use crate::editing::Document;
use crate::kits::Kits;
use crate::open_map::{AbandonedWork, MapId, OpenMap};
use crate::worker::Repaint;

pub struct OpenMaps {
    open: Vec<OpenMap>,
    front: usize,
    ever_opened: u64,
    recovery_folder: PathBuf,
    pub(super) kits: Kits,
    repaint: Repaint,
}

impl OpenMaps {
    pub(super) fn new(recovery_folder: PathBuf, repaint: &Repaint) -> OpenMaps {
        let (kits, repaint) = (Kits::with_images(), repaint.clone());
        OpenMaps { open: Vec::new(), front: 0, ever_opened: 0, recovery_folder, kits, repaint }
    }

    pub fn iter(&self) -> impl Iterator<Item = &OpenMap> {
        self.open.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut OpenMap> {
        self.open.iter_mut()
    }

    pub fn front(&self) -> Option<&OpenMap> {
        self.open.get(self.front)
    }

    pub fn front_mut(&mut self) -> Option<&mut OpenMap> {
        self.open.get_mut(self.front)
    }

    pub fn front_id(&self) -> Option<MapId> {
        self.front().map(OpenMap::id)
    }

    /// None once it is closed.
    pub fn get(&self, id: MapId) -> Option<&OpenMap> {
        self.iter().find(|map| map.id() == id)
    }

    pub fn get_mut(&mut self, id: MapId) -> Option<&mut OpenMap> {
        self.iter_mut().find(|map| map.id() == id)
    }

    pub fn find_by_file(&self, path: &Path) -> Option<MapId> {
        self.iter().find(|map| map.bench.document().is_at(path)).map(OpenMap::id)
    }

    pub fn bring_to_front(&mut self, id: MapId) {
        let index = self.iter().position(|map| map.id() == id);
        let Some(index) = index.filter(|&index| index != self.front) else { return };
        if let Some(left) = self.front_mut() {
            left.finish_edits();
            left.bench.cancel();
        }
        self.front = index;
    }

    /// Brings the map so many places on to the front.
    pub fn cycle(&mut self, by: i32) {
        let index = (self.front as i32 + by).rem_euclid(self.open.len().max(1) as i32);
        if let Some(id) = self.open.get(index as usize).map(OpenMap::id) {
            self.bring_to_front(id);
        }
    }

    /// It gets a number after `name` if that is taken.
    pub fn add_untitled(&mut self, name: &str, map: Map) -> MapId {
        self.add(name, Document::untitled(map))
    }

    pub(super) fn add(&mut self, name: &str, document: Document) -> MapId {
        let mut names =
            std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}")));
        let name = names.find(|name| self.iter().all(|map| map.name() != *name)).unwrap_or_default();
        self.ever_opened += 1;
        let id = MapId(self.ever_opened);
        self.open.push(OpenMap::new(
            id,
            name,
            document,
            self.recovery_folder.clone(),
            self.kits.clone(),
            &self.repaint,
        ));
        self.bring_to_front(id);
        id
    }

    /// Closes a map and gives up its unsaved work.
    pub(super) fn remove(&mut self, id: MapId) {
        let Some(index) = self.iter().position(|map| map.id() == id) else { return };
        self.open.remove(index).give_up();
        self.kits.forget_unused();
        let stays_in_front = if index < self.front { self.front - 1 } else { self.front };
        self.front = stays_in_front.min(self.open.len().saturating_sub(1));
    }

    pub(super) fn abandoned_work(&self) -> Vec<AbandonedWork> {
        AbandonedWork::find_all(&self.recovery_folder)
    }
}
