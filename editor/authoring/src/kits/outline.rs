//! Telling a kit's file from a map's. Both are RON, and either may be broken, so this goes by the names of
//! the outermost fields and parses nothing.

use std::path::Path;

use formats::Format;
use level::kit::KitError;
use level::kit::syntax::MAX_TEXT_BYTES;

const ONLY_IN_MAPS: [&str; 7] = ["tiles", "layers", "name", "mode", "kit", "seed", "rooms"];
const IN_KITS: [&str; 4] = ["enemies", "objects", "tilesets", "themes"];
/// A larger map's `kit` is not worth reading it again for.
const MAX_SEARCHED_BYTES: u64 = 16 << 20;

pub fn is_kit_file(path: &Path) -> bool {
    if !Format::of(path).is_ok_and(|format| format == Format::Ron) {
        return false;
    }
    let Ok(text) = formats::read_text(path, MAX_TEXT_BYTES as u64) else { return false };
    let fields = outer_fields(&text);
    let has_any = |names: &[&str]| {
        fields.iter().any(|(_, field)| names.iter().any(|name| name.eq_ignore_ascii_case(field)))
    };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_called_kit = stem.rsplit(['.', '-', '_', ' ']).next() == Some("kit");
    !has_any(&ONLY_IN_MAPS) && (is_called_kit || has_any(&IN_KITS))
}

/// The line and column of `kit` in a map's or a project's file.
pub fn place_of_kit_field(path: &Path) -> Option<(usize, usize)> {
    let text = formats::read_text(path, MAX_SEARCHED_BYTES).ok()?;
    let (offset, _) = outer_fields(&text).into_iter().find(|&(_, name)| name == "kit")?;
    let KitError { line, column, .. } = KitError::at(&text, offset, "");
    Some((line, column))
}

/// Each with its offset.
fn outer_fields(text: &str) -> Vec<(usize, &str)> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut fields, mut depth, mut rest) = (Vec::new(), 0, text);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' => length_of_string(rest),
            '/' if rest.starts_with("//") => rest.find('\n'),
            '/' if rest.starts_with("/*") => rest.find("*/").map(|end| end + 2),
            _ if is_in_word(first) => rest.find(|letter| !is_in_word(letter)),
            _ => Some(first.len_utf8()),
        };
        let (token, after) = rest.split_at(length.unwrap_or(rest.len()));
        match first {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ if depth == 1 && is_in_word(first) && after.trim_start().starts_with(':') => {
                fields.push((text.len() - rest.len(), token));
            }
            _ => {}
        }
        rest = after;
    }
    fields
}

/// With both its quotes.
fn length_of_string(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    let end = text[1..].find(|letter| {
        let is_end = letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        is_end
    });
    end.map(|end| end + 2)
}
