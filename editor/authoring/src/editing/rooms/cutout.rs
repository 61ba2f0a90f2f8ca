//! A room in hand, and putting it down.

use formats::{MAX_OBJECTS, Map, Pos, Tile};

use super::edit::Refusal;
use super::link::Link;
use super::space::{Plan, Space};
use crate::editing::area::Area;
use crate::editing::art::carrying;
use crate::editing::draft::Draft;
use crate::editing::piece;
use crate::editing::tools::walls;

/// A room, cut out of the map with its walls, art and objects, and with the doors of its links walled up.
pub(super) struct Cutout {
    pub(super) inside: Area,
    pub(super) links: Vec<Link>,
    pub(super) piece: Map,
    pub(super) corner: Pos,
}

impl Cutout {
    pub(super) fn of(plan: Plan, room: &Space) -> Option<Cutout> {
        let inside = room.inside(plan.map);
        let whole = inside.grown(1);
        let (mut piece, corner) = (piece::cut_out(plan.map, &whole)?, whole.bounds().min);
        for pos in whole.without(&inside).positions().map(|pos| pos - corner) {
            if piece.tile(pos).is_walkable() {
                piece.set(pos, Tile::Wall);
            }
        }
        let own = plan.belongings(&inside);
        piece.details_mut().objects.retain(|id, _| own.contains(id));
        piece.details_mut().rooms.retain(|&at, _| inside.contains(at + corner));
        Some(Cutout { inside, links: Link::all_of(plan, room), piece, corner })
    }
}

pub(super) fn put_down(draft: &mut Draft, piece: &Map, corner: Pos, inside: &Area) -> Result<(), Refusal> {
    if draft.map.details().objects.len() + piece.details().objects.len() > MAX_OBJECTS {
        return Err(Refusal::new("The map would hold too many objects", inside.grown(1)));
    }
    carrying::clear(&mut draft.map, inside);
    // Laying a piece sweeps away what is under it.
    let notes = std::mem::take(&mut draft.map.details_mut().notes);
    piece::lay(draft, piece, corner);
    draft.map.details_mut().notes.extend(notes);
    let ground = inside.grown(1).filtered(|pos| draft.tile(pos).is_walkable());
    walls::enclose(draft, &ground);
    Ok(())
}
