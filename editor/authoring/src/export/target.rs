//! A file that a map has been exported to, and can be again without a question.

use std::path::PathBuf;
use std::time::SystemTime;

use crate::disk::time_and_size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportKind {
    Copy,
    /// With its tiles' pictures and its automatic enemies written down.
    Baked,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExportTarget {
    pub path: PathBuf,
    pub kind: ExportKind,
    /// Whether the user has agreed to leave out what its format cannot hold.
    pub may_lose: bool,
    /// The file's time and size as the last export left it.
    pub left_as: Option<(SystemTime, u64)>,
}

impl ExportTarget {
    /// Whether it may hold somebody's work, as after an edit in Tiled.
    pub(crate) fn has_changed(&self) -> bool {
        time_and_size(&self.path).is_some_and(|now| Some(now) != self.left_as)
    }
}
