//! Laying links: their corridors, their doors, and the objects that they carry.

use formats::{Object, Pos, Rect, Tile, Value};
use level::grid::Distances;
use level::layout::{MIN_CHAMBER_AREA, TILES_PER_ENEMY};
use level::things::Kinds;

use super::dividing;
use super::geometry::{dot, main_step, middle, steps_between, times};
use super::link::{End, Link};
use super::route::{Leg, Route, Search};
use super::sites::Site;
use super::space::{Plan, USUAL_CORRIDOR_WIDTH};
use crate::editing::area::Area;
use crate::editing::draft::Draft;
use crate::editing::objects::changes;
use crate::editing::tools::walls;

/// The way for a link: as wide as it was, or failing that narrower.
pub(super) fn find(plan: Plan, link: &Link, leg: Option<Leg>, reserved: &[Rect]) -> Option<Route> {
    let narrower =
        [USUAL_CORRIDOR_WIDTH, 2, 1].into_iter().filter(|&width| width < link.width && leg.is_none());
    let mut widths = [link.width].into_iter().chain(narrower);
    widths.find_map(|width| Search { plan, link, width, leg, reserved }.run())
}

/// Digs a route and its doors, and gives their tiles.
pub(super) fn dig(draft: &mut Draft, route: &Route) -> Area {
    let [first, second] = &route.sites;
    let doors: Area = match first.mouth == second.mouth {
        true => first.door.intersection(second.door).into(),
        false => [first.door, second.door].into_iter().collect(),
    };
    let floor = route.floor.union(&first.porch.iter().chain(&second.porch).copied().collect());
    draft.fill(&floor, Tile::Floor);
    draft.fill(&doors, Tile::Door);
    let dug = floor.union(&doors);
    walls::enclose(draft, &dug);
    dug
}

/// Digs a link that was lifted, with all that it held, and gives its tiles.
pub(super) fn lay(draft: &mut Draft, kinds: &Kinds, link: &Link, route: &Route) -> Area {
    let dug = dig(draft, route);
    for (end, site) in link.ends.iter().zip(&route.sites) {
        furnish_door(draft, kinds, end, site);
    }
    let Some(tile) = route.floor.positions().next() else { return dug };
    // It must not turn into something that it was not: a chamber, or a chamber with enemies.
    let limit = match link.largest_stretch as u32 {
        _ if link.details.as_ref().is_some_and(|details| details.encounter.is_some()) => usize::MAX,
        ..MIN_CHAMBER_AREA => dividing::passage_limit(link.width),
        MIN_CHAMBER_AREA..TILES_PER_ENEMY => TILES_PER_ENEMY as usize,
        _ => usize::MAX,
    };
    dividing::divide(draft, tile, link.width, limit);
    furnish_corridor(draft, link, route);
    dug
}

fn furnish_door(draft: &mut Draft, kinds: &Kinds, end: &End, site: &Site) {
    let door = Area::from(site.door).filtered(|pos| draft.tile(pos) == Tile::Door);
    for (id, object) in &end.objects {
        let mut object = object.clone();
        if !door.contains(object.at) {
            object.at = door.nearest(middle(site.door)).unwrap_or(site.door.min);
        }
        face_as_before(&mut object, kinds, end.outward, site.outward);
        draft.map.details_mut().objects.insert(id.clone(), object);
    }
}

/// Turns a one-way door so that it lets players through from the same side as it did.
pub(super) fn face_as_before(object: &mut Object, kinds: &Kinds, was_outward: Pos, outward: Pos) {
    let field = kinds.of(object).and_then(|kind| kind.field("towards"));
    let Some(towards) = field.and_then(|field| field.value_on(object).as_direction()) else { return };
    let turned = match dot(towards, was_outward) {
        0 => return,
        1.. => main_step(outward),
        _ => -main_step(outward),
    };
    if turned != towards {
        changes::set_field(object, "towards", Value::of_direction(turned), kinds);
    }
}

