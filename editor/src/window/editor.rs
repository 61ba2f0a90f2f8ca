//! One frame of the window: input changes the state, the views show it, and their commands are performed.

use std::cell::RefCell;
use std::path::Path;

use art::Art;
use authoring::editing::Workbench;
use authoring::open_map::{KitEdit, OpenMap};
use authoring::recordings::NamedRecording;
use authoring::stored_settings::KeyChanges;
use authoring::worker::{give_way_to_the_interface, keep_page_faults_short};
use authoring::workspace::FileRequest;
use egui::{Ui, ViewportCommand};
use player::canvas::{Camera, Sprites};

use super::canvas::{self, Canvas};
use super::command::MapCommand;
use super::context::Context;
use super::dialogs::DialogHost;
use super::file_watch::FileWatch;
use super::keymap::Keymap;
use super::notices::Notices;
use super::panel::Panel;
use super::perform::perform;
use super::places::Places;
use super::settings::SettingsFile;
use super::start_page::StartPage;
use super::state::State;
use super::{input, panels, theme};
use crate::live_sheets::LiveSheets;

/// What shows the state.
struct Views {
    sheets: LiveSheets,
    /// With the kit of the map in front.
    sprites: Sprites,
    panels: Vec<Box<dyn Panel>>,
    canvas: Canvas,
    start_page: StartPage,
    dialogs: DialogHost,
}

pub struct Editor {
    state: State,
    views: Views,
    /// With the settings that it was made from.
    keymap: (KeyChanges, Keymap),
    settings_file: SettingsFile,
    file_watch: FileWatch,
    title: String,
}

impl Editor {
    pub fn new(ctx: &egui::Context, places: Places, art: Art) -> Editor {
        theme::install(ctx);
        keep_page_faults_short();
        crate::allocator::give_back_in_the_background();
        // The analysis of a large map uses this pool. Only a process's first editor can set it up.
        rayon::ThreadPoolBuilder::new().start_handler(|_| give_way_to_the_interface()).build_global().ok();
        let mut notices = Notices::default();
        let (settings_file, settings) = SettingsFile::open(places.settings(), &mut notices);
        let keymap = (settings.keys.clone(), Keymap::with_changes(&settings.keys));
        let mut state = State::new(ctx, places, settings, notices);
        let mut sheets = LiveSheets::new(art.clone());
        if let Some(folder) = &state.places.assets {
            state.notices.report(sheets.watch(folder, &state.repaint));
        }
        let views = Views {
            sprites: Sprites::new(ctx, &art),
            panels: panels::all(ctx, &art),
            canvas: Canvas::new(&art, &state.repaint),
            start_page: StartPage::new(&art),
            dialogs: DialogHost::default(),
            sheets,
        };
        let file_watch = FileWatch::new(&state.repaint);
        Editor { state, views, keymap, settings_file, file_watch, title: String::new() }
    }

    /// Opens the files named on the command line, and offers any work that a crash left behind.
    pub fn start_with(&mut self, paths: &[impl AsRef<Path>]) {
        for path in paths {
            self.state.open(path.as_ref().to_owned());
        }
        self.state.request(if paths.is_empty() {
            FileRequest::OfferRecoveries { even_if_none: false }
        } else {
            FileRequest::MentionRecoveries
        });
    }

    pub(crate) fn show_recordings(&mut self, recordings: Vec<NamedRecording>) {
        self.state.workspace.show_recordings(recordings);
    }

    /// The map in front.
    pub fn map(&self) -> Option<&OpenMap> {
        self.state.map()
    }

    pub fn workbench(&self) -> Option<&Workbench> {
        self.map().map(|map| &map.bench)
    }

    /// Where on the screen the map in front is.
    pub fn camera(&self) -> Option<Camera> {
        self.state.front().map(|(map, tab)| tab.camera(map))
    }

    /// Whether what is shown has yet to catch up with the map.
    pub fn is_busy(&self) -> bool {
        self.state.workspace.is_busy()
            || self.state.host.is_starting()
            || self
                .state
                .front()
                .is_some_and(|(_, tab)| tab.viewport.is_flying() || self.views.canvas.is_busy())
    }

    /// Draws one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        input::handle(&mut self.state, &self.keymap.1);
        self.state.keep_up();

        let Editor { state, views, keymap: (_, keymap), .. } = self;
        state.notices.report(views.sheets.keep_up());
        let sheets = views.sheets.art();
        let art = &state.map().map_or(sheets.clone(), |map| sheets.with_images(&map.kit().images));
        views.sprites.use_art(art);
        let (sprites, commands) = (&views.sprites, &RefCell::default());
        for panel in &mut views.panels {
            panel.show(&Context { state, keymap, art, sprites, commands }, ui);
        }
        canvas::prepare(state, ui.available_rect_before_wrap());
        let cx = &Context { state, keymap, art, sprites, commands };
        egui::CentralPanel::no_frame().show(ui, |ui| match cx.state.front() {
            Some(_) => views.canvas.show(cx, ui),
            None => views.start_page.show(cx, ui),
        });
        views.dialogs.show(cx);
        let is_form_in_use = ui.ctx().text_edit_focused() || ui.ctx().dragged_id().is_some();
        if !is_form_in_use && cx.state.map().is_some_and(|map| map.bench.typing().is_some()) {
            cx.send(MapCommand::FinishTyping);
        }
        let is_dragging = ui.input(|input| input.pointer.any_down());
        if !is_dragging && cx.state.map().is_some_and(|map| map.kit_editor.is_unfinished()) {
            cx.send(MapCommand::EditKit(KitEdit::Finish));
        }

        for command in commands.take() {
            perform(state, command);
            state.egui.request_repaint();
        }
        self.keep_up();
        // The kit editor has its buttons at the bottom of the window.
        self.state.notices.show(&self.state.egui, self.state.dialogs.is_editing_kit());
    }

    /// What must follow every change, and must go on while the window is hidden.
    fn keep_up(&mut self) {
        let state = &mut self.state;
        if self.file_watch.take_change() {
            state.request(FileRequest::NoticeChangesOnDisk);
        }
        state.keep_up();
        state.notices.report(self.file_watch.follow(&state.workspace.maps, &state.host));
        state.settings.apply(&state.egui);
        state.notices.report(self.settings_file.store(&state.settings));
        if self.keymap.0 != state.settings.keys {
            self.keymap = (state.settings.keys.clone(), Keymap::with_changes(&state.settings.keys));
        }
        let title = state.map().map_or("Doppelforge".to_owned(), |map| {
            let mark = if map.bench.document().is_modified() { "*" } else { "" };
            format!("{}{mark} - Doppelforge", map.name())
        });
        if title != self.title {
            state.egui.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for Editor {
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        let is_closing = ctx.input(|input| input.viewport().close_requested());
        if is_closing && self.state.workspace.maps.iter().any(OpenMap::is_unsaved) {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            while !self.state.dialogs.is_empty() {
                self.state.close_dialog();
            }
            self.state.request(FileRequest::Quit);
        }
        self.keep_up();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
