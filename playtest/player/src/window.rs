//! The game window: joins a session, and shows it.

use art::Art;
use egui::{Color32, Ui, ViewportCommand};
use protocol::invite::Invite;
use protocol::joining::{JoinError, Link};
use protocol::replica::Frame;
use protocol::wire::ClientMessage;

use crate::canvas::Sprites;
use crate::connection::{Connect, Connection};
use crate::controls::Controls;
use crate::hud::{self, Hud};
use crate::lobby::{self, JoinForm, Next};
use crate::palette::VOID;
use crate::play::{Play, Request};

pub struct GameWindow {
    connect: Connect,
    art: Art,
    sprites: Option<Sprites>,
    form: JoinForm,
    visit: Option<Visit>,
    title: String,
}

/// One go at joining a session.
struct Visit {
    invite: Invite,
    connection: Box<dyn Connection>,
    play: Play,
    /// Kept to be shown while reconnecting.
    frame: Option<Frame>,
}

impl GameWindow {
    pub const TITLE: &str = "Doppelforge play-test";
    /// What shows beyond the map.
    pub const BACKGROUND: Color32 = VOID;

    /// With no invite, it asks for one.
    pub fn new(connect: Connect, invite: Option<Invite>, name: String, art: Art) -> GameWindow {
        let mut form = JoinForm::default();
        form.name = name;
        let title = GameWindow::TITLE.to_owned();
        let mut window = GameWindow { connect, art, sprites: None, form, visit: None, title };
        window.visit = invite.map(|invite| window.join(invite));
        window
    }

    /// The title that it has last asked for.
    pub fn title(&self) -> &str {
        &self.title
    }

    fn join(&self, invite: Invite) -> Visit {
        let connection = (self.connect)(&invite, &self.form.name);
        Visit { invite, connection, play: Play::new(&self.art), frame: None }
    }

    /// Why the player never got into the session, if that is how it stands.
    pub fn failure_to_join(&self) -> Option<JoinError> {
        let visit = self.visit.as_ref().filter(|visit| visit.frame.is_none())?;
        if let Link::Ended(error) = visit.connection.link() { Some(error) } else { None }
    }

    pub fn show(&mut self, ui: &mut Ui) {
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
        let link = self.connection.link();
        if let Link::Ended(error) = &link {
            return lobby::ended(hud, error, self.frame.is_some());
        }
        hud.ctx.request_repaint();
        self.frame = self.connection.frame().or(self.frame.take());
        let Some(frame) = &self.frame else {
            return lobby::waiting(hud, "Joining", &self.invite.address()).then_some(Next::JoinAnother);
        };
        let (input, requests) = self.play.show(ui, hud.sprites, frame);
        self.connection.hold(input);
        for request in requests {
            match request {
                Request::Choose(choice) => self.connection.send(ClientMessage::Choose(choice)),
                Request::Cheat(cheat) => self.connection.send(ClientMessage::Cheat(cheat)),
                Request::Note(text, at) => {
                    self.connection.send(ClientMessage::Note { text: sim::text::note(&text), at })
                }
                Request::Leave => return Some(Next::Close),
            }
        }
        let detail = "The connection was lost. Your character waits for you.";
        (link == Link::Reconnecting && lobby::waiting(hud, "Reconnecting", detail))
            .then_some(Next::JoinAnother)
    }

    fn title(&self) -> String {
        let name = self.frame.as_ref().and_then(|frame| frame.names.get(&frame.me));
        name.map_or(GameWindow::TITLE.to_owned(), |name| format!("{}: {name}", GameWindow::TITLE))
    }
}
