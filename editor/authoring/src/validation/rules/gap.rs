//! The gap between the players and a room that they cannot reach, and the fix that closes it.

use std::collections::VecDeque;

use formats::{Map, Patch, Pos, Tile};
use level::grid::Distances;
use level::layout::{Layout, RoomId};

use super::leak;
use crate::editing::rooms::fix::connection;
use crate::naming::shortened;
use crate::validation::problem::Fix;
use crate::validation::subject::Subject;

/// The fewest solid tiles that part the reachable ones from a room, from the players' side on.
pub(super) fn thinnest(map: &Map, layout: &Layout, room: RoomId) -> Vec<Pos> {
    way_to(map, layout, room, |_| false).into_iter().filter(|&pos| !map.tile(pos).is_walkable()).collect()
}

/// The way from a reachable tile to the room's middle that passes the fewest solid ones. It breaks no wall
/// beside a tile that is `spared`.
fn way_to(map: &Map, layout: &Layout, room: RoomId, is_spared: impl Fn(Pos) -> bool) -> Vec<Pos> {
    const UNSEEN: u8 = 0;
    const START: u8 = 5;
    let (bounds, start) = (map.bounds(), layout.central_tile(room));
    let index = |pos: Pos| (pos.x * bounds.max.y + pos.y) as usize;
    // For each tile, which of its neighbours it was reached from, counted from 1.
    let mut came_from = vec![UNSEEN; (map.width() * map.height()) as usize];
    came_from[index(start)] = START;
    // Walking is free, so all that can be walked to is searched before digging one tile further.
    let (mut walking, mut digging) = (VecDeque::from([start]), VecDeque::new());
    while let Some(pos) = walking.pop_front() {
        if layout.reachable().contains(pos) {
            let back = |pos: &Pos| pos.neighbours().get(usize::from(came_from[index(*pos)]) - 1).copied();
            return std::iter::successors(Some(pos), back).collect();
        }
        for (next, way_back) in pos.neighbours().into_iter().zip([4, 3, 2, 1]) {
            let breaks_a_wall = !map.tile(pos).is_walkable() || !map.tile(next).is_walkable();
            let is_barred = breaks_a_wall && (is_spared(pos) || is_spared(next));
            if bounds.contains(next) && came_from[index(next)] == UNSEEN && !is_barred {
                came_from[index(next)] = way_back;
                if map.tile(next).is_walkable() { &mut walking } else { &mut digging }.push_back(next);
            }
        }
        if walking.is_empty() {
            std::mem::swap(&mut walking, &mut digging);
        }
    }
    Vec::new()
}

/// Joins the players to a room where the gap is thinnest. That may be at another room that is cut off with it.
pub(super) fn connect(subject: &Subject, room: RoomId) -> Fix {
    let (layout, kinds) = (subject.layout, subject.level.kit.kinds().clone());
    let tile = layout.room(room).first_tile();
    let is_boss_room = layout.boss_room() == Some(room);
    let noun =
        layout.name(room).map_or(if is_boss_room { "boss room" } else { "room" }.to_owned(), shortened);
    let fix = Fix::offered("Connect", move |map, layout| {
        let room = layout.room_at(tile).filter(|&room| !layout.is_reachable(room))?;
        let spared = ground_of_the_boss(map, layout);
        let is_spared = |pos: Pos| {
            layout.things().barrier_at(pos).is_some()
                || spared.as_ref().is_some_and(|it| it.get(pos).is_some())
        };
        let mut way = way_to(map, layout, room, is_spared);
        if way.is_empty() {
            way = way_to(map, layout, room, |_| false);
        }
        // With no solid tile on the way, it is pits that part them.
        let last_solid = way.iter().rposition(|&pos| !map.tile(pos).is_walkable());
        let (from, to) = (*way.first()?, last_solid.map_or(tile, |last| way[last + 1]));
        connection(map, &kinds, from, to).or_else(|| Some(break_through(map, way)))
    });
    fix.connecting(noun)
}

/// Where a new corridor had better not end. Players who reach the boss's room do not go on from it, and a boss
/// that is cut off together with the lock before it should stay behind that lock.
fn ground_of_the_boss(map: &Map, layout: &Layout) -> Option<Distances> {
    let (room, things) = (layout.boss()?.0, layout.things());
    let start = [layout.central_tile(room)];
    if layout.is_reachable(room) {
        return Some(Distances::from(layout.room(room).bounds(), start, |pos| {
            layout.room_at(pos) == Some(room)
        }));
    }
    let is_free = |pos: Pos| map.tile(pos).is_walkable() && things.barrier_at(pos).is_none();
    things.has_barriers().then(|| Distances::from(map.bounds(), start, is_free))
}

/// Digs a walled passage one tile wide, with a door wherever it meets a room so that no two rooms become one.
fn break_through(map: &Map, mut way: Vec<Pos>) -> Patch {
    way.retain(|&pos| !map.tile(pos).is_walkable());
    let dug = way.iter().map(|&pos| {
        let meets_room = pos.neighbours().into_iter().any(|beside| map.tile(beside).is_walkable());
        (pos, if meets_room { Tile::Door } else { Tile::Floor })
    });
    Patch::set_tiles(map, leak::walls_beside(map, way.iter().copied()).chain(dug))
}
