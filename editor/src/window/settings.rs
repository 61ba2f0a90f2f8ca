//! What the editor remembers from one run to the next.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use art::TileStyle;
use authoring::overlays;
use egui::ThemePreference;
use serde::{Deserialize, Serialize};

use super::export_memory::ExportMemory;
use super::notices::Notices;

pub(super) const SCALES: RangeInclusive<f32> = 0.7..=2.5;
const VERSION: u32 = 1;
const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_RECENT: usize = 10;
/// The file lists it among the overlays.
pub(super) const FLAT_COLORS: &str = "flat";

/// The shortcuts that differ from the defaults, by their actions' names.
pub(super) type KeyChanges = BTreeMap<String, Vec<String>>;

/// What scrolling over the map does. X11 reports a trackpad as a wheel, so the device cannot always decide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Scrolling {
    /// A wheel zooms and a trackpad pans.
    ByDevice,
    Zooms,
    Pans,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Settings {
    pub(super) theme: ThemePreference,
    pub(super) scale: f32,
    pub(super) scrolling: Scrolling,
    pub(super) grows_map: bool,
    pub(super) system_dialogs: bool,
    /// The names of the overlays that are on.
    pub(super) shown: BTreeSet<String>,
    pub(super) keys: KeyChanges,
    /// The newest first.
    pub(super) recent: Vec<PathBuf>,
    pub(super) exports: ExportMemory,
    /// Where the team has hosted a published page, which links to a session go through.
    pub(super) join_page: String,
}

impl Settings {
    pub(super) fn shows(&self, overlay: &str) -> bool {
        self.shown.contains(overlay)
    }

    pub(super) fn toggle(&mut self, overlay: &str) {
        if !self.shown.remove(overlay) {
            self.shown.insert(overlay.to_owned());
        }
    }

    pub(super) fn style(&self) -> TileStyle {
        if self.shows(FLAT_COLORS) { TileStyle::Flat } else { TileStyle::Art }
    }

    pub(super) fn remember(&mut self, path: &Path) {
        self.recent.retain(|other| other != path);
        // RON cannot hold a name that is not Unicode.
        self.recent.splice(..0, path.to_str().map(PathBuf::from));
        self.recent.truncate(MAX_RECENT);
    }

    pub(super) fn apply(&self, ctx: &egui::Context) {
        if ctx.options(|options| options.theme_preference) != self.theme {
            ctx.set_theme(self.theme);
            ctx.request_repaint();
        }
        ctx.set_zoom_factor(self.scale);
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum StoredTheme {
    System,
    Dark,
    Light,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    version: u32,
    theme: StoredTheme,
    scale: f32,
    scrolling: Scrolling,
    grow_past_edge: bool,
    system_dialogs: bool,
    shown: BTreeSet<String>,
    keys: KeyChanges,
    recent: Vec<PathBuf>,
    #[serde(skip_serializing_if = "ExportMemory::is_empty")]
    exports: ExportMemory,
    #[serde(skip_serializing_if = "String::is_empty")]
    join_page: String,
}

impl Default for Stored {
    fn default() -> Stored {
        let on_at_first = overlays::ALL
            .iter()
            .filter(|overlay| overlay.in_window.as_ref().is_some_and(|it| it.is_on_at_first));
        Stored {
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

impl From<Stored> for Settings {
    fn from(stored: Stored) -> Settings {
        Settings {
            theme: match stored.theme {
                StoredTheme::System => ThemePreference::System,
                StoredTheme::Dark => ThemePreference::Dark,
                StoredTheme::Light => ThemePreference::Light,
            },
            scale: if SCALES.contains(&stored.scale) { stored.scale } else { 1.0 },
            scrolling: stored.scrolling,
            grows_map: stored.grow_past_edge,
            system_dialogs: stored.system_dialogs,
            shown: stored.shown,
            keys: stored.keys,
            recent: stored.recent.into_iter().take(MAX_RECENT).collect(),
            exports: stored.exports,
            join_page: stored.join_page,
        }
    }
}

impl From<&Settings> for Stored {
    fn from(settings: &Settings) -> Stored {
        Stored {
            version: VERSION,
            theme: match settings.theme {
                ThemePreference::System => StoredTheme::System,
                ThemePreference::Dark => StoredTheme::Dark,
                ThemePreference::Light => StoredTheme::Light,
            },
            scale: settings.scale,
            scrolling: settings.scrolling,
            grow_past_edge: settings.grows_map,
            system_dialogs: settings.system_dialogs,
            shown: settings.shown.clone(),
            keys: settings.keys.clone(),
            recent: settings.recent.clone(),
            exports: settings.exports.clone(),
            join_page: settings.join_page.clone(),
        }
    }
}

pub(super) struct SettingsFile {
    path: PathBuf,
    /// What the file holds. None if it could not be read; it is then left for its owner to mend.
    stored: Option<Settings>,
}

impl SettingsFile {
    pub(super) fn open(path: PathBuf, notices: &mut Notices) -> (SettingsFile, Settings) {
        let stored = read(&path).inspect_err(|error| {
            notices.warn(format!(
                "Settings are not being kept, because {} cannot be read: {error}",
                path.display()
            ));
        });
        let stored = stored.ok().map(Settings::from);
        let settings = stored.clone().unwrap_or_else(|| Stored::default().into());
        (SettingsFile { path, stored }, settings)
    }

    /// Writes the settings if they have changed.
    pub(super) fn store(&mut self, settings: &Settings) -> anyhow::Result<()> {
        let Some(stored) = self.stored.as_mut().filter(|stored| *stored != settings) else { return Ok(()) };
        stored.clone_from(settings);
        let text = ron::ser::to_string_pretty(&Stored::from(settings), ron::ser::PrettyConfig::default())?;
        self.path.parent().map(std::fs::create_dir_all).transpose()?;
        Ok(formats::write_atomically(&self.path, |out| writeln!(out, "{text}"))?)
    }
}

fn read(path: &Path) -> anyhow::Result<Stored> {
    if !path.exists() {
        return Ok(Stored::default());
    }
    let stored: Stored = ron::from_str(&formats::read_text(path, MAX_FILE_BYTES)?)?;
    ensure!(stored.version == VERSION, "it has version {}, and this release reads {VERSION}", stored.version);
    Ok(stored)
}
