//! Maps that lead to one another through their exits.

use std::collections::BTreeMap;
use std::sync::Arc;

use formats::Pos;
use level::align::shift_between;
use level::{Level, ModeKind};

#[derive(Clone, Debug)]
pub struct CampaignMap {
    /// By which it is known again when the campaign is loaded anew.
    pub name: String,
    pub level: Arc<Level>,
    /// For the `to` of each of its exits, as it is written, the index of the map that it names.
    pub exits: BTreeMap<String, usize>,
}

/// Cheap to copy. In the default one no exit leads anywhere, so each wins the game.
#[derive(Clone, Debug, Default)]
pub struct Campaign {
    maps: Arc<[CampaignMap]>,
    /// How far the last update moved the contents of the maps that it changed.
    shifts: Arc<BTreeMap<usize, Pos>>,
}

impl Campaign {
    /// The first map is the host's. Of that one a game uses only the exits, and plays the level that it was
    /// given, so that live edits count.
    pub fn new(maps: Vec<CampaignMap>) -> Campaign {
        Campaign { maps: maps.into(), shifts: Arc::default() }
    }

    pub fn maps(&self) -> &[CampaignMap] {
        &self.maps
    }

    /// This campaign with the maps and exits of a newer loading. Every map keeps its index, even one that
    /// nothing leads to any more, because the party may be on it. An unchanged map keeps its `Arc`.
    pub fn updated(&self, newer: &Campaign) -> Campaign {
        let (mut maps, mut shifts) = (self.maps.to_vec(), BTreeMap::new());
        let mut indices = Vec::new();
        for (place, map) in newer.maps.iter().enumerate() {
            let is_it = |index: &usize| if place == 0 { *index == 0 } else { maps[*index].name == map.name };
            let index = (0..maps.len()).rfind(is_it).unwrap_or(maps.len());
            match maps.get_mut(index) {
                None => maps.push(map.clone()),
                Some(known) if index > 0 && !plays_alike(&known.level, &map.level) => {
                    shifts.insert(index, shift_between(&known.level.map, &map.level.map));
                    known.level = Arc::clone(&map.level);
                }
                Some(_) => {}
            }
            indices.push(index);
        }
        if let Some(first) = maps.first_mut() {
            first.exits.clear();
        }
        for (map, &index) in newer.maps.iter().zip(&indices) {
            let renumbered = |(to, &place): (&String, &usize)| Some((to.clone(), *indices.get(place)?));
            maps[index].exits = map.exits.iter().filter_map(renumbered).collect();
        }
        Campaign { maps: maps.into(), shifts: Arc::new(shifts) }
    }

    /// How far the contents of a map moved when this campaign was [`updated`](Campaign::updated).
    pub fn shift_of(&self, index: usize) -> Pos {
        self.shifts.get(&index).copied().unwrap_or_default()
    }

    /// The map that an exit of map `from` leads to, if that is a dungeon which can be played.
    pub(crate) fn destination(&self, from: usize, to: &str) -> Option<usize> {
        let index = *self.maps.get(from)?.exits.get(to)?;
        let level = &self.maps.get(index)?.level;
        (level.mode == ModeKind::Dungeon && level.check_playable().is_ok()).then_some(index)
    }
}

fn plays_alike(one: &Level, other: &Level) -> bool {
    (one.mode, &one.rules, &one.map) == (other.mode, &other.rules, &other.map)
}
