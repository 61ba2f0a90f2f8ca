//! Whether a room fits at a place: what is in its way, and the map's edge.

use formats::{Map, Pos, Rect};
use level::layout::MARGIN;

use super::edit::Refusal;
use super::link::Link;
use super::space::{Plan, Space, has_walkable, phrase_at};
use crate::editing::area::Area;
use crate::editing::draft::Draft;

/// A map that grows for a room leaves this much round it, for corridors.
const ROOM_TO_GROW: i32 = 8;
/// Of a floor that is too large to flood, so much round a tile is remembered as being in the way.
const HUGE_ROOM_PATCH: i32 = 10;

/// What a room may be put down on: nothing, or corridors, which make way.
pub(super) struct Obstructions<'a> {
    /// Without the room and its links.
    plan: Plan<'a>,
    own_links: &'a [Link],
    movable: Vec<(Area, Link)>,
    fixed: Area,
}

impl<'a> Obstructions<'a> {
    pub(super) fn on(plan: Plan<'a>, own_links: &'a [Link]) -> Obstructions<'a> {
        Obstructions { plan, own_links, movable: Vec::new(), fixed: Area::default() }
    }

    /// The links that a room with this inside would displace, or else a tile that is in its way.
    pub(super) fn under(&mut self, inside: &Area) -> Result<Vec<Link>, Pos> {
        let (map, whole) = (self.plan.map, inside.grown(1));
        let mut displaced = Vec::new();
        let strips = whole.strips().iter().filter(|&&strip| has_walkable(map, strip));
        for pos in strips.flat_map(|strip| strip.positions()).filter(|&pos| map.tile(pos).is_walkable()) {
            let index = self.link_at(pos).ok_or(pos)?;
            if !displaced.contains(&index) {
                displaced.push(index);
            }
        }
        let links: Vec<Link> = displaced.iter().map(|&index| self.movable[index].1.clone()).collect();
        let ends =
            || self.own_links.iter().map(|link| &link.ends[1]).chain(links.iter().flat_map(|it| &it.ends));
        if let Some(needed) = links.iter().find(|link| ends().any(|end| end.is_in(&link.corridor))) {
            return Err(needed.corridor.strips()[0].min);
        }
        let is_carried = |id: &String| links.iter().any(|link| link.object_ids().contains(id));
        match self.plan.objects_on(&whole).find(|(id, _)| !is_carried(id)) {
            Some((_, object)) => Err(object.at),
            None => Ok(links),
        }
    }

    fn link_at(&mut self, pos: Pos) -> Option<usize> {
        let known = self.movable.iter().position(|(tiles, _)| tiles.contains(pos));
        if known.is_some() || self.fixed.contains(pos) {
            return known;
        }
        let Some(link) = Link::at(self.plan, pos) else {
            let floor = Space::at(self.plan.map, pos).map(|space| space.floor);
            self.fixed =
                self.fixed.union(&floor.unwrap_or(Rect::new(pos, 1, 1).grown(HUGE_ROOM_PATCH).into()));
            return None;
        };
        self.movable.push((link.tiles(), link));
        Some(self.movable.len() - 1)
    }
}

/// The map grown, if it may and must, to hold a room with these bounds; and how far its tiles moved.
pub(super) fn grown_for(map: &Map, wanted: Rect, may_grow: bool) -> (Map, Pos) {
    let (mut draft, usable) = (Draft::of(map), map.bounds().grown(-MARGIN));
    if may_grow && usable.union(wanted) != usable {
        let past = |is_past: bool| if is_past { MARGIN + ROOM_TO_GROW } else { 0 };
        let before = Pos::new(past(wanted.min.x < usable.min.x), past(wanted.min.y < usable.min.y));
        let after = Pos::new(past(wanted.max.x > usable.max.x), past(wanted.max.y > usable.max.y));
        draft.grow_to(Rect { min: wanted.min - before, max: wanted.max + after });
    }
    (draft.map, draft.shift)
}

pub(super) fn is_off(map: &Map, inside: &Area) -> bool {
    let usable = map.bounds().grown(-MARGIN);
    usable.union(inside.bounds()) != usable
}

pub(super) fn no_space(map: &Map, obstruction: Option<Pos>, inside: &Area) -> Refusal {
    let why = match obstruction {
        Some(pos) => format!("No space here: it would overlap {}", phrase_at(map, pos)),
        None => "No space here: the map ends".to_owned(),
    };
    Refusal::new(why, inside.grown(1))
}
