//! Analysing live edits on a thread of their own, which the game's thread must not wait for.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use formats::{Map, Pos};
use level::{Level, Setup};
use protocol::hub::HostOrder;
use sim::Campaign;

use super::orders::ToGame;

pub(super) enum Edit {
    Map(MapEdit),
    Campaign(Campaign),
}

pub(super) struct MapEdit {
    pub(super) map: Map,
    pub(super) shift: Pos,
    pub(super) setup: Setup,
}

/// Edits that come faster than they can be analysed, or than snapshots go out, are taken together.
pub(super) fn analyse_edits(mut campaign: Campaign, edits: &Receiver<Edit>, game: &Sender<ToGame>) {
    while let Ok(first) = edits.recv() {
        let (mut map_edit, mut reloaded) = (None::<MapEdit>, None);
        for edit in std::iter::once(first).chain(edits.try_iter()) {
            match edit {
                Edit::Map(later) => {
                    let shift = map_edit.map_or(Pos::ZERO, |earlier| earlier.shift) + later.shift;
                    map_edit = Some(MapEdit { shift, ..later });
                }
                Edit::Campaign(later) => reloaded = Some(later),
            }
        }
        // First, so that a new exit is never without its map.
        if let Some(reloaded) = reloaded {
            campaign = campaign.updated(&reloaded);
            campaign.maps().iter().for_each(|map| prepare(&map.level));
            let _ = game.send(ToGame::Host(HostOrder::Campaign(campaign.clone())));
        }
        if let Some(MapEdit { map, shift, setup }) = map_edit {
            let (level, _) = Level::lenient(map, &setup);
            prepare(&level);
            let _ = game.send(ToGame::Host(HostOrder::Edit { level: Arc::new(level), shift }));
        }
        std::thread::sleep(protocol::wire::TICK);
    }
}

/// Works out the places of a level with things now, or the game's thread would when it first asked for them.
pub(super) fn prepare(level: &Level) {
    if !level.layout.things().is_empty() {
        level.puzzle();
    }
}
