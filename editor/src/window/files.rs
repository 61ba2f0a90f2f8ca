//! Opening, saving and closing maps.

use std::path::{Path, PathBuf};

use authoring::editing::Document;
use authoring::project::Project;
use authoring::words::capitalised;
use egui::ViewportCommand;
use formats::{ErrorKind, Format, LoadOptions, Map, SaveOptions};

use super::Editor;
use super::actions::Action;
use super::dialogs::{Layer, Purpose, Question};
use super::rescue::Guard;

impl Editor {
    pub(super) fn open_untitled(&mut self, name: &str, map: Map) {
        self.add_tab(name, Document::untitled(map));
    }

    fn add_tab(&mut self, name: &str, document: Document) {
        self.tabs.add(name, document, &self.ctx, &self.art, Guard::new(&self.places, &self.ctx));
    }

    pub(super) fn open(&mut self, path: &Path) {
        if path.extension().is_some_and(|extension| extension == sim::recording::EXTENSION) {
            return self.open_recordings(&[path.to_owned()]);
        }
        let already_open = self.tabs.iter().find(|tab| tab.bench.document().is_at(path)).map(|tab| tab.id);
        if !already_open.is_some_and(|id| self.tabs.activate(id)) {
            self.open_with(path, Project::load_options(path));
        }
    }

    pub(super) fn open_with(&mut self, path: &Path, options: LoadOptions) {
        match Document::open(path, options) {
            Ok((document, notes)) => {
                for note in notes {
                    self.notices.tell(capitalised(&note));
                }
                self.add_tab("Untitled", document);
                self.settle_into_file();
                self.offer_recovery_of_file();
            }
            Err(error) if error.kind() == ErrorKind::WhichLayer => {
                self.ask(Layer::new(path.to_owned(), &error))
            }
            Err(error) => self.ask(Question::failure("The map cannot be opened", error)),
        }
    }

    fn settle_into_file(&mut self) {
        if let Some(path) = self.tabs.active().and_then(|tab| tab.bench.document().path()) {
            self.settings.remember(path);
        }
        self.read_projects();
    }

    pub(super) fn read_projects(&mut self) {
        for tab in self.tabs.iter_mut() {
            match tab.bench.document().path().map(Project::for_map) {
                Some(Ok(project)) => tab.project = project,
                Some(Err(error)) => self.notices.warn(error.to_string()),
                None => {}
            }
        }
    }

    /// Saves the map in front and, if that works, does `then`.
    pub(super) fn save(&mut self, then: Option<Action>) {
        match self.tabs.active().and_then(|tab| tab.bench.document().path()) {
            Some(path) => self.save_to(path.to_owned(), then),
            None => self.choose_file(Purpose::Save { then }),
        }
    }

    pub(super) fn save_to(&mut self, path: PathBuf, then: Option<Action>) {
        let Some(tab) = self.tabs.active_mut() else { return };
        tab.commit_typing();
        if tab.has_unread_change && tab.bench.document().is_at(&path) {
            let text =
                format!("Another program has changed {}, and its version could not be read.", tab.name());
            let question = Question::about(tab, "Replace the changed file?", text)
                .answer("Save elsewhere…", move |editor| editor.choose_file(Purpose::Save { then }))
                .answer("Replace it", move |editor| {
                    if let Some(tab) = editor.tabs.active_mut() {
                        tab.has_unread_change = false;
                    }
                    editor.save_to(path, then);
                });
            return self.ask(question.or("Cancel"));
        }
        let is_accepted = tab.accepted_losses == Some((path.clone(), tab.bench.map().details().clone()));
        match tab.bench.save_as(&path, is_accepted) {
            Err(error) if error.kind() == ErrorKind::Lossy => {
                self.ask_about_losses(path, error.message(), then)
            }
            Ok(()) => {
                tab.has_unread_change = false;
                self.notices.tell(format!("Saved {}", tab.name()));
                self.settle_into_file();
                if let Some(action) = then {
                    self.perform(action);
                }
            }
            Err(error) => {
                let text = format!("{error}\n\nThe file is as it was, and the map is still open.");
                let question = Question::about(tab, "The map was not saved", text)
                    .answer("Save elsewhere…", move |editor| editor.choose_file(Purpose::Save { then }));
                self.ask(question.or("Close"));
            }
        }
    }

