//! The objects of cleared rooms that what stays still needs, such as the key to a lock. They move to the new rooms.

use std::collections::{BTreeMap, BTreeSet};

use level::layout::RoomId;
use level::things::{Behaviour, Thing, Things};

/// By their ids.
#[derive(Debug, Default)]
pub(super) struct Spares {
    /// Keys, switches, levers and what is linked to, in the order in which they could be got to.
    pub(super) finds: Vec<String>,
    /// Locks and gates whose openers stay.
    pub(super) barriers: Vec<String>,
    pub(super) exits: Vec<String>,
}

impl Spares {
    pub(super) fn among(
        removed: &BTreeSet<String>,
        things: &Things,
        stages: &BTreeMap<RoomId, u32>,
    ) -> Spares {
        let (mut gone, standing): (Vec<&Thing>, Vec<&Thing>) =
            things.iter().map(|(_, thing)| thing).partition(|thing| removed.contains(&thing.id));
        gone.sort_by_key(|thing| thing.room.and_then(|room| stages.get(&room)));
        let linked: BTreeSet<_> =
            standing.iter().flat_map(|thing| thing.behaviour.links()).map(|it| &things[*it].id).collect();
        let mut tallies = Tallies::default();
        standing.iter().for_each(|thing| tallies.count(thing));
        let mut spares = Spares::default();
        for thing in gone {
            let works_a_standing_gate =
                || thing.behaviour.links().iter().any(|it| !removed.contains(&things[*it].id));
            let list = match &thing.behaviour {
                Behaviour::Key { name, .. } if tallies.of(name).lacks_a_key(name) => &mut spares.finds,
                Behaviour::Lock { name } if tallies.of(name).lacks_a_lock(name) => &mut spares.barriers,
                Behaviour::Switch { .. } | Behaviour::Lever { .. } if works_a_standing_gate() => {
                    &mut spares.finds
                }
                Behaviour::Exit { .. } => &mut spares.exits,
                Behaviour::Gate { .. } if linked.contains(&thing.id) => &mut spares.barriers,
                other if linked.contains(&thing.id) && !other.is_barrier() => &mut spares.finds,
                _ => continue,
            };
            list.push(thing.id.clone());
            tallies.count(thing);
        }
        spares
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = &String> {
        self.finds.iter().chain(&self.barriers).chain(&self.exits)
    }
}

/// The keys and locks of one name.
#[derive(Clone, Copy, Default)]
struct Tally {
    keys: u32,
    locks: u32,
}

/// One named key does for all its locks, but a small one only for one.
impl Tally {
    fn lacks_a_key(self, name: &Option<String>) -> bool {
        self.keys < self.locks && (name.is_none() || self.keys == 0)
    }

    fn lacks_a_lock(self, name: &Option<String>) -> bool {
        self.locks < self.keys && (name.is_none() || self.locks == 0)
    }
}

#[derive(Default)]
struct Tallies(BTreeMap<Option<String>, Tally>);

impl Tallies {
    fn of(&self, name: &Option<String>) -> Tally {
        self.0.get(name).copied().unwrap_or_default()
    }

    fn count(&mut self, thing: &Thing) {
        match &thing.behaviour {
            Behaviour::Key { name, .. } => self.0.entry(name.clone()).or_default().keys += 1,
            Behaviour::Lock { name } => self.0.entry(name.clone()).or_default().locks += 1,
            _ => {}
        }
    }
}
