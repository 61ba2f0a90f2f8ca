//! What is wrong with a map, and how to mend it. The command line and the editor run the same rules.

mod problem;
mod rule;
mod rules;
mod subject;

use std::collections::BTreeMap;

use formats::{Map, Patch, Pos};
use level::Level;
use level::layout::Layout;

pub use problem::{Fix, MAX_LISTED, Problem};
pub use rule::{Rule, Severity};
use subject::Subject;
pub(crate) use subject::{landmark, room_title};

/// Which rules run, and how severe each is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Validator {
    levels: BTreeMap<&'static str, Option<Severity>>,
}

impl Validator {
    /// Gives a rule another severity, or with `None` turns it off.
    pub fn set_level(&mut self, rule: &'static Rule, level: Option<Severity>) {
        self.levels.insert(rule.name, level);
    }

    /// The problems of a map in its level's mode, the most severe first. [`Level::lenient`] makes a level
    /// of any map.
    pub fn check(&self, level: &Level) -> Vec<Problem> {
        let subject = Subject { map: &level.map, layout: &level.layout, level };
        let mut problems: Vec<_> = Rule::ALL.iter().flat_map(|rule| self.run(rule, &subject)).collect();
        problems.sort_by_key(|problem| problem.severity);
        problems
    }

    fn run(&self, rule: &'static Rule, subject: &Subject) -> Vec<Problem> {
        let level = self.levels.get(rule.name).copied().unwrap_or(Some(rule.severity));
        let Some(severity) = level.filter(|_| (rule.applies)(subject.level.mode.needs())) else {
            return Vec::new();
        };
        (rule.check)(subject).into_iter().map(|finding| finding.of(rule, severity)).collect()
    }
}

/// The safe fixes of all these problems as one change. They leave nothing for a second round to fix.
pub fn safe_fixes(map: &Map, layout: &Layout, problems: &[Problem]) -> Patch {
    let mut fixed = map.clone();
    let fixes = problems.iter().filter_map(|problem| problem.fix.as_ref()).filter(|fix| fix.is_safe);
    for patch in fixes.filter_map(|fix| fix.patch(map, layout)) {
        // Two fixes may wall the same tile, so the second cannot be applied as a patch.
        patch.runs().for_each(|run| fixed.fill(run.area(), run.after()));
    }
    Patch::between(map, &fixed, Pos::ZERO)
}
