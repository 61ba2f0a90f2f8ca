//! Reading bounded files, and text in the encodings that editors save.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::{Error, ErrorKind};

/// Room for the largest map in the wordiest text format.
pub(crate) const MAX_FILE_BYTES: u64 = 512 << 20;

/// Reads a text file of at most `max_bytes`, in UTF-8 or, with a byte-order mark, UTF-16.
pub fn read_text(path: impl AsRef<Path>, max_bytes: u64) -> Result<String, Error> {
    let path = path.as_ref();
    let read = || Ok(decode_text(&read_bytes(path, max_bytes)?).into_owned());
    read().map_err(|error: Error| error.in_file(path))
}

/// Reads a file of at most `max_bytes`. A pipe or a device is refused rather than waited for.
pub fn read_file(path: impl AsRef<Path>, max_bytes: u64) -> Result<Vec<u8>, Error> {
    read_bytes(path.as_ref(), max_bytes).map_err(|error| error.in_file(path.as_ref()))
}

pub(crate) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    with_line_feeds(encoding_rs::UTF_8.decode(bytes).0)
}

/// For a file that may be saved again, where a letter that was not understood would be lost for good.
pub(crate) fn decode_whole(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    if has_errors {
        let lines = text.split(char::REPLACEMENT_CHARACTER).take(1).flat_map(|before| before.split('\n'));
        let place = (1..).zip(lines).last().map(|(number, line)| (number, line.chars().count() + 1));
        return Err(Error::damaged("this is not UTF-8 text; save the file as UTF-8").at(place));
    }
    Ok(with_line_feeds(text))
}

/// Spreadsheets still offer the old Macintosh line end.
pub(crate) fn has_mac_line_ends(text: &str) -> bool {
    !text.contains('\n') && text.contains('\r')
}

fn with_line_feeds(text: Cow<'_, str>) -> Cow<'_, str> {
    if has_mac_line_ends(&text) { text.replace('\r', "\n").into() } else { text }
}

/// Opening a pipe or a device could wait for ever, so only regular files are opened.
pub(crate) fn open_regular(path: &Path) -> Result<(File, u64), Error> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        let what = if metadata.is_dir() { "a folder" } else { "a pipe or a device" };
        return Err(Error::new(ErrorKind::Io, format!("it is {what}, not a file")));
    }
    Ok((File::open(path)?, metadata.len()))
}

pub(crate) fn read_bytes(path: &Path, max_bytes: u64) -> Result<Vec<u8>, Error> {
    let (file, size) = open_regular(path)?;
    if size > max_bytes {
        let message = format!("the file has {size} bytes; the limit is {max_bytes}");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(max_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}
