//! One map being edited: its document, the selection, and the gesture or the typing under way.

use std::borrow::Cow;
use std::path::Path;

use formats::{Details, Error, Map, Note, Patch, Pos, Rect, RoomDetails, Tile, Transform};
use level::kit::Kit;
use level::things::Kinds;

use super::area::Area;
use super::art::{ArtBrush, LayerEdit, carrying};
use super::detail_edit::{self, DetailEdit, RoomKey};
use super::document::Document;
use super::draft::Draft;
use super::keys::Keys;
use super::notes::NoteEdit;
use super::objects::Intent;
use super::objects::changes::{self, Ids};
use super::piece;
use super::rooms::drag::RoomDrag;
use super::rooms::edit::Attempt;
use super::rooms::judging::{remarks_on, remarks_on_connection};
use super::rooms::part::{Part, PartDeed};
use super::rooms::remark::{Concern, Offer, Remark};
use super::rooms::space::Plan;
use super::selection::{Lifted, vacated};
use super::step_names;
use super::tools::{self, EscapingFill, Gesture, Mirror, Tool, Toolbox};
use super::version::{MapVersion, Version};

#[derive(Debug)]
pub struct Workbench {
    document: Document,
    /// Those of the map's kit.
    pub kinds: Kinds,
    selection: Area,
    /// Either tiles or objects are selected, never both.
    selected_objects: Ids,
    /// The room, corridor or door whose tiles are the selection, if it was taken whole.
    selected_part: Option<Part>,
    /// On the last edit of rooms, until the map next changes.
    remarks: Vec<Remark>,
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
    /// The details with what is being typed or dragged in a form. They become one step when that ends.
    typed: Option<Details>,
    /// Counts the changes to `typed`.
    keystrokes: u64,
}

impl Workbench {
    pub fn new(document: Document) -> Workbench {
        Workbench {
            document,
            kinds: Kit::built_in().kinds().clone(),
            selection: Area::default(),
            selected_objects: Ids::new(),
            selected_part: None,
            remarks: Vec::new(),
            lifted: None,
            gesture: None,
            hover: None,
            stroke_end: None,
            fixed_mirror: None,
            moves: 0,
            typed: None,
            keystrokes: 0,
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn map(&self) -> &Map {
        self.document.map()
    }

    /// The map without the gesture under way.
    pub fn committed(&self) -> MapVersion<'_> {
        let version = Version { revision: self.document.revision(), gesture: None };
        MapVersion { map: self.map(), origin: self.document.origin(), version }
    }

    /// The map with the gesture under way.
    pub fn drawn(&self) -> MapVersion<'_> {
        self.with_gesture(self.gesture.as_ref())
    }

