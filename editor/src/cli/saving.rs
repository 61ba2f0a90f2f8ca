//! Writing a command's map, and saying whatever that drops: of the map, or of a file that it replaces.

use std::path::Path;

use anyhow::ensure;
use authoring::export::Companions;
use authoring::merge::FileVersion;
use authoring::overwrite::{dropped_details, inherit_details, is_version_of};
use authoring::project::Project;
use formats::{Details, Dtype, ErrorKind, Format, Map, SaveOptions};
use level::align::shift_between;

use super::merging::read_file;
use super::output;

/// Saves a map, and says what is lost whether or not `--lossy` allows it.
pub(super) fn save(
    map: &Map,
    companions: &Companions,
    path: &Path,
    options: SaveOptions,
    lossy: bool,
) -> anyhow::Result<()> {
    match companions.save(map, path, options.clone()) {
        Err(loss) if loss.kind() == ErrorKind::Lossy => {
            ensure!(lossy, "{loss}; pass `--lossy` to go ahead");
            companions.save(map, path, options.lossy(true))?;
            output::warning(format_args!("{loss}; dropped"));
            Ok(())
        }
        saved => Ok(saved?),
    }
}

/// A map on its way to a file that it did not come from.
pub(super) struct Export {
    pub(super) map: Map,
    /// None unless it comes from RON. Any other source says nothing of comments, nor of details if it has none,
    /// so it does not replace those that the file has.
    pub(super) comments: Option<Vec<String>>,
    pub(super) dtype: Dtype,
    pub(super) lossy: bool,
}

impl Export {
    /// For a map that was not read from a file.
    pub(super) fn save(self, path: &Path) -> anyhow::Result<()> {
        let companions = Companions::found_from(&self.map, path, path);
        self.save_with(&companions, path)
    }

    /// If the file holds a version of this map, what only the file has stays in it. If not, that is named.
    pub(super) fn save_with(self, companions: &Companions, path: &Path) -> anyhow::Result<()> {
        let (format, options) = (Format::of(path)?, Project::load_options(path, None));
        let old = read_file(path).ok().map(|bytes| FileVersion::decode(&bytes, format, options));
        let dropped = match old {
            Some(Ok(old)) if format == Format::Ron => self.replace_ron(companions, path, &old)?,
            Some(Ok(old)) if old.loaded().is_export() => self.replace_export(companions, path, &old)?,
            Some(Ok(old)) if !old.is_plain() => {
                self.replace_keeping_extras(companions, path, &old, format)?
            }
            Some(Err(error)) if matches!(error.kind(), ErrorKind::WhichLayer | ErrorKind::NotATile) => {
                self.save_anew(companions, path)?;
                vec![format!("all that it held, which could not be read ({})", error.message())]
            }
            _ => return self.save_anew(companions, path),
        };
        if !dropped.is_empty() {
            output::warning(format_args!("{}: replaced, without {}", path.display(), dropped.join(", ")));
        }
        Ok(())
    }

    fn save_anew(&self, companions: &Companions, path: &Path) -> anyhow::Result<()> {
        let options = SaveOptions::default().dtype(self.dtype).comments(self.comments.iter().flatten());
        save(&self.map, companions, path, options, self.lossy)
    }

    /// Takes on the old map's details if the source says nothing of them, and says whether it has.
    fn inherit(&mut self, path: &Path, old: &Map) -> bool {
        if self.comments.is_some() || !self.map.contents().is_empty() || !is_version_of(&self.map, old) {
            return false;
        }
        inherit_details(&mut self.map, old);
        let kept = self.map.contents();
        if !kept.is_empty() {
            output::note(format_args!("{}: kept {}", path.display(), kept.join(", ")));
        }
        true
    }

    /// Gives what was dropped.
    fn replace_ron(
        mut self,
        companions: &Companions,
        path: &Path,
        old: &FileVersion,
    ) -> anyhow::Result<Vec<String>> {
        let old_comments = old.loaded().comments();
        self.inherit(path, old.map());
        let kept_comments = || is_version_of(&self.map, old.map()).then(|| old_comments.to_vec());
        let comments = self.comments.or_else(kept_comments).unwrap_or_default();
        let bytes = old.with_map(&self.map, |options| options.comments(&comments))?;
        formats::write_atomically(path, |out| out.write_all(&bytes))?;
        companions.write_files()?;
        let mut dropped = dropped_details(old.map(), &self.map);
        if old_comments.iter().any(|line| !comments.contains(line)) {
            dropped.push("its comments".to_owned());
        }
        Ok(dropped)
    }

    /// For a file that holds a whole map for Tiled, LDtk or an engine. Gives what was dropped.
    fn replace_export(
        mut self,
        companions: &Companions,
        path: &Path,
        old: &FileVersion,
    ) -> anyhow::Result<Vec<String>> {
        let inherited = self.inherit(path, old.map()).then(|| Companions::found_from(&self.map, path, path));
        let (companions, unread) = (inherited.as_ref().unwrap_or(companions), old.loaded().unread());
        let mut dropped = dropped_details(old.map(), &self.map);
        let has_more_to_keep = inherited.is_some() || !unread.is_empty();
        if !has_more_to_keep || save_in_place(&self.map, companions, path).is_err() {
            self.save_anew(companions, path)?;
            dropped.extend(unread.iter().map(|what| format!("its {what}")));
        }
        Ok(dropped)
    }

    /// For a file with a title, tilesets, other layers or a second array. Gives what was dropped.
    fn replace_keeping_extras(
        self,
        companions: &Companions,
        path: &Path,
        old: &FileVersion,
        format: Format,
    ) -> anyhow::Result<Vec<String>> {
        let mut tiles = self.map.without_layers();
        *tiles.details_mut() = Details::default();
        let shift = shift_between(old.map(), &tiles);
        tiles.set_file_origin(old.map().file_origin().map(|origin| origin + -shift));
        let in_place = old.with_map(&tiles, |options| options.dtype(self.dtype));
        let Some(bytes) = in_place.ok().filter(|_| is_version_of(&self.map, old.map())) else {
            self.save_anew(companions, path)?;
            let besides_unread = match format {
                Format::Tmx | Format::Tmj | Format::Json => Some("its own tileset and settings".to_owned()),
                Format::Csv => Some("its title".to_owned()),
                _ => None,
            };
            return Ok(old.loaded().unread().iter().cloned().chain(besides_unread).collect());
        };
        if !self.map.contents().is_empty() {
            let loss = match save_in_place(&self.map, companions, path) {
                Err(loss) if loss.kind() == ErrorKind::Lossy => loss,
                saved => return Ok(saved.map(|()| Vec::new())?),
            };
            ensure!(self.lossy, "{loss}; pass `--lossy` to go ahead");
            output::warning(format_args!("{loss}; dropped"));
        }
        formats::write_atomically(path, |out| out.write_all(&bytes))?;
        Ok(Vec::new())
    }
}

/// As if the map had been opened from this file. It is refused if that would lose anything.
fn save_in_place(map: &Map, companions: &Companions, path: &Path) -> Result<(), formats::Error> {
    companions.save(map, path, formats::load_with(path, &Project::load_options(path, None))?.save_options())
}
