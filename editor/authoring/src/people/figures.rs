//! The visits of many recordings, and each room's figure from them.

use std::collections::BTreeMap;
use std::sync::Arc;

use level::Level;
use level::layout::RoomId;
use sim::people::{Visit, visits};
use sim::rating::{Approaches, RoomTrial};
use sim::recording::{Recording, Stage};
use sim::trial::Estimate;

use crate::coordinates::{DocumentPos, Origin};
use crate::words::{counted, in_percent};

/// The stages that have visits, with those.
#[derive(Default)]
pub struct People(Vec<(Stage, Vec<Visit>)>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HumanFigure {
    /// Its runs are the visits.
    pub estimate: Estimate,
    /// Nobody has played the room as it is now, so the figure is of what it was.
    pub is_outdated: bool,
}

impl HumanFigure {
    pub fn has_an_interval(self) -> bool {
        self.estimate.has_an_interval()
    }

    /// "0.42 ±0.09", or "0.42".
    pub fn in_health_bars(self) -> String {
        if self.has_an_interval() { self.estimate.to_string() } else { format!("{:.2}", self.estimate.mean) }
    }

    /// "42% ±9, 12 visits", or "42%, 1 earlier visit".
    pub fn text(self) -> String {
        let figure = if self.has_an_interval() {
            in_percent(self.estimate)
        } else {
            format!("{:.0}%", self.estimate.mean * 100.0)
        };
        let noun = if self.is_outdated { "earlier visit" } else { "visit" };
        format!("{figure}, {}", counted(self.estimate.runs as usize, noun))
    }
}

/// Those of one version of an open map.
pub struct HumanFigures {
    pub level: Arc<Level>,
    pub origin: Origin,
    pub rooms: BTreeMap<RoomId, HumanFigure>,
}

impl HumanFigures {
    pub fn at(&self, place: DocumentPos) -> Option<HumanFigure> {
        self.rooms.get(&self.level.layout.room_at(self.origin.pos(place))?).copied()
    }
}

impl People {
    /// It goes through every frame, so it belongs on a worker.
    pub fn add(&mut self, recording: &Recording) {
        for own in visits(recording).chunk_by(|a, b| a.stage == b.stage) {
            self.0.push((recording.stages[own[0].stage].clone(), own.to_vec()));
        }
    }

    /// On any map.
    pub fn visits(&self) -> impl Iterator<Item = &Visit> {
        self.0.iter().flat_map(|(_, visits)| visits)
    }

    /// The figure of each room of this level that has been visited.
    pub fn on(&self, level: &Arc<Level>) -> BTreeMap<RoomId, HumanFigure> {
        let mut by_room: BTreeMap<RoomId, Vec<&Visit>> = BTreeMap::new();
        for (stage, visits) in self.0.iter().filter(|(stage, _)| stage.mode == level.mode) {
            let Some(shift) = stage.shift_onto(&level.map) else { continue };
            for visit in visits {
                if let Some(room) = level.layout.room_at(visit.tile + shift) {
                    by_room.entry(room).or_default().push(visit);
                }
            }
        }
        let approaches = Approaches::of(level);
        let figure = |(room, visits): (RoomId, Vec<&Visit>)| {
            let now = RoomTrial::new(&approaches, room, visits[0].trial.lineup());
            let (current, earlier): (Vec<&Visit>, _) =
                visits.into_iter().partition(|visit| visit.trial.is_the_same_room(&now));
            let is_outdated = current.is_empty();
            let costs =
                if is_outdated { earlier } else { current }.into_iter().map(|visit| visit.conduct.cost);
            (room, HumanFigure { estimate: Estimate::of(costs), is_outdated })
        };
        by_room.into_iter().map(figure).collect()
    }
}
