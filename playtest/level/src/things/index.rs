//! A map's things, found by index, id, tile or room, and the rules by which keys, locks and gates work.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::Arc;

use formats::{Map, Pos, Rect};

use super::behaviour::{Behaviour, ThingIndex};
use super::flags::ThingFlags;
use super::kinds::{Kind, Kinds};
use crate::grid::{Mask, Regions};
use crate::layout::room::RoomId;

#[derive(Clone, Debug)]
pub struct Thing {
    pub id: String,
    pub at: Pos,
    /// The room whose floor it is on, or which its wall or marker is beside.
    pub room: Option<RoomId>,
    /// None if the kit lacks it.
    pub kind: Option<Arc<Kind>>,
    pub behaviour: Behaviour,
}

#[derive(Clone, Debug, Default)]
pub struct Things {
    all: Vec<Thing>,
    /// In scan order. A barrier is here once, under its own tile.
    by_tile: Vec<(Pos, ThingIndex)>,
    /// Every tile of each barred door, in scan order.
    barriers: Vec<(Pos, ThingIndex)>,
    pits: Option<Mask>,
    /// Each room's placed enemies, by wave.
    enemies: BTreeMap<RoomId, Vec<ThingIndex>>,
    on_clear: BTreeMap<RoomId, Vec<ThingIndex>>,
    keys_and_locks: Vec<ThingIndex>,
}

impl Index<ThingIndex> for Things {
    type Output = Thing;

    fn index(&self, ThingIndex(index): ThingIndex) -> &Thing {
        &self.all[index as usize]
    }
}

/// The entries of a list in scan order that are for one tile.
fn entries_at(entries: &[(Pos, ThingIndex)], tile: Pos) -> impl Iterator<Item = ThingIndex> {
    let from = &entries[entries.partition_point(|&(at, _)| at < tile)..];
    from.iter().take_while(move |&&(at, _)| at == tile).map(|&(_, index)| index)
}

impl Things {
    /// `floor` and `doors` are the regions of the map's rooms and doors.
    pub(crate) fn of(map: &Map, kinds: &Kinds, floor: &Regions, doors: &Regions) -> Things {
        let objects: Vec<_> = map.details().objects.iter().collect();
        let find = |id: &str| {
            let index = objects.binary_search_by_key(&id, |(id, _)| id).ok()?;
            Some((ThingIndex(index as u32), objects[index].1))
        };
        let room_of = |at: Pos| {
            floor.at(at).or_else(|| at.neighbours().into_iter().filter_map(|it| floor.at(it)).min())
        };
        let all = objects.iter().map(|&(id, object)| Thing {
            id: id.clone(),
            at: object.at,
            room: room_of(object.at).map(RoomId::of_region),
            kind: kinds.shared(&object.kind).cloned(),
            behaviour: Behaviour::of(object, kinds, find),
        });
        let mut things = Things { all: all.collect(), ..Things::default() };
        things.sort_out(map, floor, doors);
        things
    }

