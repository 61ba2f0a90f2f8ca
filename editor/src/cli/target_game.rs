//! `--game`: suiting maps to a game that needs more than ours does.

use std::path::Path;

use authoring::validation::{Severity, TargetGame, Validator};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use formats::Map;
use level::Level;
use strum::VariantNames;

use super::kit_input::quiet_setup;
use super::output;

pub(super) fn parser() -> impl TypedValueParser<Value = TargetGame> {
    PossibleValuesParser::new(TargetGame::VARIANTS).try_map(|name| name.parse::<TargetGame>())
}

/// Applies the game's safe fixes to a map that is about to be written to `path`. Warns of the errors that
/// are left, and says whether there are none.
pub(super) fn suit(map: &mut Map, game: TargetGame, path: &Path) -> anyhow::Result<bool> {
    let mut validator = Validator::default();
    validator.game = Some(game);
    let setup = quiet_setup(map, path);
    let level_of = |map: &Map| Level::lenient(map.clone(), &setup).0;
    validator.safe_fixes(level_of(map)).apply(map)?;
    let problems = validator.check(&level_of(map));
    let errors: Vec<_> = problems.iter().filter(|problem| problem.severity == Severity::Error).collect();
    for error in errors.chunk_by(|a, b| a.rule == b.rule).map(|of_one_rule| of_one_rule[0]) {
        let (path, rule) = (path.display(), error.rule.name);
        output::warning(format_args!("{path}: it cannot be mended for the game: {} [{rule}]", error.message));
    }
    Ok(errors.is_empty())
}
