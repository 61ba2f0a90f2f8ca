//! The slow part of pressing F5, which a worker does: analysing the map and starting the server.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use authoring::campaign::LinkedMaps;
use authoring::kits::Kits;
use authoring::recordings::is_recording;
use authoring::start::Start;
use authoring::words::capitalised;
use formats::Map;
use level::{Level, Setup};
use playtest::{HostError, Hosting, Session};
use sim::recording::EXTENSION;
use time::UtcDateTime;

/// Older recordings in the editor's own folder are deleted.
const KEPT_RECORDINGS: usize = 50;

pub(super) struct Request {
    pub(super) map: Map,
    /// Its exits lead nowhere until it has one.
    pub(super) file: Option<PathBuf>,
    pub(super) name: String,
    pub(super) setup: Setup,
    pub(super) kits: Kits,
    pub(super) start: Start,
    pub(super) hosting: Hosting,
}

pub(super) struct Started {
    pub(super) session: Session,
    /// The file that it is recorded to, or why it is played unrecorded.
    pub(super) recording: Result<PathBuf, String>,
}

pub(super) fn start(request: Request, recordings: &Path) -> anyhow::Result<Started> {
    let Request { map, file, name, setup, kits, start, hosting } = request;
    let (level, _) = Level::lenient(map.clone(), &setup);
    level.check_playable().map_err(|why| anyhow!(capitalised(&why.to_string())))?;
    let LinkedMaps { campaign, .. } =
        file.map(|file| LinkedMaps::starting_with(&level, &file, &setup, &kits)).unwrap_or_default();
    let (start_at, start_flags) = start.on(&level);
    let hosting = Hosting { campaign, start_at, start_flags, ..hosting };
    let recording = new_recording(recordings, &name);
    match Session::start(level, &Hosting { record: Some(recording.clone()), ..hosting.clone() }) {
        Err(why @ HostError::Record(..)) => {
            let session = Session::start(Level::lenient(map, &setup).0, &hosting)?;
            Ok(Started { session, recording: Err(capitalised(&why.to_string())) })
        }
        started => Ok(Started { session: started?, recording: Ok(recording) }),
    }
}

/// A place for a new recording, made by clearing out the oldest. If that fails, so does recording, which says why.
fn new_recording(folder: &Path, map_name: &str) -> PathBuf {
    std::fs::create_dir_all(folder).ok();
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_ours = |file: &PathBuf| {
        is_recording(file)
            && file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"play-"))
    };
    let mut files: Vec<_> = files.filter(is_ours).collect();
    files.sort();
    for old in files.iter().rev().skip(KEPT_RECORDINGS - 1) {
        std::fs::remove_file(old).ok();
    }
    folder.join(recording_name(UtcDateTime::now(), map_name))
}

/// Names sort by age, which is how the oldest are found, and they have no colon, which Windows forbids.
fn recording_name(now: UtcDateTime, map_name: &str) -> String {
    let (hour, minute, second) = now.as_hms();
    format!("play-{}-{hour:02}.{minute:02}.{second:02}-UTC-{map_name}.{EXTENSION}", now.date())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recording_is_named_by_its_date_and_sorts_after_those_of_earlier_releases() {
        let name = recording_name(UtcDateTime::from_unix_timestamp(1_767_323_045).unwrap(), "crypt.ron");
        assert_eq!(name, "play-2026-01-02-03.04.05-UTC-crypt.ron.dfrec");
        assert!(name.as_str() > "play-1767323045000-crypt.ron.dfrec");
    }
}
