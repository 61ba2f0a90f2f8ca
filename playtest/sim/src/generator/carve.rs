//! Turns a plan into tiles.

use formats::{Map, Pos, Rect, Tile};
use level::grid::Distances;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::cover;
use super::link::{CORRIDOR_WIDTH, RoomLink};
use super::outline::RoomOutline;
use super::plan::FloorPlan;

pub(super) fn dungeon(map: &mut Map, plan: &FloorPlan, rng: &mut ChaCha8Rng) {
    for room in &plan.rooms {
        floor(map, room.outline, rng);
    }
    for &link in &plan.links {
        way(map, link, rng);
    }
    map.set(plan.rooms[0].outline.center, Tile::Boss);
    map.set(plan.rooms[plan.start].outline.center, Tile::Spawn);
    for room in &plan.rooms {
        cover::furnish(map, room.outline, rng);
    }
    let rooms = plan.rooms.iter().map(|room| room.outline.bounds());
    for area in rooms.chain(plan.links.iter().map(|link| link.footprint())) {
        wall_in(map, area);
    }
}

pub(super) fn floor(map: &mut Map, outline: RoomOutline, rng: &mut ChaCha8Rng) {
    // A tip of a cave can hang on by a corner, and would be a room of its own.
    let connected = Distances::from(outline.bounds(), [outline.center], outline.floor(rng));
    for pos in outline.bounds().positions().filter(|&pos| connected.get(pos).is_some()) {
        map.set(pos, Tile::Floor);
    }
}

/// Digs from the middle of one room to the middle of the other, so it meets their floor whatever their
/// shape. Towards a cave it is a winding tunnel, which is narrowest at its door.
pub(super) fn way(map: &mut Map, link: RoomLink, rng: &mut ChaCha8Rng) {
    let (first, last) = link.gap();
    let [from, to] = link.ends.map(|room| link.axis.turned(room.center).x);
    let winding = match link.ends.map(RoomOutline::is_cave) {
        [false, false] => 0..0,
        [false, true] => first..to,
        [true, false] => from..last,
        [true, true] => from..to,
    };
    let doors = link.doors();
    let (sway, pace) = (rng.random_range(-2.4..2.4), rng.random_range(0.3..0.45));
    for along in from..=to {
        let (mut middle, mut sides) = (link.lane, [CORRIDOR_WIDTH / 2; 2]);
        if winding.contains(&along) {
            let past_door = along - doors[0];
            let calm = ((along - from).min(to - along) as f32 / 4.0).min(1.0);
            middle += (calm * sway * libm::sinf(past_door as f32 * pace)).round() as i32;
            sides = [2, 3].map(|widens_at| 1 + i32::from(past_door.abs() >= widens_at));
        }
        let [near, far] =
            [middle - sides[0], middle + sides[1]].map(|aside| link.axis.turned(Pos::new(along, aside)));
        map.fill(Rect::spanning(near, far), if doors.contains(&along) { Tile::Door } else { Tile::Floor });
    }
}

pub(super) fn wall_in(map: &mut Map, area: Rect) {
    for pos in area.grown(1).positions() {
        if map.tile(pos) == Tile::Void && pos.surroundings().iter().any(|&near| map.tile(near).is_walkable())
        {
            map.set(pos, Tile::Wall);
        }
    }
}
