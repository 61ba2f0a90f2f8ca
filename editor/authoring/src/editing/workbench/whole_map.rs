//! Commands on the map as a whole: its frame, its details and its file.

use std::path::Path;

use formats::{Details, Error, Map, Patch, Pos, Rect, Tile};
use level::align::content_bounds;
use level::layout::MARGIN;

use super::Workbench;
use crate::editing::draft::Draft;
use crate::editing::{Area, Document};

impl Workbench {
    /// Applies a patch made for the map as it is, such as a problem's fix, as one step.
    pub fn apply(&mut self, label: &str, patch: &Patch) -> Result<(), Error> {
        let mut map = self.map().clone();
        patch.apply(&mut map)?;
        self.commit(label, Draft { map, shift: patch.shift() });
        Ok(())
    }

    /// Puts another map in this one's place, as one step.
    pub fn replace(&mut self, label: &str, map: Map) {
        self.change(|document| document.replace(label, map, Pos::ZERO));
    }

    pub fn edit_details(&mut self, label: &str, edit: impl FnOnce(&mut Details)) {
        let mut draft = Draft::of(self.map());
        edit(draft.map.details_mut());
        self.commit(label, draft);
    }

    pub fn reframe(&mut self, label: &str, frame: Rect) -> Result<(), Error> {
        self.commit(label, Draft { map: self.map().reframed(frame)?, shift: -frame.min });
        Ok(())
    }

    /// The frame of a new size. The anchor's x and y are 0, 1 or 2: the start, middle or end stays put.
    pub fn resized_frame(&self, width: i32, height: i32, anchor: Pos) -> Rect {
        let lost = self.map().bounds().max - Pos::new(width, height);
        Rect::new(Pos::new(lost.x * anchor.x / 2, lost.y * anchor.y / 2), width, height)
    }

    /// Cuts the map down to what is drawn, with the margin that rooms need.
    pub fn crop(&mut self) -> Result<(), Error> {
        // The original game's editor draws a wall round the edge of every map, which is no content.
        let (mut drawn, bounds) = (self.map().clone(), self.map().bounds());
        let edge = Area::from(bounds).rim();
        if edge.positions().all(|pos| drawn.tile(pos) == Tile::Wall) {
            for &strip in edge.strips() {
                drawn.fill(strip, Tile::Void);
            }
        }
        let frame = content_bounds(&drawn).grown(MARGIN).intersection(bounds);
        self.reframe("Crop to content", frame)
    }

    /// After a failure, the old file and the open map are as they were.
    pub fn save_as(&mut self, path: &Path, lossy: bool) -> Result<(), Error> {
        self.document.save_as(path, lossy)
    }

    /// Whether another program has changed or deleted the file since this was last asked.
    pub fn notice_change_on_disk(&mut self) -> bool {
        self.document.notice_change_on_disk()
    }

    pub fn reload(&mut self) -> Result<(), Error> {
        self.change(Document::reload)
    }
}
