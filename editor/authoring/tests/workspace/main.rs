//! Open maps and their files, driven as the window drives them but with no window.

mod background;
mod closing;
mod feedback;
mod kits;
mod notes;
mod recovery;
mod saving;
mod settling;

use std::collections::VecDeque;
use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use authoring::analysis::Extras;
use authoring::editing::{DetailEdit, Keys, Toolbox};
use authoring::export::ExportKind;
use authoring::notice::Question;
use authoring::open_map::{MapId, OpenMap};
use authoring::worker::Repaint;
use authoring::workspace::{AfterSaving, Effect, FileRequest, Workspace};
use formats::{Map, Pos, Tile};
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(60);

const DUNGEON: [&str; 7] = [
    "             ",
    "             ",
    "  #########  ",
    "  #S..+..B#  ",
    "  #########  ",
    "             ",
    "             ",
];

struct Home(TempDir);

impl Home {
    fn new() -> Home {
        Home(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn save(&self, name: &str, rows: &[&str]) -> PathBuf {
        formats::save(&Map::from_rows(rows).unwrap(), self.path(name)).unwrap();
        self.path(name)
    }

    fn load(&self, name: &str) -> Map {
        formats::load(self.path(name)).unwrap().into_map()
    }

    fn user(&self) -> User {
        let (repaint, woken) = mpsc::channel();
        let workspace = Workspace::new(self.path("recovery"), &Repaint::new(move || _ = repaint.send(())));
        User { workspace, woken, questions: VecDeque::new(), notices: Vec::new(), other_effects: Vec::new() }
    }

    /// With `DUNGEON` open under this name.
    fn user_of(&self, name: &str) -> User {
        let mut user = self.user();
        user.open(self.save(name, &DUNGEON));
        user
    }
}

struct User {
    workspace: Workspace,
    woken: Receiver<()>,
    questions: VecDeque<Question<FileRequest>>,
    notices: Vec<String>,
    other_effects: Vec<Effect>,
}

impl User {
    fn take(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Ask(_, question) => self.questions.push_back(question),
                Effect::Notice(notice) => self.notices.push(notice.text),
                Effect::UsedFile(_) => {}
                other => self.other_effects.push(other),
            }
        }
    }

    fn request(&mut self, request: FileRequest) {
        let effects = self.workspace.handle(request);
        self.take(effects);
    }

    fn open(&mut self, path: PathBuf) {
        self.request(FileRequest::Open { path, layer: None });
    }

    fn save(&mut self) {
        self.request(FileRequest::Save { map: self.id(), then: AfterSaving::GoOn });
    }

    /// Presses a button of the first question, which must have this title.
    #[track_caller]
    fn answer(&mut self, title: &str, button: &str) {
        let question = self.questions.pop_front().expect("nothing was asked");
        assert_eq!(question.title, title);
        match question.answers.into_iter().find(|(label, _)| *label == button) {
            Some((_, request)) => self.request(request),
            None => assert_eq!(question.dismissal, button),
        }
    }

    fn map(&mut self) -> &mut OpenMap {
        self.workspace.maps.front_mut().unwrap()
    }

    fn id(&self) -> MapId {
        self.workspace.maps.front_id().unwrap()
    }

    fn paint(&mut self, tile: Tile, x: i32, y: i32) {
        let mut toolbox = Toolbox { tile, ..Toolbox::default() };
        self.map().bench.press(&toolbox, Pos::new(x, y), Keys::default());
        self.map().bench.release(&mut toolbox);
    }

    fn type_name(&mut self, name: &str) {
        self.map().bench.type_detail(DetailEdit::MapName(name.to_owned()));
    }

    fn keep_up(&mut self) {
        let effects = self.workspace.keep_up(Extras::NONE);
        self.take(effects);
    }

    fn wait_while(&mut self, is_busy: impl Fn(&Workspace) -> bool) {
        self.keep_up();
        while is_busy(&self.workspace) {
            self.woken.recv_timeout(PATIENCE).expect("no worker answered");
            self.keep_up();
        }
    }

    fn settle(&mut self) {
        self.wait_while(Workspace::is_busy);
    }

    fn has_been_told(&self, text: &str) -> bool {
        self.notices.iter().any(|notice| notice.contains(text))
    }

    fn has_quit(&self) -> bool {
        self.other_effects.iter().any(|effect| matches!(effect, Effect::Quit))
    }
}
