//! The file that a session records to: claimed without losing an earlier recording, and written so that it
//! shows whether the session ended well.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use sim::recording::{RecordingChunk, UNFINISHED};

/// A try fails only when another server takes the name at that very moment.
const MAX_TRIES: usize = 100;

pub(super) enum ToRecording {
    Chunk(RecordingChunk),
    /// The session is over. A channel that closes without this leaves the recording cut short.
    End,
}

/// Writing has stopped. The file holds the session up to then, as a recording that was cut short.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the recording in {} is cut short, because writing it failed: {cause}", path.display())]
pub struct RecordingFailure {
    pub(super) path: PathBuf,
    pub(super) cause: String,
}

pub(super) struct RecordingFile {
    file: File,
    /// False for a pipe or a device, where nothing that has been written can be taken back.
    is_regular: bool,
}

impl RecordingFile {
    /// Opens `path` for a new recording. If it held anything, even the recording of a server that is still
    /// running, that file is renamed, and its new path is returned too.
    pub(super) fn claim(path: &Path) -> io::Result<(RecordingFile, Option<PathBuf>)> {
        let mut earlier = None;
        for _ in 0..MAX_TRIES {
            let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
            if !file.metadata()?.is_file() {
                return Ok((RecordingFile { file, is_regular: false }, earlier));
            }
            if take_if_empty(&mut file)? {
                return Ok((RecordingFile { file, is_regular: true }, earlier));
            }
            match set_aside(path) {
                Ok(aside) => earlier = earlier.or(Some(aside)),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => {
                    return Err(io::Error::other(format!("the earlier file cannot be set aside: {error}")));
                }
            }
        }
        Err(io::Error::other("other servers keep taking that name"))
    }

    /// Writes until the session ends or a write fails.
    pub(super) fn write_all(mut self, orders: &Receiver<ToRecording>) -> io::Result<()> {
        for order in orders {
            match order {
                ToRecording::Chunk(chunk) => self.append(chunk.encode())?,
                ToRecording::End => return self.finish(),
            }
        }
        Ok(())
    }

    /// Unbuffered, so that what has been written outlives a killed process. Each chunk goes over the
    /// mark of an unfinished recording and brings a new one.
    fn append(&mut self, mut chunk: Vec<u8>) -> io::Result<()> {
        if self.is_regular {
            self.file.seek_relative(-(UNFINISHED.len() as i64))?;
            chunk.extend(UNFINISHED);
        }
        self.file.write_all(&chunk)
    }

    fn finish(mut self) -> io::Result<()> {
        if !self.is_regular {
            return Ok(());
        }
        // Synced first, so that the mark goes only from a recording that is whole on the disk.
        self.file.sync_all()?;
        let length = self.file.stream_position()? - UNFINISHED.len() as u64;
        self.file.set_len(length)?;
        self.file.sync_all()
    }
}

/// Marks the file as taken if it is empty. Of two servers that start together, the lock lets only one find
/// it so. It is let go at once, because on Windows it would keep readers out.
fn take_if_empty(file: &mut File) -> io::Result<bool> {
    // A file system with no locks can still be recorded to.
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        return Ok(false);
    }
    let is_empty = file.metadata()?.len() == 0;
    if is_empty {
        file.write_all(&UNFINISHED)?;
    }
    let _ = file.unlock();
    Ok(is_empty)
}

/// Renames `run.dfrec` to the first free of `run.1.dfrec`, `run.2.dfrec` and so on. Of a link it renames the
/// target, so that the link leads to the new recording.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let path = if path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
    let mut number = 1;
    let aside = loop {
        // Creating the name keeps another server from choosing it too.
        let candidate = numbered(&path, number);
        match File::create_new(&candidate) {
            Ok(_) => break candidate,
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(error),
        }
    };
    fs::rename(&path, &aside).inspect_err(|_| _ = fs::remove_file(&aside))?;
    Ok(aside)
}

fn numbered(path: &Path, number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!(".{number}"));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}
