//! A link: one door between two rooms, or a corridor with the door at each of its ends.

use formats::{Details, Map, Object, Pos, RoomDetails, Tile};
use level::grid::Distances;

use super::geometry::middle;
use super::space::{MAX_CORRIDOR_WIDTH, MAX_DOORS, Plan, Space};
use crate::editing::area::Area;
use crate::editing::doors::door_at;
use crate::editing::objects::changes::Ids;

/// Where caves meet at a wide door, the corridor that takes its place is no wider than this.
const MAX_WIDTH_FOR_A_DOOR: i32 = 5;

/// What it costs to put a door elsewhere than at its aim, in the units of a route's cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reluctance {
    pub(super) to_leave: u32,
    pub(super) per_tile: u32,
}

impl Reluctance {
    /// Of the door of a room that is not being edited: it gives way only to spare a long detour.
    pub(super) const USUAL: Reluctance = Reluctance { to_leave: 70, per_tile: 1 };
    /// Of a door that comes along with its room.
    pub(super) const CARRIED: Reluctance = Reluctance { to_leave: 110, per_tile: 1 };
    /// Of a door that follows its corridor. Sliding never pays for itself by shortening the way.
    pub(super) const SLIDING: Reluctance = Reluctance { to_leave: 8, per_tile: 3 };
    /// Of a new door.
    pub(super) const NONE: Reluctance = Reluctance { to_leave: 0, per_tile: 1 };
    /// Of a door that the pointer holds.
    pub(super) const HELD: Reluctance = Reluctance { to_leave: 0, per_tile: 200 };
}

/// Where a link meets a room.
#[derive(Clone, Debug)]
pub(super) struct End {
    /// The room's floor beside the door.
    pub(super) threshold: Area,
    /// Empty for a door that has yet to be made.
    pub(super) door: Area,
    /// From the room through the door. It is a sum of steps, since a painted door may lie askew.
    pub(super) outward: Pos,
    pub(super) width: i32,
    pub(super) aim: Pos,
    pub(super) reluctance: Reluctance,
    /// Those that stand on the door.
    pub(super) objects: Vec<(String, Object)>,
}

impl End {
    /// A new door for the room at a tile, as near to that as suits the corridor.
    pub(super) fn near(tile: Pos, width: i32) -> End {
        End {
            threshold: [tile].into_iter().collect(),
            door: Area::default(),
            outward: Pos::ZERO,
            width,
            aim: tile,
            reluctance: Reluctance::NONE,
            objects: Vec::new(),
        }
    }

    fn of(plan: Plan, room: &Space, door: &Area) -> End {
        let threshold = door.sides().filtered(|pos| room.floor.contains(pos));
        let steps = threshold.positions().flat_map(|from| {
            from.neighbours().into_iter().filter(|&to| door.contains(to)).map(move |to| to - from)
        });
        End {
            outward: steps.fold(Pos::ZERO, |sum, step| sum + step),
            threshold,
            door: door.clone(),
            width: room.width_of(door),
            aim: middle(door.bounds()),
            reluctance: Reluctance::USUAL,
            objects: plan.objects_on(door).map(|(id, object)| (id.clone(), object.clone())).collect(),
        }
    }

    pub(super) fn room(&self, map: &Map) -> Option<Space> {
        self.threshold.positions().find_map(|pos| Space::at(map, pos))
    }

    pub(super) fn is_in(&self, area: &Area) -> bool {
        self.threshold.positions().any(|pos| area.contains(pos))
    }
}

/// An object in a corridor.
#[derive(Clone, Debug)]
pub(super) struct Cargo {
    pub(super) id: String,
    pub(super) object: Object,
    /// How far along it is, from 0 at the first end to 1 at the second.
    pub(super) share: f32,
    pub(super) is_on_a_wall: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Link {
    pub(super) ends: [End; 2],
    /// Its floor, and the plain doors across it.
    pub(super) corridor: Area,
    pub(super) width: i32,
    pub(super) cargo: Vec<Cargo>,
    pub(super) details: Option<RoomDetails>,
    /// The area of its largest stretch between doors, which decides what the game makes of it.
    pub(super) largest_stretch: usize,
}

impl Link {
    pub(super) fn new(ends: [End; 2], width: i32) -> Link {
        Link { ends, corridor: Area::default(), width, cargo: Vec::new(), details: None, largest_stretch: 0 }
    }

    /// All that leave a room, each with its first end there. It stops at one more than [`MAX_DOORS`].
    pub(super) fn all_of(plan: Plan, room: &Space) -> Vec<Link> {
        let mut links = Vec::new();
        for door in room.doors(plan.map) {
            let mut others = Space::beside(plan.map, &door);
            others.retain(|other| other != room);
            others.truncate((MAX_DOORS + 1).saturating_sub(links.len()));
            if let [only] = &others[..] {
                links.push(Link::follow(plan, room, &door, only));
                continue;
            }
            for (index, other) in others.iter().enumerate() {
                let mut link = Link::of_stretches(plan, (room, &door), &[], (other, &door));
                if index > 0 {
                    link.ends[0].objects.clear();
                }
                links.push(link);
            }
        }
        links
    }

