//! Finding the map that an exit leads to, without ever reading outside the project's folder.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use formats::LoadOptions;
use level::things::Behaviour;
use level::{Level, LevelError, ModeKind, Setup};

/// Every map of a campaign is held in memory.
pub const MAX_MAPS: usize = 256;

/// Why an exit leads nowhere, as words that follow its `to`.
#[derive(Clone, Debug, thiserror::Error)]
pub enum LinkError {
    #[error("is outside the project's folder")]
    Outside,
    #[error("does not exist")]
    Missing,
    #[error("cannot be read: {0}")]
    Unreadable(String),
    #[error("is a map for the {} mode, and an exit leads only to a dungeon", .0.name())]
    NotADungeon(ModeKind),
    #[error("cannot be played: {0}")]
    Unplayable(LevelError),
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
    /// Real and absolute. Without one, the project's folder is the map's own.
    pub(crate) project_file: Option<PathBuf>,
    pub(crate) usual_layer: Option<String>,
}

impl Exits {
    /// The file that an exit's `to` names, spelt from where the map's own path is.
    pub fn file(&self, to: &str) -> Result<PathBuf, LinkError> {
        let folder = self.map.parent().unwrap_or(Path::new(""));
        let real_folder = folder.join(".").canonicalize().map_err(|_| LinkError::Missing)?;
        let root = self.project_file.as_deref().and_then(Path::parent).unwrap_or(&real_folder);
        // A map made on Windows is played elsewhere too.
        let to = PathBuf::from(to.replace('\\', "/"));
        // Judged by its spelling first, so that a map cannot learn which files exist outside.
        let named = tidied(&real_folder.join(&to));
        if !named.starts_with(root) {
            return Err(LinkError::Outside);
        }
        let real = named.canonicalize().map_err(|_| LinkError::Missing)?;
        if !real.starts_with(root) {
            return Err(LinkError::Outside);
        }
        let as_given = tidied(&folder.join(to));
        let is_the_same_file = as_given.canonicalize().is_ok_and(|other| other == real);
        Ok(if is_the_same_file { as_given } else { real })
    }

    /// The map in a linked file, ready to play.
    pub(crate) fn open(&self, file: &Path, setup: &Setup) -> Result<Level, LinkError> {
        let options = self.usual_layer.iter().fold(LoadOptions::default(), LoadOptions::usual_layer);
        let loaded = formats::load_with(file, &options)
            .map_err(|error| LinkError::Unreadable(error.message().to_owned()))?;
        let level = Level::playable(loaded.into_map(), setup).map_err(LinkError::Unplayable)?;
        if level.mode == ModeKind::Dungeon { Ok(level) } else { Err(LinkError::NotADungeon(level.mode)) }
    }
}

/// With `.` and `..` worked out as far as they can be.
fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            _ => tidy.push(part),
        }
    }
    tidy
}
