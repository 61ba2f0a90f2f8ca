//! One map being edited: its document, the selection, and the gesture or the typing under way. What a gesture or a
//! command comes to is worked out elsewhere, as an [`Outcome`]; here it is carried out, and the parts are kept in step.

use std::path::Path;

use formats::{Details, Error, Map, Note, Patch, Pos, Rect, RoomDetails, Tile, Transform};
use level::kit::Kit;
use level::things::Kinds;

use super::area::Area;
use super::art::{ArtBrush, LayerEdit};
use super::detail_edit::{self, DetailEdit, RoomKey};
use super::document::Document;
use super::draft::Draft;
use super::gestures::Gestures;
use super::keys::Keys;
use super::notes::NoteEdit;
use super::objects::changes::Ids;
use super::outcome::Outcome;
use super::rooms::edit::RoomEdit;
use super::rooms::judging::{remarks_on, remarks_on_connection};
use super::rooms::part::Part;
use super::rooms::remark::{Offer, Remark};
use super::rooms::space::Plan;
use super::selection::Selection;
use super::selection_edits::SelectionEdits;
use super::tools::{EscapingFill, Gesture, Toolbox};
use super::version::{MapVersion, Version};
use super::{release, step_names};

#[derive(Debug)]
pub struct Workbench {
    document: Document,
    /// Those of the map's kit.
    pub kinds: Kinds,
    selection: Selection,
    gestures: Gestures,
    /// On the last edit of rooms, until the map next changes.
    remarks: Vec<Remark>,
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
            selection: Selection::default(),
            gestures: Gestures::default(),
            remarks: Vec::new(),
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

    fn plan(&self) -> Plan<'_> {
        Plan { map: self.map(), kinds: &self.kinds }
    }

    /// The map without the gesture under way.
    pub fn committed(&self) -> MapVersion<'_> {
        let version = Version { revision: self.document.revision(), gesture: None };
        MapVersion { map: self.map(), origin: self.document.origin(), version }
    }

    /// The map with the gesture under way.
    pub fn drawn(&self) -> MapVersion<'_> {
        self.with_gesture(self.gestures.under_way())
    }

    /// The map with the gesture under way, or with what a click would do.
    pub fn previewed(&self) -> MapVersion<'_> {
        self.with_gesture(self.gestures.previewed())
    }

    fn with_gesture<'a>(&'a self, gesture: Option<&'a Gesture>) -> MapVersion<'a> {
        MapVersion {
            map: gesture.map_or(self.map(), |gesture| &gesture.draft.map),
            origin: self.document.origin().moved(gesture.map_or(Pos::ZERO, |gesture| gesture.draft.shift)),
            version: Version { revision: self.document.revision(), gesture: self.gestures.drawing() },
        }
    }

    /// A floor fill that would escape is handed back undone.
    fn carry_out(&mut self, outcome: Outcome) -> Option<EscapingFill> {
        match outcome {
            Outcome::Nothing => {}
            Outcome::Edit { label, draft } => self.commit(&label, draft),
            Outcome::Stroke { label, draft, end } => {
                self.gestures.end_stroke_at(end);
                self.commit(&label, draft);
            }
            Outcome::EditObjects { label, draft, selects } => {
                self.commit(&label, draft);
                self.select_objects(selects);
            }
            Outcome::EditRooms { attempt: Ok(edit), takes_selection } => {
                self.edit_rooms(edit, takes_selection);
            }
            Outcome::EditRooms { attempt: Err(refusal), .. } => self.remarks = vec![(&refusal).into()],
            Outcome::PutDown { verb, lifted, may_grow, advice } => {
                let draft = lifted.laid(may_grow);
                let frame = draft.bounds();
                // Not cut to the map, which may be about to grow.
                self.selection = Selection { tiles: lifted.area(), ..Selection::default() };
                self.commit(&lifted.step_name(verb), draft);
                self.selection.lifted = lifted.reframed(frame);
                self.remarks.extend(advice);
            }
            Outcome::Select(selection) => self.selection = selection,
            Outcome::SelectPart(part) => self.select_part(part),
            Outcome::AskAbout(escape) => return Some(escape),
        }
        None
    }

    fn edit_rooms(&mut self, edit: RoomEdit, takes_selection: bool) {
        let remarks = remarks_on(&edit, &self.kinds);
        if takes_selection {
            self.selection = Selection::default();
        }
        self.commit(&edit.label, edit.draft);
        if let Some(tile) = edit.selects {
            self.select_part(Part::at(self.plan(), tile));
        }
        self.remarks = remarks;
    }

    fn commit(&mut self, label: &str, draft: Draft) {
        let kinds = self.kinds.clone();
        self.change(|document| document.edit(label, draft, &kinds));
    }

    /// Every change to the document passes here, so that what refers to places on it can follow.
    fn change<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        let origin = self.document.origin();
        let result = change(&mut self.document);
        let shift = origin.shift_to(self.document.origin());
        self.selection.follow(Plan { map: self.document.map(), kinds: &self.kinds }, shift);
        self.gestures.follow(shift);
        self.remarks.clear();
        self.typed = None;
        result
    }

    /// Undoes or redoes until `applied` steps of the history are in effect.
    pub fn travel_to(&mut self, applied: usize) {
        self.selection = Selection::of_objects(std::mem::take(&mut self.selection.objects));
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
}

