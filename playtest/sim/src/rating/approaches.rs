//! How players come to each room: in what order, by which ways, and with what in hand.
//!
//! One search goes over the rooms from the spawn. When it has seen all that is open, it opens every barrier that
//! what it has found can open, and goes on in a new stage. It goes by how rooms are joined, and not by their shapes
//! or enemies, so editing one room changes nothing about how another is come to.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, VecDeque};
use std::sync::Arc;

use formats::Pos;
use level::Level;
use level::layout::{RoomId, RoomKind};
use level::things::{Behaviour, ThingFlags, ThingIndex};

use super::links::{Link, Links, thresholds};
use crate::bots::Persona;
use crate::upgrades::Upgrades;

/// A way with fewer chambers is the shorter, whatever its passages.
const CHAMBER_LENGTH: u64 = 1 << 20;
/// Nobody goes round by more rooms than this to come in by another door.
const LONGEST_DETOUR: usize = 64;

/// How soon a room is come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    stage: u32,
    distance: u64,
}

/// The tiles of one way in, on any of which a player may be just before it enters.
pub(super) type Entrance = Vec<Pos>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Entrances {
    /// At the ends of the shortest ways. There is at least one.
    pub(super) usual: Vec<Entrance>,
    /// At the ends of ways round.
    pub(super) other: Vec<Entrance>,
}

pub struct Approaches {
    level: Arc<Level>,
    links: Links,
    ranks: BTreeMap<RoomId, Rank>,
    first_ways: BTreeMap<RoomId, Link>,
    /// The stage from which each barrier that starts shut is open.
    opened: BTreeMap<ThingIndex, u32>,
    things: BTreeMap<RoomId, Vec<ThingIndex>>,
    order: Vec<RoomId>,
}

impl Approaches {
    pub fn of(level: &Arc<Level>) -> Approaches {
        let mut things: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, thing) in level.layout.things().iter() {
            // A turret in a wall between two rooms is of the one that it shoots into.
            let aimed_at = match thing.behaviour {
                Behaviour::Turret { towards, .. } => level.layout.room_at(thing.at + towards),
                _ => None,
            };
            if let Some(room) = aimed_at.or(thing.room) {
                things.entry(room).or_default().push(index);
            }
        }
        let mut approaches = Approaches {
            level: Arc::clone(level),
            links: Links::of(level),
            ranks: BTreeMap::new(),
            first_ways: BTreeMap::new(),
            opened: BTreeMap::new(),
            things,
            order: Vec::new(),
        };
        approaches.search();
        approaches
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// Every reachable room, as the search came to them. Rooms behind the boss, and those that no key opens, are last.
    pub(super) fn rooms(&self) -> &[RoomId] {
        &self.order
    }

    /// The reachable rooms that have a fight, a trap or a target.
    pub fn rooms_to_rate(&self) -> impl Iterator<Item = RoomId> {
        self.order.iter().copied().filter(|&room| self.is_rated(room))
    }

    pub(crate) fn is_rated(&self, room: RoomId) -> bool {
        let layout = &self.level.layout;
        let is_a_trap = |&thing: &ThingIndex| {
            matches!(layout.things()[thing].behaviour, Behaviour::Spikes { .. } | Behaviour::Turret { .. })
        };
        self.level.mode.needs().chambers
            && (layout.has_a_fight(room)
                || layout.target(room).is_some()
                || self.things_in(room).iter().any(is_a_trap))
    }

    pub(super) fn things_in(&self, room: RoomId) -> &[ThingIndex] {
        self.things.get(&room).map_or(&[], Vec::as_slice)
    }

    /// The link by which the search came to a room. A start room has none.
    pub(super) fn first_way_into(&self, room: RoomId) -> Option<&Link> {
        self.first_ways.get(&room)
    }

    pub(super) fn comes_before(&self, room: RoomId, other: RoomId) -> bool {
        self.ranks.get(&room).zip(self.ranks.get(&other)).is_some_and(|(rank, others)| rank < others)
    }

    pub(super) fn is_boss_room(&self, room: RoomId) -> bool {
        self.level.layout.boss_room() == Some(room)
    }

