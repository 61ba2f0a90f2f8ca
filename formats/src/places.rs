//! Saying where a tile is, as the editor that its file came from shows it.

use std::fmt;
use std::sync::Arc;

use crate::geometry::{FilePos, Pos, Rect};

/// How far outside a level a tile may be and still be told from it, as the wall round a world is.
const NEAR_LEVEL: i32 = 2;

/// Where a map lies in its file, and which parts of that are named levels. It is cheap to keep without the map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Places {
    pub(crate) origin: Option<FilePos>,
    /// On the file's grid.
    pub(crate) levels: Option<Arc<[(String, Rect)]>>,
}

/// A tile's place for a message. It displays as `(3, 4)`, or as `(3, 4) of Cellar`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The level of an LDtk world that it is in.
    pub level: Option<String>,
    /// From the corner of that level, if there is one.
    pub cell: FilePos,
}

impl Places {
    /// For a map whose top left tile is at `origin` of a grid on which these levels lie.
    pub fn among_levels(origin: FilePos, levels: Vec<(String, Rect)>) -> Places {
        Places { origin: Some(origin), levels: Some(levels.into()) }
    }

    /// Where the map's tile at `pos` is on the file's whole grid.
    pub fn file_pos(&self, pos: Pos) -> FilePos {
        self.origin.unwrap_or_default() + pos
    }

    /// The place of the map's tile at `pos`.
    pub fn of(&self, pos: Pos) -> Place {
        let in_file = self.file_pos(pos);
        let levels = self.levels.as_deref().unwrap_or_default();
        let within = |reach: i32| {
            levels.iter().rfind(|(_, area)| area.grown(reach).contains(Pos::new(in_file.x, in_file.y)))
        };
        match within(0).or_else(|| within(NEAR_LEVEL)) {
            Some((name, area)) => Place { level: Some(name.clone()), cell: in_file + -area.min },
            None => Place { level: None, cell: in_file },
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.cell)?;
        self.level.iter().try_for_each(|level| write!(f, " of {level}"))
    }
}
