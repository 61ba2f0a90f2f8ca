//! What the terminal's tables share.

use crate::cli::output::printable;

pub(super) fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(super) fn widest(names: impl Iterator<Item = String>, title: &str) -> usize {
    names.map(|name| printable(name).chars().count()).fold(title.len(), usize::max)
}
