//! An object where its kind cannot stand.

use formats::{Details, Map, Pos};
use level::layout::Layout;
use level::things::{Behaviour, Footing, Kind, Thing, ThingIndex};

use crate::footing;
use crate::validation::problem::{Finding, Fix};
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "misplaced-object",
    severity: Severity::Error,
    applies: |needs| needs.chambers,
    summary: "A barrier is off a door or shares one, or an object stands where its kind cannot.",
    explanation: "\
Locks, gates and one-way doors stand on a door tile, one to a door. Switches, levers, turrets and signs may hang
on a wall beside the floor. Enemies stand on a room's floor, and all else wherever a player can walk. A kit's kind
stands where its `stands` and `only_in` say, and an unknown kind anywhere but in the void. The editor offers to move
the object to the nearest place that fits, or to remove it if there is none close by.",
};

/// How far the fix moves an object, in tiles.
const MAX_MOVE: i32 = 8;

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let faults = subject.things().filter_map(|(index, thing)| {
        let kind = thing.kind.as_deref();
        let fault = footing::fault(kind, thing.at, subject.map)
            .or_else(|| clash(index, thing, kind?, subject.layout));
        (fault.is_some() || is_in_wrong_room(thing, subject.layout)).then_some((index, thing, fault))
    });
    Finding::each(faults, |(index, thing, fault)| {
        let (id, kind) = (thing.id.clone(), thing.kind.clone());
        let Some(fault) = fault else {
            let rooms: Vec<_> =
                kind.iter().flat_map(|kind| kind.only_in.iter().flatten()).map(|room| room.name()).collect();
            return subject
                .about_thing(index, "is in a room where the kit does not allow it")
                .help(format!("move it to a {} room", rooms.join(" or ")));
        };
        let can_move = better_place(thing.at, kind.as_deref(), subject.map, subject.layout).is_some();
        let label = if can_move { "Move it" } else { "Remove it" };
        subject
            .about_thing(index, fault)
            .help(if thing.behaviour.is_barrier() {
                "move it to a door of its own".to_owned()
            } else {
                format!("put it {}", footing::place_for(kind.as_deref()))
            })
            .fix(Fix::of_details(label, move |details, map, layout| {
                mend(&id, kind.as_deref(), details, map, layout)
            }))
    })
}

fn is_in_wrong_room(thing: &Thing, layout: &Layout) -> bool {
    let Some(allowed) = thing.kind.as_ref().and_then(|kind| kind.only_in.as_ref()) else { return false };
    let door = layout.door_at(thing.at);
    let mut rooms = thing.room.iter().chain(door.iter().flat_map(|door| door.rooms()));
    !rooms.any(|&room| allowed.contains(&layout.room(room).kind()))
}

/// What is wrong with its place on account of another object.
fn clash(index: ThingIndex, thing: &Thing, kind: &Kind, layout: &Layout) -> Option<&'static str> {
    let things = layout.things();
    match thing.behaviour {
        _ if kind.is_barrier() => {
            (things.barrier_at(thing.at) != Some(index)).then_some("shares its door with another barrier")
        }
        Behaviour::Pit | Behaviour::Turret { .. } => None,
        _ if kind.footing == Footing::Anywhere => None,
        _ => things.is_pit(thing.at).then_some("is in a pit"),
    }
}

fn better_place(at: Pos, kind: Option<&Kind>, map: &Map, layout: &Layout) -> Option<Pos> {
    let things = layout.things();
    let is_free = |tile| things.barrier_at(tile).is_none() && things.at(tile).next().is_none();
    footing::nearest(kind, at, MAX_MOVE, map, is_free)
}

fn mend(id: &str, kind: Option<&Kind>, details: &mut Details, map: &Map, layout: &Layout) {
    let Some(object) = details.objects.get_mut(id) else { return };
    match better_place(object.at, kind, map, layout) {
        Some(place) => object.at = place,
        None => _ = details.objects.remove(id),
    }
}
