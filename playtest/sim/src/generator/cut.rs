//! One room of a map, told apart from what is round it.

use formats::{Details, Map, Pos, Rect, Tile, Transform};
use level::grid::Distances;
use level::layout::{Layout, RoomId};

/// A room's tiles: its floor, the walls and doors round that, and the pillars within it.
pub struct RoomCut {
    bounds: Rect,
    floor: Distances,
    /// What can be got to from beyond the bounds without crossing the floor.
    outside: Distances,
}

impl RoomCut {
    pub fn of(map: &Map, layout: &Layout, room: RoomId) -> RoomCut {
        let is_marker = |pos| matches!(map.tile(pos), Tile::Spawn | Tile::Boss);
        let is_floor = |pos| layout.room_at(pos) == Some(room) || is_marker(pos);
        // A marker may stand in an alcove, beyond the room's own bounds.
        let within = layout.room(room).bounds().grown(1);
        let floor = Distances::from(within, [layout.room(room).first_tile()], is_floor);
        let tiles = within.positions().filter(|&pos| floor.get(pos).is_some());
        let bounds = tiles.fold(Rect::default(), |bounds, pos| bounds.union(Rect::new(pos, 1, 1))).grown(1);
        let outside = Distances::from(bounds, [bounds.min], |pos| floor.get(pos).is_none());
        RoomCut { bounds, floor, outside }
    }

    fn has_floor_at(&self, pos: Pos) -> bool {
        self.floor.get(pos).is_some()
    }

    pub fn tiles(&self) -> impl Iterator<Item = Pos> {
        self.bounds.positions().filter(|&pos| self.contains(pos))
    }

    fn contains(&self, pos: Pos) -> bool {
        self.bounds.contains(pos) && (self.outside.get(pos).is_none() || self.is_beside_floor(pos))
    }

    fn is_beside_floor(&self, pos: Pos) -> bool {
        pos.surroundings().into_iter().any(|beside| self.has_floor_at(beside))
    }

    /// A map of the room alone, closed on all sides, with its details, objects and art, and void this wide round it.
    pub(super) fn piece(&self, map: &Map, margin: i32) -> Result<Map, formats::Error> {
        let frame = self.bounds.grown(margin);
        let mut piece = Map::from_fn(frame.width(), frame.height(), |pos| self.tile(map, pos + frame.min))?;
        let is_within = |at: Pos| piece.tile(at - frame.min) != Tile::Void;
        let mut details: Details = map.details().clone().take_placed(|_, at| is_within(at));
        details.notes.clear();
        details.rooms.values_mut().for_each(|room| room.pinned = false);
        let mut layers = map.layers().to_vec();
        for layer in &mut layers {
            (layer.cells, layer.is_locked) = (layer.cells.reframed(frame), false);
            let beyond = piece.bounds().positions().filter(|&pos| piece.tile(pos) == Tile::Void);
            beyond.for_each(|pos| layer.cells.set(pos, None));
        }
        layers.retain(|layer| !layer.cells.is_empty());
        *piece.details_mut() = details.transformed(Transform::shift(-frame.min));
        *piece.layers_mut() = layers;
        Ok(piece)
    }

    fn tile(&self, map: &Map, pos: Pos) -> Tile {
        let tile = map.tile(pos);
        let is_beside_floor = self.is_beside_floor(pos);
        match tile {
            _ if self.has_floor_at(pos) => tile,
            _ if !self.contains(pos) => Tile::Void,
            Tile::Door if is_beside_floor => tile,
            Tile::Wall | Tile::InnerWall | Tile::Reserved => tile,
            // A gap in the wall, or a room within this one.
            _ if is_beside_floor => Tile::Wall,
            _ => Tile::Void,
        }
    }
}
