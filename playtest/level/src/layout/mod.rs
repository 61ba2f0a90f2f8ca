//! What a map means: its rooms, doors, spawn and boss, and where players can walk. The overlays, the
//! validator, the bots and the server all read this one analysis.
//!
//! It runs after every edit of maps with millions of tiles, so it never visits tiles one by one. The map is
//! split once into [`BitPlanes`], from which each question ("floor?", "walkable?") is cut as a [`Mask`] of 64
//! tiles to a word. Questions about neighbours are then shifts: the tile above is the same word moved by one
//! bit, and the tile to the left is the same word of the column before, so the leaks of 64 tiles cost four
//! ANDs. To find what is connected, [`Regions`] reads each column of a mask as a few unbroken spans and joins
//! those that touch, so its work grows with the length of the walls and not with the area of the floor. Rooms
//! are the regions of floor, doors the regions of door tiles, and what is reachable is the spawn's region of
//! walkable tiles. The tests hold all of it to a plain flood fill.

mod doors;
mod neighbours;
mod reach;
pub(crate) mod room;
mod room_list;
#[cfg(test)]
mod tests;
mod twins;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use formats::{DifficultyTarget, Encounter, Map, Pos, Rect, RoomDetails, Tile};

pub use doors::Door;
use doors::Doors;
pub use neighbours::Neighbours;
pub use room::{MIN_CHAMBER_AREA, Room, RoomId, RoomKind, TILES_PER_ENEMY};
use room_list::RoomList;

use crate::grid::{BitPlanes, Connectivity, Mask, Regions};
use crate::kit::Kit;
use crate::things::{Kinds, Things};

/// Floor this close to the map's edge is in no room.
pub const MARGIN: i32 = 2;

#[derive(Clone, Debug)]
pub struct Layout {
    floor: Regions,
    rooms: RoomList,
    door_tiles: Mask,
    /// Set from the start, until they are [freed](Layout::free_doors).
    doors: OnceLock<Doors>,
    details: BTreeMap<RoomId, (Pos, RoomDetails)>,
    spawns: Mask,
    spawn: Option<Pos>,
    boss: Option<(RoomId, Pos)>,
    reachable: Mask,
    leaks: Mask,
    margin_floor: Mask,
    reserved: Mask,
    inner_walls: Mask,
    things: Things,
    /// Whether each room has reachable floor, where pits may cut a room in two.
    reached_rooms: Option<Vec<bool>>,
    twin_ranks: OnceLock<BTreeMap<RoomId, u32>>,
}

impl Layout {
    /// With the built-in kinds of object. A [`Level`](crate::Level) has its kit's.
    pub fn of(map: &Map) -> Layout {
        Layout::with_kinds(map, Kit::built_in().kinds())
    }

    pub(crate) fn with_kinds(map: &Map, kinds: &Kinds) -> Layout {
        Layout::new(map, Some(kinds).filter(|_| !map.details().objects.is_empty()))
    }

    /// For the modes that have no use for objects.
    pub(crate) fn ignoring_objects(map: &Map) -> Layout {
        Layout::new(map, None)
    }

    fn new(map: &Map, kinds: Option<&Kinds>) -> Layout {
        let planes = BitPlanes::of(map);
        let spawns = planes.mask(|tile| tile == Tile::Spawn);
        let spawn = spawns.positions().next();
        let door_tiles = planes.mask(|tile| tile == Tile::Door);
        let find_rooms = || {
            let (all_floor, inner) = (planes.mask(|tile| tile == Tile::Floor), map.bounds().grown(-MARGIN));
            let margin_floor = all_floor.outside(inner);
            let floor = Regions::of(&all_floor.within(inner), Connectivity::Sides);
            let (rooms, doors) =
                planes.both(|| RoomList::measure(&floor, map.width()), || Doors::find(&door_tiles, &floor));
            (floor, rooms, doors, margin_floor)
        };
        let find_reachable = |things: &Things| {
            let reachable = reach::reachable_from(spawn, planes.mask(Tile::is_walkable), things, map);
            let leaks = reachable.exposed(&planes.mask(|tile| tile != Tile::Void));
            let bosses = planes.mask(|tile| tile == Tile::Boss);
            let reserved = planes.mask(|tile| tile == Tile::Reserved);
            let inner_walls = planes.mask(|tile| tile == Tile::InnerWall);
            (reachable, leaks, bosses, reserved, inner_walls)
        };
        let mut things = Things::default();
        let ((floor, rooms, doors, margin_floor), (reachable, leaks, bosses, reserved, inner_walls)) =
            if kinds.is_none() {
                planes.both(find_rooms, || find_reachable(&things))
            } else {
                let (floor, rooms, doors, margin_floor) = find_rooms();
                if let Some(kinds) = kinds {
                    things = Things::of(map, kinds, &floor, doors.regions());
                }
                ((floor, rooms, doors, margin_floor), find_reachable(&things))
            };
        let reached_rooms = things.pits().map(|_| {
            let mut is_reached = vec![false; rooms.len()];
            for (strip, room) in floor.strips(map.bounds()) {
                is_reached[room as usize] =
                    is_reached[room as usize] || strip.positions().any(|tile| reachable.contains(tile));
            }
            is_reached
        });
        let (details, boss) = (BTreeMap::new(), None);
        let mut layout = Layout {
            floor,
            rooms,
            door_tiles,
            doors: doors.into(),
            details,
            spawns,
            spawn,
            boss,
            reachable,
            leaks,
            margin_floor,
            reserved,
            inner_walls,
            things,
            reached_rooms,
            twin_ranks: OnceLock::new(),
        };
        layout.note_markers(&bosses);
        for (&anchor, details) in &map.details().rooms {
            if let Some(room) = layout.room_at(anchor) {
                layout.details.entry(room).or_insert_with(|| (anchor, details.clone()));
            }
        }
        layout
    }