    fn sort_out(&mut self, map: &Map, floor: &Regions, doors: &Regions) {
        let mut barrier_of_door = BTreeMap::new();
        for (index, thing) in (0..).map(ThingIndex).zip(&self.all) {
            self.by_tile.push((thing.at, index));
            if let Some(door) = doors.at(thing.at).filter(|_| thing.behaviour.is_barrier()) {
                barrier_of_door.entry(door).or_insert(index);
            }
            if let Some(room) = thing.room.filter(|_| thing.behaviour.fires_on_clear()) {
                self.on_clear.entry(room).or_default().push(index);
            }
            match (&thing.behaviour, floor.at(thing.at)) {
                (Behaviour::Pit, _) => {
                    let pits = self.pits.get_or_insert_with(|| Mask::empty(map.width(), map.height()));
                    pits.insert(Rect::new(thing.at, 1, 1));
                }
                (Behaviour::Enemy { .. }, Some(room)) => {
                    self.enemies.entry(RoomId::of_region(room)).or_default().push(index)
                }
                (Behaviour::Key { .. } | Behaviour::Lock { .. }, _) => self.keys_and_locks.push(index),
                _ => {}
            }
        }
        self.by_tile.sort_unstable();
        if !barrier_of_door.is_empty() {
            let barred = doors
                .strips(map.bounds())
                .filter_map(|(strip, door)| Some((strip, *barrier_of_door.get(&door)?)));
            self.barriers =
                barred.flat_map(|(strip, index)| strip.positions().map(move |tile| (tile, index))).collect();
        }
        for enemies in self.enemies.values_mut() {
            enemies.sort_by_key(|enemy| match self.all[enemy.0 as usize].behaviour {
                Behaviour::Enemy { wave, .. } => wave,
                _ => 0,
            });
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (ThingIndex, &Thing)> {
        self.all.iter().enumerate().map(|(index, thing)| (ThingIndex(index as u32), thing))
    }

    /// For an index that may be of another map.
    pub fn get(&self, ThingIndex(index): ThingIndex) -> Option<&Thing> {
        self.all.get(index as usize)
    }

    pub fn with_id(&self, id: &str) -> Option<ThingIndex> {
        self.all.binary_search_by_key(&id, |thing| &thing.id).ok().map(|index| ThingIndex(index as u32))
    }

    pub fn at(&self, tile: Pos) -> impl Iterator<Item = ThingIndex> {
        entries_at(&self.by_tile, tile)
    }

    /// Those whose own tiles are in `area`, in scan order.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = ThingIndex> {
        entries_within(&self.by_tile, area).map(|(_, index)| index)
    }

    /// The lock, gate or one-way that holds for the door at this tile. Of several on one door, the first counts.
    #[inline]
    pub fn barrier_at(&self, tile: Pos) -> Option<ThingIndex> {
        entries_at(&self.barriers, tile).next()
    }

    /// The tiles of barred doors in `area`, in scan order, each with its barrier.
    pub fn barriers_within(&self, area: Rect) -> impl Iterator<Item = (Pos, ThingIndex)> {
        entries_within(&self.barriers, area)
    }

    pub fn has_barriers(&self) -> bool {
        !self.barriers.is_empty()
    }

    #[inline]
    pub fn is_pit(&self, tile: Pos) -> bool {
        self.pits.as_ref().is_some_and(|pits| pits.contains(tile))
    }

    pub(crate) fn pits(&self) -> Option<&Mask> {
        self.pits.as_ref()
    }

    /// The crate on this tile, unless it is broken.
    pub fn crate_at(&self, tile: Pos, flags: &ThingFlags) -> Option<ThingIndex> {
        self.at(tile)
            .find(|&thing| matches!(self[thing].behaviour, Behaviour::Crate { .. }) && !flags.has(thing))
    }

    /// The room's placed enemies, earlier waves first.
    pub fn enemies_in(&self, room: RoomId) -> &[ThingIndex] {
        self.enemies.get(&room).map_or(&[], Vec::as_slice)
    }

    /// The keys and switches that fire when the room is clear.
    pub fn fired_on_clearing(&self, room: RoomId) -> &[ThingIndex] {
        self.on_clear.get(&room).map_or(&[], Vec::as_slice)
    }

    /// The tile that a teleporter leads to, if a player can stand there.
    pub fn destination(&self, teleporter: ThingIndex, map: &Map) -> Option<Pos> {
        let Behaviour::Teleporter { to: Some(target) } = self[teleporter].behaviour else { return None };
        Some(self[target].at).filter(|&tile| self.is_ground(tile, map))
    }

    /// Whether a player could stand here, with every barrier open and every crate broken.
    #[inline]
    pub fn is_ground(&self, tile: Pos, map: &Map) -> bool {
        map.tile(tile).is_walkable() && !self.is_pit(tile)
    }

    /// Whether a lock has been opened, or a gate is open. A one-way door always is.
    pub fn is_open(&self, barrier: ThingIndex, flags: &ThingFlags) -> bool {
        match self[barrier].behaviour {
            Behaviour::Lock { .. } => flags.has(barrier),
            Behaviour::Gate { starts_open } => starts_open != flags.has(barrier),
            _ => true,
        }
    }

    /// The party's small keys that are not yet spent.
    pub fn small_keys(&self, flags: &ThingFlags) -> u32 {
        let flagged = self.keys_and_locks.iter().filter(|&&thing| flags.has(thing));
        let balance = flagged.map(|&thing| match self[thing].behaviour {
            Behaviour::Key { name: None, .. } => 1,
            Behaviour::Lock { name: None } => -1,
            _ => 0,
        });
        balance.sum::<i32>().max(0) as u32
    }

    /// The names of the party's named keys, in order.
    pub fn named_keys(&self, flags: &ThingFlags) -> Vec<&str> {
        let name = |&thing: &ThingIndex| match &self[thing].behaviour {
            Behaviour::Key { name, .. } if flags.has(thing) => name.as_deref(),
            _ => None,
        };
        let mut names: Vec<_> = self.keys_and_locks.iter().filter_map(name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Every name that a key or a lock has, in order.
    pub fn key_names(&self) -> Vec<&str> {
        let name = |&thing: &ThingIndex| match &self[thing].behaviour {
            Behaviour::Key { name, .. } | Behaviour::Lock { name } => name.as_deref(),
            _ => None,
        };
        let mut names: Vec<_> = self.keys_and_locks.iter().filter_map(name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Whether walking into this lock would open it.
    pub fn has_key_for(&self, lock: ThingIndex, flags: &ThingFlags) -> bool {
        match &self[lock].behaviour {
            Behaviour::Lock { name: Some(name) } => self.named_keys(flags).contains(&name.as_str()),
            Behaviour::Lock { name: None } => self.small_keys(flags) > 0,
            _ => false,
        }
    }

    /// Takes a key, opens a lock, fires a switch, pulls a lever, or uses up anything else, with no check that
    /// it may be done. Only a lever works more than once.
    pub fn activate(&self, thing: ThingIndex, flags: &mut ThingFlags) {
        match &self[thing].behaviour {
            Behaviour::Lever { targets } => {
                targets.iter().chain([&thing]).for_each(|&flipped| flags.flip(flipped))
            }
            Behaviour::Switch { targets, .. } if !flags.has(thing) => {
                for &gate in targets {
                    if !self.is_open(gate, flags) {
                        flags.flip(gate);
                    }
                }
                flags.set(thing, true);
            }
            _ => flags.set(thing, true),
        }
    }

    /// Whether the use button does something to it, rather than stepping on it or clearing its room.
    pub fn is_usable(&self, thing: ThingIndex, map: &Map, flags: &ThingFlags) -> bool {
        match self[thing].behaviour {
            Behaviour::Lever { .. } | Behaviour::Exit { .. } => true,
            Behaviour::Teleporter { .. } => self.destination(thing, map).is_some(),
            Behaviour::Switch { on_clear, .. } => {
                !on_clear && !map.tile(self[thing].at).is_walkable() && !flags.has(thing)
            }
            Behaviour::Chest { .. } => !flags.has(thing),
            _ => false,
        }
    }

    /// The tiles from which the proof takes a thing to be usable: its own, or those beside the wall that it hangs on.
    pub fn standing_places(&self, thing: ThingIndex, map: &Map) -> impl Iterator<Item = Pos> {
        let at = self[thing].at;
        let can_hang = matches!(self[thing].behaviour, Behaviour::Lever { .. } | Behaviour::Switch { .. });
        let hangs = can_hang && !map.tile(at).is_walkable();
        let beside = at.neighbours().into_iter().filter(move |_| hangs);
        beside.chain([at]).filter(|&tile| self.is_ground(tile, map))
    }

    /// What the use button would act on from this tile. A player reaches one step farther than the proof asks,
    /// but never over a barrier, a pit or a corner, so that gains nothing but comfort.
    pub fn usable_from(&self, tile: Pos, map: &Map, flags: &ThingFlags) -> Option<ThingIndex> {
        let is_plain = |tile| self.is_ground(tile, map) && self.barrier_at(tile).is_none();
        let is_in_reach = |place: &Pos| {
            let around = Rect::spanning(tile, *place);
            *place == tile || around.width().max(around.height()) <= 2 && around.positions().all(is_plain)
        };
        let near =
            self.within(Rect::new(tile, 1, 1).grown(2)).filter(|&thing| self.is_usable(thing, map, flags));
        let squared_distance = |other: Pos| (other.x - tile.x).pow(2) + (other.y - tile.y).pow(2);
        let ranked = near.filter_map(|thing| {
            let nearest = self.standing_places(thing, map).filter(is_in_reach).map(squared_distance).min()?;
            Some((nearest, squared_distance(self[thing].at), thing))
        });
        ranked.min().map(|(.., thing)| thing)
    }

    /// The flags of an earlier version of the map, for the things that still have their ids and kinds.
    pub fn carried_over(&self, earlier: &Things, flags: &ThingFlags) -> ThingFlags {
        let heir = |old: &Thing| {
            let is_same_kind = |&new: &ThingIndex| {
                std::mem::discriminant(&self[new].behaviour) == std::mem::discriminant(&old.behaviour)
            };
            self.with_id(&old.id).filter(is_same_kind)
        };
        flags.iter().filter_map(|thing| heir(earlier.get(thing)?)).collect()
    }
}

fn entries_within(entries: &[(Pos, ThingIndex)], area: Rect) -> impl Iterator<Item = (Pos, ThingIndex)> {
    let columns = if entries.is_empty() { 0..0 } else { area.min.x..area.max.x };
    columns.flat_map(move |x| {
        let from = &entries[entries.partition_point(|&(at, _)| at < Pos::new(x, area.min.y))..];
        from.iter().copied().take_while(move |&(at, _)| at < Pos::new(x, area.max.y))
    })
}
