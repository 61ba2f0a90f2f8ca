//! How a diff and a merge put changes into words.

use std::collections::BTreeSet;

use formats::{Details, Encounter};

use crate::words::counted;

/// "area 120 → 150", unless the two are the same.
pub(super) fn change<T: PartialEq + ToString>(
    what: &str,
    before: Option<T>,
    after: Option<T>,
) -> Option<String> {
    (before != after).then(|| format!("{what} {} → {}", or_none(before), or_none(after)))
}

pub(crate) fn or_none(value: Option<impl ToString>) -> String {
    value.map_or("none".to_owned(), |value| value.to_string())
}

pub(crate) fn encounter_in_words(encounter: Encounter) -> String {
    let groups = encounter.iter().map(|(species, count)| counted(count.into(), &species.replace('_', " ")));
    groups.reduce(|list, next| format!("{list}, {next}")).unwrap_or_else(|| "empty".to_owned())
}

/// The game numbers that any of these versions overrides.
pub(crate) fn rule_names<'a>(versions: impl IntoIterator<Item = &'a Details>) -> BTreeSet<&'a str> {
    versions.into_iter().flat_map(|details| details.rules.iter().map(|(name, _)| name)).collect()
}
