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

    /// It has no check either: whoever loads the kit reports it.
    pub(super) const BAD_KIT: Rule = Rule {
        name: "bad-kit",
        severity: Severity::Error,
        applies: |_| true,
        summary: "The map's kit is missing, lies outside the project's folder, or has a mistake in it.",
        explanation: "\
The message gives the file, line and column. Without its kit a map's objects and enemies cannot be judged, so
only its walls and its spawn are checked, and this rule cannot be turned off. The editor also warns under this
name of an image that is missing or bad; `validate` reads no images.",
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
