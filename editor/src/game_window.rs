//! The game window on the desktop: a native window round [`GameWindow`], and QUIC under it.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use art::{Art, DecodedImages};
use authoring::worker::{ByIdentity, Derived, Repaint};
use egui::{Ui, ViewportBuilder};
use level::kit::Kit;
use player::canvas::window_icon;
use player::{Connect, Connection, GameWindow};
use playtest::Client;
use protocol::invite::Invite;
use protocol::joining::ConnectionState;
use protocol::replica::Frame;
use protocol::wire::ClientMessage;
use sim::Input;

use crate::desktop_devices::DesktopDevices;
use crate::live_sheets::LiveSheets;

/// Runs until the window is closed. If it was closed on a failure to join, that is the error.
pub(crate) fn run(invite: Option<Invite>, name: String, assets: Option<&Path>) -> anyhow::Result<()> {
    let art = Art::load(assets)?;
    let viewport = ViewportBuilder::default()
        .with_title(GameWindow::TITLE)
        .with_app_id("doppelforge")
        .with_icon(window_icon(&art))
        .with_inner_size([1280.0, 760.0])
        .with_min_inner_size([900.0, 560.0]);
    let connect: Connect = Box::new(|invite, name| {
        Box::new(QuicConnection(match crate::home::folders() {
            Some(home) => Client::join_with_cache(invite.clone(), name, home.cache_dir().join("kits")),
            None => Client::join(invite.clone(), name),
        }))
    });
    // Joining goes on while the window opens.
    let mut window = GameWindow::new(connect, invite, name, art.clone());
    window.set_devices(Box::new(DesktopDevices::open()));
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = |creation: &eframe::CreationContext| {
        let ctx = creation.egui_ctx.clone();
        let (repaint, mut sheets) = (Repaint::new(move || ctx.request_repaint()), LiveSheets::new(art));
        if let Some(Err(error)) = assets.map(|folder| sheets.watch(folder, &repaint)) {
            anstream::eprintln!("warning: {error:#}");
        }
        let kit_images = Derived::new("Decoding the kit's images", &repaint);
        Ok(Box::new(GameApp { window: &mut window, sheets, kit_images, decoded: Arc::default() })
            as Box<dyn eframe::App>)
    };
    eframe::run_native(GameWindow::TITLE, options, Box::new(create))
        .map_err(|error| anyhow::anyhow!("cannot open the game window: {error}"))?;
    window.failure_to_join().map_or(Ok(()), |error| Err(error.into()))
}

struct GameApp<'a> {
    window: &'a mut GameWindow,
    sheets: LiveSheets,
    kit_images: Derived<ByIdentity<Kit>, DecodedImages>,
    /// What each job leaves for the next, which then decodes only what has changed.
    decoded: Arc<Mutex<DecodedImages>>,
}

impl GameApp<'_> {
    fn keep_art_up(&mut self) {
        if let Err(error) = self.sheets.keep_up() {
            anstream::eprintln!("warning: {error}; playing on with the last good sheets");
        }
        if let Some(kit) = self.window.kit().cloned() {
            let decoded = Arc::clone(&self.decoded);
            self.kit_images.follow(ByIdentity(kit), |ByIdentity(kit)| {
                let kit = Arc::clone(kit);
                move || {
                    let mut decoded = decoded.lock().unwrap_or_else(PoisonError::into_inner);
                    *decoded = decoded.updated(&kit.source().images).cut_by(&kit);
                    decoded.clone()
                }
            });
        }
        let sheets = self.sheets.art();
        self.window
            .set_art(self.kit_images.latest().map_or(sheets.clone(), |images| sheets.with_images(images)));
    }
}

impl eframe::App for GameApp<'_> {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.keep_art_up();
        self.window.show(ui);
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        GameWindow::BACKGROUND.to_normalized_gamma_f32()
    }
}

struct QuicConnection(Client);

impl Connection for QuicConnection {
    fn state(&self) -> ConnectionState {
        self.0.state()
    }

    fn frame(&mut self) -> Option<Frame> {
        self.0.frame()
    }

    fn hold(&mut self, input: Input) {
        self.0.hold(input);
    }

    fn send(&mut self, message: ClientMessage) {
        self.0.send(message);
    }
}
