//! Where each map was exported to, kept with the settings from one run to the next.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::export::{ExportKind, ExportTarget};

/// Of all maps together, which keeps the settings file far within its limit.
const MAX_TARGETS: usize = 500;

/// The most recently exported first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ExportMemory(Vec<StoredTarget>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct StoredTarget {
    map: PathBuf,
    to: PathBuf,
    bake: bool,
    lossy: bool,
    /// The file's time, from the start of 1970, and its size.
    left_as: Option<(Duration, u64)>,
}

impl ExportMemory {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, map: &Path) -> Vec<ExportTarget> {
        let target = |stored: &StoredTarget| ExportTarget {
            path: stored.to.clone(),
            kind: if stored.bake { ExportKind::Baked } else { ExportKind::Copy },
            may_lose: stored.lossy,
            left_as: stored
                .left_as
                .and_then(|(age, size)| Some((SystemTime::UNIX_EPOCH.checked_add(age)?, size))),
        };
        self.0.iter().filter(|stored| stored.map == map).map(target).collect()
    }

    pub fn set(&mut self, map: &Path, targets: &[ExportTarget]) {
        let stored = targets.iter().map(|target| StoredTarget {
            map: map.to_owned(),
            to: target.path.clone(),
            bake: target.kind == ExportKind::Baked,
            lossy: target.may_lose,
            left_as: target
                .left_as
                .and_then(|(time, size)| Some((time.duration_since(SystemTime::UNIX_EPOCH).ok()?, size))),
        });
        self.0.retain(|stored| stored.map != map);
        // RON cannot hold a name that is not Unicode.
        self.0.splice(..0, stored.filter(|it| it.map.to_str().and(it.to.to_str()).is_some()));
        self.0.truncate(MAX_TARGETS);
    }
}
