//! What `serve` and `play` share: the flags of a session, and following its files as they change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use anyhow::ensure;
use authoring::campaign::LinkedMaps;
use authoring::import::ArtWanted;
use authoring::kits::Kits;
use authoring::project::Project;
use authoring::publish::title_of;
use authoring::reading::Opened;
use level::align::shift_between;
use level::{Level, Setup};
use playtest::{Hosting, Session};

use super::game_options::{GameOptions, campaign};
use super::input::Reading;
use super::kit_input::{check_playable, kit_of, named_kit};
use super::output;
use super::party_options::PartyOptions;
use crate::watch::MovingWatch;

#[derive(clap::Args, Clone)]
pub(super) struct HostOptions {
    /// The map to play
    #[arg(value_name = "MAP")]
    map: PathBuf,

    #[command(flatten)]
    game: GameOptions,

    #[command(flatten)]
    party: PartyOptions,

    /// Record the session to this file, for `replay`. An earlier one is renamed, and kept
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// Send players the maps, the rules and the kit again whenever their files change
    #[arg(long)]
    watch: bool,

    #[command(flatten)]
    reading: Reading,
}

pub(super) enum Signal {
    /// A line from the host's keyboard.
    Typed(String),
    FilesChanged,
    Stop,
}

/// Which files a session follows without `--watch`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Following {
    Nothing,
    Kit,
}

/// A session and the files that it was started from.
pub(super) struct Host {
    pub(super) session: Session,
    options: HostOptions,
    kits: Kits,
    /// As the players have them.
    opened: Opened,
    setup: Setup,
    sources: BTreeSet<PathBuf>,
    /// Whether the last reading of the kit met a mistake.
    has_kit_error: bool,
    watch: Option<MovingWatch>,
}

impl HostOptions {
    /// `signals` is told when to call [`Host::reload`].
    pub(super) fn start(
        self,
        hosting: Hosting,
        following: Following,
        signals: Sender<Signal>,
    ) -> anyhow::Result<Host> {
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
        if let Err(error) = Project::for_map(&self.map) {
            output::warning(error);
        }
        let (kits, mut sources) = (Kits::with_images(), BTreeSet::new());
        let opened = self.reading.open(&self.map, &ArtWanted::Yes)?;
        let (level, setup, linked) = self.read(&opened, &self.game.setup()?, &kits, &mut sources)?;
        let watch = (self.watch || following == Following::Kit)
            .then(|| MovingWatch::new(move || _ = signals.send(Signal::FilesChanged)));
        let hosting = Hosting {
            teammates: self.party.bots,
            seed: self.party.seed.unwrap_or(level.seed()),
            record: self.record.clone(),
            reveals_map: self.party.reveal_map,
            campaign: linked.campaign,
            ..hosting
        };
        let session = Session::start(level, &hosting)?;
        if let Some(earlier) = session.earlier_recording() {
            output::note(format_args!("the earlier recording is now {}", earlier.display()));
        }
        let mut host =
            Host { session, options: self, kits, opened, setup, sources, has_kit_error: false, watch };
        match host.follow_sources() {
            Err(error) if !host.options.watch => output::warning(format_args!("{error:#}")),
            followed => followed?,
        }
        Ok(host)
    }

    /// Reads all that is played besides the map. It adds the files that it
    /// needed to `sources` even if it fails, because mending one of them may be the cure.
    fn read(
        &self,
        opened: &Opened,
        choices: &Setup,
        kits: &Kits,
        sources: &mut BTreeSet<PathBuf>,
    ) -> anyhow::Result<(Level, Setup, LinkedMaps)> {
        let path = &self.map;
        if self.watch {
            sources.extend([path.clone()].into_iter().chain(self.game.rules.clone()));
        }
        sources.extend(Project::file_for(path));
        let kit = kit_of(opened, path, kits);
        sources.extend(kit.sources.iter().cloned());
        check_playable(&kit)?;
        let setup = kit.setup(choices);
        let level = self.game.playable(opened.loaded.map().clone(), path, &setup)?;
        let linked = campaign(&level, path, &setup, kits);
        let is_followed = |file: &&PathBuf| self.watch || !linked.files.contains(file);
        sources.extend(linked.sources.iter().filter(is_followed).cloned());
        Ok((level, setup, linked))
    }
}

impl Host {
    pub(super) fn title(&self) -> String {
        title_of(self.opened.loaded.map(), &self.options.map)
    }

    /// Plays the files as they are now, or goes on as before if they are broken.
    pub(super) fn reload(&mut self) {
        if let Err(error) = self.send_changes() {
            output::warning(format_args!("{error:#}; playing on with the last good map and rules"));
        }
        self.follow_sources().unwrap_or_else(|error| output::warning(format_args!("{error:#}")));
    }

    fn send_changes(&mut self) -> anyhow::Result<()> {
        let path = &self.options.map;
        if !self.setup.kit.is_built_in() {
            // Taken for an empty one, a broken project file could take the kit away.
            Project::for_map(path)?;
        }
        self.kits.files_have_changed();
        let (opened, choices) = match self.options.watch {
            true => {
                (self.options.reading.open(path, &self.opened.art_like_its())?, self.options.game.setup()?)
            }
            false => (self.opened.clone(), self.setup.clone()),
        };
        let (level, setup, linked) = self.options.read(&opened, &choices, &self.kits, &mut self.sources)?;
        let played = self.opened.loaded.map();
        self.session.relink(linked.campaign);
        let is_kit_alone = level.map == *played && setup.kit != self.setup.kit;
        if (&level.map, &setup) != (played, &self.setup) {
            self.session.edit(level.map.clone(), shift_between(played, &level.map), &setup);
            let what = if is_kit_alone { "the kit of " } else { "" };
            output::note(format_args!("reloaded {what}{}", path.display()));
        }
        let has_kit_error = named_kit(&level.map, path, &self.kits).error.is_some();
        if std::mem::replace(&mut self.has_kit_error, has_kit_error) && !has_kit_error {
            output::note("the kit is in order again");
        }
        (self.opened, self.setup) = (opened, setup);
        Ok(())
    }

    fn follow_sources(&mut self) -> anyhow::Result<()> {
        self.watch.as_mut().map_or(Ok(()), |watch| watch.follow(&self.sources))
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
