//! Reading rooms and corridors from the tiles round a place, without analysing the whole map.

use formats::{Map, Object, Pos, Rect, RoomDetails, Tile};
use level::things::Kinds;

use super::geometry::middle;
use crate::editing::area::Area;
use crate::editing::doors::door_at;
use crate::editing::objects::changes::Ids;
use crate::naming::{shortened, with_article};

/// A larger floor is not taken hold of, since it could not follow the pointer.
pub(super) const MAX_ROOM_TILES: usize = 100_000;
/// Nor is one with more doors, or more ways out.
pub(super) const MAX_DOORS: usize = 64;
pub(super) const MAX_CORRIDOR_WIDTH: i32 = 7;
pub(super) const USUAL_CORRIDOR_WIDTH: i32 = 3;
/// How far an obstacle may reach out from a room's floor and still be the room's.
const OBSTACLE_REACH: i32 = 2;

/// A map, with the kinds by which its objects are read.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub(crate) map: &'a Map,
    pub(crate) kinds: &'a Kinds,
}

impl<'a> Plan<'a> {
    pub(super) fn objects_on(self, area: &Area) -> impl Iterator<Item = (&'a String, &'a Object)> {
        let (bounds, objects) = (area.bounds(), self.map.details().objects.iter());
        objects.filter(move |(_, object)| bounds.contains(object.at) && area.contains(object.at))
    }

    pub(super) fn behaves_as(self, object: &Object) -> Option<&'static str> {
        self.kinds.of(object)?.behaves_as
    }

    pub(super) fn pits_on(self, area: &Area) -> Area {
        let pits = self.objects_on(area).filter(|(_, object)| self.behaves_as(object) == Some("pit"));
        pits.map(|(_, pit)| pit.at).collect()
    }

    /// The objects in an area, and those on its walls that face no other floor.
    pub(super) fn belongings(self, inside: &Area) -> Ids {
        let faces_elsewhere = |at: Pos| {
            let mut around = at.neighbours().into_iter().chain([at]);
            around.any(|pos| is_open(self.map.tile(pos)) && !inside.contains(pos))
        };
        let is_hung = |at: Pos| !self.map.tile(at).is_walkable() && !faces_elsewhere(at);
        let with_walls = inside.grown(1);
        let own = self.objects_on(&with_walls).filter(|(_, it)| inside.contains(it.at) || is_hung(it.at));
        own.map(|(id, _)| id.clone()).collect()
    }

    /// The floor that can be walked to from `starts` without passing a door or a pit.
    pub(super) fn ground_from(self, starts: &Area) -> Area {
        let Some(space) = starts.positions().find_map(|pos| Space::at(self.map, pos)) else {
            return Area::default();
        };
        let ground = space.floor.without(&self.pits_on(&space.floor));
        let pieces = ground.pieces(false).into_iter();
        let reached = pieces.filter(|piece| starts.positions().any(|pos| piece.contains(pos)));
        reached.reduce(|all, piece| all.union(&piece)).unwrap_or(space.floor)
    }
}

/// Whether it is part of a room or a corridor.
pub(in crate::editing) fn is_open(tile: Tile) -> bool {
    tile.is_walkable() && tile != Tile::Door
}

pub(super) fn is_marker(tile: Tile) -> bool {
    matches!(tile, Tile::Spawn | Tile::Boss)
}

/// A room or a corridor: floor that is joined without a door.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Space {
    /// With any spawn or boss spawner.
    pub(in crate::editing) floor: Area,
}

impl Space {
    pub(in crate::editing) fn at(map: &Map, pos: Pos) -> Option<Space> {
        let floor = Area::flood(pos, false, MAX_ROOM_TILES, |pos| is_open(map.tile(pos)))?;
        (!floor.is_empty()).then_some(Space { floor })
    }

    /// Those that have a tile in the area.
    pub(in crate::editing) fn all_in(map: &Map, area: &Area) -> Vec<Space> {
        let mut spaces: Vec<Space> = Vec::new();
        for pos in area.positions().filter(|&pos| is_open(map.tile(pos))) {
            if !spaces.iter().any(|space| space.floor.contains(pos)) {
                // Every other tile of a floor that is too large would be flooded again.
                let Some(space) = Space::at(map, pos) else { break };
                spaces.push(space);
            }
        }
        spaces
    }

    pub(super) fn beside(map: &Map, door: &Area) -> Vec<Space> {
        Space::all_in(map, &door.sides())
    }

    /// It stops at one more than [`MAX_DOORS`].
    pub(super) fn doors(&self, map: &Map) -> Vec<Area> {
        let mut doors: Vec<Area> = Vec::new();
        for pos in self.floor.sides().positions().filter(|&pos| map.tile(pos) == Tile::Door) {
            if doors.len() <= MAX_DOORS && !doors.iter().any(|door| door.contains(pos)) {
                doors.push(door_at(map, pos));
            }
        }
        doors
    }

    /// How wide a door is on this side.
    pub(super) fn width_of(&self, door: &Area) -> i32 {
        let face = door.filtered(|pos| pos.neighbours().into_iter().any(|pos| self.floor.contains(pos)));
        face.bounds().width().max(face.bounds().height())
    }

