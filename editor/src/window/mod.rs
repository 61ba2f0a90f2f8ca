//! The editor window. It is thin: open maps and all that is known of them are in `authoring`.
//!
//! Its files stand in layers, each importing only those above it here:
//!
//! 1. `state`, and the parts that it is made of: all that an action can change.
//! 2. `actions`: all that the user can ask for by name, and `keymap`.
//! 3. `command` and `context`: what a panel is given, and what it sends back.
//! 4. `panels`, `pages`, `dialogs`, `canvas` and `start_page`, which only read the state.
//! 5. `input`, `perform` and `editor`, which change it.

mod action;
mod actions;
mod canvas;
mod command;
mod context;
mod dialog_queue;
mod dialogs;
mod editor;
mod file_watch;
mod host;
mod icons;
mod input;
mod keymap;
mod merging;
mod notices;
mod pages;
mod panel;
mod panels;
mod perform;
mod places;
mod pointer;
mod settings;
mod species_picker;
mod stamp_library;
mod start_page;
mod state;
mod tab;
mod theme;
mod viewport;
mod widgets;

use std::path::Path;

use anyhow::Context as _;
use art::Art;
use egui::vec2;
use player::canvas::window_icon;

pub use editor::Editor;
pub use places::Places;

/// Opens the window, gives the editor to `start`, and returns when it is closed.
pub(crate) fn run(assets: Option<&Path>, start: impl FnOnce(&mut Editor)) -> anyhow::Result<()> {
    let art = Art::load(assets)?;
    let home = crate::home::folders().context("there is no home folder")?;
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
        eframe::NativeOptions {
            viewport,
            event_loop_builder: Some(Box::new(keep_the_quit_key)),
            ..Default::default()
        },
        Box::new(create),
    )
    .map_err(|error| anyhow::anyhow!("cannot open a window: {error}"))
}

/// The menu that macOS gives a program answers Cmd+Q by ending it at once. Without that menu the key reaches the
/// editor, which asks about unsaved work.
fn keep_the_quit_key(_builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(_builder, false);
}
