//! Reading bounded files, and text in the encodings that editors save.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{Error, ErrorKind};

/// Reads a text file of at most `max_bytes`, in UTF-8 or, with a byte-order mark, UTF-16.
pub fn read_text(path: impl AsRef<Path>, max_bytes: u64) -> Result<String, Error> {
    let path = path.as_ref();
    let read = || Ok(decode_text(&read_bytes(path, max_bytes)?).into_owned());
    read().map_err(|error: Error| error.in_file(path))
}

pub(crate) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    // Spreadsheets still offer the old Macintosh line end.
    if text.contains('\n') { text } else { text.replace('\r', "\n").into() }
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
