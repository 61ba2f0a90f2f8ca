//! The editor window, driven by keys and pointer with no display.

mod art_layers;
mod canvas;
mod difficulty;
mod exporting;
mod files;
mod generating;
mod importing;
mod kit_editor;
mod kit_files;
#[path = "../support/ldtk.rs"]
mod ldtk;
mod merging;
mod objects;
mod people_and_contests;
mod play;
#[path = "../support/play_test.rs"]
mod play_test;
mod publishing;
mod rooms;
mod settings_and_dialogs;
mod species;
#[path = "../support/web_player.rs"]
mod web_player;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use art::Art;
use authoring::editing::Workbench;
use doppelforge::window::{Editor, Places};
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use formats::{Map, Pos, Tile};
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(60);

/// A start room and a boss room, with a door between them.
const DUNGEON: [&str; 9] = [
    "                    ",
    "                    ",
    "  ################  ",
    "  #......#.......#  ",
    "  #.S....+....B..#  ",
    "  #......#.......#  ",
    "  ################  ",
    "                    ",
    "                    ",
];

/// A folder for one test's maps and settings.
struct Home(TempDir);

impl Home {
    fn new() -> Home {
        let home = Home(tempfile::tempdir().unwrap());
        std::fs::write(home.path("settings.ron"), "(version: 1, system_dialogs: false)").unwrap();
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn save(&self, name: &str, rows: &[&str]) -> PathBuf {
        formats::save(&Map::from_rows(rows).unwrap(), self.path(name)).unwrap();
        self.path(name)
    }

    fn open(&self, paths: &[&Path]) -> Window {
        let places = Places {
            config: self.path(""),
            data: self.path("data"),
            program: self.path("game"),
            assets: None,
        };
        Window::open(places, paths)
    }

    fn open_dungeon(&self) -> Window {
        self.open(&[&self.save("dungeon.npy", &DUNGEON)])
    }
}

struct Window(Harness<'static, Editor>);

impl Window {
    fn open(places: Places, paths: &[&Path]) -> Window {
        let harness =
            Harness::builder().with_size((1280.0, 800.0)).with_step_dt(0.1).build_eframe(|creation| {
                let mut editor = Editor::new(&creation.egui_ctx, places, Art::built_in());
                editor.start_with(paths);
                editor
            });
        let mut window = Window(harness);
        window.frames();
        window
    }

    /// Enough for a click to be handled and what it opens to be laid out.
    fn frames(&mut self) {
        self.0.run_steps(3);
    }

    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&Window) -> bool) {
        let began = Instant::now();
        while !is_done(self) {
            assert!(began.elapsed() < PATIENCE, "gave up waiting; the window holds {:#?}", self.0.root());
            std::thread::sleep(Duration::from_millis(5));
            self.0.step();
        }
        self.frames();
    }

    #[track_caller]
    fn settle(&mut self) {
        self.wait_until(|window| !window.0.state().is_busy());
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        self.wait_until(|window| window.shows(text));
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.frames();
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.frames();
    }

    fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    fn enter(&mut self, text: &str) {
        self.0.event(Event::Text(text.to_owned()));
        self.frames();
        self.key(Key::Enter);
    }

    fn place_of(&self, (x, y): (i32, i32)) -> Pos2 {
        self.0.state().camera().unwrap().middle_of(Pos::new(x, y))
    }

    fn point_at(&mut self, tile: (i32, i32)) {
        self.0.hover_at(self.place_of(tile));
        self.frames();
    }

    /// The whole drag arrives in one frame, as it does when the machine is busy.
    fn drag_with(&mut self, button: PointerButton, path: &[(i32, i32)]) {
        let places: Vec<_> = path.iter().map(|&tile| self.place_of(tile)).collect();
        let change = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        let events = &mut self.0.input_mut().events;
        events.extend([Event::PointerMoved(places[0]), change(places[0], true)]);
        events.extend(places.iter().copied().map(Event::PointerMoved));
        events.push(change(places[places.len() - 1], false));
        self.frames();
    }

    fn drag(&mut self, path: &[(i32, i32)]) {
        self.drag_with(PointerButton::Primary, path);
    }

    fn drop_file(&mut self, file: PathBuf) {
        self.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(file)));
        self.frames();
    }

    fn bench(&self) -> &Workbench {
        self.0.state().workbench().unwrap()
    }

    fn tile(&self, x: i32, y: i32) -> Tile {
        self.bench().map().tile(Pos::new(x, y))
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}
