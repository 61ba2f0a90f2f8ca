//! Remarks that are pinned to a map.

use crate::geometry::Pos;
use crate::placed_id::PlacedId;

/// The most notes that a map may hold.
pub const MAX_NOTES: usize = 10_000;

/// What a player or a designer has said about a place. [`Details::notes`](crate::Details::notes) holds it under
/// its id. It has no part in the game.
///
/// ```
/// use formats::{Map, Note, Pos};
///
/// let mut map = Map::new(8, 8)?;
/// let id = map.details_mut().add_note(Note::new("Too dark", Pos::new(3, 4)));
/// assert!(!map.details().notes[&id].is_done);
/// # Ok::<(), formats::Error>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Note {
    pub(crate) identity: PlacedId,
    /// Its tile.
    pub at: Pos,
    /// What it says.
    pub text: String,
    /// The player who pinned it.
    pub author: Option<String>,
    /// Whether it has been dealt with.
    pub is_done: bool,
}

impl PartialEq for Note {
    fn eq(&self, other: &Note) -> bool {
        let Note { identity: _, at, text, author, is_done } = self;
        (at, text, author, is_done) == (&other.at, &other.text, &other.author, &other.is_done)
    }
}

impl Note {
    /// One with no author, which is not yet done.
    pub fn new(text: impl Into<String>, at: Pos) -> Note {
        Note { identity: PlacedId::fresh(), at, text: text.into(), author: None, is_done: false }
    }

    /// The bytes that it holds outside itself.
    pub(crate) fn memory(&self) -> usize {
        self.text.len() + self.author.as_ref().map_or(0, String::len)
    }
}
