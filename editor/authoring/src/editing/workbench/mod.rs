//! One map being edited: its document, the selection, and the gesture under way.

mod selected;
mod whole_map;

use formats::{Map, Pos, Tile};

use super::draft::Draft;
use super::selection::Lifted;
use super::tools::{self, Escape, Gesture, Keys, Mirror, Tool, Toolbox};
use super::{Area, Document};

/// A map to draw: the document's, or what it would become.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub map: &'a Map,
    /// As [`Document::origin`].
    pub origin: Pos,
    /// The document's revision, and a number that is 0 unless a gesture is drawing and changes as it does.
    pub version: (u64, u64),
}

#[derive(Debug)]
pub struct Workbench {
    document: Document,
    selection: Area,
    lifted: Option<Lifted>,
    gesture: Option<Gesture>,
    /// What a click would do, while no button is down.
    hover: Option<Gesture>,
    /// Where the last stroke ended, for Shift+click.
    stroke_end: Option<Pos>,
    /// As [`mirror_sum`](Workbench::mirror_sum), once the mirror is no longer in the middle.
    fixed_mirror: Option<Pos>,
    /// Counts the presses and drags of all gestures.
    moves: u64,
}

impl Workbench {
    pub fn new(document: Document) -> Workbench {
        Workbench {
            document,
            selection: Area::default(),
            lifted: None,
            gesture: None,
            hover: None,
            stroke_end: None,
            fixed_mirror: None,
            moves: 0,
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn map(&self) -> &Map {
        self.document.map()
    }

    /// The map without the gesture under way.
    pub fn committed(&self) -> Shown<'_> {
        Shown { map: self.map(), origin: self.document.origin(), version: (self.document.revision(), 0) }
    }

    /// The map with the gesture under way.
    pub fn drawn(&self) -> Shown<'_> {
        self.shown(self.gesture.as_ref())
    }

