//! The player's keys and volume on disk, written on a thread so that no frame waits for it.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

const MAX_BYTES: u64 = 64 << 10;

/// Dropping it waits for the last write.
pub(super) struct PreferencesFile {
    path: PathBuf,
    writing: Option<JoinHandle<()>>,
}

impl PreferencesFile {
    pub(super) fn at(path: PathBuf) -> PreferencesFile {
        PreferencesFile { path, writing: None }
    }

    pub(super) fn read(&self) -> Option<String> {
        formats::read_text(&self.path, MAX_BYTES).ok()
    }

    pub(super) fn write(&mut self, text: &str) {
        let (earlier, path, text) = (self.writing.take(), self.path.clone(), text.to_owned());
        self.writing = Some(thread::spawn(move || {
            earlier.map(JoinHandle::join);
            if let Err(error) = save(&path, &text) {
                anstream::eprintln!("warning: your keys and volume were not saved: {error}");
            }
        }));
    }
}

impl Drop for PreferencesFile {
    fn drop(&mut self) {
        self.writing.take().map(JoinHandle::join);
    }
}

fn save(path: &Path, text: &str) -> anyhow::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    Ok(formats::write_atomically(path, |out| out.write_all(text.as_bytes()))?)
}
