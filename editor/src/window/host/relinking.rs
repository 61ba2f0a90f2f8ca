//! Keeping a session's campaign up with the exits of the map being edited, and with the files behind them.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use authoring::campaign::LinkedMaps;
use authoring::exits::exit_targets;
use authoring::open_map::OpenMap;
use authoring::worker::{ByIdentity, Repaint, Worker};
use level::Level;
use playtest::Session;

use crate::window::notices::Notices;

const MOST_WARNINGS: usize = 3;

pub(super) struct Relinker {
    /// The level whose exits were last looked at, and the count of changes to files by then.
    seen: Option<(ByIdentity<Level>, u64)>,
    targets: BTreeSet<String>,
    pub(super) sources: BTreeSet<PathBuf>,
    warnings: Vec<String>,
    worker: Worker<LinkedMaps>,
}

impl Relinker {
    pub(super) fn new(repaint: &Repaint) -> Relinker {
        let (seen, targets, sources, warnings) = Default::default();
        Relinker { seen, targets, sources, warnings, worker: Worker::new("Loading the campaign", repaint) }
    }

    pub(super) fn follow(&mut self, map: &OpenMap, session: &Session, notices: &mut Notices) {
        match self.worker.take() {
            Some(Ok(LinkedMaps { campaign, sources, warnings, .. })) => {
                session.relink(campaign);
                let new = warnings.iter().filter(|warning| !self.warnings.contains(warning));
                new.take(MOST_WARNINGS).for_each(|warning| notices.warn(warning));
                (self.sources, self.warnings) = (sources, warnings);
            }
            Some(Err(failure)) => notices.warn(failure),
            None => {}
        }
        let Some((analysis, file)) = map.analysis().zip(map.path()) else { return };
        let (level, changes) = (Arc::clone(&analysis.level), map.kits().changes());
        let before = self.seen.replace((ByIdentity(Arc::clone(&level)), changes));
        if before == self.seen {
            return;
        }
        let targets: BTreeSet<_> = exit_targets(&level).into_iter().map(str::to_owned).collect();
        let have_files_changed = before.is_some_and(|(_, known)| known != changes);
        if targets != self.targets || have_files_changed && !targets.is_empty() {
            self.targets = targets;
            let (file, setup, kits) = (file.to_owned(), map.game.setup.clone(), map.kits().clone());
            self.worker.request(move || LinkedMaps::starting_with(&level, &file, &setup, &kits));
        }
    }
}