/// What is still in the corridor stays where it is, and the rest goes as far along it as it was.
fn furnish_corridor(draft: &mut Draft, link: &Link, route: &Route) {
    let (floor, entry) = (route.floor.filtered(|pos| draft.tile(pos) == Tile::Floor), route.sites[0].door);
    if let Some((details, tile)) = link.details.clone().zip(floor.nearest(middle(floor.bounds()))) {
        draft.map.details_mut().rooms.insert(tile, details);
    }
    if link.cargo.is_empty() {
        return;
    }
    let walks = Distances::from(floor.bounds().grown(1), entry.positions(), |pos| route.floor.contains(pos));
    let mut in_order: Vec<Pos> = floor.positions().collect();
    in_order.sort_by_key(|&pos| walks.get(pos));
    // On a wall that has floor behind it too, a lever could be pulled from there.
    let faces_only_it = |pos: Pos| {
        pos.neighbours().into_iter().all(|beside| floor.contains(beside) || !draft.tile(beside).is_walkable())
    };
    let walls = floor.sides().filtered(|pos| !draft.tile(pos).is_walkable() && faces_only_it(pos));
    let mut free = [floor.clone(), walls];
    let mut cargo: Vec<_> = link.cargo.iter().collect();
    cargo.sort_by_key(|cargo| !free[usize::from(cargo.is_on_a_wall)].contains(cargo.object.at));
    for cargo in cargo {
        let (places, mut object) = (&mut free[usize::from(cargo.is_on_a_wall)], cargo.object.clone());
        if !places.contains(object.at) {
            let abreast = in_order[(cargo.share * in_order.len() as f32) as usize];
            object.at = places.nearest(abreast).unwrap_or(abreast);
        }
        *places = places.without(&Rect::new(object.at, 1, 1).into());
        draft.map.details_mut().objects.insert(cargo.id.clone(), object);
    }
}

/// What came of laying several links.
pub(super) struct Laid {
    pub(super) draft: Draft,
    pub(super) dug: Area,
    /// Those for which there was no way.
    pub(super) lost: Vec<Link>,
}

/// The shortest go first. One corridor can shut another out, so any that is lost gets a second try ahead of the rest.
pub(super) fn lay_all(draft: &Draft, kinds: &Kinds, links: &[Link]) -> Laid {
    let mut order: Vec<&Link> = links.iter().collect();
    order.sort_by_key(|link| steps_between(link.ends[0].aim, link.ends[1].aim));
    let first_try = lay_in_order(draft, kinds, &order);
    let was_laid = |link: &&Link| !first_try.lost.iter().any(|lost| lost.ends[1].door == link.ends[1].door);
    if order.is_sorted_by_key(was_laid) {
        return first_try;
    }
    order.sort_by_key(was_laid);
    std::cmp::min_by_key(first_try, lay_in_order(draft, kinds, &order), |laid| laid.lost.len())
}

fn lay_in_order(draft: &Draft, kinds: &Kinds, order: &[&Link]) -> Laid {
    let mut laid = Laid { draft: draft.clone(), dug: Area::default(), lost: Vec::new() };
    for (index, &link) in order.iter().enumerate() {
        let aprons = |link: &&Link| link.ends.each_ref().map(|end| apron(end, link.width));
        let reserved: Vec<Rect> = order[index + 1..].iter().flat_map(aprons).collect();
        match find(Plan { map: &laid.draft.map, kinds }, link, None, &reserved) {
            Some(route) => laid.dug = laid.dug.union(&lay(&mut laid.draft, kinds, link, &route)),
            None => laid.lost.push(link.clone()),
        }
    }
    for link in &laid.lost {
        changes::delete(laid.draft.map.details_mut(), &link.object_ids(), kinds);
    }
    laid
}

/// The place in front of an end's door, which its corridor will want.
fn apron(end: &End, width: i32) -> Rect {
    Rect::new(end.aim + times(main_step(end.outward), width / 2 + 1), 1, 1).grown(width / 2)
}
