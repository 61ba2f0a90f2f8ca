//! What validation found in one file, kept without the map so that many files take little memory.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use authoring::kits::LoadedKit;
use authoring::validation::{Problem, Severity};
use formats::{Loaded, Map, Places, Pos, Rect};

/// How many tiles an excerpt shows to each side of a problem, and above and below it.
const EXCERPT_REACH: Pos = Pos::new(16, 2);

#[derive(Default)]
pub(super) struct Report {
    pub(super) path: PathBuf,
    pub(super) diagnostics: Vec<Diagnostic>,
    /// Whether the file is a kit, or a project file that names one wrongly, rather than a map.
    pub(super) is_kit: bool,
    /// None for a file that could not be read as a map.
    pub(super) kit: Option<Arc<LoadedKit>>,
    /// The files that its exits lead to.
    pub(super) next_maps: Vec<PathBuf>,
    pub(super) notes: Vec<String>,
    /// Which of its file's maps it is, if that holds several.
    pub(super) level: Option<String>,
    /// The tilesets, templates and levels that its file names.
    pub(super) sources: BTreeSet<PathBuf>,
    pub(super) places: Places,
    pub(super) fixed_tiles: usize,
    /// The map's new width and height, if a fix grew it.
    pub(super) grown_to: Option<(i32, i32)>,
    pub(super) denies_warnings: bool,
    /// What went wrong that is not the map's fault: its project file, or saving it.
    pub(super) failure: Option<anyhow::Error>,
}

pub(super) struct Diagnostic {
    pub(super) problem: Problem,
    pub(super) line_and_column: Option<(usize, usize)>,
    pub(super) excerpt: Option<Excerpt>,
}

/// The tiles around a problem, as a map whose top left tile is at `corner`.
pub(super) struct Excerpt {
    pub(super) corner: Pos,
    pub(super) rows: Vec<String>,
}

impl Report {
    pub(super) fn of(path: &Path, loaded: &Loaded, problems: Vec<Problem>) -> Report {
        let locate = |problem: Problem| {
            let first = problem.tiles.first().copied();
            let line_and_column = first.and_then(|pos| loaded.line_and_column(pos));
            let excerpt =
                first.filter(|_| problem.severity != Severity::Note).map(|pos| excerpt(loaded.map(), pos));
            Diagnostic { problem, line_and_column, excerpt }
        };
        Report {
            path: path.to_owned(),
            places: loaded.map().places().clone(),
            diagnostics: problems.into_iter().map(locate).collect(),
            ..Report::default()
        }
    }

    pub(super) fn unreadable(
        path: &Path,
        cause: &str,
        tiles: &[Pos],
        line_and_column: Option<(usize, usize)>,
    ) -> Report {
        let diagnostic =
            Diagnostic { problem: Problem::unreadable(cause, tiles), line_and_column, excerpt: None };
        Report { path: path.to_owned(), diagnostics: vec![diagnostic], ..Report::default() }
    }

    /// What follows the path to say which map is meant, or nothing.
    pub(super) fn level_suffix(&self) -> String {
        self.level.as_ref().map_or(String::new(), |level| format!(" (level {level})"))
    }

    pub(super) fn count(&self, severity: Severity) -> usize {
        let problems = self.diagnostics.iter().map(|diagnostic| &diagnostic.problem);
        problems.filter(|problem| problem.severity == severity).map(|problem| problem.count).sum()
    }

    pub(super) fn fails(&self) -> bool {
        self.failure.is_some()
            || self.kit.as_ref().is_some_and(|kit| kit.error.is_some())
            || self.count(Severity::Error) > 0
            || self.denies_warnings && self.count(Severity::Warning) > 0
    }
}

fn excerpt(map: &Map, middle: Pos) -> Excerpt {
    let area = Rect::spanning(middle - EXCERPT_REACH, middle + EXCERPT_REACH).intersection(map.bounds());
    let row = |y| (area.min.x..area.max.x).map(|x| map.tile(Pos::new(x, y)).symbol()).collect();
    Excerpt { corner: area.min, rows: (area.min.y..area.max.y).map(row).collect() }
}
