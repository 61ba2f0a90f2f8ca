//! The flags that say which game is played on a map.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use authoring::campaign::LinkedMaps;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use formats::RuleOverrides;
use level::{Level, ModeKind, Rules, Setup};

use super::input::Reading;
use super::output;

const MAX_RULES_BYTES: u64 = 64 << 10;

#[derive(clap::Args, Clone)]
pub(super) struct GameOptions {
    /// The game mode [default: the map's own, or dungeon]
    #[arg(long, ignore_case = true, value_parser = modes())]
    mode: Option<ModeKind>,

    /// A RON file of game numbers, which replace the defaults and the map's own
    #[arg(long, value_name = "FILE")]
    pub(super) rules: Option<PathBuf>,
}

fn modes() -> impl TypedValueParser<Value = ModeKind> {
    let names = ModeKind::ALL.iter().map(|mode| PossibleValue::new(mode.name()).help(mode.summary()));
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

impl GameOptions {
    pub(super) fn setup(&self) -> anyhow::Result<Setup> {
        let read = |path: &Path| {
            let text = formats::read_text(path, MAX_RULES_BYTES)?;
            let overrides = RuleOverrides::from_ron(&text).with_context(|| path.display().to_string())?;
            let errors: Vec<_> = Rules::default().apply(&overrides).iter().map(ToString::to_string).collect();
            if !errors.is_empty() {
                bail!("{}: {}", path.display(), errors.join("; "));
            }
            Ok(overrides)
        };
        Ok(Setup {
            mode: self.mode,
            rules: self.rules.as_deref().map(read).transpose()?.unwrap_or_default(),
            ..Setup::default()
        })
    }
}

/// Loads a map and makes it ready to play exactly as described.
pub(super) fn playable(path: &Path, reading: &Reading, setup: &Setup) -> anyhow::Result<Level> {
    Level::playable(reading.load(path)?.into_map(), setup).with_context(|| path.display().to_string())
}

/// Loads the maps that a level's exits lead to, and warns of those that lead nowhere.
pub(super) fn campaign(level: &Level, path: &Path, setup: &Setup) -> LinkedMaps {
    let linked = LinkedMaps::starting_with(level, path, setup);
    linked.warnings.iter().for_each(output::warning);
    linked
}
