//! One thing that is wrong with a map, and its fix.

use std::fmt;
use std::sync::Arc;

use formats::{Map, Patch, Pos, Rect};
use level::layout::Layout;

use super::rule::{Rule, Severity};
use crate::words::counted;

/// The most problems that one rule lists, and the most tiles that one problem lists.
pub const MAX_LISTED: usize = 100;

#[derive(Clone, Debug)]
pub struct Problem {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub message: String,
    /// Up to [`MAX_LISTED`] of the tiles at fault. The message speaks of the first.
    pub tiles: Vec<Pos>,
    pub has_unlisted_tiles: bool,
    /// The part of the map to look at, if the problem has a place.
    pub area: Option<Rect>,
    /// A few words to write beside the first tile.
    pub label: Option<&'static str>,
    /// How to mend it by hand.
    pub help: Option<String>,
    pub fix: Option<Fix>,
    /// One, except for the last problem of a rule that found too many, which stands for the rest.
    pub count: usize,
}

impl Problem {
    /// A file that could not be loaded.
    pub fn unreadable(cause: &str, tiles: &[Pos]) -> Problem {
        Finding::new(cause).at(tiles.iter().copied()).of(&Rule::UNREADABLE, Severity::Error)
    }
}

type Mend = dyn Fn(&Map, &Layout) -> Option<Patch> + Send + Sync;

/// A way to mend a problem. Its patch is built only when asked for.
#[derive(Clone)]
pub struct Fix {
    /// What it does, as a button would say it.
    pub label: &'static str,
    /// Whether it cannot spoil a design, so that it may be applied unasked.
    pub is_safe: bool,
    mend: Arc<Mend>,
}

impl Fix {
    pub(super) fn offered(
        label: &'static str,
        mend: impl Fn(&Map, &Layout) -> Option<Patch> + Send + Sync + 'static,
    ) -> Fix {
        Fix { label, is_safe: false, mend: Arc::new(mend) }
    }

    pub(super) fn safe(self) -> Fix {
        Fix { is_safe: true, ..self }
    }

    /// The change to `map`, whose layout is `layout`. It may have been edited since the problem was
    /// found; `None` means that there is nothing left to do there, or that the map cannot grow.
    pub fn patch(&self, map: &Map, layout: &Layout) -> Option<Patch> {
        (self.mend)(map, layout).filter(|patch| !patch.is_empty())
    }
}

impl fmt::Debug for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.label)
    }
}

/// A problem as its rule's check builds it, before the rule and the severity are filled in.
pub(super) struct Finding(Problem);

impl Finding {
    pub(super) fn new(message: impl Into<String>) -> Finding {
        Finding(Problem {
            rule: &Rule::UNREADABLE,
            severity: Severity::Error,
            message: message.into(),
            tiles: Vec::new(),
            has_unlisted_tiles: false,
            area: None,
            label: None,
            help: None,
            fix: None,
            count: 1,
        })
    }

    /// Describes the first [`MAX_LISTED`] items, and only counts the rest.
    pub(super) fn each<T>(
        items: impl IntoIterator<Item = T>,
        describe: impl FnMut(T) -> Finding,
    ) -> Vec<Finding> {
        let mut items = items.into_iter().fuse();
        let mut findings: Vec<_> = items.by_ref().take(MAX_LISTED).map(describe).collect();
        findings.extend(Finding::unlisted(items.count()));
        findings
    }

    pub(super) fn unlisted(count: usize) -> Option<Finding> {
        let message = format!("{} of this kind, not listed", counted(count, "more problem"));
        (count > 0).then(|| Finding(Problem { count, ..Finding::new(message).0 }))
    }

    pub(super) fn at(mut self, tiles: impl IntoIterator<Item = Pos>) -> Finding {
        self.0.tiles = tiles.into_iter().take(MAX_LISTED + 1).collect();
        self.0.has_unlisted_tiles = self.0.tiles.len() > MAX_LISTED;
        self.0.tiles.truncate(MAX_LISTED);
        self.0.area = self.0.tiles.iter().map(|&pos| Rect::new(pos, 1, 1)).reduce(Rect::union);
        self
    }

    pub(super) fn area(self, area: Rect) -> Finding {
        Finding(Problem { area: Some(area), ..self.0 })
    }

    pub(super) fn label(self, label: &'static str) -> Finding {
        Finding(Problem { label: Some(label), ..self.0 })
    }

    pub(super) fn help(self, help: impl Into<String>) -> Finding {
        Finding(Problem { help: Some(help.into()), ..self.0 })
    }

    pub(super) fn fix(self, fix: Fix) -> Finding {
        Finding(Problem { fix: Some(fix), ..self.0 })
    }

    pub(super) fn of(self, rule: &'static Rule, severity: Severity) -> Problem {
        Problem { rule, severity, ..self.0 }
    }
}
