//! Places that stay true while an open map grows.
//!
//! A [`Pos`] counts from the top left of one version of a map, so drawing past the left or the top edge changes
//! the `Pos` of every tile. What must outlive an edit keeps a [`DocumentPos`] instead. Each version of the map
//! has an [`Origin`], which is the only way from the one to the other. What a file calls a tile is a
//! [`FilePos`](formats::FilePos).

use formats::{Pos, Rect};

/// A tile of an open map, however the map has grown or been cropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DocumentPos(Pos);

/// A rectangle of such tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DocumentRect(Rect);

/// Where one version of a map has the tile that was at its top left when it was opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin(Pos);

impl Origin {
    pub const AS_OPENED: Origin = Origin(Pos::ZERO);

    /// That of a version whose tiles have all moved by `shift`.
    #[must_use]
    pub fn moved(self, shift: Pos) -> Origin {
        Origin(self.0 + shift)
    }

    /// How far the tiles move from this version to the `other`.
    pub fn shift_to(self, other: Origin) -> Pos {
        other.0 - self.0
    }

    pub fn document_pos(self, pos: Pos) -> DocumentPos {
        DocumentPos(pos - self.0)
    }

    pub fn document_rect(self, rect: Rect) -> DocumentRect {
        DocumentRect(rect.shifted(-self.0))
    }

    pub fn pos(self, place: DocumentPos) -> Pos {
        place.0 + self.0
    }

    pub fn rect(self, area: DocumentRect) -> Rect {
        area.0.shifted(self.0)
    }
}
