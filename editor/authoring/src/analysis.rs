//! What is known about one version of a map: its rooms, its problems, and what overlays need.

use std::sync::Arc;

use formats::Map;
use level::grid::Distances;
use level::proof::{Progression, Verdict};
use level::{Level, Setup};
use sim::StartPreview;

use crate::coordinates::Origin;
use crate::diff::Diff;
use crate::editing::Version;
use crate::room_count::RoomCount;
use crate::validation::{Problem, Severity, Validator};
use crate::worker::ByIdentity;

/// The costly parts of an analysis, which are made only when an overlay shows them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    pub walks: bool,
    pub start_preview: bool,
    pub progression: bool,
    /// Bots' runs, which follow the analysis: see [`difficulty`](crate::difficulty).
    pub difficulty: bool,
}

impl Extras {
    pub const NONE: Extras =
        Extras { walks: false, start_preview: false, progression: false, difficulty: false };

    pub(crate) fn and(self, other: Extras) -> Extras {
        Extras {
            walks: self.walks || other.walks,
            start_preview: self.start_preview || other.start_preview,
            progression: self.progression || other.progression,
            difficulty: self.difficulty || other.difficulty,
        }
    }
}

/// Everything besides the map that an analysis depends on.
#[derive(Clone, Default, PartialEq)]
pub struct AnalysisOptions {
    pub setup: Setup,
    pub seed: u64,
    pub validator: Validator,
    pub extras: Extras,
    /// Another version of the map, to find the differences from.
    pub compared_with: Option<ByIdentity<Map>>,
}

pub struct Analysis {
    pub level: Arc<Level>,
    pub origin: Origin,
    pub version: Version,
    pub seed: u64,
    pub room_count: RoomCount,
    pub problems: Vec<Problem>,
    /// Steps from the spawn.
    pub walks: Option<Distances>,
    pub start_preview: StartPreview,
    pub progression: Option<Progression>,
    pub diff: Option<Diff>,
    /// Whether it leaves out all that waits for a slow proof.
    pub is_proving: bool,
}

impl Analysis {
    /// Of a map that is not being edited.
    pub fn of(map: Map, options: &AnalysisOptions) -> Analysis {
        Analysis::of_level(Arc::new(Level::lenient(map, &options.setup).0), options, false)
    }

    /// Without the proof if that is slow, so that an edit shows at once. [`proven`](Analysis::proven) adds it.
    pub(crate) fn hurried(map: Map, options: &AnalysisOptions) -> Analysis {
        let level = Arc::new(Level::lenient(map, &options.setup).0);
        let is_proving = !level.layout.things().is_empty() && level.quick_proof().is_none();
        Analysis::of_level(level, options, is_proving)
    }

    pub(crate) fn proven(&self, options: &AnalysisOptions) -> Analysis {
        let proven = Analysis::of_level(Arc::clone(&self.level), options, false);
        Analysis { origin: self.origin, version: self.version, ..proven }
    }

    fn of_level(level: Arc<Level>, options: &AnalysisOptions, is_proving: bool) -> Analysis {
        let AnalysisOptions { setup, seed, validator, extras, compared_with } = options;
        let validator = &if is_proving { validator.without_proof() } else { validator.clone() };
        let has_progression = extras.progression && !is_proving && !level.layout.things().is_empty();
        let reachable = level.layout.reachable();
        let walks_from = |spawn| Distances::from(reachable.bounds(), [spawn], |pos| reachable.contains(pos));
        let diff_from = |old: &ByIdentity<Map>| {
            Diff::between(&Level::lenient(Map::clone(&old.0), setup).0, &level, validator)
        };
        Analysis {
            room_count: RoomCount::of(&level.map, &level.layout),
            problems: validator.check(&level),
            walks: level.layout.spawn().filter(|_| extras.walks).map(walks_from),
            start_preview: if extras.start_preview {
                StartPreview::of(&level, *seed)
            } else {
                StartPreview::default()
            },
            progression: has_progression.then(|| level.puzzle().progression(&level.layout)).flatten(),
            is_proving,
            diff: compared_with.as_ref().map(diff_from),
            origin: Origin::AS_OPENED,
            version: Version::default(),
            seed: *seed,
            level,
        }
    }

    /// None for a map with no objects, and while it is being proved.
    pub fn verdict(&self) -> Option<&Verdict> {
        (!self.is_proving && !self.level.layout.things().is_empty()).then(|| &self.level.proof().verdict)
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.problems.iter().filter(|problem| problem.severity == severity).map(|problem| problem.count).sum()
    }
}
