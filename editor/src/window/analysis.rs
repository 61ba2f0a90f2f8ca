//! What the editor knows about the map on screen, worked out on a thread of its own.

use std::sync::Arc;
use std::time::Duration;

use authoring::diff::Diff;
use authoring::editing::{Shown, Worker};
use authoring::validation::{Problem, Severity, Validator};
use authoring::words::{capitalised, counted};
use formats::{EnemyKind, Map, Pos};
use level::grid::Distances;
use level::layout::{Layout, RoomId};
use level::{Level, Setup};
use sim::StartPreview;
use sim::combat::wave;

pub(super) struct Analysis {
    pub(super) level: Arc<Level>,
    /// The document's origin on the level's map.
    pub(super) origin: Pos,
    pub(super) problems: Vec<Problem>,
    /// Steps from the spawn, if an overlay needs them.
    pub(super) walks: Option<Distances>,
    pub(super) preview: StartPreview,
    pub(super) diff: Option<Diff>,
    /// As [`Shown::version`].
    pub(super) version: (u64, u64),
}

impl Analysis {
    fn of(map: Map, origin: Pos, inputs: &Inputs) -> Analysis {
        let level = Arc::new(Level::lenient(map, &inputs.setup).0);
        let (map, spawn) = (&level.map, level.layout.spawn().filter(|_| inputs.wants_walks));
        Analysis {
            problems: inputs.validator.check(&level),
            walks: spawn
                .map(|spawn| Distances::from(map.bounds(), [spawn], |pos| map.tile(pos).is_walkable())),
            preview: inputs.preview_seed.map(|seed| StartPreview::of(&level, seed)).unwrap_or_default(),
            diff: inputs.comparison.as_ref().map(|old| {
                Diff::between(
                    &Level::lenient(Map::clone(&old.map), &inputs.setup).0,
                    &level,
                    &inputs.validator,
                )
            }),
            version: inputs.version,
            origin,
            level,
        }
    }

    pub(super) fn count(&self, severity: Severity) -> usize {
        self.problems.iter().filter(|problem| problem.severity == severity).map(|problem| problem.count).sum()
    }

    /// The enemies that will be standing in a room when it wakes.
    pub(super) fn first_wave(&self, room: RoomId, seed: u64) -> impl Iterator<Item = (EnemyKind, Pos)> {
        let enemies = wave(&self.level, room, seed, 0).into_iter();
        enemies.filter_map(|enemy| Some((*EnemyKind::ALL.get(enemy.species as usize)?, enemy.tile)))
    }
}

/// "Chamber 4".
pub(super) fn kind_and_number(layout: &Layout, room: RoomId) -> String {
    format!("{} {room}", capitalised(layout.room(room).kind().name()))
}

/// The name that the designer gave the room, or else its kind and number.
pub(super) fn title(layout: &Layout, room: RoomId) -> String {
    layout.name(room).map_or_else(|| kind_and_number(layout, room), str::to_owned)
}

/// "3 enemies".
pub(super) fn enemies(layout: &Layout, room: RoomId) -> String {
    match layout.enemies(room) {
        0 => "no enemies".to_owned(),
        count => counted(count as usize, "enemy"),
    }
}

/// Another version of the map, whose differences are shown.
#[derive(Clone)]
pub(super) struct Comparison {
    pub(super) name: String,
    pub(super) map: Arc<Map>,
}

impl PartialEq for Comparison {
    fn eq(&self, other: &Comparison) -> bool {
        Arc::ptr_eq(&self.map, &other.map)
    }
}

/// Everything that an analysis depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Inputs {
    pub(super) version: (u64, u64),
    pub(super) setup: Setup,
    pub(super) validator: Validator,
    pub(super) wants_walks: bool,
    pub(super) preview_seed: Option<u64>,
    pub(super) comparison: Option<Comparison>,
}

pub(super) struct Analyst {
    worker: Worker<Analysis>,
    asked: Option<Inputs>,
    latest: Option<Arc<Analysis>>,
}

impl Analyst {
    pub(super) fn new(ctx: &egui::Context) -> Analyst {
        Analyst { worker: Worker::new(Duration::ZERO, super::waker(ctx)), asked: None, latest: None }
    }

    pub(super) fn follow(&mut self, shown: Shown, inputs: Inputs) {
        if let Some(old) = self.worker.take().and_then(|analysis| self.latest.replace(Arc::new(analysis))) {
            // Freeing a huge map's distances takes milliseconds.
            rayon::spawn(move || drop(old));
        }
        // The worker asks for a frame when it is done, so nothing is missed by waiting for it.
        if !self.worker.is_busy() && self.asked.as_ref() != Some(&inputs) {
            self.asked = Some(inputs.clone());
            let (map, origin) = (shown.map.clone(), shown.origin);
            self.worker.request(move || Analysis::of(map, origin, &inputs));
        }
    }

    pub(super) fn latest(&self) -> Option<&Arc<Analysis>> {
        self.latest.as_ref()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
