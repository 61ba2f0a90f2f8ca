//! One use of a tool, from press to release, with the draft that is also its preview.

use formats::{Map, Pos, Rect, Tile, Transform};
use level::grid::Mask;
use level::layout::MARGIN;

use super::shapes::Mirror;
use super::toolbox::{Tool, Toolbox};
use super::{corridor, door, fill, shapes, walls};
use crate::editing::area::Area;
use crate::editing::art::alike_cells;
use crate::editing::doors::door_at;
use crate::editing::draft::Draft;
use crate::editing::keys::Keys;
use crate::editing::lifted::Lifted;
use crate::editing::objects::ObjectDrag;
use crate::editing::objects::changes::{self, Ids};
use crate::editing::piece;
use crate::editing::rooms::drag::RoomDrag;
use crate::editing::rooms::edit::Attempt;
use crate::editing::rooms::judging::remarks_on;
use crate::editing::rooms::part::Part;
use crate::editing::rooms::remark::Remark;
use crate::editing::rooms::space::Plan;

/// On a larger map, finding a region takes too long to do at every move of the pointer, so the bucket
/// and the wand show theirs once the button is down.
const MAX_TILES_FOR_HOVER_REGIONS: i32 = 1 << 20;
/// Judging an edit of rooms looks at the whole map, so on a larger one that waits until the drag ends.
const MAX_TILES_FOR_LIVE_REMARKS: i32 = 1 << 18;
/// Art is looked at cell by cell.
const MAX_TILES_FOR_HOVER_ART_REGIONS: i32 = 1 << 16;

#[derive(Debug)]
pub(crate) struct Gesture {
    pub(crate) toolbox: Toolbox,
    pub(crate) keys: Keys,
    pub(crate) start: Pos,
    pub(crate) end: Pos,
    pub(crate) draft: Draft,
    pub(crate) footprint: Area,
    /// The selection, if the gesture began on it.
    pub(crate) carried: Option<Lifted>,
    /// With the object tool.
    pub(crate) on_objects: Option<ObjectDrag>,
    /// With the rooms tool.
    pub(crate) on_rooms: Option<RoomDrag>,
    /// What the rooms tool or the corridor tool has come to.
    pub(crate) attempt: Option<Attempt>,
    /// On that attempt.
    pub(crate) remarks: Vec<Remark>,
    base: Map,
    pub(crate) mirror: Mirror,
    /// The spawns or boss spawners that a new one replaces.
    old_markers: Vec<Pos>,
}

impl Gesture {
    fn idle(map: &Map, toolbox: &Toolbox, mirror: Mirror, start: Pos, end: Pos, keys: Keys) -> Gesture {
        let (toolbox, draft, base) = (toolbox.clone(), Draft::tracking(map), map.clone());
        Gesture {
            toolbox,
            keys,
            start,
            end,
            draft,
            footprint: Area::default(),
            carried: None,
            on_objects: None,
            on_rooms: None,
            attempt: None,
            remarks: Vec::new(),
            base,
            mirror,
            old_markers: Vec::new(),
        }
    }

    /// What a click would do. Only doors, stamps and art are drawn; other tools show their footprint.
    pub(crate) fn preview(
        map: &Map,
        toolbox: &Toolbox,
        mirror: Mirror,
        start: Pos,
        end: Pos,
        keys: Keys,
    ) -> Gesture {
        let mut gesture = Gesture::idle(map, toolbox, mirror, start, end, keys);
        let most_tiles = if toolbox.works_on_art() {
            MAX_TILES_FOR_HOVER_ART_REGIONS
        } else {
            MAX_TILES_FOR_HOVER_REGIONS
        };
        let too_slow =
            matches!(toolbox.tool, Tool::Bucket | Tool::Wand) && map.width() * map.height() > most_tiles;
        gesture.footprint = if too_slow { Rect::new(end, 1, 1).into() } else { gesture.reach(start) };
        let shows_art = toolbox.works_on_art() && !gesture.erases_art() && toolbox.tool != Tool::Bucket;
        if shows_art || matches!(toolbox.tool, Tool::Door | Tool::Stamp) {
            gesture.draw(start, false);
        }
        gesture
    }