    fn note_markers(&mut self, bosses: &Mask) {
        let floor = &self.floor;
        let rooms_beside = |marker: Pos| marker.neighbours().into_iter().filter_map(|pos| floor.at(pos));
        for region in self.spawns.positions().flat_map(rooms_beside) {
            self.rooms.get_mut(region as usize).touches_spawn = true;
        }
        for marker in bosses.positions() {
            for room in rooms_beside(marker).map(RoomId::of_region) {
                self.rooms.get_mut(room.index()).touches_boss = true;
                if self.boss.is_none_or(|(last, _)| room > last) {
                    self.boss = Some((room, marker));
                }
            }
        }
    }

    /// Every room, in scan order.
    pub fn rooms(&self) -> impl ExactSizeIterator<Item = (RoomId, Room)> + DoubleEndedIterator {
        (0..self.rooms.len()).map(|index| (RoomId::of_region(index as u32), self.rooms.get(index)))
    }

    /// # Panics
    /// If the id is from another layout.
    #[inline]
    pub fn room(&self, id: RoomId) -> Room {
        self.rooms.get(id.index())
    }

    pub fn has_room(&self, id: RoomId) -> bool {
        id.index() < self.rooms.len()
    }

    /// The room whose floor is at `pos`.
    #[inline]
    pub fn room_at(&self, pos: Pos) -> Option<RoomId> {
        self.floor.at(pos).map(RoomId::of_region)
    }

    /// Whether `pos` is floor of this room. It is quicker than [`room_at`](Layout::room_at) for tiles far from it.
    #[inline]
    pub fn is_in_room(&self, pos: Pos, id: RoomId) -> bool {
        self.room(id).bounds().contains(pos) && self.room_at(pos) == Some(id)
    }

    /// The rooms' floor inside `area`, as rectangles one tile wide, in scan order.
    pub fn floor_strips(&self, area: Rect) -> impl Iterator<Item = (Rect, RoomId)> {
        self.floor.strips(area).map(|(strip, region)| (strip, RoomId::of_region(region)))
    }

    /// How many of the strips' tiles lie in each room.
    pub fn overlaps(&self, strips: impl Iterator<Item = Rect>) -> BTreeMap<RoomId, u32> {
        let mut tiles = BTreeMap::new();
        for (part, room) in strips.flat_map(|strip| self.floor_strips(strip)) {
            *tiles.entry(room).or_default() += part.height() as u32;
        }
        tiles
    }

    /// A room's tiles in scan order.
    pub fn tiles_of(&self, id: RoomId) -> impl Iterator<Item = Pos> {
        self.strips_of(id).flat_map(Rect::positions)
    }

    /// A room's floor as rectangles one tile wide, in scan order.
    pub fn strips_of(&self, id: RoomId) -> impl Iterator<Item = Rect> {
        self.floor_strips(self.room(id).bounds()).filter(move |&(_, room)| room == id).map(|(strip, _)| strip)
    }

    /// The room's tile nearest to its centre, which itself may be a pillar or outside a bent room.
    pub fn central_tile(&self, id: RoomId) -> Pos {
        let [x, y] = self.room(id).center().map(|mean| mean.round() as i32);
        self.nearest_tile(id, Pos::new(x, y))
    }

    /// The room's tile nearest to a place, as the crow flies.
    pub fn nearest_tile(&self, id: RoomId, Pos { x, y }: Pos) -> Pos {
        let room = self.room(id);
        if self.room_at(Pos::new(x, y)) == Some(id) {
            return Pos::new(x, y);
        }
        let nearest =
            self.strips_of(id).map(|strip| Pos::new(strip.min.x, y.clamp(strip.min.y, strip.max.y - 1)));
        nearest.min_by_key(|pos| (pos.x - x).pow(2) + (pos.y - y).pow(2)).unwrap_or(room.first_tile())
    }

