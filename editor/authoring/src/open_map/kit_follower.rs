//! Keeping an open map's kit up with its `kit`, its project and the kit's files.

use std::sync::Arc;

use crate::import::Imported;
use crate::kits::{KitFault, KitFinder, Kits, LoadedKit, with_imported_art};
use crate::notice::Notice;
use crate::worker::{Repaint, Worker, drop_elsewhere};

/// More of them are on the Problems page.
const MOST_FAULTS_TOLD: usize = 2;

pub(super) struct KitFollower {
    pub(super) kits: Kits,
    pub(super) current: Arc<LoadedKit>,
    /// Of a map that names none. A map that a recording brought has the recording's.
    pub(super) fallback: Arc<LoadedKit>,
    /// Where the kit was last looked for, and after how many changes to files.
    asked: Option<(KitFinder, Option<String>, u64)>,
    /// What had come with the map then.
    imported: Option<Imported>,
    /// Whether `current` was found in another place than the one that is now named.
    is_of_another_place: bool,
    worker: Worker<Arc<LoadedKit>>,
}

impl KitFollower {
    pub(super) fn new(kits: Kits, repaint: &Repaint) -> KitFollower {
        KitFollower {
            kits,
            current: Arc::default(),
            fallback: Arc::default(),
            asked: None,
            imported: None,
            is_of_another_place: false,
            // The players wait for it too.
            worker: Worker::at_full_priority("Reading the kit", repaint),
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.worker.is_busy()
            || self.asked.as_ref().is_some_and(|&(.., changes)| changes != self.kits.changes())
    }

    /// Whether the map would be judged by the wrong kit just now.
    pub(super) fn is_awaited(&self) -> bool {
        self.is_of_another_place
    }

    /// `finder` is none for a map that has no file.
    pub(super) fn follow(
        &mut self,
        finder: Option<&KitFinder>,
        own: Option<&str>,
        imported: Option<&Imported>,
    ) -> Vec<Notice> {
        if self.imported.as_ref() != imported {
            (self.imported, self.asked) = (imported.cloned(), None);
        }
        let Some(finder) = finder.filter(|finder| finder.has_kit(own) || imported.is_some()) else {
            self.worker.take();
            (self.asked, self.is_of_another_place) = (None, false);
            self.current.clone_from(&self.fallback);
            return Vec::new();
        };
        let known = self.asked.as_ref().filter(|(known, name, _)| known == finder && name.as_deref() == own);
        let changes = self.kits.changes();
        self.is_of_another_place |= known.is_none();
        if known.is_none_or(|&(.., known)| known != changes) {
            let (kits, finder, own) = (self.kits.clone(), finder.clone(), own.map(str::to_owned));
            self.asked = Some((finder.clone(), own.clone(), changes));
            let imported = imported.cloned();
            self.worker
                .request(move || with_imported_art(kits.of_map(&finder, own.as_deref()), imported.as_ref()));
        }
        let Some(outcome) = self.worker.take() else { return Vec::new() };
        self.is_of_another_place = false;
        match outcome {
            Ok(loaded) => {
                let notices = news(&self.current, &loaded);
                drop_elsewhere(std::mem::replace(&mut self.current, loaded));
                notices
            }
            Err(failure) => vec![Notice::warning(failure)],
        }
    }
}

fn news(before: &LoadedKit, now: &LoadedKit) -> Vec<Notice> {
    let tell = |fault: &KitFault| {
        let help = fault.help.as_ref().map_or(String::new(), |help| format!("; {help}"));
        let outcome = match now.error.as_ref() == Some(fault) {
            true if now.is_stand_in => {
                "\nThe map is shown with the built-in kit, and loses nothing when saved"
            }
            true => "\nThe last good kit is still in use",
            false => "",
        };
        Notice::warning(format!("{}{help}{outcome}", fault.brief()))
    };
    let is_new = |fault: &&KitFault| before.faults().all(|known| known != *fault);
    let mut notices: Vec<_> = now.faults().filter(is_new).take(MOST_FAULTS_TOLD).map(tell).collect();
    if before.error.is_some() && now.error.is_none() {
        notices.push(Notice::plain("The kit is in order again"));
    }
    notices
}
