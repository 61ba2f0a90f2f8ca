//! The order of play as a curve draws it: a main line through the rooms that every player must enter, and the
//! others as branches.

use std::collections::{BTreeMap, BTreeSet};

use level::layout::{RoomId, RoomKind};
use level::things::{Behaviour, ThingFlags, ThingIndex};

use super::approaches::Approaches;

/// A chamber, or another room that is [rated](Approaches::rooms_to_rate).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    pub room: RoomId,
    /// It is on the way neither to the goal nor to a key, switch or lever that the way needs.
    pub is_optional: bool,
    /// Only a player who has killed the boss comes here.
    pub is_past_the_boss: bool,
    /// The index of the stop that it follows: on the main line, or on its branch.
    pub follows: Option<usize>,
}

/// In an order that keys and locks allow, with the boss after all that can be played before it.
pub fn order_of_play(approaches: &Approaches) -> Vec<Stop> {
    let (layout, needed) = (&approaches.level().layout, needed_rooms(approaches));
    let mut past_the_boss = BTreeSet::new();
    for &room in approaches.rooms() {
        let is_late = |from: RoomId| approaches.is_boss_room(from) || past_the_boss.contains(&from);
        if approaches.first_way_into(room).is_some_and(|link| is_late(link.from)) {
            past_the_boss.insert(room);
        }
    }
    let mut rooms = approaches.rooms().to_vec();
    rooms.sort_by_key(|room| (past_the_boss.contains(room), approaches.is_boss_room(*room)));

    let (mut stops, mut last_needed) = (Vec::new(), None);
    // For each room, the last stop on the way there.
    let mut last_stops = BTreeMap::new();
    for room in rooms {
        let mut last = approaches.first_way_into(room).and_then(|link| last_stops.get(&link.from).copied());
        if layout.room(room).kind() == RoomKind::Chamber || approaches.is_rated(room) {
            let is_optional = !needed.contains(&room);
            let follows = if is_optional { last } else { last_needed.replace(stops.len()) };
            last = Some(stops.len());
            stops.push(Stop { room, is_optional, is_past_the_boss: past_the_boss.contains(&room), follows });
        }
        last_stops.extend(last.map(|last| (room, last)));
    }
    stops
}

/// Works back from the boss and the first exit. With neither, every room has to be cleared.
fn needed_rooms(approaches: &Approaches) -> BTreeSet<RoomId> {
    let (layout, things) = (&approaches.level().layout, approaches.level().layout.things());
    let in_rooms = |&room: &RoomId| approaches.things_in(room).iter().map(move |&thing| (thing, room));
    let mut found: Vec<_> = approaches.rooms().iter().flat_map(in_rooms).collect();
    let exit = found.iter().find(|&&(thing, _)| matches!(things[thing].behaviour, Behaviour::Exit { .. }));
    let mut wanted = Vec::from_iter(exit.map(|&(_, room)| room));
    wanted.extend(layout.boss_room());
    if wanted.is_empty() {
        return approaches.rooms().iter().copied().collect();
    }
    let (mut needed, mut shut) = (BTreeSet::new(), Vec::new());
    loop {
        while let Some(room) = wanted.pop() {
            if needed.insert(room)
                && let Some(link) = approaches.first_way_into(room)
            {
                wanted.push(link.from);
                let barrier = link.barrier.filter(|&barrier| !things.is_open(barrier, ThingFlags::NONE));
                shut.extend(barrier.map(|barrier| (barrier, room)));
            }
        }
        let Some((barrier, beyond)) = shut.pop() else { return needed };
        let serves = |&(_, &(thing, room)): &(usize, &(ThingIndex, RoomId))| {
            opens(&things[thing].behaviour, barrier, &things[barrier].behaviour)
                && approaches.comes_before(room, beyond)
        };
        // One that lies on the way saves a detour.
        let best =
            found.iter().enumerate().filter(serves).min_by_key(|(_, (_, room))| !needed.contains(room));
        if let Some((index, &(_, room))) = best {
            wanted.push(room);
            if things[barrier].behaviour == (Behaviour::Lock { name: None }) {
                found.remove(index);
            }
        }
    }
}

fn opens(thing: &Behaviour, barrier: ThingIndex, barriers_behaviour: &Behaviour) -> bool {
    match (thing, barriers_behaviour) {
        (Behaviour::Key { name, .. }, Behaviour::Lock { name: wanted }) => name == wanted,
        (Behaviour::Switch { targets, .. } | Behaviour::Lever { targets }, _) => targets.contains(&barrier),
        _ => false,
    }
}
