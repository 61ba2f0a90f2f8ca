//! An art layer, and the limits on a map's layers.

use super::grid::ArtGrid;
use crate::error::{Error, ErrorKind};
use crate::geometry::Rect;

/// The most art layers that a map may have. A large one may have fewer: see [`ArtLayer::most_on`].
pub const MAX_LAYERS: usize = 32;
/// The longest name of a layer.
pub const MAX_LAYER_NAME_BYTES: usize = 200;
/// The most tilesets that one layer of a file may draw on.
pub const MAX_TILESETS_IN_LAYER: usize = 256;
/// In all layers together, painted or not. They take four bytes each where they are painted.
const MAX_CELLS: usize = 8192 * 8192;

/// Pictures laid over a map's tiles.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ArtLayer {
    /// No other layer of its map has the same.
    pub name: String,
    /// Whether it is left out wherever the map is drawn.
    pub is_hidden: bool,
    /// Whether an editor's tools leave it alone.
    pub is_locked: bool,
    /// Only those on the map are drawn and saved.
    pub cells: ArtGrid,
}

impl ArtLayer {
    /// An empty layer.
    pub fn new(name: impl Into<String>) -> ArtLayer {
        ArtLayer { name: name.into(), ..ArtLayer::default() }
    }

    /// The same layer with other cells.
    #[must_use]
    pub fn with_cells(&self, cells: ArtGrid) -> ArtLayer {
        ArtLayer { cells, ..self.clone() }
    }

    /// The first of "Stem", "Stem 2", "Stem 3" and so on that none of these layers has.
    pub fn free_name(stem: &str, layers: &[ArtLayer]) -> String {
        let stem = &stem[..stem.floor_char_boundary(MAX_LAYER_NAME_BYTES - " 99".len())];
        let mut names = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
        names.find(|name| layers.iter().all(|layer| layer.name != *name)).unwrap_or_default()
    }

    /// How many layers a map of this size may have.
    pub fn most_on(bounds: Rect) -> usize {
        (MAX_CELLS / (bounds.width() as usize * bounds.height() as usize).max(1)).min(MAX_LAYERS)
    }

    /// Whether a map of this size may have so many layers.
    pub fn check_count(count: usize, bounds: Rect) -> Result<(), Error> {
        let (most, width, height) = (ArtLayer::most_on(bounds), bounds.width(), bounds.height());
        if count <= most {
            return Ok(());
        }
        let message =
            format!("{count} art layers are too many; the limit on a {width} × {height} map is {most}");
        Err(Error::new(ErrorKind::TooLarge, message))
    }

    /// Whether a map of this size may have these layers: few enough, each with a name of its own.
    pub fn check_all(layers: &[ArtLayer], bounds: Rect) -> Result<(), Error> {
        ArtLayer::check_count(layers.len(), bounds)?;
        for (index, ArtLayer { name, .. }) in layers.iter().enumerate() {
            if !(1..=MAX_LAYER_NAME_BYTES).contains(&name.len()) {
                return Err(Error::damaged(format!(
                    "an art layer's name must be 1 to {MAX_LAYER_NAME_BYTES} bytes"
                )));
            }
            if layers[..index].iter().any(|other| other.name == *name) {
                return Err(Error::damaged(format!("two art layers are both named {name:?}")));
            }
        }
        Ok(())
    }

    /// For each layer of `after`, which of `before` it was: that of its name, or else one that has lost its
    /// name and has most of the same cells. Both must be in one frame.
    pub fn forerunners(before: &[ArtLayer], after: &[ArtLayer]) -> Vec<Option<usize>> {
        let mut found = vec![None; after.len()];
        let is_named_alike = |old: &ArtLayer, new: &ArtLayer| old.name == new.name;
        let is_painted_alike = |old: &ArtLayer, new: &ArtLayer| {
            let allowed = old.cells.count().max(new.cells.count()) / 2;
            old.cells.differences(&new.cells).nth(allowed).is_none()
        };
        for is_alike in [is_named_alike, is_painted_alike] {
            for (index, new) in after.iter().enumerate() {
                let is_it = |&old: &usize| !found.contains(&Some(old)) && is_alike(&before[old], new);
                found[index] = found[index].or_else(|| (0..before.len()).find(is_it));
            }
        }
        found
    }
}
