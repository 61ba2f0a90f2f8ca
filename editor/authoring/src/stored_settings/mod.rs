//! The editor's settings as their file holds them.

mod export_memory;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use export_memory::ExportMemory;

use crate::overlays;

pub const VERSION: u32 = 1;

/// The shortcuts that differ from the defaults, by their actions' names.
pub type KeyChanges = BTreeMap<String, Vec<String>>;

/// What scrolling over the map does. X11 reports a trackpad as a wheel, so the device cannot always decide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scrolling {
    /// A wheel zooms and a trackpad pans.
    ByDevice,
    Zooms,
    Pans,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum StoredTheme {
    System,
    Dark,
    Light,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct StoredSettings {
    pub version: u32,
    pub theme: StoredTheme,
    pub scale: f32,
    pub scrolling: Scrolling,
    pub grow_past_edge: bool,
    pub system_dialogs: bool,
    pub shown: BTreeSet<String>,
    pub keys: KeyChanges,
    pub recent: Vec<PathBuf>,
    #[serde(skip_serializing_if = "ExportMemory::is_empty")]
    pub exports: ExportMemory,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub join_page: String,
}

impl Default for StoredSettings {
    fn default() -> StoredSettings {
        let on_at_first = overlays::ALL
            .iter()
            .filter(|overlay| overlay.in_window.as_ref().is_some_and(|it| it.is_on_at_first));
        StoredSettings {
            version: VERSION,
            theme: StoredTheme::Dark,
            scale: 1.0,
            scrolling: Scrolling::ByDevice,
            grow_past_edge: true,
            system_dialogs: true,
            shown: on_at_first.map(|overlay| overlay.name.to_owned()).collect(),
            keys: BTreeMap::new(),
            recent: Vec::new(),
            exports: ExportMemory::default(),
            join_page: String::new(),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error(transparent)]
    Syntax(#[from] ron::error::SpannedError),
    #[error("it has version {0}, and this release reads {VERSION}")]
    Version(u32),
}

impl StoredSettings {
    pub fn from_ron(text: &str) -> Result<StoredSettings, SettingsError> {
        let stored: StoredSettings = ron::from_str(text)?;
        if stored.version == VERSION { Ok(stored) } else { Err(SettingsError::Version(stored.version)) }
    }

    pub fn to_ron(&self) -> Result<String, ron::Error> {
        ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::default())
    }
}
