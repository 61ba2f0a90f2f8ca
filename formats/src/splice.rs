//! Changing parts of a text file while every other byte stays as it is, so that git sees one changed line.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::text::has_mac_line_ends;

/// A file's text, and what it takes to store text the same way again.
pub(crate) struct TextFile<'a> {
    text: Cow<'a, str>,
    byte_order_mark: &'a [u8],
    encoding: &'static Encoding,
    has_mac_line_ends: bool,
}

impl<'a> TextFile<'a> {
    pub(crate) fn decode(bytes: &'a [u8]) -> TextFile<'a> {
        // Windows-1252 gives back every byte, so a table's title survives in whatever code page it is.
        let unmarked = || (if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }, 0);
        let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or_else(unmarked);
        let (byte_order_mark, rest) = bytes.split_at(mark_length);
        let text = encoding.decode_without_bom_handling(rest).0;
        let has_mac_line_ends = has_mac_line_ends(&text);
        let text = if has_mac_line_ends { text.replace('\r', "\n").into() } else { text };
        TextFile { text, byte_order_mark, encoding, has_mac_line_ends }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The bytes of a file like this one that holds `text`, which was spliced from its own.
    pub(crate) fn encode(&self, text: String) -> Vec<u8> {
        let text = if self.has_mac_line_ends { text.replace('\n', "\r") } else { text };
        let mut bytes = self.byte_order_mark.to_vec();
        if self.encoding == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.encoding == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            bytes.extend_from_slice(&self.encoding.encode(&text).0);
        }
        bytes
    }

    /// The bytes of a file with other contents, and this one's line ends and byte-order mark.
    pub(crate) fn encode_anew(&self, text: &str) -> Vec<u8> {
        let mut splice = Splice::of(&self.text);
        splice.replace(0..self.text.len(), text);
        let text = splice.finish();
        if self.encoding == WINDOWS_1252 { text.into_bytes() } else { self.encode(text) }
    }
}

/// A copy of a text in the making, with parts replaced from its start to its end.
pub(crate) struct Splice<'a> {
    old: &'a str,
    /// How much of the old text has been copied or replaced.
    done: usize,
    new: String,
    has_windows_line_ends: bool,
}

impl<'a> Splice<'a> {
    pub(crate) fn of(old: &'a str) -> Splice<'a> {
        let has_windows_line_ends = old.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
        Splice { old, done: 0, new: String::with_capacity(old.len()), has_windows_line_ends }
    }

    /// `part` must come after the last one. Line feeds in `with` become the text's own line ends.
    pub(crate) fn replace(&mut self, part: Range<usize>, with: &str) {
        self.new.push_str(&self.old[self.done..part.start]);
        if self.has_windows_line_ends {
            self.new.push_str(&with.replace('\n', "\r\n"));
        } else {
            self.new.push_str(with);
        }
        self.done = part.end;
    }

    pub(crate) fn insert(&mut self, at: usize, text: &str) {
        self.replace(at..at, text);
    }

    pub(crate) fn finish(mut self) -> String {
        self.new.push_str(&self.old[self.done..]);
        self.new
    }
}

/// Where in `text` a slice of it stands.
pub(crate) fn range_in(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}
