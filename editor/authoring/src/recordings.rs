//! Finding and reading recordings, and making one of a bot's run.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use formats::{Map, Note, Pos};
use level::Level;
use level::grid::tile_at;
use sim::rating::Lineup;
use sim::recording::{EXTENSION, MAX_FILE_BYTES, Recorder, Recording, Stage};
use sim::trial::Tally;
use sim::{Game, PlayerId};

use crate::words::capitalised;

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct UnreadableRecording {
    path: PathBuf,
    cause: String,
}

pub fn load(path: &Path) -> Result<Recording, UnreadableRecording> {
    let read = || -> Result<Recording, Box<dyn std::error::Error>> {
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err("it is not a file".into());
        }
        if metadata.len() > MAX_FILE_BYTES {
            return Err(format!("it has {} bytes; the limit is {MAX_FILE_BYTES}", metadata.len()).into());
        }
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Ok(Recording::decode(bytes)?)
    };
    read().map_err(|cause| UnreadableRecording { path: path.to_owned(), cause: cause.to_string() })
}

pub fn is_recording(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == EXTENSION)
}

/// What a player pinned, as a map keeps it. The map's tiles have moved by `shift` since.
pub fn map_note(pinned: &sim::recording::Note, shift: Pos) -> Note {
    let mut note = Note::new(&pinned.text, tile_at(pinned.pos) + shift);
    note.author = Some(pinned.author.clone());
    note
}

#[derive(Clone)]
pub struct NamedRecording {
    pub name: String,
    pub recording: Recording,
    /// Which of its stages is laid over the map.
    pub(crate) stage: usize,
    pub(crate) is_from_a_file: bool,
}

impl NamedRecording {
    /// A folder stands for the recordings in it.
    pub fn load_all(paths: &[PathBuf]) -> Result<Vec<NamedRecording>, UnreadableRecording> {
        let mut files = Vec::new();
        for path in paths {
            let inside = std::fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
            let mut found: Vec<_> = inside.filter(|file| is_recording(file)).collect();
            found.sort_by(|a, b| b.cmp(a));
            files.extend(if found.is_empty() { vec![path.clone()] } else { found });
        }
        let named = |file: &PathBuf| {
            let name = file.file_stem().unwrap_or_default().display().to_string();
            Ok(NamedRecording { name, recording: load(file)?, stage: 0, is_from_a_file: true })
        };
        files.iter().map(named).collect()
    }

    /// Records the run that `play` shows to the spectator that it is given. `None` means that it was cancelled.
    pub(crate) fn of_bots(
        level: &Arc<Level>,
        lineup: Lineup,
        play: impl FnOnce(&mut dyn FnMut(&Game)) -> Option<Tally>,
    ) -> Option<NamedRecording> {
        let name = capitalised(lineup.persona.name());
        let (mut recorder, mut bytes) = (Recorder::default(), Vec::new());
        recorder.level(level, None);
        (1..=lineup.players).for_each(|player| recorder.joined(PlayerId(player), &name));
        play(&mut |game| {
            recorder.observe(game);
            bytes.extend(recorder.chunk_due(game.tick()).into_iter().flat_map(|chunk| chunk.encode()));
        })?;
        bytes.extend(recorder.chunk().encode());
        Some(NamedRecording {
            name,
            recording: Recording::decode(bytes).ok()?,
            stage: 0,
            is_from_a_file: false,
        })
    }

    /// The stage on the map that it is laid over. At first that is the map that the session began with.
    pub fn stage(&self) -> &Stage {
        &self.recording.stages[self.stage]
    }

    /// Turns to its first stage on `map`, such as a later map of a campaign, and says whether it has one.
    pub(crate) fn turn_to(&mut self, map: &Map) -> bool {
        let found = self.recording.stages.iter().position(|stage| stage.shift_onto(map).is_some());
        self.stage = found.unwrap_or(self.stage);
        found.is_some()
    }
}
