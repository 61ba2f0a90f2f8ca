//! The things that stand in the way of walkers and shots just now.

use formats::Pos;
use level::Level;
use level::layout::RoomId;
use level::things::{Behaviour, ThingFlags, ThingIndex};

#[derive(Clone, Copy)]
pub(crate) struct Obstacles<'a> {
    pub(crate) level: &'a Level,
    pub(crate) flags: &'a ThingFlags,
}

impl Obstacles<'_> {
    /// Most maps have none, and every question here is then answered without a lookup.
    #[inline]
    pub(crate) fn has_things(self) -> bool {
        !self.level.layout.things().is_empty()
    }

    /// The unbroken crate on a tile.
    #[inline]
    pub(crate) fn crate_at(self, tile: Pos) -> Option<ThingIndex> {
        if self.has_things() { self.level.layout.things().crate_at(tile, self.flags) } else { None }
    }

    #[inline]
    pub(crate) fn is_pit_or_crate(self, tile: Pos) -> bool {
        self.has_things() && (self.level.layout.things().is_pit(tile) || self.crate_at(tile).is_some())
    }

    #[inline]
    pub(crate) fn stops_shots(self, tile: Pos) -> bool {
        self.level.map.tile(tile).blocks_shots() || self.crate_at(tile).is_some()
    }

    /// The lock or gate that shuts the door of which `tile` is part.
    pub(crate) fn shut_barrier_at(self, tile: Pos) -> Option<ThingIndex> {
        let things = self.level.layout.things();
        things.barrier_at(tile).filter(|&barrier| !things.is_open(barrier, self.flags))
    }

    /// Whether the barrier is a lock whose key the party holds.
    pub(crate) fn can_unlock(self, barrier: ThingIndex) -> bool {
        self.level.layout.things().has_key_for(barrier, self.flags)
    }

    /// Whether `tile` is part of a one-way door that a step in this direction would go against.
    pub(crate) fn turns_back(self, tile: Pos, direction: Pos) -> bool {
        let things = self.level.layout.things();
        things.barrier_at(tile).is_some_and(|barrier| match things[barrier].behaviour {
            Behaviour::OneWay { towards } => towards == -direction,
            _ => false,
        })
    }

    /// The room's tile nearest to `pos` that has no pit and no crate, if it has such a tile.
    pub(crate) fn footing_in(self, room: RoomId, pos: Pos) -> Pos {
        let nearest = self.level.layout.nearest_tile(room, pos);
        if !self.is_pit_or_crate(nearest) {
            return nearest;
        }
        let clear = self.level.layout.tiles_of(room).filter(|&tile| !self.is_pit_or_crate(tile));
        clear.min_by_key(|tile| (tile.x - nearest.x).pow(2) + (tile.y - nearest.y).pow(2)).unwrap_or(nearest)
    }
}