    /// A press with the object tool, which is also the preview of a click.
    pub(crate) fn on_objects(map: &Map, toolbox: &Toolbox, selected: &Ids, at: Pos, keys: Keys) -> Gesture {
        let drag = ObjectDrag::begin(map, &toolbox.hand, &toolbox.kinds, selected, at, toolbox.slack, keys);
        let mut gesture = Gesture {
            on_objects: Some(drag),
            ..Gesture::idle(map, toolbox, Mirror::default(), at, at, keys)
        };
        gesture.advance(at);
        gesture
    }

    /// A press with the rooms tool, which is also the preview of a click.
    pub(crate) fn on_rooms(
        map: &Map,
        toolbox: &Toolbox,
        selected: Option<&Part>,
        at: Pos,
        keys: Keys,
    ) -> Gesture {
        let drag = RoomDrag::begin(Plan { map, kinds: &toolbox.kinds }, toolbox, selected, at, keys);
        let mut gesture =
            Gesture { on_rooms: Some(drag), ..Gesture::idle(map, toolbox, Mirror::default(), at, at, keys) };
        gesture.advance(at);
        gesture
    }

    pub(crate) fn is_same(&self, toolbox: &Toolbox, start: Pos, end: Pos, keys: Keys) -> bool {
        (self.start, self.end, self.keys) == (start, end, keys) && self.toolbox == *toolbox
    }

    pub(crate) fn begin(
        map: &Map,
        toolbox: &Toolbox,
        mirror: Mirror,
        carried: Option<Lifted>,
        start: Pos,
        end: Pos,
        keys: Keys,
    ) -> Gesture {
        let mut gesture = Gesture { carried, ..Gesture::idle(map, toolbox, mirror, start, end, keys) };
        if toolbox.places_marker() && !keys.shift {
            gesture.old_markers = Mask::of(map, |tile| tile == toolbox.tile).positions().collect();
        }
        match &gesture.carried {
            Some(lifted) => gesture.footprint = lifted.area(),
            None => gesture.advance(start),
        }
        gesture
    }

    /// Says whether anything changed.
    pub(crate) fn drag(&mut self, pos: Pos, keys: Keys) -> bool {
        // A selection's keys say how it combines with the last, and count as they were at the press.
        let keys = if self.toolbox.tool.selects() { self.keys } else { keys };
        if (pos, keys) == (self.end, self.keys) {
            return false;
        }
        let from = std::mem::replace(&mut self.end, pos);
        self.keys = keys;
        match &mut self.carried {
            Some(lifted) => {
                lifted.move_by(pos - from);
                self.draft = lifted.laid(self.toolbox.grows_map);
                self.footprint = self.footprint.shifted(pos - from);
            }
            None => self.advance(from),
        }
        true
    }

    fn advance(&mut self, from: Pos) {
        if let Some(drag) = &mut self.on_objects {
            self.draft = Draft::tracking(&self.base);
            drag.reach(self.end, &mut self.draft.map);
            self.footprint = drag.footprint.clone();
            return;
        }
        if let Some(drag) = &self.on_rooms {
            let plan = Plan { map: &self.base, kinds: &self.toolbox.kinds };
            self.footprint = drag.part.as_ref().map(|part| part.area.clone()).unwrap_or_default();
            return self.show(drag.reach(plan, &self.toolbox, self.end, self.keys));
        }
        if self.toolbox.tool == Tool::Corridor {
            let edit =
                corridor::edit(&self.base, &self.toolbox, self.mirror, [self.start, self.end], self.keys);
            return self.show(Some(Ok(edit)));
        }
        if !self.toolbox.is_freehand() {
            self.draft = Draft::of(&self.base);
        }
        self.footprint = self.reach(from);
        self.draw(from, self.toolbox.grows_map);
        if self.toolbox.is_freehand() {
            self.footprint = self.reach(self.end);
        }
    }

    fn show(&mut self, attempt: Option<Attempt>) {
        (self.draft, self.remarks) = (Draft::tracking(&self.base), Vec::new());
        match &attempt {
            Some(Ok(edit)) => {
                (self.draft, self.footprint) =
                    (edit.draft.clone(), edit.footprint.shifted(-edit.draft.shift));
                if self.base.width() * self.base.height() <= MAX_TILES_FOR_LIVE_REMARKS {
                    self.remarks = remarks_on(edit, &self.toolbox.kinds);
                }
            }
            Some(Err(refusal)) => {
                (self.footprint, self.remarks) = (refusal.footprint.clone(), vec![refusal.into()])
            }
            None => {}
        }
        self.attempt = attempt;
    }

