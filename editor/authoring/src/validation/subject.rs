//! The map under validation, and the words that rules share for its rooms.

use formats::{FilePos, Map, Pos};
use level::Level;
use level::layout::{Layout, Room, RoomId, RoomKind};

use super::problem::Finding;
use super::rule::Rule;

/// Names are the designer's own, and can be of any length.
const MAX_NAME_CHARS: usize = 60;
const MAX_SEARCHED_TILES: i32 = 512 * 512;

pub(super) struct Subject<'a> {
    pub(super) map: &'a Map,
    pub(super) layout: &'a Layout,
    pub(super) level: &'a Level,
    /// The original game's rules that are not being run, but that the map's owner should hear of.
    pub(super) unenforced: Vec<&'static Rule>,
}

/// Finds one rule's problems.
pub(super) type Check = fn(&Subject) -> Vec<Finding>;

impl Subject<'_> {
    /// A tile's place as a message gives it.
    pub(super) fn place(&self, pos: Pos) -> FilePos {
        self.map.file_pos(pos)
    }

    pub(super) fn rooms(&self, wanted: impl Fn(RoomId, &Room) -> bool) -> impl Iterator<Item = RoomId> {
        self.layout.rooms().filter(move |&(id, room)| wanted(id, room)).map(|(id, _)| id)
    }

    /// A finding that points at the middle of a room.
    pub(super) fn about(&self, id: RoomId, predicate: &str) -> Finding {
        let tile = landmark(self.layout, id);
        let message = format!("{} at {} {predicate}", room_title(self.layout, id), self.place(tile));
        Finding::new(message).at([tile]).area(self.layout.room(id).bounds())
    }
}

/// A tile to point at: the room's middle, unless finding it would mean searching much of a huge map.
pub(crate) fn landmark(layout: &Layout, id: RoomId) -> Pos {
    let (room, bounds) = (layout.room(id), layout.room(id).bounds());
    if bounds.width() * bounds.height() > MAX_SEARCHED_TILES {
        room.first_tile()
    } else {
        layout.central_tile(id)
    }
}

/// How a sentence refers to a room: "the start room", "chamber 4", `chamber 4 ("Crypt")`.
pub(crate) fn room_title(layout: &Layout, id: RoomId) -> String {
    let title = match layout.room(id).kind() {
        RoomKind::Boss if layout.boss().is_some_and(|(room, _)| room == id) => "the boss room".to_owned(),
        RoomKind::Start if layout.start_room() == Some(id) => "the start room".to_owned(),
        kind @ (RoomKind::Boss | RoomKind::Start) => format!("{} room {id}", kind.name()),
        kind => format!("{} {id}", kind.name()),
    };
    match layout.name(id) {
        Some(name) => format!("{title} ({:?})", name.chars().take(MAX_NAME_CHARS).collect::<String>()),
        None => title,
    }
}
