//! The objects of a mission that has been built: its locks and keys, its shortcuts and its rewards.

use formats::{Map, Object, Pos, Tile, Value};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::locks::{LockKind, add_object, unused_key_name};
use super::mission::{Mission, Part};
use super::placement::Placement;
use super::prefab::{Prefab, nearest};
use super::room::{Form, Room};

const UPGRADES: [&str; 3] = ["health", "damage", "speed"];

pub(super) struct Stocking<'a> {
    pub(super) mission: &'a Mission,
    pub(super) placed: &'a Placement,
    pub(super) prefabs: &'a [Prefab],
    /// Whether some of the keys may be small ones.
    pub(super) has_small_keys: bool,
}

impl Stocking<'_> {
    pub(super) fn add_to(&self, map: &mut Map, rng: &mut ChaCha8Rng) {
        self.add_locks(map, rng);
        self.add_shortcuts(map, rng);
        for (index, (room, part)) in self.placed.rooms.iter().zip(self.mission.parts()).enumerate() {
            let has_key = self.mission.locks.iter().any(|lock| lock.key_room == index);
            let has_reward = self.prefab_of(room).is_some_and(|prefab| prefab.has_reward);
            if matches!(part, Part::Detour | Part::DeadEnd) && !has_key && !has_reward {
                let reward = reward(part, spot(map, room), rng);
                add_object(map.details_mut(), reward, rng);
            }
        }
    }

    fn prefab_of(&self, room: &Room) -> Option<&Prefab> {
        if let Form::Prefab(index, _) = room.form { self.prefabs.get(index) } else { None }
    }

    fn add_locks(&self, map: &mut Map, rng: &mut ChaCha8Rng) {
        for lock in &self.mission.locks {
            let is_for_boss = self.mission.rooms[lock.barred_room].part == Part::Boss;
            let kind = match rng.random_range(0..4) {
                0 if !is_for_boss => LockKind::Gate,
                // A small key that could be spent on the next lock would skip this one.
                1 if !is_for_boss && self.has_small_keys && !lock.is_met_early => LockKind::SmallKey,
                _ => LockKind::Named(unused_key_name(map.details(), is_for_boss)),
            };
            let way = self.placed.way_into(lock.barred_room).expect("only the start has no way in");
            let room = &self.placed.rooms[lock.key_room];
            let has_fight = self.prefab_of(room).is_none_or(|prefab| prefab.enemies > 0);
            // A key in a room that players only pass through would be easy to miss.
            let on_clear = has_fight && (self.mission.rooms[lock.key_room].doors > 1 || rng.random());
            let ([door, _], spot) = (way.link.door_tiles(way.heading), spot(map, room));
            kind.add(map.details_mut(), door, spot, on_clear, rng);
        }
    }

    /// Each stands in the wall of the room that it leads back to, so that nobody walks up its corridor in vain.
    fn add_shortcuts(&self, map: &mut Map, rng: &mut ChaCha8Rng) {
        for way in self.placed.joins.iter().filter(|way| way.to < way.from) {
            let is_one_way =
                self.mission.rooms[way.from].way_back.is_some_and(|way_back| way_back.is_one_way);
            if let Some(towards) = Value::of_direction(way.heading).filter(|_| is_one_way) {
                let [_, door] = way.link.door_tiles(way.heading);
                add_object(map.details_mut(), Object::new("one-way", door).with("towards", towards), rng);
            }
        }
    }
}

/// Where a room's key or reward goes: in the open, as near to the middle as its cover allows.
pub(super) fn spot(map: &Map, room: &Room) -> Pos {
    if let Form::Prefab(_, stance) = &room.form {
        return stance.spot + room.offset;
    }
    let is_open =
        |pos: Pos| [pos].into_iter().chain(pos.surroundings()).all(|it| map.tile(it) == Tile::Floor);
    nearest(room.bounds(), room.middle(), is_open).unwrap_or(room.middle())
}

/// A chest at a dead end, and a potion or a little treasure on a detour.
fn reward(part: Part, at: Pos, rng: &mut ChaCha8Rng) -> Object {
    let chest = Object::new("chest", at);
    match (part, UPGRADES.choose(rng)) {
        (Part::DeadEnd, Some(&upgrade)) if rng.random() => chest.with("gives", upgrade),
        (Part::DeadEnd, _) => chest.with("amount", f64::from(rng.random_range(2..=4) * 25)),
        _ if rng.random_ratio(1, 3) => chest,
        _ => Object::new("potion", at),
    }
}
