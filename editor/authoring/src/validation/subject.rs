//! The map under validation, and the words that rules share for its rooms.

use formats::{Map, Place, Pos};
use level::Level;
use level::layout::{Layout, Room, RoomId};
use level::proof::Verdict;
use level::things::{Behaviour, Thing, ThingIndex};

use super::problem::Finding;
use super::rule::Rule;
use crate::exits::Exits;
use crate::naming::{Naming, room_by_kind, shortened};

const MAX_SEARCHED_TILES: i32 = 512 * 512;

pub(super) struct Subject<'a> {
    pub(super) map: &'a Map,
    pub(super) layout: &'a Layout,
    pub(super) level: &'a Level,
    /// The original game's rules that are not being run, but that the map's owner should hear of.
    pub(super) unenforced: Vec<&'static Rule>,
    pub(super) is_for_original: bool,
    pub(super) exits: Option<&'a Exits>,
    pub(super) naming: Naming<'a>,
}

/// Finds one rule's problems.
pub(super) type Check = fn(&Subject) -> Vec<Finding>;

impl Subject<'_> {
    /// A tile's place as a message gives it.
    pub(super) fn place(&self, pos: Pos) -> Place {
        self.map.place(pos)
    }

    pub(super) fn rooms(&self, wanted: impl Fn(RoomId, &Room) -> bool) -> impl Iterator<Item = RoomId> {
        self.layout.rooms().filter(move |&(id, room)| wanted(id, &room)).map(|(id, _)| id)
    }

    pub(super) fn things(&self) -> impl Iterator<Item = (ThingIndex, &Thing)> {
        self.layout.things().iter()
    }

    pub(super) fn has_exits(&self) -> bool {
        self.things().any(|(_, thing)| matches!(thing.behaviour, Behaviour::Exit { .. }))
    }

    /// None for a map with no objects, of which reach says all that there is to say.
    pub(super) fn verdict(&self) -> Option<&Verdict> {
        (!self.layout.things().is_empty()).then(|| &self.level.proof().verdict)
    }

    /// What ends the map, in words.
    pub(super) fn goal(&self) -> &'static str {
        if self.layout.boss().is_some() { "the boss" } else { "an exit" }
    }

    /// A finding that points at an object.
    pub(super) fn about_thing(&self, thing: ThingIndex, predicate: &str) -> Finding {
        let at = self.layout.things()[thing].at;
        Finding::new(format!("{} {predicate}", self.naming.located(thing)))
            .at([at].into_iter().filter(|&at| self.map.bounds().contains(at)))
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
    let title = room_by_kind(layout, id);
    match layout.name(id) {
        Some(name) => format!("{title} ({:?})", shortened(name)),
        None => title,
    }
}
