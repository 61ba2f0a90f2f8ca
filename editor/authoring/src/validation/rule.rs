//! A validation rule: its name, its check and its explanation.

use std::fmt;

use level::ModeNeeds;

use super::problem::Finding;
use super::{Subject, rules};

/// How much a problem matters. Errors sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        }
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
    pub(super) check: fn(&Subject) -> Vec<Finding>,
}

impl Rule {
    pub const ALL: &[&Rule] = rules::ALL;

    pub fn named(name: &str) -> Result<&'static Rule, String> {
        let wanted = name.trim().to_ascii_lowercase().replace('_', "-");
        Rule::ALL.iter().copied().find(|rule| rule.name == wanted).ok_or_else(|| {
            let names: Vec<_> = Rule::ALL.iter().map(|rule| rule.name).collect();
            format!("there is no rule {name:?}; the rules are {}", names.join(", "))
        })
    }

    /// As [`Rule::named`], for a rule whose level is to be changed.
    pub fn adjustable(name: &str) -> Result<&'static Rule, String> {
        let rule = Rule::named(name)?;
        if *rule == rules::unreadable::RULE {
            return Err(format!("`{}` is always an error, because nothing else was checked", rule.name));
        }
        Ok(rule)
    }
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
