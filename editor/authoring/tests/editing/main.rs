//! The editing model, driven as the window drives it.

mod art_layers;
mod drawing;
mod dungeon_tools;
mod files;
mod generating;
mod notes;
mod objects;
mod random_gestures;
mod random_room_edits;
mod rooms;
mod selection;
mod step_names;

use authoring::coordinates::Origin;
use authoring::editing::{Document, EscapingFill, Keys, Tool, Toolbox, Workbench, frames};
use authoring::validation::{Severity, Validator};
use formats::{Map, Pos, RoomDetails, Tile, Transform};
use level::layout::Layout;
use level::{Level, Setup};

const SHIFT: Keys = Keys { shift: true, control: false };
const CONTROL: Keys = Keys { shift: false, control: true };

fn at(x: i32, y: i32) -> Pos {
    Pos::new(x, y)
}

struct Desk {
    bench: Workbench,
    toolbox: Toolbox,
}

impl Desk {
    fn of(map: Map) -> Desk {
        Desk { bench: Workbench::new(Document::untitled(map)), toolbox: Toolbox::default() }
    }

    fn empty(width: i32, height: i32) -> Desk {
        Desk::of(Map::new(width, height).unwrap())
    }

    fn drawn(rows: &[&str]) -> Desk {
        Desk::of(Map::from_rows(rows).unwrap())
    }

    fn drag_with(&mut self, keys: Keys, tool: Tool, path: &[(i32, i32)]) -> Option<EscapingFill> {
        self.toolbox.tool = tool;
        self.bench.press(&self.toolbox, at(path[0].0, path[0].1), keys);
        path.iter().for_each(|&(x, y)| self.bench.drag(at(x, y), keys));
        self.bench.release(&mut self.toolbox)
    }

    fn drag(&mut self, tool: Tool, path: &[(i32, i32)]) -> Option<EscapingFill> {
        self.drag_with(Keys::default(), tool, path)
    }

    fn paint(&mut self, tile: Tile, path: &[(i32, i32)]) {
        self.toolbox.tile = tile;
        self.drag(Tool::Brush, path);
    }

    fn name_room(&mut self, anchor: Pos, name: &str) {
        let mut room = RoomDetails::default();
        room.name = Some(name.to_owned());
        self.bench.edit_details("Name", |details| _ = details.rooms.insert(anchor, room));
    }

    fn name_at(&self, pos: Pos) -> Option<String> {
        let layout = Layout::of(self.bench.map());
        layout.name(layout.room_at(pos)?).map(str::to_owned)
    }

    /// How far the map's first tiles have moved.
    fn shift(&self) -> Pos {
        Origin::AS_OPENED.shift_to(self.bench.document().origin())
    }

    fn resize(&mut self, width: i32, height: i32, anchor: Pos) {
        self.bench.reframe("Resize", frames::resized(self.bench.map(), width, height, anchor)).unwrap();
    }

    fn crop(&mut self) {
        self.bench.reframe("Crop", frames::cropped(self.bench.map())).unwrap();
    }

    fn steps(&self) -> usize {
        self.bench.document().history().applied()
    }

    /// The rules that the map breaks, leaving out notes.
    fn faults(&self) -> Vec<&'static str> {
        let problems =
            Validator::default().check(&Level::lenient(self.bench.map().clone(), &Setup::default()).0);
        problems.iter().filter(|it| it.severity != Severity::Note).map(|it| it.rule.name).collect()
    }

    #[track_caller]
    fn looks_like(&self, rows: &[&str]) {
        let drawn: Vec<_> = self.bench.map().rows().collect();
        assert!(
            drawn == rows,
            "the map is\n{}",
            drawn.iter().map(|row| format!("{row:?},\n")).collect::<String>()
        );
    }
}
