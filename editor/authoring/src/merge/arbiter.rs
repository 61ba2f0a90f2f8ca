//! Settling each detail of a merge, and noting those that were in conflict.

use formats::Rect;

use super::versions::{Conflict, Side, Versions};
use crate::diff::wording::or_none;

pub(super) struct Arbiter<'a> {
    pub(super) winner: Side,
    pub(super) conflicts: &'a mut Vec<Conflict>,
}

impl Arbiter<'_> {
    pub(super) fn choose<T: PartialEq + Clone>(
        &mut self,
        what: &str,
        area: Option<Rect>,
        versions: Versions<Option<T>>,
        in_words: impl Fn(T) -> String,
    ) -> Option<T> {
        let (chosen, is_conflict) = versions.merged(self.winner);
        if is_conflict {
            let [ours, theirs] = [versions.ours, versions.theirs].map(|value| or_none(value.map(&in_words)));
            self.conflicts
                .push(Conflict { area, message: format!("{what}: ours has {ours}, theirs has {theirs}") });
        }
        chosen
    }
}