    fn ask_about_losses(&mut self, path: PathBuf, losses: &str, then: Option<Action>) {
        let Some(tab) = self.tabs.active() else { return };
        let text = format!("{}. A .ron file beside it would lose nothing.", capitalised(losses));
        let as_ron = path.with_extension(Format::Ron.extension());
        let question = Question::about(tab, "This format would lose something", text)
            .answer("Save as .ron", move |editor| editor.save_as_new_name(as_ron, then))
            .answer("Save without them", move |editor| {
                if let Some(tab) = editor.tabs.active_mut() {
                    tab.accepted_losses = Some((path.clone(), tab.bench.map().details().clone()));
                }
                editor.save_to(path, then);
            });
        self.ask(question.or("Cancel"));
    }

    /// Saves under a name that the user has not yet seen to be free.
    pub(super) fn save_as_new_name(&mut self, path: PathBuf, then: Option<Action>) {
        match self.tabs.active().filter(|tab| path.exists() && !tab.bench.document().is_at(&path)) {
            Some(tab) => {
                let question =
                    Question::about(tab, "Replace the file?", format!("{} already exists.", path.display()));
                self.ask(question.answer("Replace", move |editor| editor.save_to(path, then)).or("Cancel"));
            }
            None => self.save_to(path, then),
        }
    }

    /// Writes a copy, in any format, and leaves the map in front at its own file.
    pub(super) fn export(&mut self, path: PathBuf, may_replace: bool, lossy: bool) {
        let Some(tab) = self.tabs.active() else { return };
        if tab.bench.document().is_at(&path) {
            return self.save_to(path, None);
        }
        if path.exists() && !may_replace {
            let question =
                Question::about(tab, "Replace the file?", format!("{} already exists.", path.display()));
            return self.ask(
                question.answer("Replace", move |editor| editor.export(path, true, lossy)).or("Cancel"),
            );
        }
        match formats::save_with(tab.bench.map(), &path, &SaveOptions::default().lossy(lossy)) {
            Ok(()) => self.notices.tell(format!("Exported {}", path.display())),
            Err(error) if error.kind() == ErrorKind::Lossy => {
                let text = format!("{}. The open map keeps them.", capitalised(error.message()));
                let question = Question::about(tab, "The copy would lose something", text);
                self.ask(
                    question
                        .answer("Export without them", move |editor| editor.export(path, true, true))
                        .or("Cancel"),
                );
            }
            Err(error) => self.ask(Question::failure("The copy was not written", error)),
        }
    }

    pub(super) fn close_tab(&mut self) {
        if !self.ask_to_save(Action::CloseTab) {
            self.tabs.close_active();
        }
    }

    pub(super) fn quit(&mut self) {
        let unsaved = self.tabs.iter().find(|tab| tab.bench.document().is_modified()).map(|tab| tab.id);
        match unsaved {
            Some(id) => _ = self.tabs.activate(id) && self.ask_to_save(Action::Quit),
            None => self.ctx.send_viewport_cmd(ViewportCommand::Close),
        }
    }

    /// Asks about the unsaved work in front, if there is any, on the way to doing `then`.
    fn ask_to_save(&mut self, then: Action) -> bool {
        let Some(tab) = self.tabs.active().filter(|tab| tab.bench.document().is_modified()) else {
            return false;
        };
        let question =
            Question::about(tab, format!("Save {}?", tab.name()), "Its changes are lost if it is not saved.")
                .answer("Save", move |editor| editor.save(Some(then)))
                .answer("Don't save", move |editor| {
                    editor.tabs.close_active();
                    if then == Action::Quit {
                        editor.quit();
                    }
                });
        self.ask(question.or("Cancel"));
        true
    }

    pub(super) fn reload(&mut self) {
        let Some(tab) = self.tabs.active_mut() else { return };
        self.notices.report(tab.reload());
    }
}