    /// The map with the gesture under way, or with what a click would do.
    pub fn previewed(&self) -> MapVersion<'_> {
        self.with_gesture(self.gesture.as_ref().or(self.hover.as_ref()))
    }

    fn with_gesture<'a>(&'a self, gesture: Option<&'a Gesture>) -> MapVersion<'a> {
        let draws = self.is_carrying() || self.gesture.as_ref().is_some_and(|it| !it.toolbox.tool.selects());
        MapVersion {
            map: gesture.map_or(self.map(), |gesture| &gesture.draft.map),
            origin: self.document.origin().moved(gesture.map_or(Pos::ZERO, |gesture| gesture.draft.shift)),
            version: Version { revision: self.document.revision(), gesture: draws.then_some(self.moves) },
        }
    }

    /// The tiles that the tool is about to act on.
    pub fn footprint(&self) -> Option<&Area> {
        self.gesture.as_ref().or(self.hover.as_ref()).map(|gesture| &gesture.footprint)
    }

    /// What a click with the object tool would do, or letting go of it.
    pub fn intent(&self) -> Option<&Intent> {
        Some(&self.gesture.as_ref().or(self.hover.as_ref())?.on_objects.as_ref()?.intent)
    }

    /// Whether the object tool is over an object, or is dragging one.
    pub fn is_on_an_object(&self) -> bool {
        let gesture = self.gesture.as_ref().or(self.hover.as_ref());
        gesture.and_then(|it| it.on_objects.as_ref()).is_some_and(|drag| drag.has_grabbed())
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
        let toolbox = &*self.acting(toolbox, pos, keys);
        let start = self.line_start(toolbox, pos, keys);
        if !self.hover.as_ref().is_some_and(|hover| hover.is_same(toolbox, start, pos, keys)) {
            self.hover = Some(match toolbox.tool {
                Tool::Objects => Gesture::on_objects(self.map(), toolbox, &Ids::new(), pos, keys),
                Tool::EditRooms => {
                    Gesture::on_rooms(self.map(), toolbox, self.selected_part.as_ref(), pos, keys)
                }
                _ => Gesture::preview(self.map(), toolbox, self.mirror(toolbox), start, pos, keys),
            });
        }
    }

    /// On a part that is selected whole, the select tool works as the rooms tool does.
    fn acting<'a>(&self, toolbox: &'a Toolbox, pos: Pos, keys: Keys) -> Cow<'a, Toolbox> {
        let is_under_pointer =
            |part: &Part| part.area.contains(pos) || part.handle_near(pos, toolbox.slack).is_some();
        if toolbox.tool != Tool::Select
            || keys != Keys::default()
            || !self.selected_part.as_ref().is_some_and(is_under_pointer)
        {
            return Cow::Borrowed(toolbox);
        }
        let mut acting = toolbox.clone();
        acting.choose_tool(Tool::EditRooms);
        Cow::Owned(acting)
    }

    fn line_start(&self, toolbox: &Toolbox, pos: Pos, keys: Keys) -> Pos {
        self.stroke_end.filter(|_| keys.shift && toolbox.is_freehand()).unwrap_or(pos)
    }

    pub fn press(&mut self, toolbox: &Toolbox, pos: Pos, keys: Keys) {
        self.finish_typing();
        let toolbox = &*self.acting(toolbox, pos, keys);
        let grabs = toolbox.tool.selects() && keys == Keys::default() && self.selection.contains(pos);
        let carried = if grabs { self.lift() } else { None };
        let start = self.line_start(toolbox, pos, keys);
        self.gesture = Some(match toolbox.tool {
            Tool::Objects => Gesture::on_objects(self.map(), toolbox, &self.selected_objects, pos, keys),
            Tool::EditRooms => Gesture::on_rooms(self.map(), toolbox, self.selected_part.as_ref(), pos, keys),
            _ => Gesture::begin(self.map(), toolbox, self.mirror(toolbox), carried, start, pos, keys),
        });
        self.moves += 1;
    }

    pub fn drag(&mut self, pos: Pos, keys: Keys) {
        if self.gesture.as_mut().is_some_and(|gesture| gesture.drag(pos, keys)) {
            self.moves += 1;
        }
    }

    /// Ends the gesture as one step. A floor fill that would escape is handed back undone.
    pub fn release(&mut self, toolbox: &mut Toolbox) -> Option<EscapingFill> {
        let mut gesture = self.gesture.take()?;
        let label = gesture.label();
        if let Some(drag) = gesture.on_objects.take() {
            if let Some(id) = drag.selected.first().filter(|_| matches!(drag.intent, Intent::Place(_))) {
                toolbox.hand.move_on(id.clone(), self.map().details());
            }
            self.commit(&label, gesture.draft);
            self.select_objects(drag.selected);
            return None;
        }
        // A map that grows on one side must not take the mirror along.
        if gesture.draft.map.bounds() != self.map().bounds() {
            self.fixed_mirror = Some(self.mirror_sum());
        }
        if let Some(attempt) = gesture.attempt {
            self.carry_out(attempt, gesture.on_rooms.is_some());
            return None;
        }
        if let Some(drag) = gesture.on_rooms {
            self.select_part(drag.part);
            return None;
        }
        let (tool, is_click) = (gesture.toolbox.tool, gesture.start == gesture.end);
        let has_loose_tiles = !self.selection.is_empty() && self.selected_part.is_none();
        match gesture.carried {
            Some(lifted) if !is_click => {
                let moves_a_door = self.selection.positions().any(|pos| self.map().tile(pos) == Tile::Door);
                self.put_down("Move", lifted, &gesture.toolbox);
                if moves_a_door && tool == Tool::Wand {
                    let advice = "This moved tiles alone. With Edit rooms, a room's corridors follow it";
                    self.remarks = vec![Remark::new(Concern::Aside, advice)];
                }
            }
            _ if tool == Tool::Select && is_click && gesture.keys == Keys::default() && !has_loose_tiles => {
                self.select_part_at(gesture.end);
            }
            _ if tool.selects() => {
                let picked = gesture.footprint.within(self.map().bounds());
                self.select(match gesture.keys {
                    Keys { control: true, .. } => self.selection.without(&picked),
                    Keys { shift: true, .. } => self.selection.union(&picked),
                    _ if is_click && tool == Tool::Select || gesture.carried.is_some() => Area::default(),
                    _ => picked,
                });
            }
            _ if tool == Tool::Picker => self.pick(toolbox, gesture.start, gesture.end),
            _ if gesture.is_floor_fill() => {
                return self.fill_floor(gesture.end, &gesture.toolbox);
            }
            _ => {
                self.stroke_end = Some(gesture.end);
                toolbox.art.end_stroke();
                self.commit(&label, gesture.draft);
            }
        }
        None
    }

    /// Takes up the tile at `end` or, while the tools paint art, the art from `start` to there.
    pub fn pick(&self, toolbox: &mut Toolbox, start: Pos, end: Pos) {
        if toolbox.works_on_art() {
            toolbox.art.pick(self.map(), Rect::spanning(start, end));
            toolbox.turn_to_art();
        } else {
            toolbox.choose_tile(self.map().tile(end));
        }
    }

    /// Gives up the gesture under way, and says whether there was one.
    pub fn cancel(&mut self) -> bool {
        self.gesture.take().is_some()
    }

    /// Turns the void at `pos` into floor, unless that would escape to the margin.
    pub fn fill_floor(&mut self, pos: Pos, toolbox: &Toolbox) -> Option<EscapingFill> {
        let starts = self.mirror(toolbox).points(pos);
        let escape = EscapingFill::find(self.map(), &starts);
        if escape.is_none() {
            self.fill_floor_behind(&starts, &Area::default());
        }
        escape
    }

    /// Fills after all, with the gaps walled first or left open.
    pub fn fill_escaping(&mut self, escape: &EscapingFill, wall_gaps: bool) {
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
        let kinds = self.kinds.clone();
        self.change(|document| document.edit(label, draft, &kinds));
    }

    /// Every change to the document passes here, so that what refers to places on it can follow.
    fn change<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        let origin = self.document.origin();
        let result = change(&mut self.document);
        self.remarks.clear();
        let shift = origin.shift_to(self.document.origin());
        self.selection = self.selection.shifted(shift).within(self.map().bounds());
        self.selected_objects.retain(|id| self.document.map().details().objects.contains_key(id));
        self.stroke_end = self.stroke_end.map(|pos| pos + shift);
        self.fixed_mirror = self.fixed_mirror.map(|sum| sum + shift + shift);
        (self.gesture, self.hover, self.lifted, self.typed) = (None, None, None, None);
        if let Some(part) = self.selected_part.take() {
            self.select_part_at(part.tile + shift);
        }
        result
    }

    /// Undoes or redoes until `applied` steps of the history are in effect.
    pub fn travel_to(&mut self, applied: usize) {
        (self.selection, self.selected_part) = (Area::default(), None);
        self.change(|document| document.travel_to(applied));
    }

    /// Cancels the gesture under way or, if there is none, undoes the last step.
    pub fn undo(&mut self) {
        self.finish_typing();
        if !self.cancel() {
            self.travel_to(self.document.history().applied().saturating_sub(1));
        }
    }

    pub fn redo(&mut self) {
        self.travel_to(self.document.history().applied() + 1);
    }
}

