//! How sentences speak of objects and the rooms that they are in: "the red lock to the Pantry".

use std::cell::OnceCell;
use std::collections::VecDeque;

use formats::Object;
use level::Level;
use level::kit::Kit;
use level::layout::{Layout, RoomId, RoomKind};
use level::things::ThingIndex;

/// Names are the designer's own, and can be of any length.
const MAX_NAME_CHARS: usize = 60;

pub fn shortened(name: &str) -> String {
    name.trim().chars().take(MAX_NAME_CHARS).collect()
}

/// "red key", "small key", "one-way door", "knight". A kit's own kind goes by its name, so that a diff, which
/// reads no kit, says the same.
pub fn noun(object: &Object) -> String {
    let kit = Kit::built_in();
    let Some(kind) = kit.kinds().of(object) else { return shortened(&object.kind) };
    let text = |field| {
        let value = kind.field(field).map(|field| field.value_on(object));
        shortened(value.as_ref().and_then(|value| value.as_text()).unwrap_or_default())
    };
    match (kind.name.as_str(), text("name")) {
        ("key", name) if name.is_empty() => "small key".to_owned(),
        ("key" | "lock", name) if !name.is_empty() => format!("{name} {}", kind.name),
        ("crate", _) if is_secret_wall(object) => "secret wall".to_owned(),
        ("one-way", _) => "one-way door".to_owned(),
        ("enemy", _) => text("species").replace('_', " "),
        (name, _) => name.to_owned(),
    }
}

pub(crate) fn is_secret_wall(object: &Object) -> bool {
    object.field("looks_like_wall") == Some(&true.into())
}

/// "the start room", "chamber 4".
pub(crate) fn room_by_kind(layout: &Layout, id: RoomId) -> String {
    match layout.room(id).kind() {
        RoomKind::Boss if layout.boss_room() == Some(id) => "the boss room".to_owned(),
        RoomKind::Start if layout.start_room() == Some(id) => "the start room".to_owned(),
        kind @ (RoomKind::Boss | RoomKind::Start) => format!("{} room {id}", kind.name()),
        kind => format!("{} {id}", kind.name()),
    }
}

/// "the Nave", or for a room with no name "chamber 4".
pub(crate) fn room_phrase(layout: &Layout, id: RoomId) -> String {
    layout.name(id).map_or_else(|| room_by_kind(layout, id), |name| with_article(&shortened(name)))
}

/// "the Nave", but "The Pit" and "Bob's Room".
pub(crate) fn with_article(name: &str) -> String {
    let needs_none = name.to_lowercase().starts_with("the ") || name.contains(['\'', '’']);
    if needs_none { name.to_owned() } else { format!("the {name}") }
}

/// Words for one level's objects.
pub struct Naming<'a> {
    level: &'a Level,
    tree: OnceCell<RoomTree>,
}

impl<'a> Naming<'a> {
    pub fn of(level: &'a Level) -> Naming<'a> {
        Naming { level, tree: OnceCell::new() }
    }

    pub(crate) fn object(&self, thing: ThingIndex) -> &'a Object {
        &self.level.map.details().objects[&self.level.layout.things()[thing].id]
    }

    /// "the red key".
    pub fn brief(&self, thing: ThingIndex) -> String {
        format!("the {}", noun(self.object(thing)))
    }

    /// "the red key in the Nave", "the lock to the Pantry".
    pub fn title(&self, thing: ThingIndex) -> String {
        let layout = &self.level.layout;
        let place = match self.room_behind(thing) {
            Some(room) => format!(" to {}", room_phrase(layout, room)),
            None => {
                let room = layout.things()[thing].room;
                room.map_or(String::new(), |room| format!(" in {}", room_phrase(layout, room)))
            }
        };
        self.brief(thing) + &place
    }

    /// "the Nave", "the door of the Pantry".
    pub(crate) fn whereabouts(&self, thing: ThingIndex) -> Option<String> {
        let layout = &self.level.layout;
        let door = self.room_behind(thing).map(|room| format!("the door of {}", room_phrase(layout, room)));
        door.or_else(|| Some(room_phrase(layout, layout.things()[thing].room?)))
    }

    /// "the red key in the Nave (12, 7)".
    pub fn located(&self, thing: ThingIndex) -> String {
        format!("{} {}", self.title(thing), self.level.map.place(self.object(thing).at))
    }

    /// Where a barrier leads, for someone who comes from the start. A corridor stands for the room at its end.
    pub(crate) fn room_behind(&self, barrier: ThingIndex) -> Option<RoomId> {
        let layout = &self.level.layout;
        let thing = &layout.things()[barrier];
        let door = layout.door_at(thing.at).filter(|_| thing.behaviour.is_barrier())?;
        let tree = self.tree.get_or_init(|| RoomTree::of(layout));
        let beside = *door.rooms().iter().max_by_key(|room| tree.depths[room.index()])?;
        let is_corridor = |room| layout.room(room).kind() == RoomKind::Passage && layout.name(room).is_none();
        let mut onwards = std::iter::successors(Some(beside), |room| tree.first_children[room.index()]);
        onwards.find(|&room| !is_corridor(room)).or(Some(beside))
    }
}

/// The rooms as a search from the start finds them, through every door.
struct RoomTree {
    depths: Vec<u32>,
    first_children: Vec<Option<RoomId>>,
}

impl RoomTree {
    fn of(layout: &Layout) -> RoomTree {
        let (neighbours, count) = (layout.neighbours(), layout.rooms().len());
        let mut tree = RoomTree { depths: vec![u32::MAX; count], first_children: vec![None; count] };
        let mut waiting: VecDeque<_> = layout.start_room().into_iter().collect();
        waiting.iter().for_each(|start| tree.depths[start.index()] = 0);
        while let Some(room) = waiting.pop_front() {
            for next in neighbours.of_room(room) {
                if tree.depths[next.index()] == u32::MAX {
                    tree.depths[next.index()] = tree.depths[room.index()] + 1;
                    tree.first_children[room.index()].get_or_insert(next);
                    waiting.push_back(next);
                }
            }
        }
        tree
    }
}
