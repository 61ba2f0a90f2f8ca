//! What the page's script holds of the game. An error is a string of plain words, which the page shows.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use art::Art;
use player::{Connect, GameWindow};
use protocol::invite::Invite;
use sim::published::{DamagedGame, PublishedGame};
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::HtmlCanvasElement;

use super::app::WebApp;
use super::connections::{Remote, RemoteConnection, Solo, SoloConnection};
use super::page::{Page, now};
use crate::remote::RemoteGame;
use crate::solo::SoloGame;

const NO_WEBGL: &str = "this browser cannot draw the game, because WebGL is missing or turned off";

#[wasm_bindgen]
pub struct Player {
    runner: eframe::WebRunner,
    solo: Option<Solo>,
    /// The window's newest connection.
    remote: Rc<RefCell<Weak<Remote>>>,
}

/// For the benchmark and the browser test.
#[wasm_bindgen(getter_with_clone)]
pub struct Figures {
    pub x: f32,
    pub y: f32,
    pub tick: u32,
    pub names: Vec<String>,
    pub width: i32,
    pub snapshots: f64,
    #[wasm_bindgen(js_name = frameSeconds)]
    pub frame_seconds: Vec<f32>,
}

#[wasm_bindgen]
impl Player {
    /// Plays `game`, unless there is an `invite` to join by. With neither, or an empty invite, it asks for one.
    pub async fn start(
        canvas: HtmlCanvasElement,
        page: Page,
        game: Option<Vec<u8>>,
        invite: Option<String>,
        name: String,
    ) -> Result<Player, String> {
        let game = game.map(|bytes| PublishedGame::decode(&bytes)).transpose().map_err(words)?;
        let mut sheets = game.iter().flat_map(|game| &game.sheets);
        let art = sheets.try_fold(Art::built_in(), |art, (name, file)| art.with_sheet(name, file));
        let art = art.ok_or_else(|| words(DamagedGame))?;
        let game = game.filter(|_| invite.is_none());
        let invite = invite.filter(|text| !text.is_empty()).map(|text| text.parse::<Invite>());

        let remote = Rc::<RefCell<Weak<Remote>>>::default();
        let connect = connect(page.clone(), Rc::clone(&remote));
        let mut window =
            GameWindow::new(connect, invite.transpose().map_err(words)?, name.clone(), art.clone());
        window.set_devices(Box::new(page.devices()));
        let solo = game.map(|game| (Rc::new(RefCell::new(SoloGame::new(&game, &name, now()))), game.title));
        let shared = solo.as_ref().map(|(game, _)| Rc::clone(game));
        if let Some(game) = &shared {
            window.play(Box::new(SoloConnection(Rc::clone(game))));
        }

        let app = WebApp { window, art, page, solo, frame_seconds: Default::default() };
        let runner = eframe::WebRunner::new();
        let started = runner.start(canvas, Default::default(), Box::new(|_| Ok(Box::new(app)))).await;
        started.map_err(|_| NO_WEBGL.to_owned())?;
        Ok(Player { runner, solo: shared, remote })
    }

    /// A hidden page draws no frames, and this keeps its player in the session.
    #[wasm_bindgen(js_name = keepUp)]
    pub fn keep_up(&self) {
        if let Some(game) = self.remote.borrow().upgrade() {
            game.borrow_mut().keep_up(now());
        }
    }

    /// None in a live session, which its host records.
    pub fn recording(&self, name: &str) -> Option<Vec<u8>> {
        Some(self.solo.as_ref()?.borrow_mut().recording(name))
    }

    /// Gives the number of notes that there are then. An empty one is none.
    #[wasm_bindgen(js_name = pinNote)]
    pub fn pin_note(&self, text: &str) -> usize {
        let Some(mut game) = self.solo.as_ref().map(|game| game.borrow_mut()) else { return 0 };
        if !text.trim().is_empty() {
            game.pin_note(text);
        }
        game.notes_pinned()
    }

    #[wasm_bindgen(js_name = isRecordingFull)]
    pub fn is_recording_full(&self) -> bool {
        self.solo.as_ref().is_some_and(|game| game.borrow().is_recording_full())
    }

    /// Why the game has crashed, if it has.
    pub fn crash(&self) -> Option<String> {
        self.runner.panic_summary().map(|panic| panic.message())
    }

    /// Why the session could not be joined or has ended.
    pub fn ending(&self) -> Option<String> {
        match &self.remote.borrow().upgrade()?.borrow().participant.state {
            protocol::joining::ConnectionState::Ended(error) => Some(words(error)),
            _ => None,
        }
    }

    pub fn figures(&self) -> Option<Figures> {
        let app = self.runner.app_mut::<WebApp>()?;
        let frame = app.window.frame()?;
        Some(Figures {
            x: frame.pos.x,
            y: frame.pos.y,
            tick: frame.tick,
            names: frame.names.values().cloned().collect(),
            width: frame.level.map.width(),
            snapshots: frame.net.snapshots as f64,
            frame_seconds: app.frame_seconds.iter().copied().collect(),
        })
    }
}

fn connect(page: Page, newest: Rc<RefCell<Weak<Remote>>>) -> Connect {
    Box::new(move |invite, name| {
        page.remember_name(name);
        let game = Rc::new(RefCell::new(RemoteGame::new(page.new_link(), invite, name)));
        newest.replace(Rc::downgrade(&game));
        Box::new(RemoteConnection(game))
    })
}

/// What `editor publish --hash` prints of the same game.
#[wasm_bindgen(js_name = runHash)]
pub fn run_hash(game: &[u8]) -> Result<String, String> {
    PublishedGame::decode(game).map(|game| sim::run_hash(&game)).map_err(words)
}

fn words(error: impl ToString) -> String {
    error.to_string()
}
