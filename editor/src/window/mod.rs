//! The editor window. Panels only ask for actions and draw state; the editing itself is in `authoring`.

mod actions;
mod analysis;
mod dialogs;
mod disk_changes;
mod files;
mod icons;
mod input;
mod map_view;
mod notices;
mod panels;
mod play;
mod rehearsal;
mod replay;
mod rescue;
mod settings;
mod start_page;
mod tab;
mod tabs;
mod theme;
mod widgets;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use anyhow::Context as _;
use art::Art;
use authoring::editing::{Toolbox, Workbench, give_way_to_the_interface};
use egui::{ViewportCommand, vec2};
use player::canvas::{Sprites, window_icon};

use actions::Action;
use dialogs::Dialog;
use notices::Notices;
use panels::{Page, Shelf, Swatches};
pub(crate) use replay::Reel;
use settings::{Settings, SettingsFile};
use start_page::StartPage;
use tabs::Tabs;

/// Where the editor finds and keeps what is its own.
pub struct Places {
    /// Holds the settings.
    pub config: PathBuf,
    /// Holds stamps, recordings and copies of unsaved work.
    pub data: PathBuf,
    /// The program that opens a game window.
    pub program: PathBuf,
    /// Sprite sheets that replace the built-in ones.
    pub assets: Option<PathBuf>,
}

impl Places {
    fn recordings(&self) -> PathBuf {
        self.data.join("recordings")
    }
}

/// Opens the window, gives the editor to `start`, and returns when it is closed.
pub(crate) fn run(assets: Option<&Path>, start: impl FnOnce(&mut Editor)) -> anyhow::Result<()> {
    let art = Art::load(assets)?;
    let home = directories::ProjectDirs::from("", "", "doppelforge").context("there is no home folder")?;
    let places = Places {
        config: home.config_dir().into(),
        data: home.data_local_dir().into(),
        program: std::env::current_exe()?,
        assets: assets.map(Path::to_owned),
    };
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("doppelforge")
        .with_icon(window_icon(&art))
        .with_inner_size(vec2(1280.0, 800.0))
        .with_min_inner_size(vec2(800.0, 500.0));
    let create = |creation: &eframe::CreationContext| {
        let mut editor = Editor::new(&creation.egui_ctx, places, art);
        start(&mut editor);
        Ok(Box::new(editor) as Box<dyn eframe::App>)
    };
    eframe::run_native(
        "Doppelforge",
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(create),
    )
    .map_err(|error| anyhow::anyhow!("cannot open a window: {error}"))
}

pub struct Editor {
    ctx: egui::Context,
    places: Places,
    settings: Settings,
    settings_file: SettingsFile,
    art: Art,
    sprites: Sprites,
    swatches: Swatches,
    toolbox: Toolbox,
    shelf: Shelf,
    tabs: Tabs,
    /// None while the right panel is hidden.
    page: Option<Page>,
    start_page: StartPage,
    dialogs: VecDeque<Box<dyn Dialog>>,
    /// Gives each dialog an id of its own, so that none inherits the size of the last.
    dialogs_closed: u64,
    notices: Notices,
    pointer: input::Pointer,
    watched: disk_changes::Watched,
    playtest: Option<play::Playtest>,
    /// Bots that join the next session.
    teammates: u16,
    title: String,
}

/// A way for another thread to ask for a frame.
fn waker(ctx: &egui::Context) -> impl Fn() + Send + Sync + 'static {
    let ctx = ctx.clone();
    move || ctx.request_repaint()
}

impl Editor {
    pub fn new(ctx: &egui::Context, places: Places, art: Art) -> Editor {
        theme::install(ctx);
        // The analysis of a large map uses this pool. Only a process's first editor can set it up.
        rayon::ThreadPoolBuilder::new().start_handler(|_| give_way_to_the_interface()).build_global().ok();
        let mut notices = Notices::default();
        let (settings_file, settings) = SettingsFile::open(places.config.join("settings.ron"), &mut notices);
        Editor {
            ctx: ctx.clone(),
            shelf: Shelf::new(places.data.join("stamps")),
            places,
            settings,
            settings_file,
            sprites: Sprites::new(ctx, &art),
            swatches: Swatches::new(ctx, &art),
            start_page: StartPage::new(&art),
            art,
            toolbox: Toolbox::default(),
            tabs: Tabs::default(),
            page: Some(Page::Problems),
            dialogs: VecDeque::new(),
            dialogs_closed: 0,
            notices,
            pointer: input::Pointer::default(),
            watched: disk_changes::Watched::default(),
            playtest: None,
            teammates: 0,
            title: String::new(),
        }
    }

    /// Opens the files named on the command line, and offers any work that a crash left behind.
    pub fn start_with(&mut self, paths: &[impl AsRef<Path>]) {
        for path in paths.iter() {
            self.open(path.as_ref());
        }
        if paths.is_empty() {
            self.offer_all_recoveries();
        } else {
            self.mention_other_recoveries();
        }
    }

    /// The map in front.
    pub fn workbench(&self) -> Option<&Workbench> {
        self.tabs.active().map(|tab| &tab.bench)
    }

    /// Where on the screen the map in front is.
    pub fn camera(&self) -> Option<player::canvas::Camera> {
        self.tabs.active().map(tab::Tab::camera)
    }

    /// Whether what is shown has yet to catch up with the map.
    pub fn is_busy(&self) -> bool {
        self.tabs.active().is_some_and(tab::Tab::is_busy)
    }

    /// Draws one frame.
    pub fn show(&mut self, ui: &mut egui::Ui) {
        self.handle_input();
        if let Some(tab) = self.tabs.active_mut() {
            tab.analyse(&self.settings);
        }
        self.advance_replay();
        panels::show_around_map(self, ui);
        egui::CentralPanel::no_frame().show(ui, |ui| match self.tabs.active() {
            Some(_) => map_view::show(self, ui),
            None => start_page::show(self, ui),
        });
        dialogs::show(self);
        // What a panel or a dialog has just changed shows in the next frame.
        if let Some(tab) = self.tabs.active_mut() {
            tab.analyse(&self.settings);
        }
        self.notices.show(&self.ctx);
        self.keep_up();
    }

    /// What must follow every change, and must go on while the window is hidden.
    fn keep_up(&mut self) {
        self.watch_files();
        self.guard_work();
        self.tend_playtest();
        self.toolbox.grows_map = self.settings.grows_map;
        self.settings.apply(&self.ctx);
        self.notices.report(self.settings_file.store(&self.settings));
        let title = self.tabs.active().map_or("Doppelforge".to_owned(), |tab| {
            let mark = if tab.bench.document().is_modified() { "*" } else { "" };
            format!("{}{mark} - Doppelforge", tab.name())
        });
        if title != self.title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for Editor {
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        let is_closing = ctx.input(|input| input.viewport().close_requested());
        let is_unsaved =
            |tab: &tab::Tab| tab.bench.document().is_modified() || tab.inspector.pending.is_some();
        if is_closing && self.tabs.iter().any(is_unsaved) {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.dialogs.clear();
            self.perform(Action::Quit);
        }
        self.notice_changes_on_disk();
        self.keep_up();
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
