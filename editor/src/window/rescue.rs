//! Keeping copies of unsaved work, and offering those that a crash left behind.

use std::path::PathBuf;

use authoring::editing::recovery::{Journal, Orphan};
use authoring::words::counted;
use formats::{Details, Map};
use level::layout::Layout;

use super::dialogs::Question;
use super::{Editor, Places};

fn recovery_folder(places: &Places) -> PathBuf {
    places.data.join("recovery")
}

#[derive(PartialEq)]
struct Work {
    version: (u64, u64),
    file: Option<PathBuf>,
    typed: Option<Details>,
}

/// One map's journal.
pub(super) struct Guard {
    journal: Journal,
    /// The unsaved work, or the lack of it, that the journal is known to hold.
    kept: Option<Option<Work>>,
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
    /// Hands every map's unsaved work to its journal, with any stroke under way or name being typed.
    pub(super) fn guard_work(&mut self) {
        for tab in self.tabs.iter_mut() {
            let (document, drawn, guard) = (tab.bench.document(), tab.bench.drawn(), &mut tab.guard);
            if let Some(outcome) = guard.journal.take_outcome()
                && !std::mem::replace(&mut guard.has_warned, outcome.is_err())
            {
                self.notices.report(
                    outcome.map_err(|error| format!("Unsaved work would not survive a crash: {error}")),
                );
            }
            let (is_drawing, typed) = (drawn.version.1 != 0, tab.inspector.pending.clone());
            let is_unsaved = document.is_modified() || is_drawing || typed.is_some();
            let work = is_unsaved.then(|| Work {
                version: drawn.version,
                file: document.path().map(PathBuf::from),
                typed,
            });
            // A stroke changes in every frame, and can wait for the frame that follows the next write.
            if guard.kept.as_ref() == Some(&work) || is_drawing && guard.journal.is_busy() {
                continue;
            }
            match guard.kept.insert(work) {
                Some(Work { typed, file, .. }) => {
                    let mut map = drawn.map.clone();
                    if let Some(typed) = &typed {
                        map.details_mut().clone_from(typed);
                    }
                    guard.journal.keep(map, file.as_deref());
                }
                None => guard.journal.clear(),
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
        for orphan in orphans {
            self.offer(orphan);
        }
    }

    pub(super) fn mention_other_recoveries(&mut self) {
        if !self.orphans().is_empty() {
            self.notices.warn("Another map has unsaved work: see File > Recover unsaved work");
        }
    }

    fn offer(&mut self, orphan: Orphan) {
        let untitled = || match orphan.load() {
            Ok(map) => format!("an untitled map with {}", counted(Layout::of(&map).rooms().len(), "room")),
            Err(_) => "an untitled map".to_owned(),
        };
        let name = orphan.file.as_ref().map_or_else(untitled, |file| file.display().to_string());
        let written = orphan.file.as_ref().and_then(|file| file.metadata().ok()?.modified().ok());
        let caution = if written > Some(orphan.written) {
            "\n\nThe file has changed since. The recovered map lacks those changes, and undoing brings them back."
        } else {
            ""
        };
        let text = format!(
            "The editor stopped {} ago with unsaved edits to {name}. Recovering them changes no file until you save.{caution}",
            age(&orphan)
        );
        // Both answers need it, and only one is ever given.
        let orphan = std::rc::Rc::new(std::cell::Cell::new(Some(orphan)));
        let to_discard = orphan.clone();
        let question = Question::new("Recover unsaved work?", text)
            .answer("Recover", move |editor| {
                if let Some(orphan) = orphan.take() {
                    editor.recover(orphan);
                }
            })
            .answer("Discard it", move |_| {
                if let Some(orphan) = to_discard.take() {
                    orphan.discard();
                }
            });
        self.ask(question.or("Not now"));
    }

    fn recover(&mut self, orphan: Orphan) {
        let map = match orphan.load() {
            Ok(map) => map,
            Err(error) => return self.ask(Question::failure("The work cannot be recovered", error)),
        };
        let file = orphan.file.as_ref().filter(|file| file.exists());
        if let Some(file) = file {
            self.open(file);
        }
        if !self.tabs.active().zip(file).is_some_and(|(tab, file)| tab.bench.document().is_at(file)) {
            let blank = Map::new(map.width(), map.height()).expect("a map's size is within the limits");
            self.open_untitled("Recovered", blank);
        }
        if let Some(tab) = self.tabs.active_mut() {
            tab.bench.replace("Recovered work", map);
            tab.guard.journal.adopt(orphan);
            tab.guard.kept = None;
        }
    }
}