    fn search(&mut self) {
        let level = Arc::clone(&self.level);
        let (layout, things) = (&level.layout, level.layout.things());
        let beside_the_spawn = layout.spawn().into_iter().flat_map(Pos::neighbours);
        let starts = beside_the_spawn.filter_map(|tile| layout.room_at(tile));
        let mut frontier: BinaryHeap<_> = starts.map(|room| Reverse((Rank::default(), room, None))).collect();
        let (mut flags, mut waiting) = (ThingFlags::default(), Vec::new());
        for stage in 1.. {
            while let Some(Reverse((rank, room, way))) = frontier.pop() {
                if self.ranks.contains_key(&room) {
                    continue;
                }
                self.ranks.insert(room, rank);
                self.order.push(room);
                if let Some(way) = way {
                    self.first_ways.insert(room, way);
                }
                self.gather(room, &mut flags);
                for link in self.links.out_of(room).iter().filter(|link| !self.ranks.contains_key(&link.to)) {
                    match self.arrival(link).filter(|_| !self.is_boss_room(room)) {
                        Some(rank) => frontier.push(Reverse((rank, link.to, Some(*link)))),
                        None => waiting.push(*link),
                    }
                }
            }
            waiting.retain(|link| !self.ranks.contains_key(&link.to));
            let opens = |link: &mut Link| {
                let Some(barrier) = link.barrier.filter(|_| !self.is_boss_room(link.from)) else {
                    return false;
                };
                if !things.is_open(barrier, &flags) && things.has_key_for(barrier, &flags) {
                    things.activate(barrier, &mut flags);
                }
                things.is_open(barrier, &flags)
            };
            let mut passed: Vec<_> = waiting.extract_if(.., opens).collect();
            if passed.is_empty() {
                passed = std::mem::take(&mut waiting);
            }
            if passed.is_empty() {
                break;
            }
            for link in passed {
                if let Some(barrier) = link.barrier {
                    self.opened.entry(barrier).or_insert(stage);
                }
                frontier.extend(
                    self.arrival(&link).map(|rank| Reverse((Rank { stage, ..rank }, link.to, Some(link)))),
                );
            }
        }
        // Markers and the floor of the margin join rooms too.
        let rooms = layout.rooms().map(|(room, _)| room);
        self.order.extend(rooms.filter(|room| !self.ranks.contains_key(room)));
        self.order.retain(|&room| layout.is_reachable(room));
    }

