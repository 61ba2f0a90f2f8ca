//! Something wrong with a kit, and the file in which to mend it.

use std::fmt;
use std::path::{Path, PathBuf};

use level::kit::KitError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KitFault {
    /// The kit's file, or the one that names a kit which cannot be found.
    pub file: PathBuf,
    pub line_and_column: Option<(usize, usize)>,
    pub message: String,
    pub help: Option<String>,
    /// False for an image that is missing or bad, which `validate` does not look at.
    pub is_error: bool,
}

impl KitFault {
    pub(super) fn new(file: &Path, message: String) -> KitFault {
        KitFault { file: file.to_owned(), line_and_column: None, message, help: None, is_error: true }
    }

    pub(super) fn in_text(file: &Path, KitError { line, column, message, help }: KitError) -> KitFault {
        KitFault { line_and_column: Some((line, column)), help, ..KitFault::new(file, message) }
    }

    /// "kit.ron:3:14: …", for the window, where a whole path would crowd out the rest.
    pub fn brief(&self) -> String {
        let file = self.file.file_name().unwrap_or_default().into();
        KitFault { file, help: None, ..self.clone() }.to_string()
    }
}

impl fmt::Display for KitFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        self.line_and_column.iter().try_for_each(|(line, column)| write!(f, ":{line}:{column}"))?;
        write!(f, ": {}", self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for KitFault {}
