//! Small readings that Tiled's and LDtk's files share.

use serde::Deserialize;

use super::model::Fields;
use crate::error::{Error, ErrorKind};
use crate::object::Value;

const LARGEST_CELL: u32 = 4096;

/// `what` is such as "a Tiled map".
pub(super) fn from_json<'a, T: Deserialize<'a>>(text: &'a str, what: &str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| Error::of_json(&error, what))
}

/// From `#rrggbb`, `#aarrggbb` or `rrggbb`.
pub(super) fn color(text: &str) -> Option<[u8; 3]> {
    let [_, red, green, blue] = u32::from_str_radix(text.trim_start_matches('#'), 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}

pub(super) fn checked_cell(size: [u32; 2]) -> Result<[u32; 2], Error> {
    let [width, height] = size;
    if size.iter().all(|side| (1..=LARGEST_CELL).contains(side)) {
        return Ok(size);
    }
    let message = format!("the cells are {width} × {height} pixels; a side must be 1 to {LARGEST_CELL}");
    Err(Error::new(if width.min(height) == 0 { ErrorKind::Damaged } else { ErrorKind::TooLarge }, message))
}

/// None for a null, an array or an object.
pub(super) fn plain_value(json: &serde_json::Value) -> Option<Value> {
    match json {
        serde_json::Value::Bool(flag) => Some(Value::Bool(*flag)),
        serde_json::Value::Number(number) => number.as_f64().map(Value::Number),
        serde_json::Value::String(text) => Some(Value::Text(text.clone())),
        _ => None,
    }
}

pub(super) fn memory_of(fields: &Fields) -> usize {
    fields.iter().map(|(name, value)| size_of::<String>() + name.len() + value.memory()).sum()
}

/// An error in a file that the one being read names. Its line would be taken for one of that.
pub(super) fn in_named_file(error: &Error, noun: &str, name: &str) -> Error {
    let line = error.line_and_column().map_or(String::new(), |(line, _)| format!(", line {line}"));
    Error::new(error.kind(), format!("in the {noun} {name:?}{line}: {}", error.message()))
}
