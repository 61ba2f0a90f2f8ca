//! The host's game window, which is a process of its own so that a crash in it loses no map.

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};

use anyhow::Context;
use playtest::Session;

use crate::window::places::Places;

/// It closes when this is dropped or the editor dies.
pub(super) struct GameProcess(Child);

impl GameProcess {
    pub(super) fn open(places: &Places, session: &Session) -> anyhow::Result<GameProcess> {
        let mut command = Command::new(&places.program);
        command.args(["join", "--from-editor"]);
        command.args(places.assets.iter().flat_map(|assets| [Path::new("--assets"), assets]));
        let failure = "The game window cannot be opened";
        let mut game = GameProcess(command.stdin(Stdio::piped()).spawn().context(failure)?);
        // Every user of the machine could read the host's secret in an argument.
        writeln!(game.0.stdin.as_mut().expect("it is piped"), "{}", session.host_invite())
            .context(failure)?;
        Ok(game)
    }

    /// None while it runs.
    pub(super) fn exit_status(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().ok().flatten()
    }
}

impl Drop for GameProcess {
    fn drop(&mut self) {
        // Either fails only if the game has ended already.
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}
