//! What is selected: tiles, a whole room, corridor or door, or objects.

use formats::{Map, Pos};

use super::area::Area;
use super::lifted::Lifted;
use super::objects::changes::{self, Ids};
use super::piece;
use super::rooms::part::Part;
use super::rooms::space::Plan;

/// Either tiles or objects are selected, never both.
#[derive(Debug, Default)]
pub(super) struct Selection {
    pub(super) tiles: Area,
    pub(super) objects: Ids,
    /// The room, corridor or door that the tiles are, if it was taken whole.
    pub(super) part: Option<Part>,
    /// The tiles as they were first lifted, so that moving them again harms nothing that they have passed over.
    pub(super) lifted: Option<Lifted>,
}

impl Selection {
    pub(super) fn of_tiles(tiles: &Area, map: &Map) -> Selection {
        Selection { tiles: tiles.within(map.bounds()), ..Selection::default() }
    }

    pub(super) fn of_objects(objects: Ids) -> Selection {
        Selection { objects, ..Selection::default() }
    }

    pub(super) fn of_part(part: Option<Part>, map: &Map) -> Selection {
        let Some(part) = part else { return Selection::default() };
        Selection { tiles: part.area.within(map.bounds()), part: Some(part), ..Selection::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tiles.is_empty() && self.objects.is_empty()
    }

    pub(super) fn has_loose_tiles(&self) -> bool {
        !self.tiles.is_empty() && self.part.is_none()
    }

    /// Keeps up with a map that has changed, and whose tiles have moved by `shift`.
    pub(super) fn follow(&mut self, plan: Plan<'_>, shift: Pos) {
        if let Some(part) = &self.part {
            *self = Selection::of_part(Part::at(plan, part.tile + shift), plan.map);
            return;
        }
        self.tiles = self.tiles.shifted(shift).within(plan.map.bounds());
        self.objects.retain(|id| plan.map.details().objects.contains_key(id));
        self.lifted = None;
    }

    pub(super) fn lift(&self, map: &Map) -> Option<Lifted> {
        self.lifted.clone().or_else(|| Lifted::from(map, &self.tiles))
    }

    pub(super) fn copy(&self, map: &Map) -> Option<Map> {
        let mut piece = changes::cut_out(map, &self.objects).or_else(|| piece::cut_out(map, &self.tiles))?;
        piece.details_mut().notes.clear();
        Some(piece)
    }
}
