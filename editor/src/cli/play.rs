//! `editor play`: a private session and a game window.

use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc;
use std::thread;

use playtest::Hosting;

use super::host_options::{Following, HostOptions, Signal};
use super::join::{NameOption, open_game_window};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    host: HostOptions,

    #[command(flatten)]
    player: NameOption,
}

pub(super) fn run(args: Args, assets: Option<&Path>) -> anyhow::Result<ExitCode> {
    let (signals, inbox) = mpsc::channel();
    let mut host = args.host.start(Hosting::default(), Following::Kit, signals.clone())?;
    let invite = host.session.host_invite();
    // Windows belong on the main thread, so the files are followed on another.
    let follower = thread::spawn(move || {
        while let Ok(Signal::FilesChanged) = inbox.recv() {
            host.reload();
        }
        host.session.stop()
    });
    let played = open_game_window(Some(invite), args.player, assets);
    let _ = signals.send(Signal::Stop);
    let summary = follower.join().unwrap_or_default();
    let code = played?;
    summary.recording_failure.map_or(Ok(code), |failure| Err(failure.into()))
}
