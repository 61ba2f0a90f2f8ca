//! One thing that is wrong with a map, and its fix.

use std::fmt;
use std::sync::Arc;

use formats::{Details, Map, Patch, Pos, Rect};
use level::layout::Layout;

use super::rule::{Rule, Severity};
use crate::kits::KitFault;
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
    /// The order of play that leads into it.
    pub steps: Vec<Step>,
    /// What stops a player who has taken the steps.
    pub outcome: Option<String>,
    /// How to mend it by hand.
    pub help: Option<String>,
    pub fix: Option<Fix>,
    /// Another way to mend it, which is offered second.
    pub other_fix: Option<Fix>,
    /// One, except for the last problem of a rule that found too many, which stands for the rest.
    pub count: usize,
}

/// Something that a player does to an object.
#[derive(Clone, Debug)]
pub struct Step {
    pub object: String,
    pub at: Pos,
    /// "take the small key in the Guardroom (12, 7)".
    pub text: String,
}

impl Problem {
    /// Its numbered steps and their outcome, a line each. Of very many steps, the middle ones are left out.
    pub fn story(&self) -> Vec<String> {
        const AT_EACH_END: usize = 15;
        let mut lines: Vec<_> =
            (1..).zip(&self.steps).map(|(number, step)| format!("{number}. {}", step.text)).collect();
        if lines.len() > 2 * AT_EACH_END + 1 {
            let middle = AT_EACH_END..lines.len() - AT_EACH_END;
            lines.splice(middle.clone(), [format!("… {} …", counted(middle.len(), "more step"))]);
        }
        lines.extend(self.outcome.iter().map(|outcome| format!("then {outcome}")));
        lines
    }

    /// Its message leaves out the file and the place in it.
    pub fn of_kit(fault: &KitFault) -> Problem {
        let severity = if fault.is_error { Severity::Error } else { Severity::Warning };
        let problem = Finding::new(&fault.message).of(&Rule::BAD_KIT, Some(severity));
        Problem { help: fault.help.clone(), ..problem }
    }

    /// A file that could not be loaded.
    pub fn unreadable(cause: &str, tiles: &[Pos]) -> Problem {
        Finding::new(cause).at(tiles.iter().copied()).of(&Rule::UNREADABLE, None)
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
    /// If it digs a way to a room, what the history calls that room.
    pub(crate) connects: Option<String>,
    mend: Arc<Mend>,
}

impl Fix {
    pub(super) fn offered(
        label: &'static str,
        mend: impl Fn(&Map, &Layout) -> Option<Patch> + Send + Sync + 'static,
    ) -> Fix {
        Fix { label, is_safe: false, connects: None, mend: Arc::new(mend) }
    }

    /// One that changes no tile.
    pub(super) fn of_details(
        label: &'static str,
        mend: impl Fn(&mut Details, &Map, &Layout) + Send + Sync + 'static,
    ) -> Fix {
        Fix::offered(label, move |map, layout| {
            let mut mended = map.clone();
            mend(mended.details_mut(), map, layout);
            Some(Patch::within(map, &mended, []))
        })
    }

    pub(super) fn connecting(self, room: String) -> Fix {
        Fix { connects: Some(room), ..self }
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
pub(super) struct Finding {
    problem: Problem,
    /// In place of its rule's usual one.
    severity: Option<Severity>,
}

impl Finding {
    pub(super) fn new(message: impl Into<String>) -> Finding {
        let problem = Problem {
            rule: &Rule::UNREADABLE,
            severity: Severity::Error,
            message: message.into(),
            tiles: Vec::new(),
            has_unlisted_tiles: false,
            area: None,
            label: None,
            steps: Vec::new(),
            outcome: None,
            help: None,
            fix: None,
            other_fix: None,
            count: 1,
        };
        Finding { problem, severity: None }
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
        let mut finding = Finding::new(message);
        finding.problem.count = count;
        (count > 0).then_some(finding)
    }

    pub(super) fn at(mut self, tiles: impl IntoIterator<Item = Pos>) -> Finding {
        self.problem.tiles = tiles.into_iter().take(MAX_LISTED + 1).collect();
        self.problem.has_unlisted_tiles = self.problem.tiles.len() > MAX_LISTED;
        self.problem.tiles.truncate(MAX_LISTED);
        self.problem.area = self.problem.tiles.iter().map(|&pos| Rect::new(pos, 1, 1)).reduce(Rect::union);
        self
    }

    pub(super) fn area(mut self, area: Rect) -> Finding {
        self.problem.area = Some(area);
        self
    }

    pub(super) fn label(mut self, label: &'static str) -> Finding {
        self.problem.label = Some(label);
        self
    }

    pub(super) fn help(mut self, help: impl Into<String>) -> Finding {
        self.problem.help = Some(help.into());
        self
    }

    pub(super) fn fix(mut self, fix: Fix) -> Finding {
        self.problem.fix = Some(fix);
        self
    }

    pub(super) fn other_fix(mut self, fix: Fix) -> Finding {
        self.problem.other_fix = Some(fix);
        self
    }

    pub(super) fn steps(mut self, steps: Vec<Step>, outcome: Option<String>) -> Finding {
        (self.problem.steps, self.problem.outcome) = (steps, outcome);
        self
    }

    pub(super) fn severity(self, severity: Severity) -> Finding {
        Finding { severity: Some(severity), ..self }
    }

    pub(super) fn of(self, rule: &'static Rule, set_by_project: Option<Severity>) -> Problem {
        let severity = set_by_project.or(self.severity).unwrap_or(rule.severity);
        Problem { rule, severity, ..self.problem }
    }
}
