//! A map as zones, within which a player walks freely, and the barriers and teleporters between them.

use std::collections::{HashMap, VecDeque};

use formats::{Object, Pos, Rect, Tile};
use level::grid::{Connectivity, Mask, Regions};

use super::space::Plan;
use crate::editing::doors::door_at;

pub(super) type Zone = u32;

/// From one zone to another.
#[derive(Clone, Copy)]
pub(super) struct Crossing<'a> {
    pub(super) to: Zone,
    /// With its id. None for a teleporter.
    pub(super) barrier: Option<(&'a String, &'a Object)>,
    /// Whether a player can go this way, and the other, with every lock and gate open.
    pub(super) is_open: bool,
    pub(super) is_open_back: bool,
}

pub(super) struct Zones<'a> {
    regions: Regions,
    bounds: Rect,
    /// By the zone that they leave. Each is listed from both its sides.
    crossings: Vec<Vec<Crossing<'a>>>,
    pub(super) start: Option<Zone>,
}

impl<'a> Zones<'a> {
    pub(super) fn of(plan: Plan<'a>) -> Zones<'a> {
        let (map, objects) = (plan.map, &plan.map.details().objects);
        let (mut shut, mut barriers) = (map.clone(), Vec::new());
        for (id, object) in objects {
            let kind = plan.kinds.of(object);
            if plan.behaves_as(object) == Some("pit") {
                shut.set(object.at, Tile::Wall);
            } else if kind.is_some_and(|kind| kind.is_barrier()) && map.tile(object.at) == Tile::Door {
                let door = door_at(map, object.at);
                door.positions().for_each(|pos| shut.set(pos, Tile::Wall));
                barriers.push((id, object, door));
            }
        }
        let regions = Regions::of(&Mask::of(&shut, Tile::is_walkable), Connectivity::Sides);
        let spawn = Mask::of(map, |tile| tile == Tile::Spawn).positions().next();
        let mut zones = Zones {
            crossings: vec![Vec::new(); regions.count() as usize],
            start: spawn.and_then(|spawn| regions.at(spawn)),
            bounds: map.bounds(),
            regions,
        };
        let field = |object: &Object, name: &str| Some(plan.kinds.of(object)?.field(name)?.value_on(object));
        for (id, object, door) in barriers {
            let one_way = field(object, "towards").filter(|_| plan.behaves_as(object) == Some("one-way"));
            let against = one_way.and_then(|towards| towards.as_direction()).map(|step| -step);
            // Each zone beside it, and whether a player can step from there onto the door, and off it to there.
            let mut sides: Vec<(Zone, bool, bool)> = Vec::new();
            for (pos, step) in door.positions().flat_map(|pos| Pos::ZERO.neighbours().map(|step| (pos, step)))
            {
                sides.extend(
                    zones.at(pos + step).map(|zone| (zone, Some(-step) != against, Some(step) != against)),
                );
            }
            sides.sort_unstable();
            sides.dedup();
            for (index, &(from, enters, leaves_back)) in sides.iter().enumerate() {
                for &(to, enters_back, leaves) in &sides[..index] {
                    zones.join(from, to, Some((id, object)), enters && leaves, enters_back && leaves_back);
                }
            }
        }
        for object in objects.values().filter(|object| plan.behaves_as(object) == Some("teleporter")) {
            let target = field(object, "to").and_then(|to| objects.get(to.as_text()?));
            if let Some((from, to)) = zones.at(object.at).zip(target.and_then(|target| zones.at(target.at))) {
                zones.join(from, to, None, true, false);
            }
        }
        zones
    }

    fn join(&mut self, a: Zone, b: Zone, barrier: Option<(&'a String, &'a Object)>, there: bool, back: bool) {
        self.crossings[a as usize].push(Crossing { to: b, barrier, is_open: there, is_open_back: back });
        self.crossings[b as usize].push(Crossing { to: a, barrier, is_open: back, is_open_back: there });
    }

    pub(super) fn at(&self, pos: Pos) -> Option<Zone> {
        self.regions.at(pos)
    }

    /// The ids of the barriers round a zone.
    pub(super) fn barriers_of(&self, zone: Zone) -> impl Iterator<Item = &'a String> {
        self.crossings[zone as usize].iter().filter_map(|crossing| Some(crossing.barrier?.0))
    }

    pub(super) fn strips(&self) -> impl Iterator<Item = (Rect, Zone)> {
        self.regions.strips(self.bounds)
    }

    /// For each zone that usable crossings lead to from `start`, the crossings on a shortest way there.
    pub(super) fn search(&self, start: Option<Zone>, is_usable: impl Fn(&Crossing) -> bool) -> Ways<'a> {
        let mut ways = Ways(start.map(|start| (start, None)).into_iter().collect());
        let mut waiting = VecDeque::from_iter(start);
        while let Some(zone) = waiting.pop_front() {
            for crossing in self.crossings[zone as usize].iter().filter(|crossing| is_usable(crossing)) {
                ways.0.entry(crossing.to).or_insert_with(|| {
                    waiting.push_back(crossing.to);
                    Some((zone, *crossing))
                });
            }
        }
        ways
    }
}

/// How each zone was reached: from which, and by what.
pub(super) struct Ways<'a>(HashMap<Zone, Option<(Zone, Crossing<'a>)>>);

impl<'a> Ways<'a> {
    pub(super) fn reach(&self, zone: Zone) -> bool {
        self.0.contains_key(&zone)
    }

    pub(super) fn zones(&self) -> impl Iterator<Item = Zone> {
        self.0.keys().copied()
    }

    /// Each barrier that was passed, with the zone from which it was.
    pub(super) fn barriers_met(&self) -> impl Iterator<Item = (Zone, &'a String, &'a Object)> {
        let steps = self.0.values().flatten();
        steps.filter_map(|&(from, crossing)| crossing.barrier.map(|(id, object)| (from, id, object)))
    }

    /// The barriers on the way to a zone, the last first.
    pub(super) fn barriers_before(&self, zone: Zone) -> impl Iterator<Item = (&'a String, &'a Object)> {
        let step_to = |zone: Zone| self.0.get(&zone).copied().flatten();
        let steps = std::iter::successors(step_to(zone), move |&(from, _)| step_to(from));
        steps.filter_map(|(_, crossing)| crossing.barrier)
    }
}
