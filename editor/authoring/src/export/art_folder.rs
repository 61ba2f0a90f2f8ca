//! The folder beside an export that holds its images. It is that export's alone, so that no other's is replaced.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use formats::Error;
use image::RgbaImage;

use crate::kits::writing::numbered;
use crate::render::write_png;

pub(super) struct ArtFolder {
    path: PathBuf,
    /// By their paths within it.
    files: BTreeMap<String, Arc<[u8]>>,
}

impl ArtFolder {
    /// `crypt.tmx.art` for `crypt.tmx`.
    pub(super) fn beside(export: &Path) -> ArtFolder {
        ArtFolder { path: export.with_added_extension("art"), files: BTreeMap::new() }
    }

    /// Gives the name that it gets: `wanted` if that is free, or that of a file that is just the same.
    pub(super) fn add(&mut self, wanted: &str, bytes: Arc<[u8]>) -> String {
        let twin = self.files.iter().find(|(_, other)| **other == bytes).map(|(name, _)| name.clone());
        twin.unwrap_or_else(|| self.add_apart(wanted, bytes))
    }

    /// `wanted`, or the first like it that is free.
    pub(super) fn add_apart(&mut self, wanted: &str, bytes: Arc<[u8]>) -> String {
        let is_free = |name: &String| self.files.keys().all(|other| !other.eq_ignore_ascii_case(name));
        let mut names = numbered(Path::new(wanted)).map(|name| name.to_string_lossy().replace('\\', "/"));
        let name = names.find(is_free).expect("the numbers do not end");
        self.files.insert(name.clone(), bytes);
        name
    }

    /// What the export calls one of its files.
    pub(super) fn path_of(&self, name: &str) -> String {
        format!("{}/{name}", self.path.file_name().unwrap_or_default().display())
    }

    /// A file that is right already is not touched, so that an engine does not import it again.
    pub(super) fn write(&self) -> Result<(), Error> {
        for (name, bytes) in &self.files {
            let file = self.path.join(name);
            if !formats::read_file(&file, bytes.len() as u64).is_ok_and(|there| there == **bytes) {
                let folder = file.parent().unwrap_or(&self.path);
                std::fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))?;
                formats::write_atomically(&file, |out| out.write_all(bytes))?;
            }
        }
        Ok(())
    }
}

pub(super) fn as_png(image: &RgbaImage) -> Arc<[u8]> {
    let mut bytes = Vec::new();
    write_png(image, &mut bytes).expect("an image with pixels can be written to memory");
    bytes.into()
}
