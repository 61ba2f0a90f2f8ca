//! All that actions and commands change, and that panels show.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use authoring::editing::{EscapingFill, LayerEdit, Tool, Toolbox, Workbench};
use authoring::notice::Question;
use authoring::open_map::{MapId, OpenMap, Settling};
use authoring::overlays;
use authoring::words::counted;
use authoring::worker::Repaint;
use authoring::workspace::{Effect, FileRequest, Workspace};
use egui::ViewportCommand;
use formats::Pos;

use super::dialog_queue::{Answer, DialogQueue, DialogRequest, Purpose};
use super::host::Host;
use super::merging;
use super::notices::Notices;
use super::places::Places;
use super::pointer::Pointer;
use super::settings::Settings;
use super::stamp_library::StampLibrary;
use super::tab::Tab;

/// Names a page of the side panel. These are the ones that open by themselves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PageId(pub(super) &'static str);

impl PageId {
    pub(super) const PROBLEMS: PageId = PageId("problems");
    pub(super) const ROOMS: PageId = PageId("rooms");
    pub(super) const ART: PageId = PageId("art");
    pub(super) const HISTORY: PageId = PageId("history");
    pub(super) const PLAY: PageId = PageId("play");
    pub(super) const MERGE: PageId = PageId("merge");
}

pub(super) struct State {
    pub(super) egui: egui::Context,
    pub(super) repaint: Repaint,
    pub(super) places: Places,
    pub(super) settings: Settings,
    pub(super) workspace: Workspace,
    /// One for each map that has been in front.
    tabs: HashMap<MapId, Tab>,
    pub(super) toolbox: Toolbox,
    pub(super) stamps: StampLibrary,
    pub(super) pointer: Pointer,
    /// None while the side panel is hidden.
    pub(super) page: Option<PageId>,
    pub(super) dialogs: DialogQueue,
    pub(super) notices: Notices,
    pub(super) host: Host,
}

impl State {
    pub(super) fn new(egui: &egui::Context, places: Places, settings: Settings, notices: Notices) -> State {
        let ctx = egui.clone();
        let repaint = Repaint::new(move || ctx.request_repaint());
        let mut workspace = Workspace::new(places.recovery(), &repaint);
        workspace.assets.clone_from(&places.assets);
        workspace.program.clone_from(&places.program);
        State {
            egui: egui.clone(),
            settings,
            workspace,
            tabs: HashMap::new(),
            toolbox: Toolbox::default(),
            stamps: StampLibrary::new(places.stamps()),
            pointer: Pointer::default(),
            page: Some(PageId::PROBLEMS),
            dialogs: DialogQueue::default(),
            notices,
            host: Host::new(&repaint),
            places,
            repaint,
        }
    }

    /// The map in front.
    pub(super) fn map(&self) -> Option<&OpenMap> {
        self.workspace.maps.front()
    }

    pub(super) fn map_mut(&mut self) -> Option<&mut OpenMap> {
        self.workspace.maps.front_mut()
    }

    /// The map in front, with its tab.
    pub(super) fn front(&self) -> Option<(&OpenMap, &Tab)> {
        let map = self.map()?;
        Some((map, self.tabs.get(&map.id())?))
    }

    pub(super) fn front_mut(&mut self) -> Option<(&mut OpenMap, &mut Tab)> {
        let map = self.workspace.maps.front_mut()?;
        let tab = self.tabs.entry(map.id()).or_default();
        Some((map, tab))
    }

    /// The merge that git has stopped in the map in front.
    pub(super) fn settling(&self) -> Option<&Settling> {
        self.map()?.merge.settling.as_ref()
    }

    pub(super) fn pointed_tile(&self) -> Option<Pos> {
        self.front().and_then(|(map, tab)| tab.pointed_tile(map))
    }

    /// Does something with the map in front, if there is one.
    pub(super) fn with_front(&mut self, act: impl FnOnce(&mut OpenMap, &mut Tab)) {
        if let Some((map, tab)) = self.front_mut() {
            act(map, tab);
        }
    }

    /// Edits the map in front, which comes back into view if a replay was being watched.
    pub(super) fn edit(&mut self, edit: impl FnOnce(&mut Workbench, &mut Toolbox)) {
        if let Some(map) = self.workspace.maps.front_mut() {
            map.playtests.stop_watching();
            edit(&mut map.bench, &mut self.toolbox);
        }
    }

    pub(super) fn edit_layers(&mut self, edit: LayerEdit) {
        let mut outcome = Ok(());
        self.edit(|bench, toolbox| outcome = bench.edit_layers(edit, &mut toolbox.art));
        self.notices.report(outcome);
    }

    /// Whether the map in front has art or a tileset to paint it from, or the user has asked for art.
    pub(super) fn offers_art(&self) -> bool {
        let has_art = |map: &OpenMap| {
            !map.bench.map().layers().is_empty() || !map.kit().kit.tile_art().tilesets().is_empty()
        };
        self.map().is_some_and(has_art) || self.toolbox.art.is_on || self.page == Some(PageId::ART)
    }

    pub(super) fn finish_edits(&mut self) {
        self.with_front(|map, _| map.finish_edits());
    }

    pub(super) fn open(&mut self, path: PathBuf) {
        self.request(FileRequest::Open { path, layer: None });
    }

    pub(super) fn request(&mut self, request: FileRequest) {
        let effects = self.workspace.handle(request);
        self.carry_out(effects);
    }

    /// Makes a request about the map in front.
    pub(super) fn request_for_front(&mut self, request: impl FnOnce(MapId) -> FileRequest) {
        if let Some(id) = self.workspace.maps.front_id() {
            self.request(request(id));
        }
    }

