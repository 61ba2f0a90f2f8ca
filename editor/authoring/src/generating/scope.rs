//! Which of a map's rooms make way for new ones.

use std::collections::BTreeSet;

use formats::Rect;
use level::layout::{Layout, Neighbours, RoomId, RoomKind};
use level::things::Behaviour;

use crate::editing::Area;

/// Pinned rooms stay in either.
#[derive(Clone, Debug, PartialEq)]
pub enum Scope {
    /// The rooms that lie wholly in it go, and the new ones stay inside it.
    Selection(Area),
    WholeMap {
        may_grow: bool,
    },
}

/// What a scope takes from a map, in numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replaced {
    /// Without the corridors.
    pub rooms: u32,
    pub locks: u32,
    /// The rooms that stay only because they are pinned.
    pub pinned: u32,
}

impl Scope {
    pub fn replaced(&self, layout: &Layout) -> Replaced {
        let doomed = self.doomed_rooms(layout);
        let things = layout.things().iter().map(|(_, thing)| thing);
        let locks =
            things.filter(|thing| matches!(thing.behaviour, Behaviour::Lock { .. } | Behaviour::Gate { .. }));
        let doors = locks.filter_map(|lock| layout.door_at(lock.at));
        let pinned = layout.rooms().filter(|&(room, _)| layout.is_pinned(room) && self.covers(layout, room));
        Replaced {
            rooms: doomed.iter().filter(|&&room| !is_corridor(layout, room)).count() as u32,
            locks: doors.filter(|door| door.rooms().iter().any(|room| doomed.contains(room))).count() as u32,
            pinned: pinned.count() as u32,
        }
    }

    fn covers(&self, layout: &Layout, room: RoomId) -> bool {
        let Scope::Selection(area) = self else { return true };
        let is_selected = |strip: Rect| {
            let in_column = area.strips_between(strip.min.x, strip.max.x);
            in_column.iter().any(|selected| selected.intersection(strip) == strip)
        };
        layout.strips_of(room).all(is_selected)
    }

    /// With the corridors that would lead nowhere without them, and without those between two rooms that stay.
    pub(super) fn doomed_rooms(&self, layout: &Layout) -> BTreeSet<RoomId> {
        let rooms = layout.rooms().map(|(room, _)| room);
        let mut doomed: BTreeSet<_> =
            rooms.filter(|&room| !layout.is_pinned(room) && self.covers(layout, room)).collect();
        let neighbours = layout.neighbours();
        let mut unseen: BTreeSet<_> =
            doomed.iter().copied().filter(|&room| is_corridor(layout, room)).collect();
        while let Some(first) = unseen.pop_first() {
            let (stretches, beside) = corridor_from(first, &mut unseen, &neighbours);
            if beside.difference(&doomed).count() > 1 {
                doomed.retain(|room| !stretches.contains(room));
            }
        }
        let furnished: BTreeSet<_> = layout.things().iter().filter_map(|(_, thing)| thing.room).collect();
        let mut waiting: Vec<_> = doomed.iter().flat_map(|&room| neighbours.of_room(room)).collect();
        while let Some(room) = waiting.pop() {
            let beside = neighbours.of_room(room);
            let is_stub =
                beside.len() > 1 && beside.iter().filter(|other| !doomed.contains(other)).count() <= 1;
            if is_stub && is_corridor(layout, room) && !furnished.contains(&room) && doomed.insert(room) {
                waiting.extend(beside);
            }
        }
        doomed
    }
}

fn is_corridor(layout: &Layout, room: RoomId) -> bool {
    layout.room(room).kind() == RoomKind::Passage && layout.details(room).is_none()
}

/// Takes the stretches that are joined to the first out of `unseen`. Gives them, and every room beside one.
fn corridor_from(
    first: RoomId,
    unseen: &mut BTreeSet<RoomId>,
    neighbours: &Neighbours,
) -> (Vec<RoomId>, BTreeSet<RoomId>) {
    let (mut stretches, mut beside, mut waiting) = (Vec::new(), BTreeSet::new(), vec![first]);
    while let Some(stretch) = waiting.pop() {
        stretches.push(stretch);
        for other in neighbours.of_room(stretch) {
            beside.insert(other);
            waiting.extend(unseen.take(&other));
        }
    }
    (stretches, beside)
}
