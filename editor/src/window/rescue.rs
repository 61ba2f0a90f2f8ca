//! Keeping copies of unsaved work, and offering those that a crash left behind.

use std::path::PathBuf;

use authoring::editing::recovery::{Journal, Orphan};
use authoring::validation::counted;
use formats::Map;

use super::dialogs::Question;
use super::{Editor, Places};

fn recovery_folder(places: &Places) -> PathBuf {
    places.data.join("recovery")
}

/// One map's journal, and what it was last given.
pub(super) struct Guard {
    journal: Journal,
    kept: Option<((u64, u64), Option<PathBuf>)>,
    has_warned: bool,
}

impl Guard {
    pub(super) fn new(places: &Places, ctx: &egui::Context) -> Guard {
        Guard {
            journal: Journal::new(recovery_folder(places), super::waker(ctx)),
            kept: None,
            has_warned: false,
        }
    }

    pub(super) fn give_up(&mut self) {
        self.journal.clear();
    }
}

fn age(orphan: &Orphan) -> String {
    match orphan.written.elapsed().unwrap_or_default().as_secs() as usize / 60 {
        0 => "less than a minute".to_owned(),
        minutes @ ..120 => counted(minutes, "minute"),
        minutes @ ..2880 => counted(minutes / 60, "hour"),
        minutes => counted(minutes / 1440, "day"),
    }
}

impl Editor {
    /// Hands every map's unsaved work, a stroke under way included, to its journal.
    pub(super) fn guard_work(&mut self) {
        for tab in self.tabs.iter_mut() {
            let (document, drawn, guard) = (tab.bench.document(), tab.bench.drawn(), &mut tab.guard);
            let is_unsaved = document.is_modified() || tab.bench.dragged().is_some();
            let wanted = is_unsaved.then(|| (drawn.version, document.path().map(PathBuf::from)));
            if wanted != guard.kept {
                match wanted {
                    Some(_) => guard.journal.keep(drawn.map, document.path()),
                    None => guard.journal.clear(),
                }
                guard.kept = wanted;
            }
            if let Some(outcome) = guard.journal.take_outcome()
                && !std::mem::replace(&mut guard.has_warned, outcome.is_err())
            {
                self.notices.report(
                    outcome.map_err(|error| format!("Unsaved work would not survive a crash: {error}")),
                );
            }
        }
    }

    fn orphans(&self) -> Vec<Orphan> {
        Orphan::find_all(&recovery_folder(&self.places))
    }

    /// Returns how many there are.
    pub(super) fn offer_all_recoveries(&mut self) -> usize {
        self.orphans().into_iter().map(|orphan| self.offer(orphan)).count()
    }

    pub(super) fn offer_recovery_of_file(&mut self) {
        let Some(document) = self.tabs.active().map(|tab| tab.bench.document()) else { return };
        let mut orphans = self.orphans();
        orphans.retain(|orphan| orphan.file.as_ref().is_some_and(|file| document.is_at(file)));
        orphans.into_iter().for_each(|orphan| self.offer(orphan));
    }

    pub(super) fn mention_other_recoveries(&mut self) {
        if !self.orphans().is_empty() {
            self.notices.warn("Another map has unsaved work: see File > Recover unsaved work");
        }
    }

    fn offer(&mut self, orphan: Orphan) {
        let name = orphan.file.as_ref().map_or("an untitled map".into(), |file| file.to_string_lossy());
        let text = format!(
            "The editor stopped {} ago with unsaved edits to {name}. Recovering them changes no file until you save.",
            age(&orphan)
        );
        // Both answers need it, and only one is ever given.
        let orphan = std::rc::Rc::new(std::cell::Cell::new(Some(orphan)));
        let to_discard = orphan.clone();
        let question = Question::new("Recover unsaved work?", text)
            .answer("Recover", move |editor| {
                orphan.take().into_iter().for_each(|orphan| editor.recover(orphan))
            })
            .answer("Discard it", move |_| to_discard.take().into_iter().for_each(Orphan::discard));
        self.ask(question.or("Not now"));
    }

    fn recover(&mut self, orphan: Orphan) {
        let map = match orphan.load() {
            Ok(map) => map,
            Err(error) => return self.ask(Question::failure("The work cannot be recovered", error)),
        };
        let file = orphan.file.as_ref().filter(|file| file.exists());
        file.into_iter().for_each(|file| self.open(file));
        if !self.tabs.active().zip(file).is_some_and(|(tab, file)| tab.bench.document().is_at(file)) {
            let blank = Map::new(map.width(), map.height()).expect("a map's size is within the limits");
            self.open_untitled("Recovered", blank);
        }
        if let Some(tab) = self.tabs.active_mut() {
            tab.bench.replace("Recovered work", map);
            tab.guard.journal.adopt(orphan);
            // No version is this, so the adopted copy is rewritten or, if nothing is unsaved, cleared.
            tab.guard.kept = Some(((u64::MAX, 0), None));
        }
    }
}
