//! Slow work that the game's thread must not wait for: analysing edits and writing the recording.

use std::fs::File;
use std::io::Write;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use formats::{Map, Pos};
use level::{Level, Setup};
use protocol::hub::HostOrder;
use sim::recording::RecordingChunk;

use super::orders::ToGame;

pub(super) struct Edit {
    pub(super) map: Map,
    pub(super) shift: Pos,
    pub(super) setup: Setup,
}

/// Edits that come faster than they can be analysed, or than snapshots go out, are taken together.
pub(super) fn analyse_edits(edits: &Receiver<Edit>, game: &Sender<ToGame>) {
    while let Ok(first) = edits.recv() {
        let edit = edits
            .try_iter()
            .fold(first, |earlier, later| Edit { shift: earlier.shift + later.shift, ..later });
        let (level, _) = Level::lenient(edit.map, &edit.setup);
        let _ = game.send(ToGame::Host(HostOrder::Edit { level: Arc::new(level), shift: edit.shift }));
        std::thread::sleep(crate::transport::TICK);
    }
}

/// Unbuffered, so that what has been written outlives a killed process.
pub(super) fn write_recording(chunks: Receiver<RecordingChunk>, mut file: File) {
    let written = chunks
        .into_iter()
        .try_for_each(|chunk| file.write_all(&chunk.encode()))
        .and_then(|()| file.sync_all());
    if let Err(error) = written {
        tracing::error!("the recording has stopped: {error}");
    }
}
