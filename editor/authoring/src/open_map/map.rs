//! The open map itself, which ties a workbench to the workers that follow it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use formats::{ArtLayer, Details, Format, Map, RoomDetails};
use level::layout::RoomId;
use level::{DEFAULT_SEED, Setup};
use sim::bots::Persona;
use sim::rating::Lineup;

use super::balancer::Balancer;
use super::bots::Bots;
use super::comparison::{Comparer, Comparison};
use super::fixing::{FixRequest, Fixer};
use super::kit_editor::{KitEdit, KitEditor};
use super::kit_follower::KitFollower;
use super::playtests::Playtests;
use super::recorded_people::RecordedPeople;
use super::recovery::{AbandonedWork, RecoveryWriter};
use super::settling::MergeFollower;
use crate::analysis::{Analysis, AnalysisOptions, Extras};
use crate::editing::{DetailEdit, Document, Version, Workbench};
use crate::enemies;
use crate::export::ExportTarget;
use crate::kits::{Kits, LoadedKit, path_after_move, writing};
use crate::notice::Notice;
use crate::project::Project;
use crate::reading::ReadChoices;
use crate::validation::Validator;
use crate::worker::{ByIdentity, Derived, Repaint, WorkerFailure};

/// On a larger map the analysis could not keep up with a stroke, and would only slow it.
const MAX_TILES_ANALYSED_MID_STROKE: i32 = 1 << 20;
const MAX_ENEMIES_PLACED_AT_ONCE: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MapId(pub(crate) u64);

/// How the map is played, previewed and validated. None of it is saved.
#[derive(Clone, Debug, PartialEq)]
pub struct GameChoices {
    pub setup: Setup,
    pub persona: Persona,
    /// The bots in a party.
    pub players: u16,
}

/// What background work has brought.
pub(crate) enum MapNews {
    Notice(Notice),
    ComparisonBegan,
    NothingToCompare(String),
    MergeFound,
}

pub struct OpenMap {
    id: MapId,
    /// Its name until it has a file.
    working_name: String,
    pub bench: Workbench,
    pub game: GameChoices,
    /// For a map that holds none.
    unsaved_seed: u64,
    pub playtests: Playtests,
    pub merge: MergeFollower,
    pub(crate) project: Project,
    kit: KitFollower,
    pub kit_editor: KitEditor,
    /// What the user has agreed to leave out of this file.
    pub(crate) accepted_losses: Option<(PathBuf, Details, Vec<ArtLayer>)>,
    /// The files that it has been exported to.
    pub exports: Vec<ExportTarget>,
    analysis: Derived<(Version, AnalysisOptions), Analysis>,
    /// The same with its proof, where that is slow.
    proven: Derived<ByIdentity<Analysis>, Analysis>,
    pub bots: Bots,
    pub recorded_people: RecordedPeople,
    pub balancer: Balancer,
    comparer: Comparer,
    fixer: Fixer,
    recovery: RecoveryWriter,
}

impl OpenMap {
    pub(crate) fn new(
        id: MapId,
        name: String,
        document: Document,
        recovery_folder: PathBuf,
        kits: Kits,
        repaint: &Repaint,
    ) -> OpenMap {
        OpenMap {
            id,
            working_name: name,
            bench: Workbench::new(document),
            game: GameChoices { setup: Setup::default(), persona: Persona::Explorer, players: 1 },
            unsaved_seed: DEFAULT_SEED,
            playtests: Playtests::new(repaint),
            merge: MergeFollower::new(repaint),
            project: Project::default(),
            kit: KitFollower::new(kits, repaint),
            kit_editor: KitEditor::default(),
            accepted_losses: None,
            exports: Vec::new(),
            analysis: Derived::new("Analysing the map", repaint),
            proven: Derived::new("Proving that the map can be finished", repaint),
            bots: Bots::new(repaint),
            recorded_people: RecordedPeople::new(repaint),
            balancer: Balancer::new(repaint),
            comparer: Comparer::new(repaint),
            fixer: Fixer::new(repaint),
            recovery: RecoveryWriter::new(recovery_folder, repaint),
        }
    }

    pub fn id(&self) -> MapId {
        self.id
    }

    pub fn path(&self) -> Option<&Path> {
        self.bench.document().path()
    }

    pub fn name(&self) -> String {
        let file_name = self.path().and_then(Path::file_name);
        file_name.map_or_else(|| self.working_name.clone(), |name| name.to_string_lossy().into_owned())
    }

    /// Whether closing it would lose something, a name that is being typed included.
    pub fn is_unsaved(&self) -> bool {
        self.bench.document().is_modified() || self.bench.typing().is_some() || self.fixer.is_busy()
    }