/// The selection.
impl Workbench {
    pub fn selection(&self) -> &Area {
        &self.selection
    }

    /// Whether the gesture under way is moving the selection.
    pub fn is_carrying(&self) -> bool {
        self.gesture.as_ref().is_some_and(|gesture| gesture.carried.is_some())
    }

    pub fn select(&mut self, area: Area) {
        self.selection = area.within(self.map().bounds());
        self.selected_objects.clear();
        (self.lifted, self.selected_part) = (None, None);
    }

    /// The ids of the selected objects, as the gesture under way would leave them.
    pub fn selected_objects(&self) -> &Ids {
        let drag = self.gesture.as_ref().and_then(|gesture| gesture.on_objects.as_ref());
        drag.map_or(&self.selected_objects, |drag| &drag.selected)
    }

    pub fn select_objects(&mut self, ids: Ids) {
        self.select(Area::default());
        self.selected_objects = ids;
    }

    pub fn has_selection(&self) -> bool {
        !self.selection.is_empty() || !self.selected_objects.is_empty()
    }

    pub fn copy(&self) -> Option<Map> {
        let mut piece = changes::cut_out(self.map(), &self.selected_objects)
            .or_else(|| piece::cut_out(self.map(), &self.selection))?;
        piece.details_mut().notes.clear();
        Some(piece)
    }

