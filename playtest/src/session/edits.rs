//! Analysing live edits on a thread of their own, which the game's thread must not wait for.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use formats::{Map, Pos};
use level::{Level, Setup};
use protocol::hub::HostOrder;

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
        prepare(&level);
        let _ = game.send(ToGame::Host(HostOrder::Edit { level: Arc::new(level), shift: edit.shift }));
        std::thread::sleep(crate::transport::TICK);
    }
}

/// Works out the places of a level with things now, or the game's thread would when it first asked for them.
pub(super) fn prepare(level: &Level) {
    if !level.layout.things().is_empty() {
        level.puzzle();
    }
}