    /// The newest analysis, which may be a moment behind the map.
    pub fn analysis(&self) -> Option<&Arc<Analysis>> {
        let latest = self.analysis.latest()?;
        self.proven.latest().filter(|proven| Arc::ptr_eq(&proven.level, &latest.level)).or(Some(latest))
    }

    /// Its kit's file, the kit in use, and what is wrong with it. `game.setup` has the same kit.
    pub fn kit(&self) -> &Arc<LoadedKit> {
        &self.kit.current
    }

    /// What all the open maps read their kits with.
    pub fn kits(&self) -> &Kits {
        &self.kit.kits
    }

    /// Has every open map read its kit's files again, without waiting for the system to say that they changed.
    pub fn reload_kit(&self) {
        self.kit.kits.files_have_changed();
    }

    /// For as long as the map names no kit.
    pub(crate) fn adopt_kit(&mut self, kit: LoadedKit) {
        self.kit.fallback = Arc::new(kit);
    }

    fn validator(&self) -> Validator {
        let mut validator = self.project.validator().for_import(self.bench.document().imported());
        validator.lacks_kit = self.kit().is_stand_in;
        validator.kit_faults = self.kit().faults().cloned().collect();
        validator
    }

    pub fn seed(&self) -> u64 {
        self.bench.details().seed.unwrap_or(self.unsaved_seed)
    }

    /// The map keeps it if it is a RON map or must become one, so trying a seed never hinders saving an array.
    pub fn set_seed(&mut self, seed: u64) {
        let is_ron =
            self.path().is_some_and(|path| Format::of(path).is_ok_and(|format| format == Format::Ron));
        let details = self.bench.details();
        if is_ron || details.seed.is_some() || !details.objects.is_empty() {
            self.unsaved_seed = DEFAULT_SEED;
            self.bench.type_detail(DetailEdit::Seed((seed != DEFAULT_SEED).then_some(seed)));
        } else {
            self.unsaved_seed = seed;
        }
    }

    /// Turns the automatic enemies of a room of the newest analysis into objects, as one step.
    pub fn place_enemies(&mut self, room: RoomId) -> Result<(), String> {
        let analysis = self.analysis().filter(|it| it.version == self.bench.committed().version).cloned();
        let analysis = analysis.ok_or("The map is still being analysed. Try again")?;
        let (level, stored) = (&analysis.level, analysis.level.layout.details(room).map(|(at, _)| at));
        match level.layout.automatic_enemies(room) {
            0 => return Err("This room has no automatic enemies".to_owned()),
            1..=MAX_ENEMIES_PLACED_AT_ONCE => {}
            _ => return Err(format!("This room has over {MAX_ENEMIES_PLACED_AT_ONCE} enemies")),
        }
        let mut ids = BTreeSet::new();
        self.bench.edit_details("Place the enemies", |details| {
            ids.extend(
                enemies::as_objects(level, room, analysis.seed).map(|enemy| details.add_object(enemy)),
            );
            if let Some(at) = stored {
                details.rooms.entry(at).or_default().encounter = None;
                details.rooms.retain(|_, room| *room != RoomDetails::default());
            }
        });
        self.bench.select_objects(ids);
        Ok(())
    }

    /// Why there is no analysis, if it failed. It is tried again after the next edit.
    pub fn analysis_failure(&self) -> Option<&WorkerFailure> {
        self.analysis.failure()
    }

    /// Their seed is not the map's, so that figures stay as they are while seeds are tried.
    fn lineup(&self) -> Lineup {
        let GameChoices { persona, players, .. } = self.game;
        Lineup { players, reflexes: self.recorded_people.reflexes_of(persona), ..Lineup::one(persona) }
    }

    pub fn are_bots_playing(&self) -> bool {
        self.bots.are_playing() || self.playtests.is_recording_bot()
    }

    /// Looks for encounters that meet the rooms' targets, and makes them the balancer's proposal.
    pub fn balance(&mut self) {
        self.finish_edits();
        let lineup = self.lineup();
        self.balancer.start(&self.bench, &self.game.setup, lineup);
    }

    /// Makes that proposal one step of the history.
    pub fn accept_balance(&mut self) {
        let lineup = self.lineup();
        if let Some(balance) = self.balancer.accept(&mut self.bench, &self.game.setup, lineup) {
            self.bots.rooms.remember(balance.rooms.iter().filter_map(|room| room.runs.clone()));
        }
    }