    pub fn delete_selection(&mut self) {
        self.remove_selection("Delete", changes::delete);
    }

    /// Links to what is cut are kept, so that pasting it mends them.
    pub fn cut_selection(&mut self) {
        self.remove_selection("Cut", |details, ids, _| details.objects.retain(|id, _| !ids.contains(id)));
    }

    fn remove_selection(&mut self, verb: &str, remove_objects: fn(&mut Details, &Ids, &Kinds)) {
        if self.act_on_part(PartDeed::Delete, false) {
            return;
        }
        let mut draft = Draft::of(self.map());
        draft.fill(&self.selection, vacated(self.map(), &self.selection));
        carrying::clear(&mut draft.map, &self.selection);
        let ids = &self.selected_objects | &changes::within(self.map().details(), &self.selection);
        remove_objects(draft.map.details_mut(), &ids, &self.kinds);
        let label = match self.selection.is_empty() {
            true => step_names::of_objects(verb, self.map().details(), &ids),
            false => {
                step_names::of_tiles(verb, &piece::placed_in(self.map(), &self.selection), &self.selection)
            }
        };
        self.commit(&label, draft);
    }

    pub fn duplicate_objects(&mut self) {
        let copies = self.edit_objects("Duplicate", |map, ids| changes::duplicate(map, ids, None));
        self.select_objects(copies);
    }

    fn edit_objects<T>(&mut self, verb: &str, edit: impl FnOnce(&mut Map, &Ids) -> T) -> T {
        let mut draft = Draft::tracking(self.map());
        let result = edit(&mut draft.map, &self.selected_objects);
        self.commit(&step_names::of_objects(verb, self.map().details(), &self.selected_objects), draft);
        result
    }

    pub fn fill_selection(&mut self, label: &str, tile: Tile) {
        let mut draft = Draft::of(self.map());
        draft.fill(&self.selection, tile);
        self.commit(label, draft);
    }

    pub fn fill_selection_with_art(&mut self, brush: &mut ArtBrush) {
        let mut draft = Draft::tracking(self.map());
        brush.paint(&mut draft.map, &self.selection, self.selection.bounds().min, Transform::IDENTITY);
        brush.end_stroke();
        self.commit("Fill selection: art", draft);
    }

    pub fn nudge(&mut self, offset: Pos, toolbox: &Toolbox) {
        if self.act_on_part(PartDeed::Nudge(offset), toolbox.grows_map) {
            return;
        }
        if let Some(mut lifted) = self.lift() {
            lifted.move_by(offset);
            self.put_down("Nudge", lifted, toolbox);
        } else {
            self.edit_objects("Nudge", |map, ids| changes::shift(map, ids, offset));
        }
    }

    pub fn turn_selection(&mut self, turn: Transform, toolbox: &Toolbox) {
        if self.act_on_part(PartDeed::Turn(turn), toolbox.grows_map) {
            return;
        }
        let rotates = [Transform::CLOCKWISE, Transform::ANTICLOCKWISE].contains(&turn);
        let label = if rotates { "Rotate" } else { "Flip" };
        if let Some(mut lifted) = self.lift() {
            lifted.turn(turn);
            self.put_down(label, lifted, toolbox);
        } else {
            self.edit_objects(label, |map, ids| changes::turn(map, ids, turn));
        }
    }