    /// Takes a room's keys, and opens the gates of its switches and levers.
    fn gather(&self, room: RoomId, flags: &mut ThingFlags) {
        let things = self.level.layout.things();
        for &thing in self.things_in(room) {
            match &things[thing].behaviour {
                Behaviour::Key { .. } | Behaviour::Switch { .. } => things.activate(thing, flags),
                Behaviour::Lever { targets } => {
                    for &gate in targets {
                        if !things.is_open(gate, flags) {
                            flags.flip(gate);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// How soon the link brings a player to its end, if it is ever taken.
    fn arrival(&self, link: &Link) -> Option<Rank> {
        let (layout, from) = (&self.level.layout, self.ranks.get(&link.from)?);
        let opens_at =
            match link.barrier.filter(|&barrier| !layout.things().is_open(barrier, ThingFlags::NONE)) {
                Some(barrier) => *self.opened.get(&barrier)?,
                None => 0,
            };
        let length = if layout.room(link.from).kind() == RoomKind::Passage { 1 } else { CHAMBER_LENGTH };
        Some(Rank { stage: from.stage.max(opens_at), distance: from.distance + length })
    }

    /// Whether a player can come down the link before it has been in the room at its end, or met the boss.
    fn is_a_way_in(&self, last: &Link, rank: Rank) -> bool {
        let is_taken = |link: &&Link| {
            !self.is_boss_room(link.from)
                && self.arrival(link).is_some_and(|soonest| soonest.stage <= rank.stage)
        };
        let mut behind: VecDeque<_> = Some(last).filter(is_taken).map(|link| link.from).into_iter().collect();
        let mut seen = BTreeSet::from([last.to, last.from]);
        while let Some(room) = behind.pop_front().filter(|_| seen.len() < LONGEST_DETOUR) {
            if self.ranks[&room] <= rank {
                return true;
            }
            let earlier = self.links.leading_to(room).iter().filter(is_taken).map(|link| link.from);
            behind.extend(earlier.filter(|&earlier| seen.insert(earlier)));
        }
        false
    }

    pub(super) fn entrances(&self, room: RoomId, persona: Persona) -> Entrances {
        let (layout, links) = (&self.level.layout, self.links.leading_to(room));
        let in_order = |links: Vec<&Link>| {
            let entrances = links.into_iter().map(|link| self.entrance(link));
            Vec::from_iter(entrances.filter(|tiles| !tiles.is_empty()).collect::<BTreeSet<_>>())
        };
        if let Some(spawn) = layout.spawn().filter(|_| self.ranks.get(&room) == Some(&Rank::default())) {
            return Entrances { usual: vec![vec![spawn]], other: Vec::new() };
        }
        let ways_in = |&rank| links.iter().filter(move |link| self.is_a_way_in(link, rank));
        let ways_in = self.ranks.get(&room).into_iter().flat_map(ways_in);
        let (usual, other) = ways_in.partition(|link| self.arrival(link) == self.ranks.get(&room).copied());
        let (mut usual, mut other) = (in_order(usual), in_order(other));
        if usual.is_empty() {
            usual = in_order(links.iter().filter(|link| self.arrival(link).is_some()).collect());
        }
        if usual.is_empty() {
            let reachable = layout.tiles_of(room).find(|&tile| layout.reachable().contains(tile));
            usual = vec![vec![reachable.unwrap_or(layout.room(room).first_tile())]];
        }
        other.retain(|entrance| persona != Persona::Rusher && !usual.contains(entrance));
        Entrances { usual, other }
    }

    fn entrance(&self, link: &Link) -> Entrance {
        let Some(door) = self.level.layout.door_at(link.through) else { return vec![link.through] };
        thresholds(door, link.to, &self.level).map(|(tile, _)| tile).collect()
    }

    /// Where someone who crosses the room from `start` is going: the farthest way out, or thing to take or use.
    pub(super) fn far_side(&self, room: RoomId, start: Pos) -> Option<Pos> {
        let (level, things) = (&*self.level, self.level.layout.things());
        let doors = self.links.out_of(room).iter().filter_map(|link| level.layout.door_at(link.through));
        let ways_out = doors.filter(|door| door.tiles().all(|tile| tile != start));
        let ways_out = ways_out.filter_map(|door| Some(thresholds(door, room, level).next()?.1));
        let is_sought = |&&thing: &&ThingIndex| {
            things.is_usable(thing, &level.map, ThingFlags::NONE)
                || matches!(things[thing].behaviour, Behaviour::Key { .. } | Behaviour::Switch { .. })
        };
        let sought = self.things_in(room).iter().filter(is_sought);
        let places = sought.flat_map(|&thing| things.standing_places(thing, &level.map));
        let goals = ways_out.chain(places).filter(|&tile| {
            level.layout.room_at(tile) == Some(room) && level.layout.reachable().contains(tile)
        });
        goals.max_by_key(|tile| ((tile.x - start.x).abs() + (tile.y - start.y).abs(), *tile))
    }

    /// What the chests before the room have given. A rusher opens none, and an explorer all before the boss.
    pub(super) fn upgrades(&self, room: RoomId, persona: Persona) -> Upgrades {
        let Some(rank) = self.ranks.get(&room).filter(|_| persona != Persona::Rusher) else {
            return Upgrades::default();
        };
        let comes_last = persona == Persona::Explorer && self.is_boss_room(room);
        let is_before = |other: &RoomId| {
            let is_sooner = |other: &Rank| other < rank || (comes_last && other.stage <= rank.stage);
            *other != room && self.ranks.get(other).is_some_and(is_sooner)
        };
        let found = self.things.iter().filter(|(other, _)| is_before(other)).flat_map(|(_, things)| things);
        found.fold(Upgrades::default(), |all, &thing| all.with(&self.level.layout.things()[thing].behaviour))
    }
}
