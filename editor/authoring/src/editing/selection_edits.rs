//! What the commands of the Edit menu do to whatever is selected.

use formats::{Details, Map, Pos, Tile, Transform};
use level::things::Kinds;

use super::art::{ArtBrush, carrying};
use super::draft::Draft;
use super::lifted::vacated;
use super::objects::changes::{self, Ids};
use super::outcome::Outcome;
use super::rooms::part::{Part, PartDeed};
use super::rooms::space::Plan;
use super::selection::Selection;
use super::{piece, step_names};

/// A selection, with the map that it is of.
#[derive(Clone, Copy)]
pub(super) struct SelectionEdits<'a> {
    pub(super) selection: &'a Selection,
    pub(super) plan: Plan<'a>,
}

impl SelectionEdits<'_> {
    pub(super) fn delete(self) -> Outcome {
        self.remove("Delete", changes::delete)
    }

    /// Links to what is cut are kept, so that pasting it mends them.
    pub(super) fn cut(self) -> Outcome {
        self.remove("Cut", |details, ids, _| details.objects.retain(|id, _| !ids.contains(id)))
    }

    fn remove(self, verb: &str, remove_objects: fn(&mut Details, &Ids, &Kinds)) -> Outcome {
        let (Selection { tiles, objects, part, .. }, map) = (self.selection, self.plan.map);
        if let Some(part) = part {
            return self.on_part(part, PartDeed::Delete, false);
        }
        let mut draft = Draft::of(map);
        draft.fill(tiles, vacated(map, tiles));
        carrying::clear(&mut draft.map, tiles);
        let ids = objects | &changes::within(map.details(), tiles);
        remove_objects(draft.map.details_mut(), &ids, self.plan.kinds);
        let label = if tiles.is_empty() {
            step_names::of_objects(verb, map.details(), &ids)
        } else {
            step_names::of_tiles(verb, &piece::placed_in(map, tiles), tiles)
        };
        Outcome::Edit { label, draft }
    }

    pub(super) fn duplicate(self, may_grow: bool) -> Outcome {
        if let Some(part) = &self.selection.part {
            return self.on_part(part, PartDeed::Duplicate, may_grow);
        }
        self.on_objects("Duplicate", |map, ids| changes::duplicate(map, ids, None))
    }

    pub(super) fn fill(self, label: &str, tile: Tile) -> Outcome {
        let mut draft = Draft::of(self.plan.map);
        draft.fill(&self.selection.tiles, tile);
        Outcome::Edit { label: label.to_owned(), draft }
    }

    pub(super) fn fill_with_art(self, brush: &mut ArtBrush) -> Outcome {
        let (tiles, mut draft) = (&self.selection.tiles, Draft::tracking(self.plan.map));
        brush.paint(&mut draft.map, tiles, tiles.bounds().min, Transform::IDENTITY);
        brush.end_stroke();
        Outcome::Edit { label: "Fill selection: art".to_owned(), draft }
    }

    pub(super) fn nudge(self, offset: Pos, may_grow: bool) -> Outcome {
        if let Some(part) = &self.selection.part {
            return self.on_part(part, PartDeed::Nudge(offset), may_grow);
        }
        let Some(mut lifted) = self.selection.lift(self.plan.map) else {
            return self.on_same_objects("Nudge", |map, ids| changes::shift(map, ids, offset));
        };
        lifted.move_by(offset);
        Outcome::PutDown { verb: "Nudge", lifted, may_grow, advice: None }
    }

    pub(super) fn turn(self, turn: Transform, may_grow: bool) -> Outcome {
        if let Some(part) = &self.selection.part {
            return self.on_part(part, PartDeed::Turn(turn), may_grow);
        }
        let rotates = [Transform::CLOCKWISE, Transform::ANTICLOCKWISE].contains(&turn);
        let verb = if rotates { "Rotate" } else { "Flip" };
        let Some(mut lifted) = self.selection.lift(self.plan.map) else {
            return self.on_same_objects(verb, |map, ids| changes::turn(map, ids, turn));
        };
        lifted.turn(turn);
        Outcome::PutDown { verb, lifted, may_grow, advice: None }
    }

    fn on_part(self, part: &Part, deed: PartDeed, may_grow: bool) -> Outcome {
        match part.perform(self.plan, deed, may_grow) {
            Some(attempt) => Outcome::EditRooms { attempt, takes_selection: true },
            None => Outcome::Nothing,
        }
    }

    /// `edit` gives the objects that are selected afterwards.
    fn on_objects(self, verb: &str, edit: impl FnOnce(&mut Map, &Ids) -> Ids) -> Outcome {
        let (map, ids) = (self.plan.map, &self.selection.objects);
        let mut draft = Draft::tracking(map);
        let selects = edit(&mut draft.map, ids);
        Outcome::EditObjects { label: step_names::of_objects(verb, map.details(), ids), draft, selects }
    }

    fn on_same_objects(self, verb: &str, edit: impl FnOnce(&mut Map, &Ids)) -> Outcome {
        self.on_objects(verb, |map, ids| {
            edit(map, ids);
            ids.clone()
        })
    }
}
