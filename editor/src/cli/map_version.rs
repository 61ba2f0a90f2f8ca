//! One of the versions of a map file that are compared or merged.

use std::path::Path;

use formats::{Format, LoadOptions, Loaded};

pub(super) struct Version {
    pub(super) loaded: Loaded,
    pub(super) format: Format,
    /// The whole file, in the formats that hold more than a map and its comments.
    pub(super) dressed: Option<Vec<u8>>,
    pub(super) options: LoadOptions,
}

fn may_be_dressed(format: Format) -> bool {
    matches!(format, Format::Tmx | Format::Tmj | Format::Csv)
}

impl Version {
    pub(super) fn load(path: &Path, format: Format, options: LoadOptions) -> anyhow::Result<Version> {
        let options = options.format(format);
        let loaded = formats::load_with(path, &options)?;
        let dressed = may_be_dressed(format).then(|| std::fs::read(path)).transpose()?;
        Ok(Version { loaded, format, dressed, options })
    }

    pub(super) fn decode(bytes: Vec<u8>, format: Format, options: LoadOptions) -> anyhow::Result<Version> {
        let loaded = formats::decode(&bytes, format, &options)?;
        Ok(Version {
            loaded,
            format,
            dressed: may_be_dressed(format).then_some(bytes),
            options: options.format(format),
        })
    }

    /// Whether the two differ in a title, tilesets, other layers or the like.
    pub(super) fn is_dressed_unlike(&self, other: &Version) -> bool {
        match (&self.dressed, &other.dressed) {
            (Some(own), Some(others)) if self.format == other.format => {
                formats::differ_besides_maps([own, others], self.format, &self.options).unwrap_or(true)
            }
            _ => !self.loaded.unread().is_empty(),
        }
    }

    /// Whether it holds nothing but its map, as a new file would.
    pub(super) fn is_plain(&self) -> bool {
        let fresh = || {
            let bytes = formats::encode(&formats::Map::new(1, 1)?, self.format, &Default::default())?;
            Version::decode(bytes, self.format, LoadOptions::default())
        };
        self.dressed.is_none() || fresh().is_ok_and(|fresh| !self.is_dressed_unlike(&fresh))
    }
}
