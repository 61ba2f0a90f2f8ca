//! What an edit of rooms gives: the new map, with what is needed to show it and to judge it.

use formats::{Map, Pos};

use super::reshape::Reshape;
use crate::editing::area::Area;
use crate::editing::draft::Draft;

/// Its places are those of the new map, which may have grown.
#[derive(Debug)]
pub(crate) struct RoomEdit {
    /// Its name in the history.
    pub(in crate::editing) label: String,
    pub(in crate::editing) draft: Draft,
    /// The tiles to outline.
    pub(in crate::editing) footprint: Area,
    /// A tile of what is to be selected afterwards.
    pub(in crate::editing) selects: Option<Pos>,
    /// The map that it was made from, grown as the new one has.
    pub(super) before: Map,
    /// The tiles that were taken off the map. Whatever is there now is something else.
    pub(super) lifted: Area,
    /// A room's inside, and what became of it.
    pub(super) moved: Option<(Area, Reshape)>,
    /// What it could not do, in sentences.
    pub(super) failures: Vec<String>,
    /// What else the user should know.
    pub(super) asides: Vec<String>,
    pub(super) new_corridor: Option<NewCorridor>,
}

#[derive(Debug)]
pub(super) struct NewCorridor {
    pub(super) tiles: Area,
    pub(super) width: i32,
}

impl RoomEdit {
    pub(in crate::editing) fn new(label: impl Into<String>, before: &Map, draft: Draft) -> RoomEdit {
        RoomEdit {
            label: label.into(),
            draft,
            footprint: Area::default(),
            selects: None,
            before: before.clone(),
            lifted: Area::default(),
            moved: None,
            failures: Vec::new(),
            asides: Vec::new(),
            new_corridor: None,
        }
    }

    /// One that digs these tiles as a corridor.
    pub(in crate::editing) fn digging(self, tiles: Area, width: i32) -> RoomEdit {
        RoomEdit { footprint: tiles.clone(), new_corridor: Some(NewCorridor { tiles, width }), ..self }
    }
}

/// Why an edit cannot be made.
#[derive(Debug)]
pub(crate) struct Refusal {
    pub(in crate::editing) why: String,
    /// Where it would have been, on the map as it is.
    pub(in crate::editing) footprint: Area,
}

impl Refusal {
    pub(super) fn new(why: impl Into<String>, footprint: Area) -> Refusal {
        Refusal { why: why.into(), footprint }
    }
}

pub(crate) type Attempt = Result<RoomEdit, Refusal>;
