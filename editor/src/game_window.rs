//! The game window on the desktop: a native window round [`GameWindow`], and QUIC under it.

use art::Art;
use egui::{Ui, ViewportBuilder};
use player::canvas::window_icon;
use player::{Connect, Connection, GameWindow};
use playtest::Client;
use protocol::invite::Invite;
use protocol::joining::ConnectionState;
use protocol::replica::Frame;
use protocol::wire::ClientMessage;
use sim::Input;

/// Runs until the window is closed. If it was closed on a failure to join, that is the error.
pub(crate) fn run(invite: Option<Invite>, name: String, art: Art) -> anyhow::Result<()> {
    let viewport = ViewportBuilder::default()
        .with_title(GameWindow::TITLE)
        .with_app_id("doppelforge")
        .with_icon(window_icon(&art))
        .with_inner_size([1280.0, 760.0])
        .with_min_inner_size([900.0, 560.0]);
    let connect: Connect =
        Box::new(|invite, name| Box::new(QuicConnection(Client::join(invite.clone(), name))));
    // Joining goes on while the window opens.
    let mut window = GameWindow::new(connect, invite, name, art);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native(GameWindow::TITLE, options, Box::new(|_| Ok(Box::new(GameApp(&mut window)))))
        .map_err(|error| anyhow::anyhow!("cannot open the game window: {error}"))?;
    window.failure_to_join().map_or(Ok(()), |error| Err(error.into()))
}

struct GameApp<'a>(&'a mut GameWindow);

impl eframe::App for GameApp<'_> {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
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
