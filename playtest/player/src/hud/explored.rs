//! The part of a dungeon that the party has seen. The server keeps no such record: it is worked out here
//! from where players stand and which rooms have been fought in, which a late joiner is told too.

use std::collections::BTreeSet;
use std::sync::Arc;

use formats::{Map, Pos, Rect};
use level::Level;
use level::grid::Mask;
use level::layout::RoomId;
use protocol::wire::MapStay;

/// How much of a vast room one player uncovers at a time.
const SIGHT_TILES: i32 = 24;

pub(super) struct Explored {
    level: Arc<Level>,
    stay: MapStay,
    seen: Mask,
    /// The level's tiles where they have been seen, and void elsewhere.
    tiles: Map,
    /// Rooms that have been uncovered whole, so that it is done once.
    whole_rooms: BTreeSet<RoomId>,
    /// Where players stood at the last look, for the same reason.
    viewpoints: BTreeSet<Pos>,
}

impl Explored {
    pub(super) fn nothing_of(level: &Arc<Level>, stay: MapStay) -> Explored {
        let (width, height) = (level.map.width(), level.map.height());
        Explored {
            level: Arc::clone(level),
            stay,
            seen: Mask::empty(width, height),
            tiles: Map::new(width, height).expect("a map of this size exists"),
            whole_rooms: BTreeSet::new(),
            viewpoints: BTreeSet::new(),
        }
    }

    pub(super) fn tiles(&self) -> &Map {
        &self.tiles
    }

    pub(super) fn contains(&self, pos: Pos) -> bool {
        self.seen.contains(pos)
    }

    /// Carries what has been seen over a live edit.
    pub(super) fn follow(&mut self, level: &Arc<Level>, stay: MapStay) {
        if Arc::ptr_eq(&self.level, level) {
            return;
        }
        let before = std::mem::replace(self, Explored::nothing_of(level, stay));
        if let Some(shift) = stay.shift_since(before.stay) {
            for pos in before.seen.positions() {
                self.uncover(Rect::new(pos + shift, 1, 1));
            }
        }
    }

    /// Uncovers the rooms that players stand in, with their walls and doors.
    pub(super) fn look_from(&mut self, viewpoints: BTreeSet<Pos>) {
        let level = Arc::clone(&self.level);
        let earlier = std::mem::take(&mut self.viewpoints);
        for &pos in viewpoints.difference(&earlier) {
            let underfoot = Rect::new(pos, 1, 1);
            self.uncover(underfoot);
            // A spawn is in no room, and neither is a door, from which the next room is still unknown.
            let is_in_door = level.layout.door_at(pos).is_some();
            let beside = pos.neighbours().into_iter().filter(|_| !is_in_door);
            let room = std::iter::once(pos).chain(beside).find_map(|pos| level.layout.room_at(pos));
            for (strip, other) in level.layout.floor_strips(underfoot.grown(SIGHT_TILES)) {
                if Some(other) == room {
                    self.uncover(strip.grown(1));
                }
            }
        }
        self.viewpoints = viewpoints;
    }

    pub(super) fn uncover_room(&mut self, room: RoomId) {
        let level = Arc::clone(&self.level);
        if level.layout.has_room(room) && self.whole_rooms.insert(room) {
            level.layout.strips_of(room).for_each(|strip| self.uncover(strip.grown(1)));
        }
    }

    fn uncover(&mut self, area: Rect) {
        for pos in area.intersection(self.tiles.bounds()).positions() {
            // Writing a tile makes the minimap compare its column again.
            if !self.seen.contains(pos) {
                self.tiles.set(pos, self.level.map.tile(pos));
            }
        }
        self.seen.insert(area);
    }
}

#[cfg(test)]
mod tests {
    use formats::Tile;
    use level::{ModeKind, Rules};

    use super::*;

    const ROOMS: [&str; 7] =
        ["", " #############", " #...#...#...#", " #.S.+...+...#", " #...#...#...#", " #############", ""];
    const SPAWN: Pos = Pos::new(3, 3);

    fn level(map: Map) -> Arc<Level> {
        Arc::new(Level::new(map, ModeKind::Dungeon, Rules::default()))
    }

    fn from_the_spawn() -> Explored {
        let mut explored = Explored::nothing_of(&level(Map::from_rows(ROOMS).unwrap()), MapStay::default());
        explored.look_from([SPAWN].into());
        explored
    }

    fn middle_row(explored: &Explored) -> String {
        explored.tiles().rows().nth(3).unwrap().trim_end().to_owned()
    }

    #[test]
    fn a_room_is_uncovered_on_entering_it_and_not_from_its_door() {
        let mut explored = from_the_spawn();
        assert_eq!(middle_row(&explored), " #.S.+");
        explored.look_from([Pos::new(5, 3)].into());
        assert_eq!(middle_row(&explored), " #.S.+");
        explored.look_from([Pos::new(6, 3)].into());
        assert_eq!(middle_row(&explored), " #.S.+...+");
    }

    #[test]
    fn what_was_seen_moves_with_a_map_that_grows_and_shows_the_edit() {
        let mut explored = from_the_spawn();
        let mut grown = Map::from_rows(ROOMS.map(|row| format!("   {row}"))).unwrap();
        grown.set(Pos::new(5, 3), Tile::Wall);
        explored.follow(&level(grown), MapStay::default().edited(Pos::new(3, 0)));
        assert_eq!(middle_row(&explored), "    ##S.+");
    }

    #[test]
    fn another_map_starts_unexplored_however_alike_it_is() {
        let mut explored = from_the_spawn();
        explored.follow(&level(Map::from_rows(ROOMS).unwrap()), MapStay::default().next());
        assert_eq!(middle_row(&explored), "");
    }
}
