//! Telling whose a file is, and reading it.

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::files::Files;
use super::model::{Scene, Tool};
use super::{ldtk, tiled};
use crate::error::Error;
use crate::text::{decode_text, decode_whole};
use crate::tiled::Syntax;

/// Reads the bytes of the file at `path`, whose name tells only whether it is LDtk's.
pub fn read(bytes: &[u8], path: &Path, files: &dyn Files) -> Result<Scene, Error> {
    let text = decode_whole(bytes)?;
    let has_extension = |wanted| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    if has_extension("tmx") || text.trim_start().starts_with('<') {
        tiled::read(&text, Syntax::Xml, path, files)
    } else if has_extension("ldtk") || !has_extension("tmj") && tool_of_json(&text) == Some(Tool::Ldtk) {
        ldtk::read(&text, path, files)
    } else {
        tiled::read(&text, Syntax::Json, path, files)
    }
}

#[derive(Deserialize)]
struct Signs {
    layers: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
    defs: Option<IgnoredAny>,
    #[serde(rename = "jsonVersion")]
    json_version: Option<IgnoredAny>,
}

/// The editor whose map or project this JSON is, if any. One that is damaged, as by a merge, is still known.
pub fn tool_of_json(text: &str) -> Option<Tool> {
    let (is_tiled, is_ldtk) = match serde_json::from_str::<Signs>(text) {
        _ if !text.trim_start().starts_with('{') => return None,
        Ok(signs) => {
            (signs.layers.and(signs.tilewidth).is_some(), signs.defs.and(signs.json_version).is_some())
        }
        Err(_) => {
            let has_all = |keys: &[&str]| keys.iter().all(|key| text.contains(&format!("\"{key}\"")));
            (has_all(&["layers", "tilewidth", "orientation"]), has_all(&["defs", "jsonVersion"]))
        }
    };
    is_ldtk.then_some(Tool::Ldtk).or(is_tiled.then_some(Tool::Tiled))
}

/// The same for the bytes of a file, in any of the encodings that are read.
pub fn tool_of_json_file(bytes: &[u8]) -> Option<Tool> {
    tool_of_json(&decode_text(bytes))
}
