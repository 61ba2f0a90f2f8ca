//! Crossing a huge map a room at a time, since a search for a far goal would cover millions of tiles.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use formats::Pos;
use level::Level;
use level::layout::{Layout, RoomId};

/// On a map of no more tiles, any search is quick.
const SMALL_MAP: i32 = 512 * 512;
/// In tiles from one room's middle to the next. A goal that is nearer is searched for tile by tile.
const FAR: u32 = 128;

#[derive(Clone, Copy)]
struct Signpost {
    distance: u32,
    next: RoomId,
}

#[derive(Default)]
pub(super) struct Signposts {
    goal: Option<Pos>,
    /// By the rooms' numbers.
    posts: Vec<Option<Signpost>>,
}

impl Signposts {
    /// The room to go to from `from`, while `goal` is far off. The way has only doors whose tiles `may_pass`.
    pub(super) fn next_room(
        &mut self,
        level: &Level,
        from: RoomId,
        goal: Pos,
        may_pass: impl Fn(Pos) -> bool,
    ) -> Option<RoomId> {
        if level.map.width() * level.map.height() <= SMALL_MAP {
            return None;
        }
        if self.goal.replace(goal) != Some(goal) {
            self.posts = put_up(&level.layout, goal, from, may_pass);
        }
        let post = self.posts.get(from.0 as usize).copied().flatten().filter(|post| post.distance > FAR);
        if post.is_none() {
            // A search by tiles may disagree with them, and the two must not send a bot to and fro.
            self.take_down();
        }
        post.map(|post| post.next)
    }

    /// They give no more advice about this goal.
    pub(super) fn take_down(&mut self) {
        self.posts = Vec::new();
    }
}

/// Dijkstra's search from the goal outwards, until it is well past the room that the bot is in.
fn put_up(layout: &Layout, goal: Pos, from: RoomId, may_pass: impl Fn(Pos) -> bool) -> Vec<Option<Signpost>> {
    let mut neighbours = vec![Vec::new(); layout.rooms().len() + 1];
    for door in layout.doors().filter(|door| door.tiles().next().is_some_and(&may_pass)) {
        let rooms = door.joined_rooms();
        rooms.iter().for_each(|room| neighbours[room.0 as usize].extend_from_slice(rooms));
    }
    let beside_the_goal = goal.neighbours().into_iter().chain([goal]).filter_map(|tile| layout.room_at(tile));
    let mut frontier: BinaryHeap<_> = beside_the_goal.map(|room| Reverse((0, room, room))).collect();
    let (mut posts, mut limit) = (vec![None; neighbours.len()], u32::MAX);
    while let Some(Reverse((distance, room, next))) = frontier.pop() {
        if distance > limit {
            break;
        }
        if posts[room.0 as usize].is_some() {
            continue;
        }
        posts[room.0 as usize] = Some(Signpost { distance, next });
        if room == from {
            limit = distance.saturating_mul(2);
        }
        for &other in neighbours[room.0 as usize].iter().filter(|other| posts[other.0 as usize].is_none()) {
            let between = layout.room(room).middle().distance(layout.room(other).middle()) as u32;
            frontier.push(Reverse((distance.saturating_add(between + 1), other, room)));
        }
    }
    posts
}
