//! Maps that lead to one another through their exits.

use std::collections::BTreeMap;
use std::sync::Arc;

use level::{Level, ModeKind};

#[derive(Clone, Debug)]
pub struct CampaignMap {
    pub level: Arc<Level>,
    /// For the `to` of each of its exits, as it is written, the index of the map that it names.
    pub exits: BTreeMap<String, usize>,
}

/// Cheap to copy. In the default one no exit leads anywhere, so each wins the game.
#[derive(Clone, Debug, Default)]
pub struct Campaign {
    maps: Arc<[CampaignMap]>,
}

impl Campaign {
    /// The first map is the host's. Of that one a game uses only the exits, and plays the level that it was
    /// given, so that live edits count.
    pub fn new(maps: Vec<CampaignMap>) -> Campaign {
        Campaign { maps: maps.into() }
    }

    pub fn maps(&self) -> &[CampaignMap] {
        &self.maps
    }

    /// The map that an exit of map `from` leads to, if that is a dungeon which can be played.
    pub(crate) fn destination(&self, from: usize, to: &str) -> Option<usize> {
        let index = *self.maps.get(from)?.exits.get(to)?;
        let level = &self.maps.get(index)?.level;
        (level.mode == ModeKind::Dungeon && level.check_playable().is_ok()).then_some(index)
    }
}