    /// Whether what is known has yet to catch up with the map. Figures go on being refined after that.
    pub fn is_busy(&self) -> bool {
        self.kit.is_busy()
            || self.analysis.is_busy()
            || self.proven.is_busy()
            || self.bots.are_awaited()
            || self.playtests.is_recording_bot()
            || self.balancer.progress().is_some()
            || self.recorded_people.is_counting()
            || self.comparer.is_busy()
            || self.merge.is_busy()
            || self.fixer.is_busy()
    }

    /// Whether the copy of unsaved work has yet to catch up.
    pub fn is_keeping_a_copy(&self) -> bool {
        self.recovery.is_busy()
    }

    /// Applies fixes as one step, a moment later.
    pub fn fix(&mut self, request: FixRequest) {
        self.finish_edits();
        self.bench.cancel();
        // A problem's fix names places on the map that was analysed.
        let has_moved = self.analysis().is_some_and(|it| it.origin != self.bench.document().origin());
        if has_moved && matches!(request, FixRequest::One(_)) {
            self.fixer
                .notices
                .push(Notice::plain("The map has grown since that problem was found. Try again"));
        } else {
            self.fixer.start(request, &self.bench, self.game.setup.clone(), self.validator());
        }
    }

    /// Waits for a fix that is being made, which must come before any later edit.
    pub fn finish_fixing(&mut self) {
        self.fixer.wait_and_apply(&mut self.bench);
    }

    /// Makes a fix under way, and what is being typed, steps of the history.
    pub fn finish_edits(&mut self) {
        self.finish_fixing();
        self.bench.finish_typing();
        if self.kit_editor.is_unfinished() {
            self.edit_kit(KitEdit::Finish);
        }
    }

    /// Records a bot's run, and shows it as a replay when it ends.
    pub fn watch_bot(&mut self) {
        let (map, origin) = (self.bench.map().clone(), self.bench.document().origin());
        let lineup = Lineup { seed: self.seed(), ..self.lineup() };
        self.playtests.record_bot(map, origin, self.game.setup.clone(), lineup);
    }

    pub fn comparison(&self) -> Option<&Comparison> {
        self.comparer.current.as_ref()
    }

    /// Shows the differences from the version that `load` reads, which runs on a worker.
    pub fn compare_with(&mut self, name: &str, load: impl FnOnce() -> Result<Map, String> + Send + 'static) {
        self.comparer.start(name.to_owned(), self.bench.document(), load);
    }

    pub fn compare_with_file(&mut self, path: PathBuf) {
        let name = path.file_name().unwrap_or_default().display().to_string();
        let (choices, art) = (self.bench.document().choices(), self.bench.document().art_like_its());
        self.compare_with(&name, move || {
            let mut reader = Project::reader(&path);
            // The other map is on the same layer only if it has several.
            reader.usual_layer = choices.layer.or(reader.usual_layer);
            let opened = reader.open(&path, &ReadChoices { layer: None, ..choices }, &art);
            opened.map(|opened| opened.loaded.into_map()).map_err(|error| error.to_string())
        });
    }

    pub fn stop_comparing(&mut self) {
        self.comparer.current = None;
    }

    /// Takes in recovered work, as a step that can be undone.
    pub(crate) fn recover(&mut self, map: Map, work: AbandonedWork) {
        self.bench.take_version("Recovered work", map);
        self.recovery.adopt(work, &self.bench);
    }

    /// Closes it, and deletes its copy of unsaved work.
    pub(crate) fn give_up(mut self) {
        self.recovery.clear();
    }

    /// Takes in what workers have finished, and hands them what has changed. Only a map that is in view
    /// is analysed, with the extras that are `shown` of it.
    pub(crate) fn keep_up(&mut self, shown: Option<Extras>) -> Vec<MapNews> {
        self.fixer.apply_if_ready(&mut self.bench);
        let mut notices = std::mem::take(&mut self.fixer.notices);
        notices.extend(self.playtests.follow());
        let (of_merge, has_found_merge) = self.merge.follow(&mut self.bench);
        notices.extend(of_merge);
        notices.extend(self.recovery.follow(&self.bench));
        let (own_kit, imported) =
            (self.bench.map().details().kit.as_deref(), self.bench.document().imported());
        notices.extend(self.kit.follow(self.project.kit_finder(), own_kit, imported));
        if !self.kit.is_busy() {
            self.kit_editor.caught_up();
        }
        self.game.setup.kit.clone_from(&self.kit.current.kit);
        self.bench.kinds = self.game.setup.kit.kinds().clone();
        let lineup = self.lineup();
        notices.extend(self.balancer.follow(&self.bench, &self.game.setup, lineup));
        let compared = self.comparer.take_outcome();
        if let Some(extras) = shown.filter(|_| !self.kit.is_awaited()) {
            notices.extend(self.analyse(extras).map(Notice::warning));
            let analysis = self.analysis.latest().filter(|_| extras.difficulty).map(Arc::as_ref);
            notices.extend(self.recorded_people.follow(self.analysis.latest().map(Arc::as_ref)));
            // A fit may just have come in.
            let lineup = self.lineup();
            notices.extend(self.bots.follow(analysis, lineup, self.project.limits()));
        }
        let compared = compared
            .map(|outcome| outcome.map_or_else(MapNews::NothingToCompare, |()| MapNews::ComparisonBegan));
        notices
            .into_iter()
            .map(MapNews::Notice)
            .chain(compared)
            .chain(has_found_merge.then_some(MapNews::MergeFound))
            .collect()
    }

