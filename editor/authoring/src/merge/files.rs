//! Merging whole files: their maps, and what else they hold. Bytes go in and bytes come out.

use std::collections::HashSet;

use formats::{Format, LoadOptions, Loaded, Map, SaveOptions};

use super::maps::Merge;
use super::versions::{Side, Versions};
use crate::export::context_without_kit;

/// One version of a map's file.
pub struct FileVersion {
    loaded: Loaded,
    format: Format,
    options: LoadOptions,
    /// Empty for an array or a picture that holds nothing but its map: it may be large, and adds nothing.
    bytes: Vec<u8>,
}

impl FileVersion {
    pub fn decode(bytes: &[u8], format: Format, options: LoadOptions) -> Result<FileVersion, formats::Error> {
        let loaded = formats::decode(bytes, format, &options)?;
        let is_only_tiles = matches!(format, Format::Npy | Format::Png) && loaded.unread().is_empty();
        Ok(FileVersion {
            loaded,
            format,
            options,
            bytes: if is_only_tiles { Vec::new() } else { bytes.to_vec() },
        })
    }

    pub fn loaded(&self) -> &Loaded {
        &self.loaded
    }

    pub fn map(&self) -> &Map {
        self.loaded.map()
    }

    /// Whether the two differ in their extras: what a file holds besides its map and its comments, such as a
    /// title, tilesets, other layers or a second array.
    pub fn has_other_extras_than(&self, other: &FileVersion) -> bool {
        if self.format != other.format {
            return !self.loaded.unread().is_empty();
        }
        formats::differ_besides_maps([&self.bytes, &other.bytes], self.format, &self.options).unwrap_or(true)
    }

    /// Whether it has no extras, as a new file has none.
    pub fn is_plain(&self) -> bool {
        let fresh = || {
            let bytes = formats::encode(&Map::new(1, 1)?, self.format, &SaveOptions::default())?;
            FileVersion::decode(&bytes, self.format, LoadOptions::default())
        };
        self.bytes.is_empty() || fresh().is_ok_and(|fresh| !self.has_other_extras_than(&fresh))
    }

    /// This file with another map in it, saved with its own options as `adjust` leaves them.
    pub fn with_map(
        &self,
        map: &Map,
        adjust: impl FnOnce(SaveOptions) -> SaveOptions,
    ) -> Result<Vec<u8>, formats::Error> {
        let options = self.loaded.save_options().context(context_without_kit(map, self.format));
        formats::encode_over(&self.bytes, map, self.format, &adjust(options))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum FileMergeError {
    #[error("their changes to tilesets, other layers, flips, the title or a second array would be lost")]
    TheirExtras,
    #[error(transparent)]
    Format(#[from] formats::Error),
}

/// The result is always in the format of our file.
pub struct FileMerge<'a>(pub Versions<&'a FileVersion>);

impl FileMerge<'_> {
    pub fn maps(&self, winner: Side) -> Result<Merge, formats::Error> {
        Merge::of(&self.0.map(|version| version.map()), winner)
    }

    /// The merged file, with `map` in it. If `lossy`, what cannot be kept is dropped instead of refused.
    pub fn encode(&self, map: &Map, lossy: bool) -> Result<Vec<u8>, FileMergeError> {
        let host = match self.host() {
            Some(host) => host,
            None if lossy => self.0.ours,
            None => return Err(FileMergeError::TheirExtras),
        };
        Ok(host.with_map(map, |options| options.comments(self.comments()).lossy(lossy))?)
    }

    /// The file that takes the merged map: that of the side which has changed its extras. None if both have.
    fn host(&self) -> Option<&FileVersion> {
        let Versions { bases, ours, theirs } = &self.0;
        let has_changed = |side: &FileVersion| {
            bases.is_empty() || bases.iter().any(|base| side.has_other_extras_than(base))
        };
        if !theirs.has_other_extras_than(ours) || !has_changed(theirs) {
            return Some(ours);
        }
        (theirs.format == ours.format && !has_changed(ours)).then_some(theirs)
    }

    /// Our comments without those that they removed, then those that they added.
    fn comments(&self) -> Vec<&String> {
        let lines = self.0.map(|version| version.loaded.comments().iter().collect::<HashSet<_>>());
        let was_there =
            |line: &String| !lines.bases.is_empty() && lines.bases.iter().all(|base| base.contains(line));
        let [ours, theirs] = [self.0.ours, self.0.theirs].map(|version| version.loaded.comments().iter());
        let kept = ours.filter(|&line| lines.theirs.contains(line) || !was_there(line));
        let added = theirs.filter(|&line| !lines.ours.contains(line) && !was_there(line));
        kept.chain(added).collect()
    }
}
