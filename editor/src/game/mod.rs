//! The game window: joins a session, and shows it.

mod brush;
mod cast;
mod controls;
mod effects;
mod hud;
mod lobby;
mod modes;
mod palette;
mod play;
mod stage;
#[cfg(test)]
mod tests;
mod view;

use authoring::art::Art;
use egui::{Ui, ViewportBuilder, ViewportCommand};
use playtest::{Client, Frame, Invite, JoinError, Link};

use controls::Controls;
use hud::Hud;
use lobby::{JoinForm, Next};
use play::{Play, Request};

use crate::sprites::{Sprites, window_icon};

const TITLE: &str = "Doppelforge play-test";

pub(crate) struct Launch {
    /// With none, the window asks for one.
    pub(crate) invite: Option<Invite>,
    pub(crate) name: String,
    pub(crate) art: Art,
}

/// Runs until the window is closed. If it was closed on a failure to join, that is the error.
pub(crate) fn run(launch: Launch) -> anyhow::Result<()> {
    let viewport = ViewportBuilder::default()
        .with_title(TITLE)
        .with_app_id("doppelforge")
        .with_icon(window_icon(&launch.art))
        .with_inner_size([1280.0, 760.0])
        .with_min_inner_size([900.0, 560.0]);
    // Joining goes on while the window opens.
    let mut window = GameWindow::new(launch);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native(TITLE, options, Box::new(|_| Ok(Box::new(&mut window))))
        .map_err(|error| anyhow::anyhow!("cannot open the game window: {error}"))?;
    window.failure_to_join().map_or(Ok(()), |error| Err(error.into()))
}

struct GameWindow {
    art: Art,
    sprites: Option<Sprites>,
    form: JoinForm,
    visit: Option<Visit>,
    title: String,
}

/// One go at joining a session.
struct Visit {
    invite: Invite,
    client: Client,
    play: Play,
    /// Kept to be shown while reconnecting.
    frame: Option<Frame>,
}

impl GameWindow {
    fn new(Launch { invite, name, art }: Launch) -> GameWindow {
        let mut window =
            GameWindow { art, sprites: None, form: JoinForm::default(), visit: None, title: TITLE.into() };
        window.form.name = name;
        window.visit = invite.map(|invite| window.join(invite));
        window
    }

    fn join(&self, invite: Invite) -> Visit {
        let client = Client::join(invite.clone(), &self.form.name);
        Visit { invite, client, play: Play::new(&self.art), frame: None }
    }

    fn failure_to_join(&self) -> Option<JoinError> {
        let visit = self.visit.as_ref().filter(|visit| visit.frame.is_none())?;
        if let Link::Ended(error) = visit.client.link() { Some(error) } else { None }
    }

    fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        let sprites = self.sprites.get_or_insert_with(|| {
            hud::apply_style(&ctx);
            Sprites::new(&ctx, &self.art)
        });
        let hud = Hud { ctx: &ctx, sprites: &sprites.clone(), controls: &Controls::default() };
        let Some(visit) = &mut self.visit else {
            self.visit = self.form.show(&hud).map(|invite| self.join(invite));
            return ctx.request_repaint_after_secs(0.12);
        };
        let next = visit.show(ui, &hud);
        let title = visit.title();
        match next {
            Some(Next::Retry) => self.visit = self.visit.take().map(|visit| self.join(visit.invite)),
            Some(Next::JoinAnother) => self.visit = None,
            Some(Next::Close) => ctx.send_viewport_cmd(ViewportCommand::Close),
            None => {}
        }
        if title != self.title {
            self.title.clone_from(&title);
            ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }
}

impl Visit {
    fn show(&mut self, ui: &mut Ui, hud: &Hud<'_>) -> Option<Next> {
        let link = self.client.link();
        if let Link::Ended(error) = &link {
            return lobby::ended(hud, error, self.frame.is_some());
        }
        hud.ctx.request_repaint();
        self.frame = self.client.frame().or(self.frame.take());
        let Some(frame) = &self.frame else {
            return lobby::waiting(hud, "Joining", &self.invite.address()).then_some(Next::JoinAnother);
        };
        let (input, requests) = self.play.show(ui, hud.sprites, frame);
        self.client.hold(input);
        for request in requests {
            match request {
                Request::Choose(choice) => self.client.choose(choice),
                Request::Cheat(cheat) => self.client.cheat(cheat),
                Request::Note(text, at) => self.client.pin_note(&text, at),
                Request::Leave => return Some(Next::Close),
            }
        }
        let detail = "The connection was lost. Your character waits for you.";
        (link == Link::Reconnecting && lobby::waiting(hud, "Reconnecting", detail))
            .then_some(Next::JoinAnother)
    }

    fn title(&self) -> String {
        let name = self.frame.as_ref().and_then(|frame| frame.names.get(&frame.me));
        name.map_or(TITLE.to_owned(), |name| format!("{TITLE}: {name}"))
    }
}

impl eframe::App for &mut GameWindow {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        palette::VOID.to_normalized_gamma_f32()
    }
}
