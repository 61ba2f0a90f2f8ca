//! Hosting a play-test: the server inside the editor, and the game window as a child process.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, SystemTime};

use anyhow::Context;
use authoring::words::capitalised;
use formats::Pos;
use level::grid::offset_of;
use level::{Level, Setup};
use playtest::{HostError, Hosting, Session};
use sim::recording::{EXTENSION, Note};

use super::Editor;
use super::panels::Page;
use super::tab::{Tab, TabId};

/// Older recordings in the editor's own folder are deleted.
const KEPT_RECORDINGS: usize = 50;

/// The host's game window, which closes when this is dropped or the editor dies.
struct GameWindow(Child);

impl GameWindow {
    fn open(editor: &Editor, session: &Session) -> anyhow::Result<GameWindow> {
        let mut command = Command::new(&editor.places.program);
        command.args(["join", "--from-editor"]);
        command.args(editor.places.assets.iter().flat_map(|assets| [Path::new("--assets"), assets]));
        let failure = "The game window cannot be opened";
        let mut window = GameWindow(command.stdin(Stdio::piped()).spawn().context(failure)?);
        // Every user of the machine could read the host's secret in an argument.
        writeln!(window.0.stdin.as_mut().expect("it is piped"), "{}", session.host_invite())
            .context(failure)?;
        Ok(window)
    }
}

impl Drop for GameWindow {
    fn drop(&mut self) {
        // Either fails only if the game has ended already.
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

pub(super) struct Playtest {
    window: Option<GameWindow>,
    pub(super) session: Session,
    pub(super) tab: TabId,
    /// The version of the map that the players have, and how it is set up.
    sent: ((u64, u64), Setup),
    pub(super) origin: Pos,
    pub(super) shared_at: Option<String>,
    notes_seen: usize,
}

/// A place for a new recording, made by clearing out the oldest.
fn new_recording(folder: &Path, tab: &Tab) -> Option<PathBuf> {
    std::fs::create_dir_all(folder).ok()?;
    let files = std::fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    let is_ours = |file: &PathBuf| {
        file.extension().is_some_and(|it| it == EXTENSION)
            && file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"play-"))
    };
    let mut files: Vec<_> = files.filter(is_ours).collect();
    files.sort();
    files.iter().rev().skip(KEPT_RECORDINGS - 1).for_each(|old| _ = std::fs::remove_file(old));
    let now = SystemTime::UNIX_EPOCH.elapsed().ok()?.as_millis();
    Some(folder.join(format!("play-{now}-{}.{EXTENSION}", tab.name())))
}

impl Editor {
    pub(super) fn is_hosting(&self) -> bool {
        self.playtest.is_some()
    }

    pub(super) fn play(&mut self, from_pointer: bool) {
        let outcome = self.start_playing(from_pointer);
        self.notices.report(outcome);
    }

    fn start_playing(&mut self, from_pointer: bool) -> anyhow::Result<()> {
        let Some(tab) = self.tabs.active() else { return Ok(()) };
        let start_at = tab.pointed_tile().filter(|_| from_pointer);
        anyhow::ensure!(start_at.is_some() || !from_pointer, "Point at the place to start from");
        // Friends stay connected: their session starts again rather than being replaced.
        if let Some(playtest) = self.playtest.as_ref().filter(|it| it.tab == tab.id && it.session.is_shared())
        {
            anyhow::ensure!(
                !from_pointer,
                "A shared session starts at the spawn; teleport in the game instead"
            );
            playtest.session.restart();
            let window =
                playtest.window.is_none().then(|| GameWindow::open(self, &playtest.session)).transpose()?;
            if let Some((playtest, window)) = self.playtest.as_mut().zip(window) {
                playtest.window = Some(window);
            }
            return Ok(());
        }
        let level = || Level::lenient(tab.bench.map().clone(), &tab.setup).0;
        let first = level();
        first.check_playable().map_err(|why| anyhow::anyhow!(capitalised(&why.to_string())))?;
        self.playtest = None;
        let record = new_recording(&self.places.recordings(), tab);
        let mut hosting =
            Hosting { teammates: self.teammates, seed: tab.seed, start_at, record, ..Hosting::default() };
        let session = Session::start(first, &hosting).or_else(|error| match error {
            HostError::Record(..) => {
                self.notices.warn(capitalised(&error.to_string()));
                hosting.record = None;
                Session::start(level(), &hosting)
            }
            _ => Err(error),
        })?;
        let (window, document) = (Some(GameWindow::open(self, &session)?), tab.bench.document());
        let (sent, origin) = (((document.revision(), 0), tab.setup.clone()), document.origin());
        self.playtest =
            Some(Playtest { window, session, tab: tab.id, sent, origin, shared_at: None, notes_seen: 0 });
        self.page = self.page.and(Some(Page::Play));
        if let Some(tab) = self.tabs.active_mut() {
            (tab.last_recording, tab.replay) = (hosting.record, None);
        }
        Ok(())
    }

    pub(super) fn stop_playing(&mut self) {
        self.playtest = None;
    }

    /// Sends edits to the players, takes in their notes, and ends a session that nobody needs.
    pub(super) fn tend_playtest(&mut self) {
        let Some(playtest) = &mut self.playtest else { return };
        let Some(tab) = self.tabs.iter_mut().find(|tab| tab.id == playtest.tab) else {
            return self.stop_playing();
        };
        // A stroke travels as it is painted; a shape waits until it is let go.
        let shown = if self.toolbox.is_freehand() { tab.bench.drawn() } else { tab.bench.committed() };
        if (shown.version, &tab.setup) != (playtest.sent.0, &playtest.sent.1) {
            playtest.session.edit(shown.map.clone(), shown.origin - playtest.origin, &tab.setup);
            (playtest.sent, playtest.origin) = ((shown.version, tab.setup.clone()), shown.origin);
        }
        let overview = playtest.session.overview();
        for note in overview.notes.iter().skip(playtest.notes_seen) {
            self.notices.tell(format!("{} pinned a note: {}", note.author, note.text));
            tab.notes.push(Note { pos: note.pos - offset_of(playtest.origin), ..note.clone() });
        }
        playtest.notes_seen = overview.notes.len();
        if let Some(status) = playtest.window.as_mut().and_then(|window| window.0.try_wait().ok().flatten()) {
            playtest.window = None;
            if !status.success() {
                self.notices.warn(format!("The game window closed with {status}"));
            }
        }
        if !playtest.session.is_running() || playtest.window.is_none() && !playtest.session.is_shared() {
            self.stop_playing();
        }
        // Behind the game window, the editor leaves the processor to the game.
        let is_watched =
            self.ctx.input(|input| input.focused) && !overview.players.is_empty() && !overview.is_paused;
        self.ctx.request_repaint_after(Duration::from_millis(if is_watched { 33 } else { 200 }));
    }
}