    fn analyse(&mut self, extras: Extras) -> Option<WorkerFailure> {
        let is_large = self.bench.map().width() * self.bench.map().height() > MAX_TILES_ANALYSED_MID_STROKE;
        let current = if is_large { self.bench.committed() } else { self.bench.drawn() };
        let options = AnalysisOptions {
            setup: self.game.setup.clone(),
            seed: self.seed(),
            validator: self.validator(),
            extras: Extras { difficulty: false, ..extras },
            compared_with: self.comparer.current.as_ref().map(|comparison| comparison.map.clone()),
        };
        let failure = self.analysis.follow((current.version, options.clone()), |(version, options)| {
            let (map, origin, version, options) =
                (current.map.clone(), current.origin, *version, options.clone());
            move || Analysis { origin, version, ..Analysis::hurried(map, &options) }
        });
        let proof_failure = match self.analysis.latest() {
            Some(hurried) if hurried.is_proving || self.proven.is_busy() => {
                self.proven.follow(ByIdentity(Arc::clone(hurried)), |hurried| {
                    let hurried = Arc::clone(&hurried.0);
                    move || hurried.proven(&options)
                })
            }
            _ => None,
        };
        failure.or(proof_failure)
    }
}

/// Editing its kit.
impl OpenMap {
    /// Why its kit cannot be edited just now.
    pub fn bar_to_kit_edits(&self) -> Option<String> {
        let unsaved = || {
            (self.path().is_none() || self.bench.document().imported().is_some())
                .then(|| "Save the map first, so that its kit has a place beside it".to_owned())
        };
        self.kit()
            .error
            .as_ref()
            .map(|error| format!("Mend the kit's file first. {}", error.brief()))
            .or_else(unsaved)
    }

    /// The kit beside a map that names none. It may be one that the map had until an undo.
    pub fn unused_kit_beside(&self) -> Option<PathBuf> {
        let file = self.path().filter(|_| self.kit().file.is_none())?.with_file_name(writing::USUAL_NAME);
        file.is_file().then_some(file)
    }

    /// A map that has no kit gets one with the first change. A refusal is kept for the form to show.
    pub fn edit_kit(&mut self, edit: KitEdit) {
        if let Err(why) = self.try_to_edit_kit(edit) {
            self.kit_editor.refuse(why);
        }
    }

    fn try_to_edit_kit(&mut self, edit: KitEdit) -> Result<(), String> {
        let (Some(map), None) = (self.path().map(Path::to_owned), self.bar_to_kit_edits()) else {
            self.kit_editor = KitEditor::default();
            return self.bar_to_kit_edits().map_or(Ok(()), Err);
        };
        let named = self
            .project
            .kit_finder()
            .and_then(|finder| finder.file(self.bench.map().details().kit.as_deref()));
        let file = named.clone().unwrap_or_else(|| writing::place_for_kit(&map));
        if self.kit_editor.perform(edit, &self.kit.current.kit, &file)? {
            self.reload_kit();
            if named.is_none() {
                self.use_kit(&file)?;
            }
        }
        Ok(())
    }

    /// A RON map, or one that has named a kit before, names it itself, as a step of its history. For any other,
    /// its project does.
    pub fn use_kit(&mut self, file: &Path) -> Result<(), String> {
        let map = self.path().ok_or("Save the map first, so that it can name a kit by its path")?.to_owned();
        if Format::of(&map).is_ok_and(|format| format == Format::Ron) || self.bench.details().kit.is_some() {
            let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let name = path_after_move(&name, file, &map).unwrap_or(name);
            self.bench.edit_details("Kit", |details| details.kit = Some(name));
        } else {
            writing::name_in_project(&map, file)?;
            self.project = Project::for_map(&map).map_err(|error| error.to_string())?;
        }
        Ok(())
    }
}
