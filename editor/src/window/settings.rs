//! What the editor remembers from one run to the next.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use art::TileStyle;
use authoring::stored_settings::{ExportMemory, KeyChanges, Scrolling, StoredSettings, StoredTheme, VERSION};
use egui::ThemePreference;

use super::notices::Notices;

pub(super) const SCALES: RangeInclusive<f32> = 0.7..=2.5;
const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_RECENT: usize = 10;
/// The file lists it among the overlays.
pub(super) const FLAT_COLORS: &str = "flat";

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

impl From<StoredSettings> for Settings {
    fn from(stored: StoredSettings) -> Settings {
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

impl From<&Settings> for StoredSettings {
    fn from(settings: &Settings) -> StoredSettings {
        StoredSettings {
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
        let settings = stored.clone().unwrap_or_else(|| StoredSettings::default().into());
        (SettingsFile { path, stored }, settings)
    }

    /// Writes the settings if they have changed.
    pub(super) fn store(&mut self, settings: &Settings) -> anyhow::Result<()> {
        let Some(stored) = self.stored.as_mut().filter(|stored| *stored != settings) else { return Ok(()) };
        stored.clone_from(settings);
        let text = StoredSettings::from(settings).to_ron()?;
        self.path.parent().map(std::fs::create_dir_all).transpose()?;
        Ok(formats::write_atomically(&self.path, |out| writeln!(out, "{text}"))?)
    }
}

fn read(path: &Path) -> anyhow::Result<StoredSettings> {
    if !path.exists() {
        return Ok(StoredSettings::default());
    }
    Ok(StoredSettings::from_ron(&formats::read_text(path, MAX_FILE_BYTES)?)?)
}
