//! What `serve` and `play` share: the flags of a session, and following its files as they change.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use anyhow::ensure;
use formats::Map;
use level::align::shift_between;
use playtest::{Hosting, Session};

use super::game_options::{GameOptions, campaign, playable};
use super::input::Reading;
use super::output;
use crate::watch::Watch;

#[derive(clap::Args, Clone)]
pub(super) struct HostOptions {
    /// The map to play
    #[arg(value_name = "MAP")]
    map: PathBuf,

    #[command(flatten)]
    game: GameOptions,

    /// Bots that play alongside as teammates
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u16).range(..=i64::from(Hosting::MAX_TEAMMATES)))]
    bots: u16,

    /// Decides where enemies, food and opponents stand [default: the map's own, or 1]
    #[arg(long)]
    seed: Option<u64>,

    /// Show players the whole map from the start, rather than what they have explored
    #[arg(long)]
    reveal_map: bool,

    /// Record the session to this file, for `replay`. An earlier one is renamed, and kept
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// Send players the map and the rules again whenever their files change
    #[arg(long)]
    watch: bool,

    #[command(flatten)]
    reading: Reading,
}

pub(super) enum Signal {
    FilesChanged,
    Stop,
}

/// A session and the files that it was started from.
pub(super) struct Host {
    pub(super) session: Session,
    options: HostOptions,
    map: Map,
    _watch: Option<Watch>,
}

impl HostOptions {
    /// With `--watch`, `signals` is told when to call [`Host::reload`].
    pub(super) fn start(self, hosting: Hosting, signals: Sender<Signal>) -> anyhow::Result<Host> {
        // `--record map.npy` is easily typed, and would destroy the map.
        let is_a_map = |path: &Path| formats::Format::of(path).is_ok();
        if let Some(path) = &self.record {
            ensure!(
                !is_a_map(path),
                "{}: that is a map's name; call a recording *.{}",
                path.display(),
                sim::recording::EXTENSION
            );
        }
        let files = std::iter::once(&self.map).chain(&self.game.rules);
        let setup = self.game.setup()?;
        let level = playable(&self.map, &self.reading, &setup)?;
        let watch = self
            .watch
            .then(|| Watch::new(files, move || _ = signals.send(Signal::FilesChanged)))
            .transpose()?;
        let map = level.map.clone();
        let hosting = Hosting {
            teammates: self.bots,
            seed: self.seed.unwrap_or(level.seed()),
            record: self.record.clone(),
            reveals_map: self.reveal_map,
            campaign: campaign(&level, &self.map, &setup).campaign,
            ..hosting
        };
        let session = Session::start(level, &hosting)?;
        if let Some(earlier) = session.earlier_recording() {
            output::note(format_args!("the earlier recording is now {}", earlier.display()));
        }
        Ok(Host { session, options: self, map, _watch: watch })
    }
}

impl Host {
    /// Plays the files as they are now, or goes on as before if they are broken.
    pub(super) fn reload(&mut self) {
        let HostOptions { map: path, game, reading, .. } = &self.options;
        match game.setup().and_then(|setup| Ok((playable(path, reading, &setup)?, setup))) {
            Ok((level, setup)) => {
                self.session.edit(level.map.clone(), shift_between(&self.map, &level.map), &setup);
                self.map = level.map;
                output::note(format_args!("reloaded {}", path.display()));
            }
            Err(error) => {
                output::warning(format_args!("{error:#}; playing on with the last good map and rules"))
            }
        }
    }
}

/// Joins, leaves and notes go to standard error.
pub(super) fn log_to_stderr() {
    use tracing_subscriber::prelude::*;
    let our_crates = ["playtest", "protocol"].map(|name| (name, tracing::Level::INFO));
    let ours = tracing_subscriber::filter::Targets::new().with_targets(our_crates);
    let lines =
        tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false).with_level(false);
    tracing_subscriber::registry().with(lines.with_filter(ours)).init();
}

pub(super) fn parse_seconds(text: &str) -> Result<std::time::Duration, &'static str> {
    const A_YEAR: f64 = 365.0 * 86_400.0;
    let seconds = text.parse().ok().filter(|seconds| (0.0..=A_YEAR).contains(seconds));
    seconds.map(std::time::Duration::from_secs_f64).ok_or("give a number of seconds, from 0 to a year's")
}
