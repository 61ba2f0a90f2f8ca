//! Replacing a file all at once or not at all, and leaving it as a plain write would.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::error::Error;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;
/// Of the file's name in the temporary file's, which must fit where the longest name does.
const MAX_NAME_CHARS: usize = 32;

/// Replaces the file at `path` with what `write` produces. After any failure or crash the file is
/// either the old one or the new one.
///
/// A symbolic link is followed and a read-only file is refused. The file keeps its permissions, group and
/// extended attributes, and its owner where the system allows that. Other hard links keep the old contents.
pub fn write_atomically(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let path = path.as_ref();
    replace(path, write)
        .map_err(|error| Error::from(io::Error::other(format!("cannot save: {error}"))).in_file(path))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let target = follow_links(path)?;
    let old = open_for_writing(&target)?;
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.try_exists()? {
        return Err(io::Error::other(format!("there is no folder {}", folder.display())));
    }
    let new = temporary_file(folder, &target, old.is_some())?;

    let mut buffered = BufWriter::with_capacity(1 << 16, new.as_file());
    write(&mut buffered)?;
    buffered.into_inner().map_err(io::IntoInnerError::into_error)?;
    if let Some(old) = old {
        inherit(new.as_file(), &old)?;
    }
    new.as_file().sync_all()?;
    let mut new = new.into_temp_path();
    rename_patiently(&new, &target)?;
    new.disable_cleanup(true);
    // This makes the new name outlast a power cut. Not every system can sync a folder.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}

/// Windows refuses while another program has either file open and does not share it. Virus scanners and search
/// indexers do that to every new file, for a moment.
fn rename_patiently(from: &Path, to: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    for milliseconds in [10, 40, 150, 300, 500] {
        match fs::rename(from, to) {
            Err(error)
                if cfg!(windows)
                    && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) =>
            {
                std::thread::sleep(Duration::from_millis(milliseconds))
            }
            outcome => return outcome,
        }
    }
    fs::rename(from, to)
        .map_err(|error| io::Error::other(format!("another program may have it open: {error}")))
}

/// Renaming over a link would replace the link. What it leads to need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = path.with_file_name(fs::read_link(&path)?);
    }
    Err(io::Error::other("its symbolic links lead round in a circle"))
}

/// The file as it is, if there is one. A rename ignores its permissions, so opening it tests them.
fn open_for_writing(path: &Path) -> io::Result<Option<File>> {
    match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not a regular file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("the file is read-only")),
        Ok(_) => File::options().write(true).open(path).map(Some),
    }
}

/// One that replaces a file stays private until it is given that file's permissions.
fn temporary_file(folder: &Path, target: &Path, is_private: bool) -> io::Result<NamedTempFile> {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let prefix = format!(".{name:.MAX_NAME_CHARS$}.");
    let mut options = File::options();
    options.write(true).create_new(true);
    if is_private {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    tempfile::Builder::new().prefix(&prefix).make_in(folder, |path| options.open(path))
}

#[cfg(unix)]
fn inherit(new: &File, old: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;

    // Any member of the group may keep the group, but only root may keep another's ownership. What the
    // system refuses here is no reason to lose the save.
    let metadata = old.metadata()?;
    fchown(new, None, Some(metadata.gid())).ok();
    fchown(new, Some(metadata.uid()), None).ok();
    // On Linux these include the access control list.
    for name in old.list_xattr().into_iter().flatten() {
        if let Ok(Some(value)) = old.get_xattr(&name) {
            new.set_xattr(&name, &value).ok();
        }
    }
    new.set_permissions(metadata.permissions())
}

#[cfg(not(unix))]
fn inherit(new: &File, old: &File) -> io::Result<()> {
    new.set_permissions(old.metadata()?.permissions())
}
