//! The flags that say which game is played on a map.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use authoring::campaign::LinkedMaps;
use authoring::enemies::unknown_species;
use authoring::kits::Kits;
use authoring::naming::shortened;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use formats::{Map, RuleOverrides};
use level::{Level, ModeKind, Rules, Setup};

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
    /// With the built-in kit. Its rules can be judged only once a map's kit is known.
    pub(super) fn setup(&self) -> anyhow::Result<Setup> {
        let read = |path: &Path| {
            let text = formats::read_text(path, MAX_RULES_BYTES)?;
            RuleOverrides::from_ron(&text).with_context(|| path.display().to_string())
        };
        Ok(Setup {
            mode: self.mode,
            rules: self.rules.as_deref().map(read).transpose()?.unwrap_or_default(),
            ..Setup::default()
        })
    }

    /// Makes the map from `path` ready to play exactly as described. `setup` has its kit.
    pub(super) fn playable(&self, map: Map, path: &Path, setup: &Setup) -> anyhow::Result<Level> {
        let errors = Rules::of(setup.kit.clone()).apply(&setup.rules);
        if let Some(file) = self.rules.as_ref().filter(|_| !errors.is_empty()) {
            let errors: Vec<_> = errors.iter().map(ToString::to_string).collect();
            bail!("{}: {}", file.display(), errors.join("; "));
        }
        let level = Level::playable(map, setup).with_context(|| path.display().to_string())?;
        if let Some(name) = unknown_species(&level).keys().next() {
            output::warning(format_args!(
                "{}: the kit has no enemy {:?}, so another stands in for it; `validate` says where",
                path.display(),
                shortened(name)
            ));
        }
        Ok(level)
    }
}

/// Loads the maps that a level's exits lead to, and warns of those that lead nowhere.
pub(super) fn campaign(level: &Level, path: &Path, setup: &Setup, kits: &Kits) -> LinkedMaps {
    let linked = LinkedMaps::starting_with(level, path, setup, kits);
    linked.warnings.iter().for_each(output::warning);
    linked
}
