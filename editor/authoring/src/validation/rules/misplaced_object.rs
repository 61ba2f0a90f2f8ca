//! An object where its kind cannot stand.

use formats::{Details, Map, Object, Pos};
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
    summary: "A barrier is off a door or shares one, or an object is in the void, a wall or a pit.",
    explanation: "\
Locks, gates and one-way doors stand on a door tile, one to a door. Switches, levers, turrets and signs may hang
on a wall beside the floor. Enemies stand on a room's floor, and all else wherever a player can walk. An object of
your own kind may be anywhere but in the void. The editor offers to move the object to the nearest place that fits, or to remove
it if there is none close by.",
};

/// How far the fix moves an object, in tiles.
const MAX_MOVE: i32 = 8;

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let kind_of = |thing| Kind::named(&subject.naming.object(thing).kind);
    let faults = subject.things().filter_map(|(index, thing)| {
        let fault = footing::fault(kind_of(index), thing.at, subject.map);
        Some((index, thing, fault.or_else(|| clash(index, thing, kind_of(index)?, subject.layout))?))
    });
    Finding::each(faults, |(index, thing, fault)| {
        let id = thing.id.clone();
        let can_move = better_place(subject.naming.object(index), subject.map, subject.layout).is_some();
        let label = if can_move { "Move it" } else { "Remove it" };
        subject
            .about_thing(index, fault)
            .help(if thing.behaviour.is_barrier() {
                "move it to a door of its own"
            } else {
                "move it onto the floor"
            })
            .fix(Fix::of_details(label, move |details, map, layout| mend(&id, details, map, layout)))
    })
}

/// What is wrong with its place on account of another object.
fn clash(index: ThingIndex, thing: &Thing, kind: &Kind, layout: &Layout) -> Option<&'static str> {
    let things = layout.things();
    match kind.footing {
        Footing::Door => {
            (things.barrier_at(thing.at) != Some(index)).then_some("shares its door with another barrier")
        }
        _ if matches!(thing.behaviour, Behaviour::Pit | Behaviour::Turret { .. }) => None,
        _ => things.is_pit(thing.at).then_some("is in a pit"),
    }
}

fn better_place(object: &Object, map: &Map, layout: &Layout) -> Option<Pos> {
    let things = layout.things();
    let is_free = |tile| things.barrier_at(tile).is_none() && things.at(tile).next().is_none();
    footing::nearest(Kind::named(&object.kind), object.at, MAX_MOVE, map, is_free)
}

fn mend(id: &str, details: &mut Details, map: &Map, layout: &Layout) {
    let Some(object) = details.objects.get_mut(id) else { return };
    match better_place(object, map, layout) {
        Some(place) => object.at = place,
        None => _ = details.objects.remove(id),
    }
}
