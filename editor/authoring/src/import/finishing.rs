//! What a level from another game may lack: a wall round it, a spawn, and a word on enemies.

use std::collections::HashSet;

use formats::{Encounter, Map, Pos, Rect, Tile};
use level::grid::{Connectivity, Mask, Regions};
use level::kit::Kit;
use level::layout::Layout;

use super::doors::add_doors;
use super::frame::Frame;
use crate::mapping::Mapping;

pub(super) fn finish(map: &mut Map, frame: &Frame, mapping: &Mapping) {
    if mapping.adds_a_spawn {
        add_spawn(map);
    }
    let mut in_levels = Mask::empty(map.width(), map.height());
    frame.levels.iter().for_each(|level| in_levels.insert(level.area));
    // Each tile on the rim of a level, with those beside it that are in none.
    let brinks = || {
        let rims = frame.levels.iter().flat_map(|level| rim(level.area));
        let pairs = rims.flat_map(|pos| pos.surroundings().map(|beyond| (pos, beyond)));
        pairs.filter(|&(_, beyond)| !in_levels.contains(beyond))
    };
    if mapping.clears_the_outside {
        clear_outside(map, brinks().map(|(pos, _)| pos));
    }
    if mapping.walls_the_edge {
        for (pos, beyond) in brinks() {
            if map.tile(pos).is_walkable() {
                map.set(beyond, Tile::Wall);
            }
        }
    }
    if mapping.adds_doors {
        add_doors(map);
    }
    if mapping.has_only_placed_enemies {
        let layout = Layout::of(map);
        for (_, room) in layout.rooms().filter(|&(id, _)| layout.automatic_enemies(id) > 0) {
            map.details_mut().rooms.entry(room.first_tile()).or_default().encounter =
                Some(Encounter::default());
        }
    }
}

fn rim(area: Rect) -> impl Iterator<Item = Pos> {
    let last = area.max - Pos::new(1, 1);
    let rows = (area.min.x..area.max.x).flat_map(move |x| [Pos::new(x, area.min.y), Pos::new(x, last.y)]);
    rows.chain((area.min.y..area.max.y).flat_map(move |y| [Pos::new(area.min.x, y), Pos::new(last.x, y)]))
}

fn add_spawn(map: &mut Map) {
    let layout = Layout::of(map);
    let boss_room = layout.boss_room();
    let largest = layout.rooms().max_by_key(|&(id, room)| (Some(id) != boss_room, room.area()));
    if let Some((room, _)) = largest.filter(|_| layout.spawn().is_none()) {
        map.set(layout.central_tile(room), Tile::Spawn);
    }
}

/// Ground that runs off the world and holds nothing of the game lies outside its walls.
fn clear_outside(map: &mut Map, on_the_brink: impl Iterator<Item = Pos>) {
    let ground = Regions::of(&Mask::of(map, Tile::is_walkable), Connectivity::Sides);
    let mut outside: HashSet<u32> = on_the_brink.filter_map(|pos| ground.at(pos)).collect();
    let markers = Mask::of(map, |tile| tile.is_walkable() && tile != Tile::Floor);
    if markers.is_empty() {
        return;
    }
    let (kit, objects) = (Kit::built_in(), &map.details().objects);
    let played = objects.values().filter(|object| kit.kinds().of(object).is_some());
    let destinations = played.clone().filter_map(|object| objects.get(object.field("to")?.as_text()?));
    for pos in played.chain(destinations).map(|object| object.at).chain(markers.positions()) {
        ground.at(pos).map(|region| outside.remove(&region));
    }
    for (strip, _) in ground.strips(map.bounds()).filter(|(_, region)| outside.contains(region)) {
        map.fill(strip, Tile::Void);
    }
}