    fn lift(&self) -> Option<Lifted> {
        self.lifted.clone().or_else(|| Lifted::from(self.map(), &self.selection))
    }

    fn put_down(&mut self, verb: &str, lifted: Lifted, toolbox: &Toolbox) {
        let draft = lifted.laid(toolbox.grows_map);
        let frame = draft.bounds();
        (self.selection, self.selected_part) = (lifted.area(), None);
        self.commit(&lifted.step_name(verb), draft);
        self.lifted = lifted.reframed(frame);
    }
}

/// Whole rooms, corridors and doors.
impl Workbench {
    pub fn selected_part(&self) -> Option<&Part> {
        self.selected_part.as_ref()
    }

    /// What the rooms tool has hold of, or would take hold of.
    pub fn room_drag(&self) -> Option<&RoomDrag> {
        self.gesture.as_ref().or(self.hover.as_ref())?.on_rooms.as_ref()
    }

    /// On what letting go, or a click, would do.
    pub fn coming_remarks(&self) -> &[Remark] {
        self.gesture.as_ref().or(self.hover.as_ref()).map_or(&[], |gesture| &gesture.remarks)
    }

    /// On the last edit of rooms, until the map next changes.
    pub fn remarks(&self) -> &[Remark] {
        &self.remarks
    }

    pub fn dismiss_remarks(&mut self) {
        self.remarks.clear();
    }

    /// The other remarks stay, since an offer settles only its own.
    pub fn accept(&mut self, offer: Offer) {
        let mut remarks = std::mem::take(&mut self.remarks);
        if remarks.iter().any(|remark| remark.offer == Some(offer)) {
            let mut draft = Draft::of(self.map());
            offer.apply(&mut draft);
            self.commit(offer.label(), draft);
            remarks.retain(|remark| remark.offer != Some(offer));
        }
        self.remarks = remarks;
    }

    pub fn duplicate_selection(&mut self, toolbox: &Toolbox) {
        if !self.act_on_part(PartDeed::Duplicate, toolbox.grows_map) {
            self.duplicate_objects();
        }
    }

    fn select_part(&mut self, part: Option<Part>) {
        self.select(part.as_ref().map(|part| part.area.clone()).unwrap_or_default());
        (self.selected_part, self.hover) = (part, None);
    }

    fn select_part_at(&mut self, tile: Pos) {
        self.select_part(Part::at(Plan { map: self.map(), kinds: &self.kinds }, tile));
    }

    /// Says whether a part is selected.
    fn act_on_part(&mut self, deed: PartDeed, may_grow: bool) -> bool {
        let Some(part) = &self.selected_part else { return false };
        if let Some(attempt) = part.perform(Plan { map: self.map(), kinds: &self.kinds }, deed, may_grow) {
            self.carry_out(attempt, true);
        }
        true
    }

    fn carry_out(&mut self, attempt: Attempt, takes_selection: bool) {
        self.remarks = match attempt {
            Ok(edit) => {
                let remarks = remarks_on(&edit, &self.kinds);
                if takes_selection {
                    self.select(Area::default());
                }
                self.commit(&edit.label, edit.draft);
                edit.selects.into_iter().for_each(|tile| self.select_part_at(tile));
                remarks
            }
            Err(refusal) => vec![(&refusal).into()],
        };
    }
}

/// The details.
impl Workbench {
    /// With what is being typed.
    pub fn details(&self) -> &Details {
        self.typed.as_ref().unwrap_or(self.map().details())
    }

    pub fn room_details(&self, room: RoomKey) -> Option<&RoomDetails> {
        self.details().rooms.get(&room.place_in(self.details(), self.document.origin()))
    }

    /// Changes the details but not yet the map, so that nothing is analysed again for each letter.
    pub fn type_detail(&mut self, edit: DetailEdit) {
        let details = self.typed.get_or_insert_with(|| self.document.map().details().clone());
        edit.apply(details, self.document.origin(), &self.kinds);
        self.keystrokes += 1;
    }

