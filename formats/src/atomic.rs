//! Replacing a file all at once or not at all.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::Error;

/// Replaces the file at `path` with what `write` produces. After any failure or crash the file is
/// either the old one or the new one. A symbolic link is followed and a read-only file is refused.
pub fn write_atomically(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let path = path.as_ref();
    let replace = || -> io::Result<()> {
        // Renaming over a link would replace the link, and renaming ignores the old file's permissions.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        match target.metadata() {
            Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a regular file")),
            Ok(old) if old.permissions().readonly() => return Err(io::Error::other("the file is read-only")),
            _ => {}
        }
        let mut file = BufWriter::with_capacity(1 << 16, AtomicWriteFile::open(target)?);
        write(&mut file)?;
        file.into_inner().map_err(io::IntoInnerError::into_error)?.commit()
    };
    replace().map_err(|error| Error::from(io::Error::other(format!("cannot save: {error}"))).in_file(path))
}