    pub(super) fn details<'a>(&self, map: &'a Map) -> Option<(Pos, &'a RoomDetails)> {
        let mut rooms = map.details().rooms.iter();
        rooms.find(|&(&at, _)| self.floor.contains(at)).map(|(&at, details)| (at, details))
    }

    pub(super) fn has(&self, map: &Map, tile: Tile) -> bool {
        self.floor.positions().any(|pos| map.tile(pos) == tile)
    }

    /// Whether it is no more than a way between rooms: hardly wider than its doors or than `width`, with no name,
    /// marker or enemies of its own choosing. The game goes by area alone, and takes a long corridor for a chamber.
    pub(in crate::editing) fn is_narrow(&self, map: &Map, width: i32) -> bool {
        let is_designed = |(_, details): (Pos, &RoomDetails)| {
            details.name.is_some() || details.encounter.is_some_and(|encounter| encounter.total() > 0)
        };
        if self.floor.holds_square(MAX_CORRIDOR_WIDTH.max(width) + 2)
            || self.details(map).is_some_and(is_designed)
            || self.floor.positions().any(|pos| is_marker(map.tile(pos)))
        {
            return false;
        }
        let widest_door = self.doors(map).iter().map(|door| self.width_of(door)).max().unwrap_or(0);
        !self.inside(map).holds_square(widest_door.min(MAX_CORRIDOR_WIDTH).max(width) + 2)
    }

    /// Whether it could be dug again elsewhere, and be the same to a player.
    pub(super) fn is_corridor(&self, plan: Plan) -> bool {
        self.is_narrow(plan.map, USUAL_CORRIDOR_WIDTH) && plan.pits_on(&self.floor).is_empty()
    }

    /// Its floor with all that stands in it: obstacles, pillars, and doors that lead to no other room.
    pub(in crate::editing) fn inside(&self, map: &Map) -> Area {
        let is_foreign = |pos: Pos| map.tile(pos).is_walkable() && !self.floor.contains(pos);
        let near = self.floor.bounds().grown(OBSTACLE_REACH);
        let is_own_obstacle = |pos: Pos| {
            matches!(map.tile(pos), Tile::InnerWall | Tile::Reserved)
                && near.contains(pos)
                && !pos.surroundings().into_iter().any(|pos| map.tile(pos) == Tile::Void || is_foreign(pos))
        };
        let is_inside = |pos: Pos| self.floor.contains(pos) || is_own_obstacle(pos);
        let mut inside = Area::flood(self.any_tile(), false, usize::MAX, is_inside).unwrap_or_default();
        for door in self.doors(map) {
            if door.sides().positions().all(|pos| !is_foreign(pos)) {
                inside = inside.union(&door);
            }
        }
        let frame = inside.bounds().grown(1);
        let is_hole = |piece: &Area| !piece.contains(frame.min) && !piece.positions().any(is_foreign);
        let holes = Area::from(frame).without(&inside).pieces(true).into_iter().filter(is_hole);
        inside.union(&holes.collect())
    }

    pub(super) fn any_tile(&self) -> Pos {
        self.floor.strips()[0].min
    }

    pub(super) fn central_tile(&self) -> Pos {
        self.floor.nearest(middle(self.floor.bounds())).unwrap_or(self.any_tile())
    }

    /// In the name of a step: "Nave", "boss room", "room".
    pub(super) fn noun(&self, map: &Map) -> String {
        match self.details(map).and_then(|(_, details)| details.name.as_deref()) {
            Some(name) => shortened(name),
            None if self.has(map, Tile::Boss) => "boss room".to_owned(),
            None if self.has(map, Tile::Spawn) => "start room".to_owned(),
            None if self.is_narrow(map, USUAL_CORRIDOR_WIDTH) => "passage".to_owned(),
            None => "room".to_owned(),
        }
    }

    /// In a sentence: "the Nave", "the room at (12, 7)".
    pub(super) fn phrase(&self, map: &Map) -> String {
        match self.noun(map).as_str() {
            noun @ ("room" | "passage") => format!("the {noun} at {}", map.file_pos(self.central_tile())),
            noun => with_article(noun),
        }
    }
}

/// Of two rooms in the name of a step: "Nave to boss room", "Nave", "rooms".
pub(super) fn nouns(map: &Map, rooms: [&Space; 2], joiner: &str) -> String {
    let mut nouns = rooms.map(|room| room.noun(map)).to_vec();
    nouns.retain(|noun| !matches!(noun.as_str(), "room" | "passage"));
    if nouns.is_empty() { "rooms".to_owned() } else { nouns.join(&format!(" {joiner} ")) }
}

/// Of whatever is at a tile.
pub(super) fn phrase_at(map: &Map, pos: Pos) -> String {
    Space::at(map, pos).map_or_else(|| format!("what is at {}", map.file_pos(pos)), |space| space.phrase(map))
}

/// Whether any of its tiles can be walked on.
pub(super) fn has_walkable(map: &Map, rect: Rect) -> bool {
    let rect = rect.intersection(map.bounds());
    let rows = rect.min.y as usize..rect.max.y as usize;
    !rect.is_empty()
        && (rect.min.x..rect.max.x).any(|x| map.column(x)[rows.clone()].iter().any(|tile| tile.is_walkable()))
}
