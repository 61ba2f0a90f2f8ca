//! A validation rule: its name and its explanation. Its check stands beside it in `rules/`.

use std::fmt;

use level::ModeNeeds;

/// How much a problem matters. Errors sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

pub struct Rule {
    pub name: &'static str,
    /// Its severity unless a project sets another.
    pub severity: Severity,
    /// When it applies, in a line.
    pub summary: &'static str,
    /// Why it matters and how to mend it, in Markdown.
    pub explanation: &'static str,
    /// Whether it concerns a mode that has these needs.
    pub applies: fn(ModeNeeds) -> bool,
}

impl Rule {
    /// It has no check: whoever loads the file reports it.
    pub(super) const UNREADABLE: Rule = Rule {
        name: "unreadable",
        severity: Severity::Error,
        applies: |_| true,
        summary: "The file is missing, damaged, too large, or holds a value that is no tile.",
        explanation: "\
A badly designed map always loads, so that it can be mended. This rule is for a file that is not a map
at all, and the message names the cause. No other rule has run, so this one cannot be turned off.",
    };
}

impl PartialEq for Rule {
    fn eq(&self, other: &Rule) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
