//! What the window adds to an open map: a viewport, and what is singled out in it.

use authoring::coordinates::DocumentPos;
use authoring::editing::Area;
use authoring::open_map::OpenMap;
use formats::{Pos, Rect};
use level::layout::RoomId;
use player::canvas::Camera;

use super::viewport::Viewport;

#[derive(Default)]
pub(super) struct Tab {
    pub(super) viewport: Viewport,
    /// A tile of the room being inspected.
    pub(super) inspected: Option<DocumentPos>,
    /// Whether the inspector's name field should take the keyboard.
    pub(super) wants_to_name: bool,
    pub(super) chosen_problem: Option<usize>,
    /// The gaps that a question is about.
    pub(super) gaps: Area,
}

/// Each takes the map that the tab is for.
impl Tab {
    /// The camera for places on the document's map.
    pub(super) fn camera(&self, map: &OpenMap) -> Camera {
        self.viewport.camera(map.bench.document().origin())
    }

    pub(super) fn pointed_tile(&self, map: &OpenMap) -> Option<Pos> {
        Some(self.camera(map).tile_at(self.viewport.pointer?))
    }

    pub(super) fn fit(&mut self, map: &OpenMap) {
        self.viewport.fit(map.bench.document().origin().document_rect(map.bench.map().bounds()));
    }

    pub(super) fn inspect(&mut self, map: &OpenMap, tile: Pos) {
        self.inspected = Some(map.bench.document().origin().document_pos(tile));
    }

    /// In the newest analysis.
    pub(super) fn inspected_room(&self, map: &OpenMap) -> Option<RoomId> {
        let analysis = map.analysis()?;
        analysis.level.layout.room_at(analysis.origin.pos(self.inspected?))
    }

    pub(super) fn go_to_problem(&mut self, map: &OpenMap, index: usize) {
        let Some(analysis) = map.analysis() else { return };
        self.chosen_problem = Some(index);
        let Some(problem) = analysis.problems.get(index) else { return };
        // Its steps are drawn as a way from the spawn.
        let start = analysis.level.layout.spawn().filter(|_| !problem.steps.is_empty());
        if let Some(area) = problem.area {
            let area = start.map_or(area, |spawn| area.union(Rect::new(spawn, 1, 1)));
            self.viewport.fly_to(analysis.origin.document_rect(area));
        }
    }
}
