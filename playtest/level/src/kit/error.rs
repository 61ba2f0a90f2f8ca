//! A mistake in a kit's text.

use std::fmt;

/// Whoever read the file puts its name in front.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KitError {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    pub message: String,
    /// What was probably meant.
    pub help: Option<String>,
}

impl KitError {
    /// A mistake that begins at this byte of the text.
    pub fn at(text: &str, offset: usize, message: impl Into<String>) -> KitError {
        let before = text[..offset].trim_start_matches('\u{feff}');
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        KitError {
            line: before.matches('\n').count() + 1,
            column: last_line.chars().count() + 1,
            message: message.into(),
            help: None,
        }
    }

    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> KitError {
        KitError { help: Some(help.into()), ..self }
    }
}

impl fmt::Display for KitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for KitError {}

/// The kit's own words, fit to stand in a message: short, and with no control characters.
pub fn quoted(words: &str) -> String {
    const LONGEST: usize = 40;
    let shown = words.chars().take(LONGEST).map(|letter| if letter.is_control() { ' ' } else { letter });
    let rest = if words.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("`{}{rest}`", shown.collect::<String>())
}