    /// While something is being typed, a number that changes with it.
    pub fn typing(&self) -> Option<u64> {
        self.typed.as_ref().map(|_| self.keystrokes)
    }

    /// Makes what was typed one step of the history.
    pub fn finish_typing(&mut self) {
        let Some(mut details) = self.typed.take() else { return };
        detail_edit::tidy(&mut details);
        let label = step_names::of_details(self.map().details(), &details);
        self.edit_details(&label, |old| *old = details);
    }

    pub fn edit_notes(&mut self, edit: NoteEdit) -> Result<(), String> {
        let mut map = self.map().clone();
        let label = edit.apply(map.details_mut())?;
        self.replace_map(&label, map, Pos::ZERO);
        Ok(())
    }

    /// Takes in what a player has pinned, and disturbs nothing that is under way.
    pub fn receive_note(&mut self, note: Note) -> Result<(), String> {
        self.document.receive_note(note)
    }

    pub fn edit_details(&mut self, label: &str, edit: impl FnOnce(&mut Details)) {
        let mut draft = Draft::of(self.map());
        edit(draft.map.details_mut());
        self.commit(label, draft);
    }
}

/// The map as a whole, and its file.
impl Workbench {
    /// Applies a patch, such as a problem's fix, as one step.
    pub fn apply(&mut self, label: &str, patch: &Patch) -> Result<(), Error> {
        let mut map = self.map().clone();
        patch.apply(&mut map)?;
        self.commit(label, Draft::moved(map, patch.shift()));
        Ok(())
    }

    /// As [`apply`](Workbench::apply), for a patch that digs a way between rooms. It is judged as their edits are.
    pub(crate) fn apply_connection(&mut self, label: &str, patch: &Patch) -> Result<(), Error> {
        let before = self.map().clone();
        self.apply(label, patch)?;
        self.remarks = remarks_on_connection(&before, self.map(), &self.kinds);
        Ok(())
    }

    /// The brush follows a layer that is added, renamed or moved.
    pub fn edit_layers(&mut self, edit: LayerEdit, brush: &mut ArtBrush) -> Result<(), Error> {
        let (label, mut draft) = (edit.label(), Draft::tracking(self.map()));
        // Otherwise locking the layer in use could send the next stroke to another.
        let in_use = brush.layer_in(self.map()).map(|index| self.map().layers()[index].name.clone());
        brush.layer = edit.apply(&mut draft.map)?.or(in_use);
        self.commit(label, draft);
        Ok(())
    }

    /// Puts a changed copy of the map in its place, as one step. Its tiles have moved by `shift`.
    pub(crate) fn replace_map(&mut self, label: &str, map: Map, shift: Pos) {
        self.change(|document| document.edit_exactly(label, Draft::moved(map, shift)));
    }

    /// Puts another version of the map in this one's place, as one step.
    pub fn take_version(&mut self, label: &str, map: Map) {
        self.change(|document| document.take_version(label, map));
    }

    pub fn reframe(&mut self, label: &str, frame: Rect) -> Result<(), Error> {
        self.commit(label, Draft::moved(self.map().reframed(frame)?, -frame.min));
        Ok(())
    }

    /// After a failure, the old file and the open map are as they were.
    pub fn save_as(&mut self, path: &Path, lossy: bool) -> Result<(), Error> {
        let saved = self.document.prepared_for(path)?;
        if saved.details().kit == self.map().details().kit {
            return self.document.save_as(&saved, path, lossy);
        }
        self.change(|document| document.save_as(&saved, path, lossy))
    }

    /// Whether another program has changed or deleted the file since this was last asked.
    pub fn notice_change_on_disk(&mut self) -> bool {
        self.document.notice_change_on_disk()
    }

    pub fn reload(&mut self) -> Result<(), Error> {
        self.read_again(self.document.choices())
    }

    /// Reloads, reading the file in another way.
    pub(crate) fn read_again(&mut self, choices: crate::reading::ReadChoices) -> Result<(), Error> {
        self.change(|document| document.reload(choices))
    }
}
