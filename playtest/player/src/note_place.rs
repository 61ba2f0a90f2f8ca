//! Where a player's note goes. A note about a death belongs where it happened, and is seldom begun before the
//! player is back at the start.

use glam::Vec2;
use level::grid::offset_of;
use protocol::replica::Frame;
use protocol::wire::MapStay;
use sim::Status;

/// A player who has walked this many tiles since coming back has moved on.
const MOVED_ON: f32 = 2.0;

/// A point that stays true as live edits move the map.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    at: Vec2,
    stay: MapStay,
}

impl Spot {
    fn of_player(frame: &Frame) -> Spot {
        Spot { at: frame.pos, stay: frame.stay }
    }

    /// None if the party has gone to another map.
    pub(crate) fn in_frame(self, frame: &Frame) -> Option<Vec2> {
        Some(self.at + offset_of(frame.stay.shift_since(self.stay)?))
    }
}

#[derive(Default)]
pub(crate) struct NotePlace {
    fell_at: Option<Spot>,
    returned_at: Option<Spot>,
}

impl NotePlace {
    /// Called once a frame.
    pub(crate) fn follow(&mut self, frame: &Frame) {
        if is_dead(frame.status) {
            if self.returned_at.take().is_some() || self.fell_at.is_none() {
                self.fell_at = Some(Spot::of_player(frame));
            }
        } else if self.fell_at.is_some() {
            let returned_at = self.returned_at.get_or_insert(Spot::of_player(frame)).in_frame(frame);
            if returned_at.is_none_or(|place| place.distance(frame.pos) > MOVED_ON) {
                *self = NotePlace::default();
            }
        }
    }

    /// For a note that is begun now: the spot, and how to say where that is.
    pub(crate) fn choose(&self, frame: &Frame) -> (Spot, &'static str) {
        self.fell_at.map_or((Spot::of_player(frame), "where you stand"), |spot| (spot, "where you died"))
    }
}

fn is_dead(status: Status) -> bool {
    match status {
        Status::Dungeon(dungeon) => dungeon.returns_at.is_some(),
        Status::Endless(endless) => endless.dungeon.returns_at.is_some(),
        Status::Arena(arena) => arena.eaten.is_some(),
        Status::Duel(_) => false,
    }
}
