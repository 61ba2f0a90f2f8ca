//! Finding the map that an exit leads to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use formats::Map;
use level::things::Behaviour;
use level::{Level, LevelError, ModeKind, Setup};

use crate::import::ArtWanted;
use crate::project_folder::PathError;
use crate::reading::{MapReader, Opened, ReadChoices};

/// Every map of a campaign is held in memory.
pub const MAX_MAPS: usize = 256;

/// Why an exit leads nowhere, as words that follow its `to`.
#[derive(Clone, Debug, thiserror::Error)]
pub enum LinkError {
    #[error(transparent)]
    Path(#[from] PathError),
    #[error("cannot be read: {0}")]
    Unreadable(String),
    #[error("is a map for the {} mode, and an exit leads only to a dungeon", .0.name())]
    NotADungeon(ModeKind),
    #[error("cannot be played: {0}")]
    Unplayable(LevelError),
    #[error("has no kit to play with: {0}")]
    NoKit(String),
    #[error("would make the campaign longer than {MAX_MAPS} maps")]
    TooMany,
}

/// What the exits of a level name, each once.
pub fn exit_targets(level: &Level) -> BTreeSet<&str> {
    let targets = level.layout.things().iter().filter_map(|(_, thing)| match &thing.behaviour {
        Behaviour::Exit { to } => to.as_deref(),
        _ => None,
    });
    targets.collect()
}

/// Where one map's exits can lead.
#[derive(Clone, Debug, PartialEq)]
pub struct Exits {
    pub(crate) map: PathBuf,
    pub(crate) reader: MapReader,
    pub(crate) has_usual_kit: bool,
}

impl Exits {
    /// The file that an exit's `to` names, spelt from where the map's own path is.
    pub fn file(&self, to: &str) -> Result<PathBuf, LinkError> {
        Ok(self.reader.folder.file(&self.map, to)?)
    }

    pub(crate) fn read(&self, file: &Path, art: &ArtWanted) -> Result<Opened, LinkError> {
        let opened = self.reader.open(file, &ReadChoices::default(), art);
        opened.map_err(|error| LinkError::Unreadable(error.message().to_owned()))
    }

    /// Whether a linked file is a dungeon that can be played. What depends on its kit is left to its own
    /// validation.
    pub(crate) fn check(&self, file: &Path) -> Result<(), LinkError> {
        let mut map = self.read(file, &ArtWanted::No)?.loaded.into_map();
        if self.has_usual_kit || map.details().kit.is_some() {
            map.details_mut().rules = Default::default();
        }
        as_dungeon(map, &Setup::default()).map(drop)
    }
}

/// A linked map, ready to play.
pub(crate) fn as_dungeon(map: Map, setup: &Setup) -> Result<Level, LinkError> {
    let level = Level::playable(map, setup).map_err(LinkError::Unplayable)?;
    if level.mode == ModeKind::Dungeon { Ok(level) } else { Err(LinkError::NotADungeon(level.mode)) }
}
