//! What the pointer is doing on one map: the gesture under way, or else what a click would do.

use std::borrow::Cow;

use formats::{Map, Pos};

use super::area::Area;
use super::keys::Keys;
use super::objects::Intent;
use super::objects::changes::Ids;
use super::rooms::drag::RoomDrag;
use super::rooms::part::Part;
use super::rooms::remark::Remark;
use super::selection::Selection;
use super::tools::{Gesture, Mirror, Tool, Toolbox};

#[derive(Debug, Default)]
pub struct Gestures {
    under_way: Option<Gesture>,
    /// What a click would do, while no button is down.
    hover: Option<Gesture>,
    /// Where the last stroke ended, for Shift+click.
    stroke_end: Option<Pos>,
    /// As [`mirror_sum`](Gestures::mirror_sum), once the mirror is no longer in the middle.
    fixed_mirror: Option<Pos>,
    /// Counts the presses and drags of all gestures.
    moves: u64,
}

impl Gestures {
    pub(super) fn under_way(&self) -> Option<&Gesture> {
        self.under_way.as_ref()
    }

    pub(super) fn previewed(&self) -> Option<&Gesture> {
        self.under_way.as_ref().or(self.hover.as_ref())
    }

    /// While the gesture under way changes the map, a number that changes with it.
    pub(super) fn drawing(&self) -> Option<u64> {
        let draws = self.is_carrying() || self.under_way().is_some_and(|it| !it.toolbox.tool.selects());
        draws.then_some(self.moves)
    }

    /// The tiles that the tool is about to act on.
    pub fn footprint(&self) -> Option<&Area> {
        self.previewed().map(|gesture| &gesture.footprint)
    }

    /// What a click with the object tool would do, or letting go of it.
    pub fn intent(&self) -> Option<&Intent> {
        Some(&self.previewed()?.on_objects.as_ref()?.intent)
    }

    /// Whether the object tool is over an object, or is dragging one.
    pub fn is_on_an_object(&self) -> bool {
        self.previewed().and_then(|it| it.on_objects.as_ref()).is_some_and(|drag| drag.has_grabbed())
    }

    /// What the rooms tool has hold of, or would take hold of.
    pub fn room_drag(&self) -> Option<&RoomDrag> {
        self.previewed()?.on_rooms.as_ref()
    }

    /// On what letting go, or a click, would do.
    pub fn coming_remarks(&self) -> &[Remark] {
        self.previewed().map_or(&[], |gesture| &gesture.remarks)
    }

    /// Where the gesture under way began, and where it is.
    pub fn dragged(&self) -> Option<(Pos, Pos)> {
        self.under_way().map(|gesture| (gesture.start, gesture.end))
    }

    /// Whether the gesture under way is moving the selection.
    pub fn is_carrying(&self) -> bool {
        self.under_way().is_some_and(|gesture| gesture.carried.is_some())
    }

    /// The sum of any tile's place and its mirror image's. The mirror is in the map's middle until moved.
    pub(super) fn mirror_sum(&self, map: &Map) -> Pos {
        self.fixed_mirror.unwrap_or(map.bounds().max - Pos::new(1, 1))
    }

    pub(super) fn center_mirror_on(&mut self, center: Option<Pos>) {
        self.fixed_mirror = center.map(|center| center + center);
    }

    pub(super) fn mirror(&self, map: &Map, toolbox: &Toolbox) -> Mirror {
        Mirror {
            sum: self.mirror_sum(map),
            left_right: toolbox.mirror_left_right,
            up_down: toolbox.mirror_up_down,
        }
    }

    fn line_start(&self, toolbox: &Toolbox, pos: Pos, keys: Keys) -> Pos {
        self.stroke_end.filter(|_| keys.shift && toolbox.is_freehand()).unwrap_or(pos)
    }

    pub(super) fn end_stroke_at(&mut self, end: Pos) {
        self.stroke_end = Some(end);
    }

    pub(super) fn hover(
        &mut self,
        map: &Map,
        selection: &Selection,
        toolbox: &Toolbox,
        pos: Pos,
        keys: Keys,
    ) {
        let toolbox = &*acting(toolbox, selection, pos, keys);
        let start = self.line_start(toolbox, pos, keys);
        if !self.hover.as_ref().is_some_and(|hover| hover.is_same(toolbox, start, pos, keys)) {
            self.hover = Some(match toolbox.tool {
                Tool::Objects => Gesture::on_objects(map, toolbox, &Ids::new(), pos, keys),
                Tool::EditRooms => Gesture::on_rooms(map, toolbox, selection.part.as_ref(), pos, keys),
                _ => Gesture::preview(map, toolbox, self.mirror(map, toolbox), start, pos, keys),
            });
        }
    }

    pub(super) fn forget_hover(&mut self) {
        self.hover = None;
    }

    pub(super) fn press(
        &mut self,
        map: &Map,
        selection: &Selection,
        toolbox: &Toolbox,
        pos: Pos,
        keys: Keys,
    ) {
        let toolbox = &*acting(toolbox, selection, pos, keys);
        let grabs = toolbox.tool.selects() && keys == Keys::default() && selection.tiles.contains(pos);
        let carried = if grabs { selection.lift(map) } else { None };
        let start = self.line_start(toolbox, pos, keys);
        self.under_way = Some(match toolbox.tool {
            Tool::Objects => Gesture::on_objects(map, toolbox, &selection.objects, pos, keys),
            Tool::EditRooms => Gesture::on_rooms(map, toolbox, selection.part.as_ref(), pos, keys),
            _ => Gesture::begin(map, toolbox, self.mirror(map, toolbox), carried, start, pos, keys),
        });
        self.moves += 1;
    }

    pub(super) fn drag(&mut self, pos: Pos, keys: Keys) {
        if self.under_way.as_mut().is_some_and(|gesture| gesture.drag(pos, keys)) {
            self.moves += 1;
        }
    }

    /// Hands over the gesture under way, to be carried out.
    pub(super) fn release(&mut self, map: &Map) -> Option<Gesture> {
        let gesture = self.under_way.take()?;
        // A map that grows on one side must not take the mirror along.
        if gesture.draft.map.bounds() != map.bounds() {
            self.fixed_mirror = Some(self.mirror_sum(map));
        }
        Some(gesture)
    }

    /// Says whether there was a gesture to give up.
    pub(super) fn cancel(&mut self) -> bool {
        self.under_way.take().is_some()
    }

    /// Keeps up with a map that has changed, and whose tiles have moved by `shift`.
    pub(super) fn follow(&mut self, shift: Pos) {
        self.stroke_end = self.stroke_end.map(|pos| pos + shift);
        self.fixed_mirror = self.fixed_mirror.map(|sum| sum + shift + shift);
        (self.under_way, self.hover) = (None, None);
    }
}

/// On a part that is selected whole, the select tool works as the rooms tool does.
fn acting<'a>(toolbox: &'a Toolbox, selection: &Selection, pos: Pos, keys: Keys) -> Cow<'a, Toolbox> {
    let is_under_pointer =
        |part: &Part| part.area.contains(pos) || part.handle_near(pos, toolbox.slack).is_some();
    if toolbox.tool != Tool::Select
        || keys != Keys::default()
        || !selection.part.as_ref().is_some_and(is_under_pointer)
    {
        return Cow::Borrowed(toolbox);
    }
    let mut acting = toolbox.clone();
    acting.choose_tool(Tool::EditRooms);
    Cow::Owned(acting)
}
