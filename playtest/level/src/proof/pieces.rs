//! The things that decide progress, as the search sees them.

use std::collections::{BTreeMap, BTreeSet};

use super::state::PieceId;
use crate::things::{Behaviour, ThingIndex, Things};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    SmallKey,
    /// A named key or a switch: it opens its targets.
    Opener,
    Lever,
    SmallLock,
    /// A named lock or a gate.
    Barrier,
}

#[derive(Debug)]
pub(super) struct Piece {
    pub(super) thing: ThingIndex,
    pub(super) role: Role,
    pub(super) targets: Vec<PieceId>,
    /// A gate that a lever works, or a switch that opens one. Only these can shut a way that was open.
    pub(super) is_tied_to_a_lever: bool,
    /// For a small lock: a small key that lies free behind it, and can be got to in no other way.
    pub(super) refund: Option<PieceId>,
    pub(super) starts_open: bool,
    pub(super) is_lock: bool,
}

pub(super) fn pieces(things: &Things) -> (Vec<Piece>, BTreeMap<ThingIndex, PieceId>) {
    let role_of = |behaviour: &Behaviour| match behaviour {
        Behaviour::Key { name: None, .. } => Some(Role::SmallKey),
        Behaviour::Key { .. } | Behaviour::Switch { .. } => Some(Role::Opener),
        Behaviour::Lever { .. } => Some(Role::Lever),
        Behaviour::Lock { name: None } => Some(Role::SmallLock),
        Behaviour::Lock { .. } | Behaviour::Gate { .. } => Some(Role::Barrier),
        _ => None,
    };
    let roles: Vec<_> =
        things.iter().filter_map(|(index, thing)| Some((index, role_of(&thing.behaviour)?))).collect();
    let piece_of: BTreeMap<_, _> = roles.iter().map(|&(thing, _)| thing).zip((0..).map(PieceId)).collect();
    let (mut locks_named, mut levered) =
        (BTreeMap::<&str, Vec<PieceId>>::new(), BTreeSet::<ThingIndex>::new());
    for &(thing, _) in &roles {
        match &things[thing].behaviour {
            // Only a barrier that holds for its door counts, which also keeps these lists short.
            Behaviour::Lock { name: Some(name) } if things.barrier_at(things[thing].at) == Some(thing) => {
                locks_named.entry(name).or_default().push(piece_of[&thing]);
            }
            Behaviour::Lever { targets } => levered.extend(targets),
            _ => {}
        }
    }
    let piece = |&(thing, role): &(ThingIndex, Role)| {
        let behaviour = &things[thing].behaviour;
        let targets = match behaviour {
            Behaviour::Key { name: Some(name), .. } => {
                locks_named.get(name.as_str()).cloned().unwrap_or_default()
            }
            _ => behaviour.links().iter().map(|gate| piece_of[gate]).collect(),
        };
        let is_tied_to_a_lever = levered.contains(&thing)
            || role == Role::Opener && behaviour.links().iter().any(|it| levered.contains(it));
        let starts_open = *behaviour == Behaviour::Gate { starts_open: true };
        Piece {
            thing,
            role,
            targets,
            is_tied_to_a_lever,
            refund: None,
            starts_open,
            is_lock: matches!(behaviour, Behaviour::Lock { .. }),
        }
    };
    (roles.iter().map(piece).collect(), piece_of)
}
