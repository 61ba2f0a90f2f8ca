//! Dragging a door along its wall, and a corridor sideways.

use formats::{Pos, Rect, Tile};

use super::digging::{self, face_as_before};
use super::dividing::cut_at;
use super::edit::{Attempt, Refusal, RoomEdit};
use super::geometry::{across, dot, main_step, middle, times};
use super::link::{Link, Reluctance};
use super::route::Leg;
use super::space::{Plan, Space};
use super::vacating;
use crate::editing::area::Area;
use crate::editing::draft::Draft;
use crate::editing::tools::door::span;

/// Lifts a link and lays it again as it now asks.
fn relay(plan: Plan, label: &str, link: &Link, leg: Option<Leg>) -> Option<(RoomEdit, [Rect; 2])> {
    let mut draft = Draft::of(plan.map);
    let lifted = vacating::lift(&mut draft, std::slice::from_ref(link), &Area::default());
    let route = digging::find(Plan { map: &draft.map, ..plan }, link, leg, &[])?;
    let dug = digging::lay(&mut draft, plan.kinds, link, &route);
    vacating::clear_stale_art(plan.map, &mut draft.map, &lifted.union(&dug), &Area::default());
    let selects = route.floor.nearest(middle(leg.map_or(dug.bounds(), |leg| leg.tiles)));
    let edit = RoomEdit { footprint: dug, lifted, selects, ..RoomEdit::new(label, plan.map, draft) };
    Some((edit, route.sites.map(|site| site.door)))
}

/// Moves the door that was taken hold of at `from`: along a corridor if `to` is in one, and else along its room's wall.
pub(super) fn move_door(plan: Plan, door: &Area, from: Pos, to: Pos) -> Attempt {
    let refusal = |why: &str| Refusal::new(why, door.shifted(to - from));
    let link = Link::at(plan, from);
    let is_in_a_corridor = Space::beside(plan.map, door).iter().all(|side| side.is_corridor(plan));
    let may_slide = is_in_a_corridor || link.as_ref().is_none_or(|link| link.corridor.is_empty());
    if let Some(edit) = may_slide.then(|| slide_along_passage(plan, door, to)).flatten() {
        return Ok(edit);
    }
    if is_in_a_corridor {
        return Err(refusal("Drag it to a free, straight part of its corridor"));
    }
    let mut link = link.ok_or_else(|| refusal("Only a door between two rooms can be dragged"))?;
    let held = link.ends.iter().position(|end| end.door == *door).unwrap_or(0);
    for end in link.ends.iter_mut().filter(|end| end.door == *door) {
        (end.aim, end.reluctance) = (end.aim + (to - from), Reluctance::HELD);
    }
    let (edit, doors) =
        relay(plan, "Move door", &link, None).ok_or_else(|| refusal("No corridor fits there"))?;
    let moved = Area::from(doors[held]).filtered(|pos| edit.draft.tile(pos) == Tile::Door);
    Ok(RoomEdit { selects: moved.nearest(to), footprint: moved, ..edit })
}

/// For a door across a corridor or the neck of a cave. It passes nothing that it should keep players from.
fn slide_along_passage(plan: Plan, door: &Area, to: Pos) -> Option<RoomEdit> {
    let sides: [Space; 2] = Space::beside(plan.map, door).try_into().ok()?;
    let side = sides.iter().find(|side| side.floor.contains(to))?;
    let mut draft = Draft::of(plan.map);
    draft.fill(door, Tile::Floor);
    let cut = cut_at(&draft.map, to, side.width_of(door) + 2)?;
    draft.fill(&cut, Tile::Door);
    let behind = Space::at(&draft.map, door.positions().find(|&pos| !cut.contains(pos))?)?;
    let passed = side.floor.filtered(|pos| behind.floor.contains(pos) || cut.contains(pos));
    let is_plain = |pos: Pos| door.contains(pos) || matches!(plan.map.tile(pos), Tile::Floor | Tile::Wall);
    let is_free = passed.grown(1).positions().all(is_plain) && plan.belongings(&passed).is_empty();
    if !is_free || Space::beside(&draft.map, &cut).len() != 2 {
        return None;
    }
    // Both point away from the side that the door is dragged into.
    let away = |door: &Area, floor: &Area| {
        middle(floor.filtered(|pos| door.sides().contains(pos)).bounds()) - middle(door.bounds())
    };
    let (was_away, is_away) = (-away(door, &side.floor), away(&cut, &behind.floor));
    let details = draft.map.details_mut();
    for object in details.objects.values_mut().filter(|object| door.contains(object.at)) {
        object.at = middle(cut.bounds());
        face_as_before(object, plan.kinds, was_away, is_away);
    }
    let rest = side.floor.without(&passed);
    for (at, room) in details.take_placed(|_, at| passed.contains(at) && !cut.contains(at)).rooms {
        details.rooms.extend(rest.nearest(at).map(|at| (at, room)));
    }
    let edit = RoomEdit::new("Move door", plan.map, draft);
    Some(RoomEdit { selects: Some(to), footprint: cut, lifted: passed.union(door), ..edit })
}

/// The straight stretches of a link's corridor through a tile, the longer first. There are two at a bend.
fn legs_at(link: &Link, pos: Pos) -> Vec<Leg> {
    let tiles = link.tiles();
    let run = |step: Pos| span(pos, step, usize::MAX - 1, |pos| tiles.contains(pos)).unwrap_or(vec![pos]);
    let leg = |along: Pos| {
        let (length, breadth) = (run(along), run(across(along)));
        let is_straight_on = dot(main_step(link.ends[0].outward), along) != 0;
        if length.len() as i32 <= link.width && !(is_straight_on && breadth.len() as i32 <= link.width) {
            return None;
        }
        // At a bend the tiles across run on down the other leg, so the side is found from the far end.
        let probes = [pos, length[0], length[length.len() - 1], length[length.len() / 2]];
        let sides = probes.map(|at| span(at, across(along), link.width as usize, |pos| tiles.contains(pos)));
        let edge = sides.into_iter().flatten().next().map_or(breadth[0], |side| side[0]);
        let first = length[0] + times(across(along), dot(edge - pos, across(along)));
        let last = first + times(along, length.len() as i32 - 1) + times(across(along), link.width - 1);
        Some(Leg { tiles: Rect::spanning(first, last), along })
    };
    let mut legs: Vec<Leg> = [Pos::new(1, 0), Pos::new(0, 1)].into_iter().filter_map(leg).collect();
    legs.sort_by_key(|leg| -dot(leg.tiles.max - leg.tiles.min, leg.along));
    legs
}

/// Shifts the straight stretch that was taken hold of at `from`. Its doors slide along if they can.
pub(super) fn move_corridor(plan: Plan, from: Pos, by: Pos) -> Option<Attempt> {
    let mut link = Link::at(plan, from)?;
    let sideways = |leg: &Leg| dot(by, across(leg.along));
    let leg = legs_at(&link, from).into_iter().min_by_key(|leg| -sideways(leg).abs())?;
    let leg = Leg { tiles: leg.tiles.shifted(times(across(leg.along), sideways(&leg))), ..leg };
    if sideways(&leg) == 0 {
        return None;
    }
    link.ends.iter_mut().for_each(|end| end.reluctance = Reluctance::SLIDING);
    let relaid = relay(plan, "Move corridor", &link, Some(leg));
    Some(
        relaid
            .map(|(edit, _)| edit)
            .ok_or_else(|| Refusal::new("The corridor does not fit there", leg.tiles.into())),
    )
}
