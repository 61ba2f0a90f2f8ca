//! What bots have found so far about the rooms of one version of a map.

use std::collections::BTreeMap;
use std::sync::Arc;

use level::Level;
use level::layout::{Layout, RoomId};
use sim::rating::{Lineup, Rating, RoomTrial, Stop};
use sim::trial::Estimate;

use crate::coordinates::{DocumentPos, Origin};
use crate::words::in_percent;

#[derive(Clone)]
pub struct RoomDifficulty {
    pub trial: Arc<RoomTrial>,
    pub rating: Arc<Rating>,
    /// From before the last edit, or the last few if they were all of this room.
    pub(super) baseline: Option<Arc<Rating>>,
}

impl RoomDifficulty {
    /// The health bars that a visit costs, once the first few runs are in.
    pub fn estimate(&self) -> Option<Estimate> {
        Some(self.rating.estimate()).filter(|estimate| estimate.has_an_interval())
    }

    /// What the last edits have added, if chance cannot explain it. It is judged only once the figure is settled,
    /// since one of many looks would sooner or later see a change in anything.
    pub fn change(&self) -> Option<f32> {
        let baseline = self.baseline.as_ref().filter(|baseline| baseline.estimate().has_an_interval())?;
        let is_real = self.rating.is_settled() && self.rating.change_from(baseline).is_real();
        is_real.then(|| self.rating.estimate().mean - baseline.estimate().mean)
    }

    /// "35% ±4", or "35% ±4 (+12)".
    pub fn text(&self) -> Option<String> {
        let change = self.change().map(|change| format!(" ({:+.0})", change * 100.0));
        Some(in_percent(self.estimate()?) + &change.unwrap_or_default())
    }
}

#[derive(Clone)]
pub struct Difficulties {
    pub level: Arc<Level>,
    pub origin: Origin,
    pub lineup: Lineup,
    pub rooms: BTreeMap<RoomId, RoomDifficulty>,
    /// How many rooms are too large to be rated, or too far from the view.
    pub left_out: usize,
    /// Empty if any room is left out.
    pub order_of_play: Arc<[Stop]>,
}

impl Difficulties {
    /// The bots may have played an earlier version, whose rooms had other numbers, so a room is asked for by a tile.
    pub fn at(&self, place: DocumentPos) -> Option<&RoomDifficulty> {
        self.rooms.get(&self.level.layout.room_at(self.origin.pos(place))?)
    }

    /// The room that had most of the floor of a later layout's room.
    pub(super) fn forerunner(&self, later: &Layout, room: RoomId, origin: Origin) -> Option<&RoomDifficulty> {
        let floor = later.strips_of(room).map(|strip| strip.shifted(origin.shift_to(self.origin)));
        let (room, _) = self.level.layout.overlaps(floor).into_iter().max_by_key(|&(_, tiles)| tiles)?;
        self.rooms.get(&room)
    }
}
