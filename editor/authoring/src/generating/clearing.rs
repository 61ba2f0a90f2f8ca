//! Taking rooms off a map, so that those which stay are whole and walled in.

use std::collections::BTreeSet;

use formats::{Map, Pos, Rect, Tile};
use level::Level;
use level::grid::Mask;
use level::layout::{Door, Layout, RoomId};
use sim::generator::{RoomCut, gap};

/// A room or a door this near to the cleared place is taken to be waiting for it.
pub(super) const NEAR: i32 = 24;

pub(super) struct Clearing {
    /// It has every object still, whatever is left under it.
    pub(super) map: Map,
    /// The ids of those that went with their rooms and doors.
    pub(super) removed: BTreeSet<String>,
    /// The doors that led on from a room that stays, each by one of its tiles and with that room. They are wall now.
    pub(super) severed: Vec<(Pos, RoomId)>,
}

fn insert(mask: &mut Mask, tiles: impl IntoIterator<Item = Pos>) {
    tiles.into_iter().for_each(|pos| mask.insert(Rect::new(pos, 1, 1)));
}

impl Clearing {
    /// Empties `region` but for the rooms that stay, and takes the `doomed` rooms away wherever they are.
    pub(super) fn of(level: &Level, region: &[Rect], doomed: &BTreeSet<RoomId>) -> Clearing {
        let (old, layout) = (&level.map, &level.layout);
        let around = region.iter().copied().fold(Rect::default(), Rect::union);
        let severed: Vec<_> = layout
            .doors()
            .filter_map(|door| Some((door.tiles().next()?, severed_from(door, old, doomed, around)?)))
            .collect();
        let mut swept = Mask::empty(old.width(), old.height());
        doomed.iter().for_each(|&room| insert(&mut swept, RoomCut::of(old, layout, room).tiles()));
        let mut lost_doors = Mask::empty(old.width(), old.height());
        let leads_nowhere =
            |door: &Door| !door.rooms().is_empty() && door.rooms().iter().all(|it| doomed.contains(it));
        let severed_doors = severed.iter().filter_map(|&(tile, _)| layout.door_at(tile));
        for tile in layout.doors().filter(leads_nowhere).chain(severed_doors).flat_map(Door::tiles) {
            insert(&mut lost_doors, [tile]);
            swept.insert(Rect::new(tile, 1, 1).grown(1));
        }
        let mut spared = Mask::empty(old.width(), old.height());
        let standing = layout.rooms().filter(|(id, room)| {
            !doomed.contains(id) && !room.bounds().grown(2).intersection(around).is_empty()
        });
        for (room, _) in standing {
            insert(&mut spared, RoomCut::of(old, layout, room).tiles().filter(|&pos| !swept.contains(pos)));
        }
        region.iter().for_each(|&strip| swept.insert(strip));

        let stays = |pos: Pos| is_standing_ground(pos, old, layout, doomed) && !lost_doors.contains(pos);
        let mut map = old.clone();
        for pos in swept.positions().filter(|&pos| !stays(pos) && !spared.contains(pos)) {
            let is_wall = old.tile(pos) != Tile::Void && pos.surroundings().into_iter().any(stays);
            if is_wall && !old.tile(pos).is_walkable() {
                continue;
            }
            map.set(pos, if is_wall { Tile::Wall } else { Tile::Void });
            let layers = map.layers_mut().iter_mut().filter(|layer| !layer.is_locked);
            layers.for_each(|layer| layer.cells.set(pos, None));
        }
        let is_doomed = |room: Option<RoomId>| room.is_some_and(|room| doomed.contains(&room));
        let is_gone =
            |at: Pos| map.tile(at) != old.tile(at) || map.tile(at) == Tile::Void && swept.contains(at);
        let things = layout.things().iter().map(|(_, thing)| thing);
        let removed = things.filter(|thing| is_gone(thing.at) || is_doomed(thing.room) && !stays(thing.at));
        let removed = removed.map(|thing| thing.id.clone()).collect();
        let lost_rooms: Vec<Pos> = old.details().rooms.keys().copied().filter(|&at| is_gone(at)).collect();
        map.details_mut().rooms.retain(|at, _| !lost_rooms.contains(at));
        Clearing { map, removed, severed }
    }
}

/// The one room that stays beside a door which led to a doomed one, or which opens onto the void near `around`.
fn severed_from(door: Door, map: &Map, doomed: &BTreeSet<RoomId>, around: Rect) -> Option<RoomId> {
    let standing: Vec<_> = door.rooms().iter().copied().filter(|room| !doomed.contains(room)).collect();
    let is_open_ended = |tile: Pos| {
        gap(around, tile) <= NEAR && tile.neighbours().into_iter().any(|pos| map.tile(pos) == Tile::Void)
    };
    match standing[..] {
        [room] if door.rooms().len() > 1 || door.tiles().any(is_open_ended) => Some(room),
        _ => None,
    }
}

fn is_standing_ground(pos: Pos, map: &Map, layout: &Layout, doomed: &BTreeSet<RoomId>) -> bool {
    let is_standing = |pos: Pos| layout.room_at(pos).is_some_and(|room| !doomed.contains(&room));
    match map.tile(pos) {
        Tile::Floor => is_standing(pos),
        Tile::Door => {
            layout.door_at(pos).is_some_and(|door| door.rooms().iter().any(|it| !doomed.contains(it)))
        }
        tile => tile.is_walkable() && pos.neighbours().into_iter().any(is_standing),
    }
}
