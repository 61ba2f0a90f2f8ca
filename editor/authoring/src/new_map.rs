//! The game numbers that a new map starts with. They are in the map, so that older maps play as they always have.

use std::path::Path;

use formats::{Format, Map};

const PARTY_SCALING: (&str, f64) = ("enemy.health_per_player", 0.9);

pub fn with_starting_numbers(mut map: Map) -> Map {
    map.details_mut().rules.set(PARTY_SCALING.0, PARTY_SCALING.1);
    map
}

/// Whether they are all that this file would lose. The user never chose them, so that is worth a word but no question.
pub(crate) fn loses_only_starting_numbers(map: &Map, file: &Path) -> bool {
    let mut rest = map.clone();
    Format::of(file).is_ok_and(|format| !format.holds_details())
        && rest.details_mut().rules.remove(PARTY_SCALING.0) == Some(PARTY_SCALING.1)
        && rest.contents().is_empty()
}

pub(crate) const LOST_STARTING_NUMBERS: &str =
    "this file holds only tiles, so its fights will not scale with the party";