    pub(crate) fn is_floor_fill(&self) -> bool {
        self.toolbox.paints_tiles()
            && (self.toolbox.tool, self.toolbox.tile, self.base.tile(self.end))
                == (Tool::Bucket, Tile::Floor, Tile::Void)
    }

    /// The tiles that the tool acts on. A freehand tool has come from `from` since it last drew.
    fn reach(&self, from: Pos) -> Area {
        self.reach_with(self.mirror, from)
    }

    fn reach_with(&self, mirror: Mirror, from: Pos) -> Area {
        let Gesture { toolbox, start, end, keys, base, .. } = self;
        let (start, end, frame) = (*start, *end, self.frame());
        let stroke = |from: Pos, to: Pos| match toolbox.art_block() {
            Some(size) => shapes::block_stroke(from, to, size, self.pattern_corner()),
            None => shapes::stroke(from, to, &shapes::nib(toolbox.brush_size, toolbox.round_brush)),
        };
        let solid = |area: Area| if toolbox.filled { area } else { area.rim() };
        let at_each_image = |area: &dyn Fn(Pos) -> Area| {
            mirror.points(end).into_iter().fold(Area::default(), |all, pos| all.union(&area(pos)))
        };
        let alike = |pos: Pos| Area::region(base, pos, base.bounds(), |tile| tile == base.tile(pos));
        match toolbox.tool {
            _ if toolbox.places_marker() => Rect::new(end, 1, 1).into(),
            Tool::Picker if toolbox.works_on_art() => Rect::spanning(start, end).into(),
            Tool::Picker | Tool::Objects | Tool::EditRooms => Rect::new(end, 1, 1).into(),
            Tool::Brush | Tool::Eraser => mirror.area(stroke(from, end)),
            Tool::Line if keys.shift => mirror.area(stroke(start, shapes::snapped(start, end))),
            Tool::Line => mirror.area(stroke(start, end)),
            Tool::Rectangle => mirror.area(solid(frame.into())),
            Tool::Ellipse => mirror.area(solid(shapes::ellipse(frame))),
            Tool::Room => mirror.area(if toolbox.round_room { shapes::ellipse(frame) } else { frame.into() }),
            Tool::Cave => mirror.area(shapes::rough_stroke(from, end, toolbox.cave_size)),
            Tool::Corridor => mirror.area(shapes::nib(toolbox.corridor_width, false).shifted(end)),
            Tool::Door if keys.control => at_each_image(&|pos| door_at(base, pos)),
            Tool::Door => at_each_image(&|pos| door::opening(base, pos, toolbox.corridor_width, keys.shift)),
            Tool::Bucket if self.is_floor_fill() => at_each_image(&|pos| fill::floor_fill_area(base, pos)),
            Tool::Bucket => {
                match toolbox.art.layer_in(base).filter(|_| toolbox.works_on_art() && !keys.shift) {
                    Some(layer) => {
                        at_each_image(&|pos| alike_cells(&base.layers()[layer].cells, &alike(pos), pos))
                    }
                    None => at_each_image(&alike),
                }
            }
            Tool::Select => Rect::spanning(start, end).into(),
            Tool::Wand => fill::wand_area(base, end).unwrap_or_else(|| alike(end)),
            Tool::Stamp => mirror.area(self.stamp_frame().into()),
        }
    }

    fn frame(&self) -> Rect {
        if self.keys.shift {
            shapes::square(self.start, self.end)
        } else {
            Rect::spanning(self.start, self.end)
        }
    }

    /// Where a block of art begins to repeat from.
    fn pattern_corner(&self) -> Pos {
        let size = self.toolbox.art.block_size().unwrap_or_default();
        match self.toolbox.tool {
            Tool::Rectangle | Tool::Ellipse => self.frame().min,
            _ => self.start - Pos::new(size.x / 2, size.y / 2),
        }
    }

    fn erases_art(&self) -> bool {
        self.toolbox.tool == Tool::Eraser || self.keys.control
    }

    fn draw_art(&mut self, from: Pos) {
        if self.erases_art() {
            return self.toolbox.art.erase(&mut self.draft.map, &self.footprint);
        }
        let corner = self.pattern_corner();
        for mirror in self.mirror.transforms() {
            let image = match self.toolbox.tool {
                _ if self.mirror.flips().count() == 1 => self.footprint.clone(),
                // What it fills on the other side may have another shape.
                Tool::Bucket => self.footprint.part_at(mirror.pos(self.end)),
                _ => self.reach_with(Mirror::default(), from).mapped(|strip| mirror.rect(strip)),
            };
            self.toolbox.art.paint(&mut self.draft.map, &image, corner, mirror);
        }
    }

