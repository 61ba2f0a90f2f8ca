//! All that a published page plays, as the bytes that the page carries. A page holds its own player, so this
//! form need not outlive a release.

use std::collections::BTreeMap;
use std::sync::Arc;

use level::Level;
use level::kit::{Kit, KitSource};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::campaign::{Campaign, CampaignMap};
use crate::packed::PackedLevel;

/// It has none of the designer's notes, and no file's path.
#[derive(Clone, Debug)]
pub struct PublishedGame {
    pub title: String,
    pub level: Arc<Level>,
    pub campaign: Campaign,
    pub seed: u64,
    pub teammates: u16,
    pub reveals_map: bool,
    /// PNG files that replace the built-in sprite sheets of these names.
    pub sheets: Vec<(String, Vec<u8>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game in this page is damaged, or is not for the page's player; publish it again")]
pub struct DamagedGame;

#[derive(Serialize, Deserialize)]
struct StoredGame {
    title: String,
    /// Each only once, however many maps share it.
    kits: Vec<StoredKit>,
    /// Play begins on the first.
    maps: Vec<StoredMap>,
    seed: u64,
    teammates: u16,
    reveals_map: bool,
    sheets: Vec<(String, ByteBuf)>,
}

#[derive(Serialize, Deserialize)]
struct StoredKit {
    text: String,
    images: Vec<(String, ByteBuf)>,
}

#[derive(Serialize, Deserialize)]
struct StoredMap {
    level: PackedLevel,
    /// None for the built-in one.
    kit: Option<usize>,
    exits: BTreeMap<String, usize>,
}

impl PublishedGame {
    /// On a map alone, with its own seed.
    pub fn of(title: &str, level: Level) -> PublishedGame {
        PublishedGame {
            title: title.to_owned(),
            seed: level.seed(),
            level: Arc::new(level),
            campaign: Campaign::default(),
            teammates: 0,
            reveals_map: false,
            sheets: Vec::new(),
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        let linked = self.campaign.maps();
        let first = (&self.level, linked.first().map(|map| map.exits.clone()).unwrap_or_default());
        let others = linked.iter().skip(1).map(|map| (&map.level, map.exits.clone()));
        let (mut kits, mut maps) = (Vec::<&Arc<Kit>>::new(), Vec::new());
        for (level, exits) in [first].into_iter().chain(others) {
            if !level.kit.is_built_in() && !kits.contains(&&level.kit) {
                kits.push(&level.kit);
            }
            let kit = kits.iter().position(|&kit| *kit == level.kit);
            maps.push(StoredMap { level: PackedLevel::of(level, None), kit, exits });
        }
        let stored = StoredGame {
            title: self.title.clone(),
            kits: kits.into_iter().map(|kit| StoredKit::of(kit.source())).collect(),
            maps,
            seed: self.seed,
            teammates: self.teammates,
            reveals_map: self.reveals_map,
            sheets: self.sheets.iter().map(|(name, file)| (name.clone(), file.clone().into())).collect(),
        };
        rmp_serde::to_vec(&stored).expect("a game is plain data")
    }

    pub fn decode(bytes: &[u8]) -> Result<PublishedGame, DamagedGame> {
        let stored: StoredGame = rmp_serde::from_slice(bytes).map_err(|_| DamagedGame)?;
        let kits = stored.kits.into_iter().map(StoredKit::read).collect::<Result<Vec<_>, _>>()?;
        let mut maps = Vec::new();
        for (index, StoredMap { level, kit, exits }) in stored.maps.into_iter().enumerate() {
            let kit = kit.map_or(Some(Kit::built_in()), |kit| kits.get(kit).cloned()).ok_or(DamagedGame)?;
            let unpacked = level.unpack_map(None).and_then(|map| level.level_of(map, &kit));
            let level = Arc::new(unpacked.map_err(|_| DamagedGame)?);
            maps.push(CampaignMap { name: index.to_string(), level, exits });
        }
        let first = maps.first().filter(|map| map.level.check_playable().is_ok()).ok_or(DamagedGame)?;
        Ok(PublishedGame {
            title: stored.title,
            level: Arc::clone(&first.level),
            campaign: Campaign::new(maps),
            seed: stored.seed,
            teammates: stored.teammates,
            reveals_map: stored.reveals_map,
            sheets: stored.sheets.into_iter().map(|(name, file)| (name, file.into_vec())).collect(),
        })
    }
}

impl StoredKit {
    fn of(source: &KitSource) -> StoredKit {
        let images = source.images.iter().map(|(name, file)| (name.clone(), file.to_vec().into())).collect();
        StoredKit { text: source.text.clone(), images }
    }

    fn read(self) -> Result<Arc<Kit>, DamagedGame> {
        let images = self.images.into_iter().map(|(name, file)| (name, file.into_vec().into())).collect();
        Kit::read(KitSource { text: self.text, images }).map(Arc::new).map_err(|_| DamagedGame)
    }
}