    /// The one that a corridor or a door at this tile is part of.
    pub(super) fn at(plan: Plan, pos: Pos) -> Option<Link> {
        let map = plan.map;
        let mut corridor = if map.tile(pos) == Tile::Door {
            let door = door_at(map, pos);
            let sides: [Space; 2] = Space::beside(map, &door).try_into().ok()?;
            match sides.iter().find(|side| way_on(plan, side, &door).is_some()) {
                Some(corridor) => corridor.clone(),
                None => return Some(Link::follow(plan, &sides[0], &door, &sides[1])),
            }
        } else {
            Space::at(map, pos)?
        };
        let (first, mut entry) = (corridor.clone(), corridor.doors(map).pop()?);
        loop {
            let (exit, beyond) = way_on(plan, &corridor, &entry).filter(|(_, beyond)| *beyond != first)?;
            if plan.objects_on(&exit).next().is_some() || way_on(plan, &beyond, &exit).is_none() {
                let link = Link::follow(plan, &beyond, &exit, &corridor);
                return link.tiles().contains(pos).then_some(link);
            }
            (corridor, entry) = (beyond, exit);
        }
    }

    /// Goes on through plain doors, as far as a room, a junction or a door with something on it.
    fn follow(plan: Plan, room: &Space, door: &Area, next: &Space) -> Link {
        let (mut stretches, mut entry, mut space) = (Vec::new(), door.clone(), next.clone());
        while let Some((exit, beyond)) = way_on(plan, &space, &entry) {
            if beyond == *room {
                // A corridor that leads back to its room is left where it is, as if it were another room.
                return Link::of_stretches(plan, (room, door), &[], (next, door));
            }
            stretches.push((std::mem::replace(&mut space, beyond), std::mem::replace(&mut entry, exit)));
            if plan.objects_on(&entry).next().is_some() {
                break;
            }
        }
        Link::of_stretches(plan, (room, door), &stretches, (&space, &entry))
    }

    /// Each stretch comes with the door that leads into it.
    fn of_stretches(
        plan: Plan,
        first: (&Space, &Area),
        stretches: &[(Space, Area)],
        last: (&Space, &Area),
    ) -> Link {
        let mut ends = [first, last].map(|(room, door)| End::of(plan, room, door));
        let (narrower, wider) = (ends[0].width.min(ends[1].width), ends[0].width.max(ends[1].width));
        if stretches.is_empty() {
            ends[1].objects.clear();
            return Link::new(ends, narrower.min(MAX_WIDTH_FOR_A_DOOR));
        }
        let parts = stretches.iter().map(|(space, door)| space.floor.union(door));
        let corridor = parts.fold(Area::default(), |all, part| all.union(&part)).without(first.1);
        let thickness = (1..=MAX_CORRIDOR_WIDTH).rev().find(|&side| corridor.holds_square(side)).unwrap_or(1);
        // A bend may hold a square that is a tile wider than the corridor.
        let width = if thickness > wider + 1 { thickness } else { thickness.clamp(narrower, wider) };
        Link {
            width: width.min(MAX_CORRIDOR_WIDTH),
            cargo: cargo_of(plan, &corridor, first.1),
            details: stretches.iter().find_map(|(space, _)| Some(space.details(plan.map)?.1.clone())),
            largest_stretch: stretches.iter().map(|(space, _)| space.floor.count()).max().unwrap_or(0),
            ends,
            corridor,
        }
    }

    /// With its doors.
    pub(super) fn tiles(&self) -> Area {
        self.corridor.union(&self.ends[0].door).union(&self.ends[1].door)
    }

    pub(super) fn object_ids(&self) -> Ids {
        let on_doors = self.ends.iter().flat_map(|end| &end.objects).map(|(id, _)| id);
        on_doors.chain(self.cargo.iter().map(|cargo| &cargo.id)).cloned().collect()
    }

    /// Takes what it holds out of a map's details. Links to those objects stay, for when they are put back.
    pub(super) fn take_from(&self, details: &mut Details) {
        self.object_ids().iter().for_each(|id| _ = details.objects.remove(id));
        details.rooms.retain(|&at, _| !self.corridor.contains(at));
    }
}

/// If the space is a corridor with one other door: that door, and the one space beyond it.
fn way_on(plan: Plan, space: &Space, entry: &Area) -> Option<(Area, Space)> {
    let doors: [Area; 2] = space.doors(plan.map).try_into().ok().filter(|_| space.is_corridor(plan))?;
    if Space::beside(plan.map, entry).len() != 2 {
        return None;
    }
    let exit = doors.into_iter().find(|door| door != entry)?;
    let sides: [Space; 2] = Space::beside(plan.map, &exit).try_into().ok()?;
    Some((exit, sides.into_iter().find(|side| side != space)?))
}

fn cargo_of(plan: Plan, corridor: &Area, first_door: &Area) -> Vec<Cargo> {
    let ids = plan.belongings(corridor);
    if ids.is_empty() {
        return Vec::new();
    }
    let frame = corridor.union(first_door).bounds();
    let walks = Distances::from(frame, first_door.positions(), |pos| corridor.contains(pos));
    let carry = |id: String| {
        let object = plan.map.details().objects[&id].clone();
        let steps = corridor.nearest(object.at).and_then(|pos| walks.get(pos)).unwrap_or(0);
        let share = steps as f32 / (walks.farthest() + 1) as f32;
        Cargo { id, is_on_a_wall: !corridor.contains(object.at), object, share }
    };
    ids.into_iter().map(carry).collect()
}