    fn stamp_frame(&self) -> Rect {
        let size = self.toolbox.stamp.as_ref().map_or(Pos::ZERO, |stamp| stamp.bounds().max);
        Rect::new(self.end - Pos::new(size.x / 2, size.y / 2), size.x, size.y)
    }

    fn draw(&mut self, from: Pos, may_grow: bool) {
        if self.toolbox.works_on_art() && self.toolbox.tool != Tool::Picker {
            return self.draw_art(from);
        }
        if may_grow && self.draws_past_the_edge() {
            self.draft.grow_to(self.footprint.bounds().grown(MARGIN));
        }
        let stamp_frame = self.stamp_frame();
        let Gesture { toolbox, draft, footprint, keys, .. } = self;
        match toolbox.tool {
            _ if toolbox.cover().is_some() => {
                changes::paint(
                    &mut draft.map,
                    footprint,
                    toolbox.cover().filter(|_| !keys.control),
                    &toolbox.kinds,
                );
            }
            _ if toolbox.places_marker() => {
                if draft.bounds().contains(self.end) {
                    for &pos in &self.old_markers {
                        walls::remove_marker(draft, pos);
                    }
                    draft.set(self.end, toolbox.tile);
                }
            }
            Tool::Room | Tool::Cave if keys.control => walls::demolish(draft, footprint),
            Tool::Room | Tool::Cave => walls::carve(draft, footprint),
            Tool::Door => draft.fill(footprint, if keys.control { Tile::Floor } else { Tile::Door }),
            Tool::Eraser => draft.fill(footprint, Tile::Void),
            Tool::Brush | Tool::Line | Tool::Rectangle | Tool::Ellipse | Tool::Bucket => {
                draft.fill(footprint, toolbox.tile);
            }
            Tool::Stamp => {
                let Some(stamp) = &toolbox.stamp else { return };
                for (left_right, up_down) in self.mirror.flips().rev() {
                    let turns =
                        [(left_right, Transform::FLIP_LEFT_RIGHT), (up_down, Transform::FLIP_UP_DOWN)];
                    let turns = turns.into_iter().filter(|&(flips, _)| flips);
                    let image = turns.fold(Map::clone(stamp), |image, (_, turn)| image.turned(turn));
                    piece::lay(draft, &image, self.mirror.rect(stamp_frame, left_right, up_down).min);
                }
            }
            Tool::Picker | Tool::Select | Tool::Wand | Tool::Objects | Tool::EditRooms | Tool::Corridor => {}
        }
    }

    /// A wide brush that only overhangs the edge does not grow the map; its middle must cross it.
    fn draws_past_the_edge(&self) -> bool {
        let bounds = self.draft.bounds();
        let overhangs = |frame: Rect| frame.union(self.footprint.bounds()) != frame;
        match self.toolbox.tool {
            _ if self.toolbox.cover().is_some() => false,
            Tool::Room | Tool::Cave => !self.keys.control && overhangs(bounds.grown(-MARGIN)),
            Tool::Stamp => overhangs(bounds),
            Tool::Brush | Tool::Line | Tool::Rectangle | Tool::Ellipse => {
                self.toolbox.tile != Tile::Void && !(bounds.contains(self.start) && bounds.contains(self.end))
            }
            _ => false,
        }
    }

    /// Its name in the history.
    pub(crate) fn label(&self) -> String {
        if let Some(drag) = &self.on_objects {
            return drag.label(self.draft.map.details());
        }
        let tile =
            self.toolbox.cover().map_or(crate::words::tile_name(self.toolbox.tile), |cover| &cover.kind);
        let tool = self.toolbox.tool;
        match tool {
            _ if self.toolbox.works_on_art() && self.erases_art() => "Erase art".to_owned(),
            _ if self.toolbox.works_on_art() => format!("{tool:?}: art"),
            _ if self.toolbox.places_marker() => format!("Place {tile}"),
            _ if tool.uses_tile() => format!("{tool:?}: {tile}"),
            Tool::Door if self.keys.control => "Remove door".to_owned(),
            Tool::Room | Tool::Cave if self.keys.control => "Cut away".to_owned(),
            _ => format!("{tool:?}"),
        }
    }
}