    /// The details that the map sets for a room, with the tile they are stored under. If several
    /// entries lie in one room, the first in scan order counts.
    pub fn details(&self, id: RoomId) -> Option<(Pos, &RoomDetails)> {
        self.details.get(&id).map(|(anchor, details)| (*anchor, details))
    }

    pub fn name(&self, id: RoomId) -> Option<&str> {
        self.details(id)?.1.name.as_deref()
    }

    pub fn theme(&self, id: RoomId) -> Option<&str> {
        self.details(id)?.1.theme.as_deref()
    }

    pub fn is_pinned(&self, id: RoomId) -> bool {
        self.details(id).is_some_and(|(_, details)| details.pinned)
    }

    pub fn target(&self, id: RoomId) -> Option<DifficultyTarget> {
        self.details(id)?.1.target
    }

    pub fn encounter(&self, id: RoomId) -> Option<Encounter> {
        self.details(id)?.1.encounter
    }

    /// How many enemies the room holds, placed ones included and the boss left out.
    pub fn enemies(&self, id: RoomId) -> u32 {
        self.automatic_enemies(id) + self.things.enemies_in(id).len() as u32
    }

    /// Those that the game places: its encounter's, or with no placed ones either, as many as its area gives.
    pub fn automatic_enemies(&self, id: RoomId) -> u32 {
        match self.encounter(id) {
            Some(encounter) => encounter.total(),
            None if self.things.enemies_in(id).is_empty() => self.room(id).default_enemies(),
            None => 0,
        }
    }

    /// How many rooms of the same [outline](Room::outline) that could hold enemies lie nearer to the spawn.
    pub fn twin_rank(&self, id: RoomId) -> u32 {
        let could_hold_enemies =
            |&(id, room): &(RoomId, Room)| room.default_enemies() > 0 || self.encounter(id).is_some();
        let ranks =
            self.twin_ranks.get_or_init(|| twins::ranks(self.rooms().filter(could_hold_enemies), self.spawn));
        ranks.get(&id).copied().unwrap_or(0)
    }

    #[inline]
    pub fn things(&self) -> &Things {
        &self.things
    }

    #[inline]
    fn found_doors(&self) -> &Doors {
        self.doors.get_or_init(|| Doors::find(&self.door_tiles, &self.floor))
    }

    /// Gives up their memory, which on some maps is half of all. They are found again if they are asked for.
    pub fn free_doors(&mut self) {
        self.doors.take();
    }

    pub fn door_tiles(&self) -> &Mask {
        &self.door_tiles
    }

    pub fn doors(&self) -> impl ExactSizeIterator<Item = Door<'_>> {
        self.found_doors().iter()
    }

    pub fn neighbours(&self) -> Neighbours<'_> {
        Neighbours::of(self.found_doors())
    }

    pub fn door_at(&self, pos: Pos) -> Option<Door<'_>> {
        self.found_doors().at(pos)
    }

    /// The spawn that the game uses: the first in scan order.
    pub fn spawn(&self) -> Option<Pos> {
        self.spawn
    }

    pub fn spawns(&self) -> &Mask {
        &self.spawns
    }

    /// The first room beside the spawn.
    pub fn start_room(&self) -> Option<RoomId> {
        self.spawn?.neighbours().into_iter().filter_map(|pos| self.room_at(pos)).min()
    }

    /// The last boss room, and the first boss spawner that touches it.
    pub fn boss(&self) -> Option<(RoomId, Pos)> {
        self.boss
    }

    pub fn boss_room(&self) -> Option<RoomId> {
        self.boss.map(|(room, _)| room)
    }

    pub fn has_a_fight(&self, id: RoomId) -> bool {
        self.enemies(id) > 0 || self.boss_room() == Some(id)
    }

    /// The tiles that players can get to from the spawn, round pits and through teleporters and every barrier.
    /// With no spawn, all that are walkable.
    pub fn reachable(&self) -> &Mask {
        &self.reachable
    }

    /// Takes tiles out of reach. It is for a part of a map, which cannot tell by itself what the whole cuts off.
    pub fn cut_off(&mut self, tiles: &Mask) {
        self.reachable = self.reachable.without(tiles);
    }

    pub fn is_reachable(&self, id: RoomId) -> bool {
        match &self.reached_rooms {
            Some(is_reached) => is_reached[id.index()],
            None => self.reachable.contains(self.room(id).first_tile()),
        }
    }

    /// Reachable tiles beside the void or on the map's edge.
    pub fn leaks(&self) -> &Mask {
        &self.leaks
    }

    /// Floor in the margin, which is in no room.
    pub fn margin_floor(&self) -> &Mask {
        &self.margin_floor
    }

    /// The tiles of id 6.
    pub fn reserved(&self) -> &Mask {
        &self.reserved
    }

    /// The tiles of id 7.
    pub fn inner_walls(&self) -> &Mask {
        &self.inner_walls
    }
}
