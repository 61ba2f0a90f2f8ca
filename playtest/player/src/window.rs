//! The game window: joins a session, and shows it.

use std::sync::Arc;

use art::Art;
use egui::{Color32, Ui, ViewportCommand};
use level::kit::Kit;
use protocol::invite::Invite;
use protocol::joining::{ConnectionState, JoinError};
use protocol::replica::Frame;
use protocol::wire::ClientMessage;

use crate::canvas::Sprites;
use crate::connection::{Connect, Connection};
use crate::controls::Controls;
use crate::devices::{Devices, Machine};
use crate::hud;
use crate::hud::Hud;
use crate::lobby::{self, JoinForm, LobbyChoice, WayIn};
use crate::palette::VOID;
use crate::play::{PlayScreen, PlayerRequest};

pub struct GameWindow {
    connect: Connect,
    art: Art,
    sprites: Option<Sprites>,
    form: JoinForm,
    machine: Machine,
    /// For working the screens before and after play with a gamepad.
    lobby_controls: Controls,
    attempt: Option<JoinAttempt>,
    title: String,
}

/// One go at joining a session.
struct JoinAttempt {
    /// None for a game that was handed to the window.
    way_in: Option<WayIn>,
    connection: Box<dyn Connection>,
    play: PlayScreen,
    /// Kept to be shown while reconnecting.
    frame: Option<Frame>,
    has_had_art: bool,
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
        let machine = Machine::bare();
        let mut window = GameWindow {
            connect,
            art,
            sprites: None,
            form,
            machine,
            lobby_controls: Controls::default(),
            attempt: None,
            title,
        };
        window.attempt = invite.map(|invite| window.join(WayIn::Invite(invite)));
        window
    }

    /// Shows a game that runs beside the window, for this player alone.
    pub fn play(&mut self, connection: Box<dyn Connection>) {
        self.attempt.insert(JoinAttempt::new(None, connection, &self.art)).play.is_alone = true;
    }

    /// Such a game should wait meanwhile.
    pub fn is_in_a_dialog(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.play.is_in_a_dialog())
    }

    /// The title that it has last asked for.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The kit in play. Whoever runs the window decodes its images where that holds up no frame, and gives
    /// them to [`set_art`](GameWindow::set_art). Play is first shown once that is done.
    pub fn kit(&self) -> Option<&Arc<Kit>> {
        Some(&self.frame()?.level.kit)
    }

    /// The world as it last had it.
    pub fn frame(&self) -> Option<&Frame> {
        self.attempt.as_ref()?.frame.as_ref()
    }

    /// Without them it is silent, and forgets the player's keys.
    pub fn set_devices(&mut self, devices: Box<dyn Devices>) {
        self.machine = Machine::with(devices);
    }

    pub fn set_art(&mut self, art: Art) {
        self.art = art;
    }

    fn join(&self, way_in: WayIn) -> JoinAttempt {
        let connection = match &way_in {
            WayIn::Invite(invite) => (self.connect)(invite, &self.form.name),
            WayIn::Knock(session) => (self.connect)(&session.knock(), &self.form.name),
        };
        JoinAttempt::new(Some(way_in), connection, &self.art)
    }

    /// Why the player never got into the session, if that is how it stands.
    pub fn failure_to_join(&self) -> Option<JoinError> {
        let attempt = self.attempt.as_ref().filter(|attempt| attempt.frame.is_none())?;
        if let ConnectionState::Ended(error) = attempt.connection.state() { Some(error) } else { None }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        let sprites = self.sprites.get_or_insert_with(|| {
            hud::apply_style(&ctx);
            Sprites::new(&ctx, &self.art)
        });
        sprites.use_art(&self.art);
        let hud = Hud { ctx: &ctx, sprites: &sprites.clone(), controls: &Controls::default() };
        if !self.attempt.as_ref().is_some_and(JoinAttempt::is_in_play) {
            self.lobby_controls.read(&ctx, self.machine.pad(), true, false);
            // A gamepad wakes no window.
            ctx.request_repaint_after_secs(0.05);
        }
        let Some(attempt) = &mut self.attempt else {
            self.attempt =
                self.form.show(&hud, self.machine.nearby_sessions()).map(|way_in| self.join(way_in));
            return;
        };
        let next = attempt.show(ui, &hud, &mut self.machine);
        let title = attempt.title();
        match next {
            Some(LobbyChoice::Retry) => {
                self.attempt =
                    self.attempt.take().and_then(|attempt| attempt.way_in).map(|way_in| self.join(way_in))
            }
            Some(LobbyChoice::JoinAnother) => self.attempt = None,
            Some(LobbyChoice::Close) => ctx.send_viewport_cmd(ViewportCommand::Close),
            None => {}
        }
        if title != self.title {
            self.title.clone_from(&title);
            ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }
}

impl JoinAttempt {
    fn new(way_in: Option<WayIn>, connection: Box<dyn Connection>, art: &Art) -> JoinAttempt {
        JoinAttempt { way_in, connection, play: PlayScreen::new(art), frame: None, has_had_art: false }
    }

    fn show(&mut self, ui: &mut Ui, hud: &Hud<'_>, machine: &mut Machine) -> Option<LobbyChoice> {
        let state = self.connection.state();
        if let ConnectionState::Ended(error) = &state {
            return lobby::ended(hud, error, self.frame.is_some());
        }
        hud.ctx.request_repaint();
        self.frame = self.connection.frame().or(self.frame.take());
        let has_art = |frame: &Frame| hud.sprites.art().has_images_of(&frame.level.kit);
        self.has_had_art = self.has_had_art || self.frame.as_ref().is_some_and(has_art);
        let Some(frame) = self.frame.as_ref().filter(|_| self.has_had_art) else {
            let detail = match (state, &self.way_in) {
                (ConnectionState::FetchingKit(percent), _) => format!("Fetching the host's kit: {percent}%"),
                (_, Some(WayIn::Invite(invite))) => invite.address(),
                (_, Some(WayIn::Knock(_))) => "Waiting for the host to let you in".to_owned(),
                (_, None) => String::new(),
            };
            return lobby::waiting(hud, "Joining", &detail).then_some(LobbyChoice::JoinAnother);
        };
        let (input, requests) = self.play.show(ui, hud.sprites, frame, machine);
        self.connection.hold(input);
        for request in requests {
            match request {
                PlayerRequest::Choose(choice) => self.connection.send(ClientMessage::Choose(choice)),
                PlayerRequest::Cheat(cheat) => self.connection.send(ClientMessage::Cheat(cheat)),
                PlayerRequest::Note(text, at) => {
                    self.connection.send(ClientMessage::Note { text: sim::text::note(&text), at })
                }
                PlayerRequest::Leave => return Some(LobbyChoice::Close),
            }
        }
        let detail = "The connection was lost. Your character waits for you.";
        (state == ConnectionState::Reconnecting && lobby::waiting(hud, "Reconnecting", detail))
            .then_some(LobbyChoice::JoinAnother)
    }

    fn is_in_play(&self) -> bool {
        self.has_had_art && !matches!(self.connection.state(), ConnectionState::Ended(_))
    }

    fn title(&self) -> String {
        let name = self.frame.as_ref().and_then(|frame| frame.names.get(&frame.me));
        name.map_or(GameWindow::TITLE.to_owned(), |name| format!("{}: {name}", GameWindow::TITLE))
    }
}
