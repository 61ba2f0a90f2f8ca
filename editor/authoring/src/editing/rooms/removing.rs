//! Deleting rooms and corridors, with whatever then leads nowhere.

use formats::{Pos, Tile};

use super::edit::RoomEdit;
use super::link::{End, Link};
use super::space::{Plan, Space};
use super::vacating;
use crate::editing::area::Area;
use crate::editing::art::carrying;
use crate::editing::doors::door_at;
use crate::editing::draft::Draft;
use crate::editing::objects::changes;

/// A map from which things are being removed.
struct Removal<'a> {
    plan: Plan<'a>,
    draft: Draft,
    gone: Area,
}

impl<'a> Removal<'a> {
    fn on(plan: Plan<'a>) -> Removal<'a> {
        Removal { plan, draft: Draft::of(plan.map), gone: Area::default() }
    }

    fn now(&self) -> Plan<'_> {
        Plan { map: &self.draft.map, ..self.plan }
    }

    fn remove(&mut self, area: &Area) {
        let objects = self.now().belongings(area);
        let details = self.draft.map.details_mut();
        changes::delete(details, &objects, self.plan.kinds);
        details.rooms.retain(|&at, _| !area.contains(at));
        carrying::clear(&mut self.draft.map, area);
        vacating::vacate(&mut self.draft, area);
        self.gone = self.gone.union(area);
    }

    /// Removes links together with `more`, and then the corridors that those leave with nowhere to lead.
    fn remove_links(&mut self, mut links: Vec<Link>, more: &Area) {
        let mut area = more.clone();
        while !links.is_empty() || !area.is_empty() {
            self.remove(&links.iter().fold(area, |all, link| all.union(&link.tiles())));
            let ends: Vec<End> = links.drain(..).flat_map(|link| link.ends).collect();
            area = Area::default();
            for end in ends {
                let plan = self.now();
                let Some(corridor) = end.room(plan.map).filter(|space| space.is_corridor(plan)) else {
                    continue;
                };
                // A closet with something in it is a room, however narrow.
                if corridor.doors(plan.map).len() < 2 && plan.belongings(&corridor.floor).is_empty() {
                    links.extend(Link::all_of(plan, &corridor));
                    area = area.union(&corridor.inside(plan.map));
                } else {
                    self.remove(&vacating::dead_end(plan, &end).0);
                }
            }
        }
    }

    fn finish(mut self, label: String) -> RoomEdit {
        vacating::clear_stale_art(self.plan.map, &mut self.draft.map, &self.gone, &Area::default());
        let edit = RoomEdit::new(label, self.plan.map, self.draft);
        RoomEdit { footprint: self.gone.clone(), lifted: self.gone, ..edit }
    }
}

pub(super) fn delete_room(plan: Plan, room: &Space) -> RoomEdit {
    let mut removal = Removal::on(plan);
    removal.remove_links(Link::all_of(plan, room), &room.inside(plan.map));
    removal.finish(format!("Delete {}", room.noun(plan.map)))
}

pub(super) fn delete_links(plan: Plan, links: Vec<Link>) -> RoomEdit {
    let label =
        if links.iter().all(|link| link.corridor.is_empty()) { "Delete door" } else { "Delete corridor" };
    let mut removal = Removal::on(plan);
    removal.remove_links(links, &Area::default());
    removal.finish(label.to_owned())
}

/// Removes the corridors between the rooms at two tiles, if there are any.
pub(in crate::editing) fn disconnect(plan: Plan, from: Pos, to: Pos) -> Option<RoomEdit> {
    let (first, second) = (Space::at(plan.map, from)?, Space::at(plan.map, to)?);
    let mut links = Link::all_of(plan, &first);
    links.retain(|link| link.ends[1].is_in(&second.floor));
    (!links.is_empty() && !first.is_corridor(plan)).then(|| delete_links(plan, links))
}

/// Removes the corridors' floor in an area, and the doors that then lead nowhere. Rooms stay whole.
pub(in crate::editing) fn cut_corridors(plan: Plan, area: &Area, width: i32) -> RoomEdit {
    let corridors =
        Space::all_in(plan.map, area).into_iter().filter(|space| space.is_narrow(plan.map, width));
    let floor = corridors.fold(Area::default(), |all, space| all.union(&space.floor));
    let cut = floor.filtered(|pos| area.contains(pos));
    let mut removal = Removal::on(plan);
    removal.remove(&cut);
    for pos in cut.sides().positions() {
        let map = &removal.draft.map;
        let door = (map.tile(pos) == Tile::Door).then(|| door_at(map, pos));
        if let Some(door) = door.filter(|door| Space::beside(map, door).len() < 2) {
            removal.remove(&door);
        }
    }
    RoomEdit { footprint: area.clone(), ..removal.finish("Cut corridor".to_owned()) }
}

/// A door that is no link's end turns into floor, or into wall if it leads out of a room to nothing.
pub(super) fn delete_inner_door(plan: Plan, door: &Area) -> RoomEdit {
    let mut removal = Removal::on(plan);
    let is_floor = |pos: Pos| plan.map.tile(pos) == Tile::Floor;
    let is_passable = |pos: Pos| {
        let [left, up, down, right] = pos.neighbours().map(is_floor);
        left && right || up && down
    };
    if door.positions().any(is_passable) {
        let objects = plan.objects_on(door).map(|(id, _)| id.clone()).collect();
        changes::delete(removal.draft.map.details_mut(), &objects, plan.kinds);
        removal.draft.fill(door, Tile::Floor);
        removal.gone = door.clone();
    } else {
        removal.remove(door);
    }
    let after = &removal.draft.map;
    let doors = Space::all_in(after, door).into_iter().flat_map(|merged| merged.doors(after));
    let mut spoilt = doors.filter(|other| Space::beside(after, other).len() < 2);
    let aside = spoilt.any(|other| Space::beside(plan.map, &other).len() > 1);
    let asides = Vec::from_iter(aside.then(|| "Another door now has one room on both its sides".to_owned()));
    RoomEdit { asides, ..removal.finish("Delete door".to_owned()) }
}
