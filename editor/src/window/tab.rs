//! One open map, with its view, its analysis and its copy of unsaved work.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use art::Art;
use authoring::editing::{Area, Document, Workbench};
use authoring::project::Project;
use authoring::validation::Fix;
use formats::{Details, Pos};
use level::layout::{Layout, RoomId};
use level::{Level, Setup};
use player::canvas::{Camera, TileLayer};
use sim::recording::Note;

use super::actions::Overlay;
use super::analysis::{Analysis, Analyst, Comparison, Inputs};
use super::map_view::{Sketcher, View};
use super::panels::Inspector;
use super::rehearsal::Rehearsal;
use super::replay::{Filming, Replay};
use super::rescue::Guard;
use super::settings::Settings;

/// On a larger map the analysis could not keep up with a stroke, and would only slow it.
const MAX_TILES_ANALYSED_MID_STROKE: i32 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TabId(pub(super) u64);

pub(super) struct Tab {
    pub(super) id: TabId,
    /// Its name until it has a file.
    working_name: String,
    pub(super) bench: Workbench,
    pub(super) view: View,
    pub(super) tiles: TileLayer,
    pub(super) minimap: TileLayer,
    pub(super) analyst: Analyst,
    pub(super) sketcher: Sketcher,
    pub(super) guard: Guard,
    pub(super) project: Project,
    pub(super) setup: Setup,
    pub(super) seed: u64,
    pub(super) compared_with: Option<Comparison>,
    pub(super) inspector: Inspector,
    /// A tile of the room being inspected, less the document's origin.
    inspected: Option<Pos>,
    pub(super) chosen_problem: Option<usize>,
    /// The gaps that a question is about.
    pub(super) gaps: Area,
    /// What the user has agreed to leave out of this file.
    pub(super) accepted_losses: Option<(PathBuf, Details)>,
    /// Another program has left something in the file that could not be read, and that a save would replace.
    pub(super) has_unread_change: bool,
    pub(super) rehearsal: Rehearsal,
    pub(super) filming: Option<Filming>,
    pub(super) replay: Option<Replay>,
    pub(super) last_recording: Option<PathBuf>,
    /// What players have pinned, at places less the document's origin.
    pub(super) notes: Vec<Note>,
}

impl Tab {
    pub(super) fn new(
        id: TabId,
        working_name: String,
        document: Document,
        ctx: &egui::Context,
        art: &Art,
        guard: Guard,
    ) -> Tab {
        Tab {
            id,
            working_name,
            bench: Workbench::new(document),
            view: View::default(),
            tiles: TileLayer::new(art),
            minimap: TileLayer::new(art),
            analyst: Analyst::new(ctx),
            sketcher: Sketcher::new(ctx),
            guard,
            project: Project::default(),
            setup: Setup::default(),
            seed: 1,
            compared_with: None,
            inspector: Inspector::default(),
            inspected: None,
            chosen_problem: None,
            gaps: Area::default(),
            accepted_losses: None,
            has_unread_change: false,
            rehearsal: Rehearsal::new(ctx),
            filming: None,
            replay: None,
            last_recording: None,
            notes: Vec::new(),
        }
    }

    pub(super) fn name(&self) -> String {
        let file_name = self.bench.document().path().and_then(|path| path.file_name());
        file_name.map_or_else(|| self.working_name.clone(), |name| name.to_string_lossy().into_owned())
    }

    /// The camera for places on the document's map.
    pub(super) fn camera(&self) -> Camera {
        self.view.camera.shifted(self.bench.document().origin())
    }

    pub(super) fn pointed_tile(&self) -> Option<Pos> {
        Some(self.camera().tile_at(self.view.pointer?))
    }

    pub(super) fn reload(&mut self) -> Result<(), formats::Error> {
        let outcome = self.bench.reload();
        self.has_unread_change = outcome.is_err() && self.bench.document().path().is_some_and(Path::exists);
        outcome
    }

    pub(super) fn fit(&mut self) {
        self.view.fit(self.bench.map().bounds(), self.bench.document().origin());
    }

    pub(super) fn is_busy(&self) -> bool {
        self.analyst.is_busy()
            || self.sketcher.is_busy()
            || self.view.is_flying()
            || self.rehearsal.is_busy()
            || self.filming.is_some()
    }

    pub(super) fn analyse(&mut self, settings: &Settings) {
        let is_large = self.bench.map().width() * self.bench.map().height() > MAX_TILES_ANALYSED_MID_STROKE;
        let drawn = if is_large { self.bench.committed() } else { self.bench.drawn() };
        let inputs = Inputs {
            version: drawn.version,
            setup: self.setup.clone(),
            validator: self.project.validator(),
            wants_walks: settings.shows(Overlay::Graph) || settings.shows(Overlay::Distance),
            preview_seed: settings.shows(Overlay::Enemies).then_some(self.seed),
            comparison: self.compared_with.clone(),
        };
        self.analyst.follow(drawn, inputs);
        self.rehearsal
            .follow(self.analyst.latest().filter(|_| settings.shows(Overlay::Difficulty)).map(Arc::as_ref));
    }

    /// The newest analysis, which may be a moment behind the map.
    pub(super) fn analysis(&self) -> Option<&Arc<Analysis>> {
        self.analyst.latest()
    }

    pub(super) fn inspect(&mut self, pos: Pos) {
        self.commit_typing();
        self.inspected = Some(pos - self.bench.document().origin());
    }

    pub(super) fn inspected_room(&self) -> Option<RoomId> {
        let analysis = self.analysis()?;
        analysis.level.layout.room_at(self.inspected? + analysis.origin)
    }

    /// Leaves a replay's moment for the map being edited, and says whether one was being watched.
    pub(super) fn stop_watching(&mut self) -> bool {
        self.replay.as_mut().is_some_and(Replay::stop_watching)
    }

    pub(super) fn go_to_problem(&mut self, index: usize) {
        let Some(analysis) = self.analyst.latest() else { return };
        self.chosen_problem = Some(index);
        if let Some(area) = analysis.problems.get(index).and_then(|problem| problem.area) {
            self.view.fly_to(area, analysis.origin);
        }
    }

    pub(super) fn go_to_next_problem(&mut self) {
        let count = self.analysis().map_or(0, |analysis| analysis.problems.len());
        self.go_to_problem(
            self.chosen_problem.map(|index| index + 1).filter(|&next| next < count).unwrap_or(0),
        );
    }

    pub(super) fn apply_fix(&mut self, fix: &Fix) {
        if let Some(patch) = fix.patch(self.bench.map(), &Layout::of(self.bench.map())) {
            self.bench.apply(fix.label, &patch).expect("the patch was made for this map");
            self.chosen_problem = None;
        }
    }

    /// Says whether there were any.
    pub(super) fn apply_safe_fixes(&mut self) -> bool {
        let (level, _) = Level::lenient(self.bench.map().clone(), &self.setup);
        let patch = self.project.validator().safe_fixes(&level);
        self.bench.apply("Safe fixes", &patch).expect("the patch was made for this map");
        !patch.is_empty()
    }
}
