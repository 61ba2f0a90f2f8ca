//! The sections of a kit that draw a map: `tilesets`, `themes` and `default_theme`.

use formats::Tile;

use super::error::KitError;
use super::syntax::{Entry, Fields};
use super::theme::{ClassArt, Theme, index_among};
use super::tileset::{MAX_TILESETS, Tileset};

const MAX_THEMES: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileArt {
    tilesets: Vec<Tileset>,
    themes: Vec<Theme>,
    default_theme: Option<usize>,
}

fn entries<'a>(sections: &Fields<'a>, name: &str, most: usize) -> Result<Vec<Entry<'a>>, KitError> {
    let entries = sections.read(name, |section| section.entries())?.unwrap_or_default();
    match entries.get(most) {
        Some(extra) => Err(extra.key.error(format!("a kit can have at most {most} {name}"))),
        None => Ok(entries),
    }
}

impl TileArt {
    /// The built-in kit has none of these sections, so there is nothing to add to.
    pub(super) fn read(sections: &Fields<'_>) -> Result<TileArt, KitError> {
        let tilesets: Vec<Tileset> = entries(sections, "tilesets", MAX_TILESETS)?
            .iter()
            .map(Tileset::read)
            .collect::<Result<_, _>>()?;
        let mut themes = Vec::new();
        for entry in entries(sections, "themes", MAX_THEMES)? {
            if entry.name.trim().is_empty() || entry.name.contains(char::is_control) {
                return Err(entry.key.expected("a theme's name, such as \"moss\""));
            }
            themes.push(Theme::read(&entry.name, entry.value, &tilesets, &themes)?);
        }
        let names = themes.iter().map(|theme| theme.name.as_str());
        let default_theme = sections.read("default_theme", |name| index_among(name, "theme", names))?;
        Ok(TileArt { tilesets, themes, default_theme })
    }

    /// In the order written.
    pub fn tilesets(&self) -> &[Tileset] {
        &self.tilesets
    }

    pub fn themes(&self) -> &[Theme] {
        &self.themes
    }

    pub fn default_theme(&self) -> Option<&Theme> {
        self.themes.get(self.default_theme?)
    }

    pub fn tileset_index(&self, name: &str) -> Option<usize> {
        self.tilesets.iter().position(|tileset| tileset.name.eq_ignore_ascii_case(name))
    }

    pub fn theme_index(&self, name: &str) -> Option<usize> {
        self.themes.iter().position(|theme| theme.name.eq_ignore_ascii_case(name))
    }

    /// A room's own theme by its index, or else the default one.
    pub fn theme_or_default(&self, own: Option<usize>) -> Option<&Theme> {
        self.themes.get(own.or(self.default_theme)?)
    }

    /// As [`Theme::class`]. What a room's own theme leaves out comes from the default one.
    pub fn class(&self, own_theme: Option<usize>, tile: Tile) -> Option<(&ClassArt, usize)> {
        self.theme_or_default(own_theme)?.class(tile).or_else(|| self.default_theme()?.class(tile))
    }

    pub(super) fn image_names(&self) -> impl Iterator<Item = &str> {
        self.tilesets.iter().map(|tileset| tileset.image.as_str())
    }
}