    /// Opens a dialog about the map in front.
    pub(super) fn ask_about_front(&mut self, dialog: impl FnOnce(MapId) -> DialogRequest) {
        if let Some(id) = self.workspace.maps.front_id() {
            self.dialogs.push(dialog(id));
        }
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            self.egui.request_repaint();
            match effect {
                Effect::Notice(notice) => self.notices.add(notice),
                Effect::Ask(map, question) => {
                    self.dialogs.push(DialogRequest::Question(map, question.map(Answer::File)))
                }
                Effect::AskWhereToSave { map, then } => {
                    self.dialogs.push(DialogRequest::ChooseFile(Purpose::Save(map, then)));
                }
                Effect::AskWhichLayer { path, question } => {
                    self.dialogs.push(DialogRequest::ChooseLayer { path, question });
                }
                Effect::AskWhichLevel { path, choices, names } => {
                    self.dialogs.push(DialogRequest::ChooseLevel { path, choices, names });
                }
                Effect::AskForMapping(path) => {
                    self.dialogs.push(DialogRequest::Mapping(path, Default::default()))
                }
                Effect::UsedFile(path) => {
                    self.settings.remember(&path);
                    self.recall_exports(&path);
                }
                Effect::ExportsChanged(map, targets) => self.settings.exports.set(&map, &targets),
                Effect::ComparisonBegan => self.page = Some(PageId::HISTORY),
                Effect::MergeFound(map) if self.workspace.maps.front_id() == Some(map) => {
                    self.page = Some(PageId::MERGE)
                }
                Effect::MergeFound(map) => {
                    let name = self.workspace.maps.get(map).map(OpenMap::name).unwrap_or_default();
                    self.notices.warn(format!("{name} has merge conflicts. See its Merge page"));
                }
                Effect::ReplayBegan => self.page = Some(PageId::PLAY),
                Effect::Quit => self.egui.send_viewport_cmd(ViewportCommand::Close),
            }
        }
    }

    /// A map that has just been opened gets its targets back. One that was exported while untitled has its own.
    fn recall_exports(&mut self, file: &Path) {
        let maps = &mut self.workspace.maps;
        let Some(map) = maps.find_by_file(file).and_then(|id| maps.get_mut(id)) else { return };
        if map.exports.is_empty() {
            map.exports = self.settings.exports.of(file);
        } else {
            self.settings.exports.set(file, &map.exports);
        }
    }

    /// Shows the gap through which a floor fill would escape, and asks what to do.
    pub(super) fn ask_about_fill(&mut self, fill: EscapingFill) {
        let Some((map, tab)) = self.front_mut() else { return };
        let answer = |wall_gaps| Answer::Fill { fill: fill.clone(), wall_gaps };
        let flood =
            format!("The fill would reach the map's margin and flood {}.", counted(fill.tiles, "tile"));
        let question = if let Some(gap) = fill.gaps.strips().first() {
            tab.gaps = fill.gaps.clone();
            tab.viewport.fly_to(map.bench.document().origin().document_rect(fill.gaps.bounds()));
            let text =
                format!("{flood} It gets out at {}, marked on the map.", map.bench.map().place(gap.min));
            Question::new("There is a gap in the wall", text).answer("Wall the gap and fill", answer(true))
        } else {
            Question::new("This place is not walled in", flood)
        };
        let question = question.answer("Fill anyway", answer(false));
        self.ask_about_front(|map| DialogRequest::Question(Some(map), question));
    }

    pub(super) fn close_dialog(&mut self) {
        self.dialogs.close_current();
        self.tabs.values_mut().for_each(|tab| tab.gaps = Default::default());
    }

    /// What must follow every change, and must go on while the window is hidden.
    pub(super) fn keep_up(&mut self) {
        self.with_front(|map, tab| map.bots.view = tab.viewport.middle());
        let effects = self.workspace.keep_up(overlays::extras_for(|name| self.settings.shows(name)));
        self.carry_out(effects);
        self.tabs.retain(|&id, _| self.workspace.maps.get(id).is_some());
        if let Some(front) = self.workspace.maps.front_id() {
            self.tabs.entry(front).or_default();
        }
        self.workspace.maps.iter_mut().for_each(merging::look_if_due);
        if self.page == Some(PageId::MERGE) && self.settling().is_none() {
            self.page = Some(PageId::PROBLEMS);
        }
        self.keep_session_up();
        self.toolbox.grows_map = self.settings.grows_map;
        if self.toolbox.tool == Tool::Stamp {
            self.stock_stamp_tool();
        }
    }

    fn keep_session_up(&mut self) {
        match self.host.take_started(&mut self.workspace.maps, &self.places, &mut self.notices) {
            Ok(true) => self.page = self.page.and(Some(PageId::PLAY)),
            Ok(false) => {}
            Err(error) => self.notices.warn(error),
        }
        self.host.keep_up(&mut self.workspace.maps, self.toolbox.is_freehand(), &mut self.notices);
        if let Some(overview) = self.host.running.as_ref().map(|hosted| hosted.session.overview()) {
            // Behind the game window, the editor leaves the processor to the game.
            let is_watched =
                self.egui.input(|input| input.focused) && !overview.players.is_empty() && !overview.is_paused;
            self.egui.request_repaint_after(Duration::from_millis(if is_watched { 33 } else { 200 }));
        }
    }

    /// The stamp tool is never empty-handed.
    fn stock_stamp_tool(&mut self) {
        for error in self.stamps.read() {
            self.notices.warn(error);
        }
        if let Some(first) =
            self.stamps.stamps().and_then(|stamps| stamps.first()).filter(|_| self.toolbox.stamp.is_none())
        {
            self.toolbox.take_stamp(first.piece.clone());
        }
    }
}
