//! What the RON parser forgets: comments, and where each row of tiles stands in the file.

use std::ops::Range;

use crate::art::MAX_LAYERS;
use crate::decoded::RowStarts;
use crate::error::{Error, ErrorKind};
use crate::map::MAX_SIDE;
use crate::splice::range_in;

/// A map needs five levels.
const MAX_NESTING: usize = 16;
/// The parser's look-ahead is quadratic in the worst case, so all but the rows must be small.
const MAX_OTHER_BYTES: usize = 4 << 20;
/// Some 300 bytes for each of the most objects.
const MAX_OBJECT_BYTES: usize = 32 << 20;
/// Some 64 bytes to indent each row of the most layers.
const MAX_LAYER_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Outline {
    /// A line each.
    pub(super) comments: Vec<String>,
    pub(super) row_starts: RowStarts,
    /// The bytes of each row's string, with its quotes.
    pub(super) rows: Vec<Range<usize>>,
    /// The same two for the rows of all art layers.
    pub(super) art_row_starts: Vec<(usize, usize)>,
    pub(super) art_rows: Vec<Range<usize>>,
}

impl Outline {
    /// One pass, which also refuses what would be too much for the parser. Bad syntax is left to it.
    pub(super) fn of(text: &str) -> Result<Outline, Error> {
        let mut outline = Outline::default();
        let (mut line, mut column, mut depth, mut other_bytes) = (1, 1, 0usize, 0);
        let (mut field, mut object_bytes, mut layer_bytes) = ("", 0, 0);
        let mut rest = text;
        while !rest.is_empty() {
            let (token, after) = rest.split_at(token_length(rest));
            let quote = token.find('"').filter(|_| token.starts_with(['"', 'r']));
            let too_large =
                |message: String| Error::new(ErrorKind::TooLarge, message).at(Some((line, column)));
            match quote {
                Some(quote) if field == "tiles" && depth == 2 => {
                    outline.row_starts.0.push((line, column + quote + 1));
                    outline.rows.push(range_in(text, token));
                }
                Some(quote) if field == "layers" && depth == 4 => {
                    outline.art_row_starts.push((line, column + quote + 1));
                    outline.art_rows.push(range_in(text, token));
                }
                _ if field == "layers" => layer_bytes += token.len(),
                _ if field == "objects" || field == "notes" => object_bytes += token.len(),
                _ => other_bytes += token.len(),
            }
            match token.as_bytes() {
                [b'/', b'/', ..] => outline.comments.extend(comment_lines(&token[2..])),
                [b'/', b'*', .., b'*', b'/'] => {
                    outline.comments.extend(comment_lines(&token[2..token.len() - 2]))
                }
                [b'(' | b'[' | b'{'] => depth += 1,
                [b')' | b']' | b'}'] => depth = depth.saturating_sub(1),
                [first, ..] if depth == 1 && first.is_ascii_alphabetic() => field = token,
                _ => {}
            }
            if depth > MAX_NESTING {
                return Err(too_large(format!("brackets are nested more than {MAX_NESTING} deep")));
            }
            if outline.rows.len() > MAX_SIDE as usize {
                return Err(too_large(format!(
                    "the map has too many rows; the limit is {MAX_SIDE} tiles a side"
                )));
            }
            if other_bytes > MAX_OTHER_BYTES {
                return Err(too_large(format!(
                    "besides its tiles, art and objects, the file is over {MAX_OTHER_BYTES} bytes"
                )));
            }
            if object_bytes > MAX_OBJECT_BYTES {
                return Err(too_large(format!("the objects and notes take over {MAX_OBJECT_BYTES} bytes")));
            }
            if layer_bytes > MAX_LAYER_BYTES || outline.art_rows.len() > MAX_LAYERS * MAX_SIDE as usize {
                return Err(too_large(format!(
                    "the art layers are too long; the limit is {MAX_LAYERS} layers of {MAX_SIDE} rows"
                )));
            }
            match token.rfind('\n') {
                Some(last) => {
                    (line, column) = (line + token.matches('\n').count(), token[last..].chars().count())
                }
                None => column += token.chars().count(),
            }
            rest = after;
        }
        Ok(outline)
    }
}

pub(crate) fn comment_lines(text: &str) -> impl Iterator<Item = String> {
    text.split('\n').map(|line| line.trim_end().to_owned())
}

/// The length of the comment, string, word or single character that `text` starts with.
fn token_length(text: &str) -> usize {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let length = match text.as_bytes() {
        [b'/', b'/', ..] => text.find('\n'),
        [b'/', b'*', ..] => block_comment_length(text.as_bytes()),
        [b'"', ..] => string_length(text.as_bytes()),
        [b'r', b'"' | b'#', ..] => raw_string_length(text),
        _ if text.starts_with(is_word) => text.find(|c| !is_word(c)),
        _ => text.chars().next().map(char::len_utf8),
    };
    length.unwrap_or(text.len())
}

fn string_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += bytes.get(at..)?.iter().position(|&byte| byte == b'"' || byte == b'\\')?;
        if bytes[at] == b'"' {
            return Some(at + 1);
        }
        at += 2;
    }
}

fn raw_string_length(text: &str) -> Option<usize> {
    let hashes = text[1..].bytes().take_while(|&byte| byte == b'#').count();
    let Some(body) = text[1 + hashes..].strip_prefix('"') else { return Some(1 + hashes) };
    Some(body.find(&format!("\"{}", "#".repeat(hashes)))? + 2 * hashes + 3)
}

/// Block comments nest.
fn block_comment_length(bytes: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        match bytes.get(at..at + 2)? {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    Some(at)
}
