//! Tying new rooms into the map round them: a corridor to each piece that stayed, and a place for each spare object.

use std::collections::BTreeMap;

use formats::{Map, Object, Pos, Tile};
use level::Level;
use level::layout::{RoomId, RoomKind};
use sim::generator::{NewRoom, free_spot, gap, rehang};

use super::loose_ends::{LooseEnd, Role};
use crate::editing::{corridor_from_door, delete_objects};

/// How many of the nearest rooms a corridor is tried to.
const HOSTS_TRIED: usize = 3;
/// A loop that nothing needs is not worth a longer corridor.
const LONGEST_LOOP: i32 = 20;

pub(super) struct Joining<'a> {
    /// The map as it was, which has the spare objects at their old places.
    pub(super) old: &'a Level,
    pub(super) map: Map,
    /// In an order of play.
    pub(super) rooms: Vec<NewRoom>,
    pub(super) has_locks: bool,
    /// Each old room with the new ones that it has been joined to.
    pub(super) joined: Vec<(RoomId, usize)>,
}

impl Joining<'_> {
    pub(super) fn level(&self) -> Level {
        Level::new(self.map.clone(), self.old.mode, self.old.rules.clone())
    }

    fn spare(&self, id: &str) -> &Object {
        &self.old.map.details().objects[id]
    }

    fn put(&mut self, id: &str, at: Pos) {
        let mut object = self.spare(id).clone();
        object.at = at;
        self.map.details_mut().objects.insert(id.to_owned(), object);
    }

    /// The start leads into the first room and the last leads on to the goal, so that the new locks lie between them.
    pub(super) fn join_piece(&mut self, role: Role, end: &LooseEnd, last_is_boss: bool) -> Option<()> {
        let count = self.rooms.len();
        let hosts = match role {
            Role::Start => 0..1,
            Role::Goal if self.has_locks => count - 1..count,
            Role::Goal => count / 2..count,
            Role::Other => 0..(count - usize::from(last_is_boss)).max(1),
        };
        self.dig(end, hosts.collect())
    }

    /// Joins an end of a piece that is joined already, if that opens nothing sooner than it opens now, or is the only
    /// way to its room. Otherwise its door stays walled up.
    pub(super) fn join_loop(&mut self, end: &LooseEnd) {
        let level = self.level();
        let stages = level.puzzle().progression(&level.layout).map_or_else(BTreeMap::new, |it| it.stages);
        let stage_at = |tile: Pos| stages.get(&level.layout.room_at(tile)?);
        let is_boss = |tile: Pos| {
            level.layout.room_at(tile).is_some_and(|it| level.layout.room(it).kind() == RoomKind::Boss)
        };
        let suits = |&index: &usize| {
            let room = self.rooms[index];
            let is_a_loop =
                stage_at(room.floor) == stage_at(end.inside) && gap(room.bounds, end.front) <= LONGEST_LOOP;
            let is_new = !self.joined.contains(&(end.room, index));
            (stage_at(end.inside).is_none() || is_a_loop && !is_boss(end.inside))
                && is_new
                && !is_boss(room.floor)
        };
        self.dig(end, (0..self.rooms.len()).filter(suits).collect());
    }

    fn dig(&mut self, end: &LooseEnd, mut hosts: Vec<usize>) -> Option<()> {
        hosts.sort_by_key(|&host| gap(self.rooms[host].bounds, end.front));
        let dig_to = |host: usize| {
            let dug = corridor_from_door(
                &self.map,
                self.old.kit.kinds(),
                end.inside,
                end.door,
                self.rooms[host].floor,
            )?;
            Some((host, dug))
        };
        let (host, (map, door)) = hosts.into_iter().take(HOSTS_TRIED).find_map(dig_to)?;
        self.map = map;
        self.joined.push((end.room, host));
        end.barrier.iter().for_each(|id| self.put(id, door));
        Some(())
    }

    /// In the latest room that can be got to without it, and off the way if one is.
    pub(super) fn place_find(&mut self, id: &str) -> Option<()> {
        let level = self.level();
        let rooms = self
            .rooms
            .iter()
            .rev()
            .filter_map(|room| Some((room.is_aside, level.layout.room_at(room.floor)?)));
        let mut rooms: Vec<_> =
            rooms.filter(|&(_, room)| level.layout.room(room).kind() != RoomKind::Boss).collect();
        rooms.sort_by_key(|&(is_aside, _)| !is_aside);
        let spot = rooms.into_iter().find_map(|(_, room)| free_spot(&level, room))?;
        self.put(id, spot);
        Some(())
    }

    pub(super) fn place_exit(&mut self, id: &str) -> Option<()> {
        let room = self.rooms.last()?;
        let is_free = |&pos: &Pos| {
            self.map.tile(pos) == Tile::Floor && self.map.details().objects.values().all(|it| it.at != pos)
        };
        let spot = [room.floor].into_iter().chain(room.floor.neighbours()).find(is_free)?;
        self.put(id, spot);
        Some(())
    }

    /// On a new door where it matters. With no such door it is dropped, and this is false.
    pub(super) fn place_barrier(&mut self, id: &str, cleared: &Map) -> bool {
        let is_new = |door: Pos| !cleared.tile(door).is_walkable();
        let barred = rehang(&self.level(), id, self.spare(id), is_new);
        let is_placed = barred.is_some();
        match barred {
            Some(level) => self.map = level.map,
            None => delete_objects(self.map.details_mut(), &[id.to_owned()].into(), self.old.kit.kinds()),
        }
        is_placed
    }
}
