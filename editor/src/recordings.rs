//! Reading recordings from files.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};
use sim::recording::{MAX_FILE_BYTES, Recording};

pub(crate) fn load(path: &Path) -> anyhow::Result<Recording> {
    let read = || {
        let metadata = path.metadata()?;
        ensure!(metadata.is_file(), "it is not a file");
        ensure!(
            metadata.len() <= MAX_FILE_BYTES,
            "it has {} bytes; the limit is {MAX_FILE_BYTES}",
            metadata.len()
        );
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Ok(Recording::decode(bytes)?)
    };
    read().with_context(|| path.display().to_string())
}

/// "2:05".
pub(crate) fn clock(seconds: f32) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}
