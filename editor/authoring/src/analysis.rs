//! What is known about one version of a map: its rooms, its problems, and what overlays need.

use std::sync::Arc;

use formats::Map;
use level::grid::Distances;
use level::{Level, Setup};
use sim::StartPreview;

use crate::coordinates::Origin;
use crate::diff::Diff;
use crate::editing::Version;
use crate::validation::{Problem, Severity, Validator};
use crate::worker::ByIdentity;

/// The costly parts of an analysis, which are made only when an overlay shows them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    pub walks: bool,
    pub start_preview: bool,
    /// Bots' runs, which follow the analysis: see [`difficulty`](crate::difficulty).
    pub difficulty: bool,
}

impl Extras {
    pub const NONE: Extras = Extras { walks: false, start_preview: false, difficulty: false };

    pub(crate) fn and(self, other: Extras) -> Extras {
        Extras {
            walks: self.walks || other.walks,
            start_preview: self.start_preview || other.start_preview,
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
    pub problems: Vec<Problem>,
    /// Steps from the spawn.
    pub walks: Option<Distances>,
    pub start_preview: StartPreview,
    pub diff: Option<Diff>,
}

impl Analysis {
    /// Of a map that is not being edited.
    pub fn of(map: Map, options: &AnalysisOptions) -> Analysis {
        let AnalysisOptions { setup, seed, validator, extras, compared_with } = options;
        let level = Arc::new(Level::lenient(map, setup).0);
        let reachable = level.layout.reachable();
        let walks_from = |spawn| Distances::from(reachable.bounds(), [spawn], |pos| reachable.contains(pos));
        let diff_from = |old: &ByIdentity<Map>| {
            Diff::between(&Level::lenient(Map::clone(&old.0), setup).0, &level, validator)
        };
        Analysis {
            problems: validator.check(&level),
            walks: level.layout.spawn().filter(|_| extras.walks).map(walks_from),
            start_preview: if extras.start_preview {
                StartPreview::of(&level, *seed)
            } else {
                StartPreview::default()
            },
            diff: compared_with.as_ref().map(diff_from),
            origin: Origin::AS_OPENED,
            version: Version::default(),
            seed: *seed,
            level,
        }
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.problems.iter().filter(|problem| problem.severity == severity).map(|problem| problem.count).sum()
    }
}