/// The pointer.
impl Workbench {
    pub fn gestures(&self) -> &Gestures {
        &self.gestures
    }

    /// The sum of any tile's place and its mirror image's.
    pub fn mirror_sum(&self) -> Pos {
        self.gestures.mirror_sum(self.map())
    }

    pub fn center_mirror_on(&mut self, center: Option<Pos>) {
        self.gestures.center_mirror_on(center);
    }

    pub fn hover(&mut self, toolbox: &Toolbox, pos: Option<Pos>, keys: Keys) {
        match pos {
            Some(pos) => self.gestures.hover(self.document.map(), &self.selection, toolbox, pos, keys),
            None => self.gestures.forget_hover(),
        }
    }

    pub fn press(&mut self, toolbox: &Toolbox, pos: Pos, keys: Keys) {
        self.finish_typing();
        self.gestures.press(self.document.map(), &self.selection, toolbox, pos, keys);
    }

    pub fn drag(&mut self, pos: Pos, keys: Keys) {
        self.gestures.drag(pos, keys);
    }

    /// Ends the gesture as one step. A floor fill that would escape is handed back undone.
    pub fn release(&mut self, toolbox: &mut Toolbox) -> Option<EscapingFill> {
        let gesture = self.gestures.release(self.document.map())?;
        self.carry_out(release::outcome_of(gesture, &self.selection, self.plan(), toolbox))
    }

    /// Gives up the gesture under way, and says whether there was one.
    pub fn cancel(&mut self) -> bool {
        self.gestures.cancel()
    }

    /// Turns the void at `pos` into floor, unless that would escape to the margin.
    pub fn fill_floor(&mut self, pos: Pos, toolbox: &Toolbox) -> Option<EscapingFill> {
        let starts = self.gestures.mirror(self.map(), toolbox).points(pos);
        self.carry_out(release::floor_fill(self.map(), &starts))
    }

    /// Fills after all, with the gaps walled first or left open.
    pub fn fill_escaping(&mut self, escape: &EscapingFill, wall_gaps: bool) {
        let walls = if wall_gaps { &escape.gaps } else { &Area::default() };
        self.carry_out(release::floor_fill_behind(self.map(), &escape.starts, walls));
    }
}

/// The selection.
impl Workbench {
    pub fn selection(&self) -> &Area {
        &self.selection.tiles
    }

    /// The room, corridor or door whose tiles are the selection, if it was taken whole.
    pub fn selected_part(&self) -> Option<&Part> {
        self.selection.part.as_ref()
    }

    /// The ids of the selected objects, as the gesture under way would leave them.
    pub fn selected_objects(&self) -> &Ids {
        let drag = self.gestures.under_way().and_then(|gesture| gesture.on_objects.as_ref());
        drag.map_or(&self.selection.objects, |drag| &drag.selected)
    }

    pub fn has_selection(&self) -> bool {
        !self.selection.is_empty()
    }

    pub fn select(&mut self, area: Area) {
        self.selection = Selection::of_tiles(&area, self.map());
    }

    pub fn select_objects(&mut self, ids: Ids) {
        self.selection = Selection::of_objects(ids);
    }

    fn select_part(&mut self, part: Option<Part>) {
        self.selection = Selection::of_part(part, self.map());
        self.gestures.forget_hover();
    }

    pub fn copy(&self) -> Option<Map> {
        self.selection.copy(self.map())
    }

    fn edit_selection(&mut self, edit: impl FnOnce(SelectionEdits<'_>) -> Outcome) {
        self.carry_out(edit(SelectionEdits { selection: &self.selection, plan: self.plan() }));
    }

    pub fn delete_selection(&mut self) {
        self.edit_selection(|selected| selected.delete());
    }

    pub fn cut_selection(&mut self) {
        self.edit_selection(|selected| selected.cut());
    }

    pub fn duplicate_selection(&mut self, toolbox: &Toolbox) {
        self.edit_selection(|selected| selected.duplicate(toolbox.grows_map));
    }

    pub fn fill_selection(&mut self, label: &str, tile: Tile) {
        self.edit_selection(|selected| selected.fill(label, tile));
    }

    pub fn fill_selection_with_art(&mut self, brush: &mut ArtBrush) {
        self.edit_selection(|selected| selected.fill_with_art(brush));
    }

    pub fn nudge(&mut self, offset: Pos, toolbox: &Toolbox) {
        self.edit_selection(|selected| selected.nudge(offset, toolbox.grows_map));
    }

    pub fn turn_selection(&mut self, turn: Transform, toolbox: &Toolbox) {
        self.edit_selection(|selected| selected.turn(turn, toolbox.grows_map));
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