    /// The map with the gesture under way, or with what a click would do.
    pub fn previewed(&self) -> Shown<'_> {
        self.shown(self.gesture.as_ref().or(self.hover.as_ref()))
    }

    fn shown<'a>(&'a self, gesture: Option<&'a Gesture>) -> Shown<'a> {
        let draws = self.is_carrying() || self.gesture.as_ref().is_some_and(|it| !it.toolbox.tool.selects());
        Shown {
            map: gesture.map_or(self.map(), |gesture| &gesture.draft.map),
            origin: self.document.origin() + gesture.map_or(Pos::ZERO, |gesture| gesture.draft.shift),
            version: (self.document.revision(), if draws { self.moves } else { 0 }),
        }
    }

    /// The tiles that the tool is about to act on.
    pub fn footprint(&self) -> Option<&Area> {
        self.gesture.as_ref().or(self.hover.as_ref()).map(|gesture| &gesture.footprint)
    }

    /// Where the gesture under way began, and where it is.
    pub fn dragged(&self) -> Option<(Pos, Pos)> {
        self.gesture.as_ref().map(|gesture| (gesture.start, gesture.end))
    }

    /// The sum of any tile's place and its mirror image's. The mirror is in the map's middle until moved.
    pub fn mirror_sum(&self) -> Pos {
        self.fixed_mirror.unwrap_or(self.map().bounds().max - Pos::new(1, 1))
    }

    pub fn center_mirror_on(&mut self, center: Option<Pos>) {
        self.fixed_mirror = center.map(|center| center + center);
    }

    fn mirror(&self, toolbox: &Toolbox) -> Mirror {
        Mirror {
            sum: self.mirror_sum(),
            left_right: toolbox.mirror_left_right,
            up_down: toolbox.mirror_up_down,
        }
    }

    pub fn hover(&mut self, toolbox: &Toolbox, pos: Option<Pos>, keys: Keys) {
        let Some(pos) = pos else { return self.hover = None };
        let start = self.line_start(toolbox, pos, keys);
        if !self.hover.as_ref().is_some_and(|hover| hover.is_same(toolbox, start, pos, keys)) {
            self.hover = Some(Gesture::preview(self.map(), toolbox, self.mirror(toolbox), start, pos, keys));
        }
    }

    fn line_start(&self, toolbox: &Toolbox, pos: Pos, keys: Keys) -> Pos {
        self.stroke_end.filter(|_| keys.shift && toolbox.is_freehand()).unwrap_or(pos)
    }

    pub fn press(&mut self, toolbox: &Toolbox, pos: Pos, keys: Keys) {
        let grabs = toolbox.tool.selects() && keys == Keys::default() && self.selection.contains(pos);
        let carried = if grabs { self.lift() } else { None };
        let start = self.line_start(toolbox, pos, keys);
        self.gesture =
            Some(Gesture::begin(self.map(), toolbox, self.mirror(toolbox), carried, start, pos, keys));
        self.moves += 1;
    }

    pub fn drag(&mut self, pos: Pos, keys: Keys) {
        if self.gesture.as_mut().is_some_and(|gesture| gesture.drag(pos, keys)) {
            self.moves += 1;
        }
    }

    /// Ends the gesture as one step. A floor fill that would escape is handed back undone.
    pub fn release(&mut self, toolbox: &mut Toolbox) -> Option<Escape> {
        let gesture = self.gesture.take()?;
        // A map that grows on one side must not take the mirror along.
        if gesture.draft.map.bounds() != self.map().bounds() {
            self.fixed_mirror = Some(self.mirror_sum());
        }
        let (tool, is_click) = (gesture.toolbox.tool, gesture.start == gesture.end);
        match gesture.carried {
            Some(lifted) if !is_click => self.put_down("Move", lifted, &gesture.toolbox),
            _ if tool.selects() => {
                let picked = gesture.footprint.within(self.map().bounds());
                self.select(match gesture.keys {
                    Keys { control: true, .. } => self.selection.without(&picked),
                    Keys { shift: true, .. } => self.selection.union(&picked),
                    _ if is_click && tool == Tool::Select || gesture.carried.is_some() => Area::default(),
                    _ => picked,
                });
            }
            _ if tool == Tool::Picker => toolbox.choose_tile(self.map().tile(gesture.end)),
            _ if gesture.is_floor_fill() => {
                return self.fill_floor(gesture.end, &gesture.toolbox);
            }
            _ => {
                self.stroke_end = Some(gesture.end);
                self.commit(&gesture.label(), gesture.draft);
            }
        }
        None
    }

    /// Gives up the gesture under way, and says whether there was one.
    pub fn cancel(&mut self) -> bool {
        self.gesture.take().is_some()
    }

    /// Turns the void at `pos` into floor, unless that would escape to the margin.
    pub fn fill_floor(&mut self, pos: Pos, toolbox: &Toolbox) -> Option<Escape> {
        let starts = self.mirror(toolbox).points(pos);
        let escape = Escape::find(self.map(), &starts);
        if escape.is_none() {
            self.fill_floor_behind(&starts, &Area::default());
        }
        escape
    }

    /// Fills after all, with the gaps walled first or left open.
    pub fn fill_escaping(&mut self, escape: &Escape, wall_gaps: bool) {
        self.fill_floor_behind(
            &escape.starts,
            &if wall_gaps { escape.gaps.clone() } else { Area::default() },
        );
    }

    fn fill_floor_behind(&mut self, starts: &[Pos], walls: &Area) {
        let mut draft = Draft::of(self.map());
        draft.fill(walls, Tile::Wall);
        for &start in starts {
            draft.fill(&tools::floor_fill_area(&draft.map, start), Tile::Floor);
        }
        self.commit("Floor fill", draft);
    }

    fn commit(&mut self, label: &str, draft: Draft) {
        self.change(|document| document.edit(label, draft.map, draft.shift));
    }

    /// Every change to the document passes here, so that what refers to places on it can follow.
    fn change<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        let origin = self.document.origin();
        let result = change(&mut self.document);
        let shift = self.document.origin() - origin;
        self.selection = self.selection.shifted(shift).within(self.map().bounds());
        self.stroke_end = self.stroke_end.map(|pos| pos + shift);
        self.fixed_mirror = self.fixed_mirror.map(|sum| sum + shift + shift);
        (self.gesture, self.hover, self.lifted) = (None, None, None);
        result
    }

    /// Undoes or redoes until `applied` steps of the history are in effect.
    pub fn travel_to(&mut self, applied: usize) {
        self.selection = Area::default();
        self.change(|document| document.travel_to(applied));
    }

    /// Cancels the gesture under way or, if there is none, undoes the last step.
    pub fn undo(&mut self) {
        if !self.cancel() {
            self.travel_to(self.document.history().applied().saturating_sub(1));
        }
    }

    pub fn redo(&mut self) {
        self.travel_to(self.document.history().applied() + 1);
    }
}
