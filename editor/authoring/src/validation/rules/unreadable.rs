//! The file could not be loaded.

use super::{Rule, Severity};

pub(in crate::validation) const RULE: Rule = Rule {
    name: "unreadable",
    severity: Severity::Error,
    applies: |_| true,
    summary: "The file is missing, damaged, too large, or holds a value that is no tile.",
    explanation: "\
A badly designed map always loads, so that it can be mended. This rule is for a file that is not a map
at all, and the message names the cause. No other rule has run, so this one cannot be turned off.",
    // Whoever loads the file reports it, with `Problem::unreadable`.
    check: |_| Vec::new(),
};
