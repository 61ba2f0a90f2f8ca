//! The files besides RON that hold a whole map: our JSON, and Tiled's and LDtk's files that are marked as ours.

use crate::details::Details;
use crate::error::{Error, ErrorKind};
use crate::export::ExportContext;
use crate::format::Format;
use crate::json;
use crate::map::Map;
use crate::marked::{self, WholeFile};
use crate::scene::{self, Tool};
use crate::text::MAX_FILE_BYTES;

/// The format that a text really has. Tiled and LDtk name their files `.json` too.
pub(crate) fn dialect(format: Format, text: &str) -> Format {
    match (format == Format::Json && !json::is_ours(text)).then(|| scene::tool_of_json(text)).flatten() {
        Some(Tool::Tiled) => Format::Tmj,
        Some(Tool::Ldtk) => Format::Ldtk,
        None => format,
    }
}

/// Whether a map is written so. For Tiled, one that has only tiles is not.
pub(crate) fn is_called_for(map: &Map, format: Format) -> bool {
    match format {
        Format::Ldtk | Format::Json => true,
        Format::Tmx | Format::Tmj => *map.details() != Details::default() || !map.layers().is_empty(),
        Format::Npy | Format::Ron | Format::Csv | Format::Png => false,
    }
}

/// None for any other Tiled map. `format` is the text's [`dialect`].
pub(crate) fn read(text: &str, format: Format) -> Result<Option<WholeFile>, Error> {
    if format == Format::Json {
        return json::read(text).map(|(map, kit)| Some(WholeFile::of(map, kit)));
    }
    let file = marked::read(text, format.extension())?;
    if file.is_some() || format != Format::Ldtk {
        return Ok(file);
    }
    // Damage is the better message.
    serde_json::from_str::<serde::de::IgnoredAny>(text)
        .map_err(|error| Error::of_json(&error, "an LDtk project"))?;
    let message = "the LDtk project was not written by Doppelforge, so it needs a mapping";
    Err(Error::new(ErrorKind::NeedsMapping, message))
}

pub(crate) fn write(map: &Map, format: Format, context: &ExportContext) -> String {
    match format {
        Format::Tmx => marked::write_tmx(map, context),
        Format::Tmj => marked::write_tmj(map, context),
        Format::Ldtk => marked::write_ldtk(map, context),
        _ => json::write(map, context),
    }
}

/// Why this text would not be read as this map, if it would not. The readers have limits that a map has not.
pub(crate) fn obstacle_to_reading(text: &str, format: Format, map: &Map) -> Option<String> {
    if text.len() as u64 > MAX_FILE_BYTES {
        return Some(format!("it is past the limit of {MAX_FILE_BYTES} bytes"));
    }
    let mut saved = map.clone();
    for layer in saved.layers_mut() {
        layer.cells = layer.cells.reframed(map.bounds());
    }
    match read(text, format) {
        Ok(Some(file)) if file.map == saved => None,
        Ok(_) => Some("it would be another map".to_owned()),
        Err(error) => Some(error.message().to_owned()),
    }
}
