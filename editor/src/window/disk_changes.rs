//! Following the open maps' files, and their project files, as other programs change them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use authoring::project::Project;

use super::Editor;
use super::dialogs::Question;
use crate::watch::Watch;

#[derive(Default)]
pub(super) struct Watched {
    maps: Vec<PathBuf>,
    watch: Option<Watch>,
    changed: Arc<AtomicBool>,
}

impl Editor {
    /// Watches the open maps and their project files.
    pub(super) fn watch_files(&mut self) {
        let maps = || self.tabs.iter().filter_map(|tab| tab.bench.document().path());
        if !maps().eq(self.watched.maps.iter().map(PathBuf::as_path)) {
            let files = maps().map(Path::to_owned).chain(maps().filter_map(Project::file_for));
            let (changed, wake) = (self.watched.changed.clone(), super::waker(&self.ctx));
            let watch = Watch::new(files, move || {
                changed.store(true, Ordering::Relaxed);
                wake();
            });
            self.watched.maps = maps().map(Path::to_owned).collect();
            self.notices.report(watch.map(|watch| self.watched.watch = Some(watch)));
        }
    }

    pub(super) fn notice_changes_on_disk(&mut self) {
        if !self.watched.changed.swap(false, Ordering::Relaxed) {
            return;
        }
        self.read_projects();
        self.tabs.iter_mut().for_each(super::tab::Tab::commit_typing);
        let mut questions = Vec::new();
        for tab in self.tabs.iter_mut() {
            let (name, has_edits) =
                (tab.name(), tab.bench.document().has_edits() || tab.bench.dragged().is_some());
            if !tab.bench.notice_change_on_disk() {
                continue;
            }
            if !tab.bench.document().path().is_some_and(Path::exists) {
                self.notices.warn(format!("{name} is no longer on disk. Save it to put it back"));
            } else if has_edits {
                let text = "It also has unsaved edits here. Reloading can be undone.";
                let question = Question::about(tab, format!("{name} has changed on disk"), text);
                questions.push(question.answer("Reload", Editor::reload).or("Keep my edits"));
            } else {
                match tab.reload() {
                    Ok(()) => self.notices.tell(format!("Reloaded {name}, which changed on disk")),
                    Err(error) => self.notices.warn(format!("Not reloaded: {error}")),
                }
            }
        }
        for question in questions {
            self.ask(question);
        }
    }
}
