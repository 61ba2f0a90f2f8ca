//! Where players can get to, taking every barrier as open.

use formats::{Map, Pos};

use crate::grid::{Connectivity, Mask, Regions};
use crate::things::{Thing, Things};

/// With no spawn, all the ground.
pub(super) fn reachable_from(spawn: Option<Pos>, walkable: Mask, things: &Things, map: &Map) -> Mask {
    let ground = things.pits().map(|pits| walkable.without(pits)).unwrap_or(walkable);
    let Some(spawn) = spawn else { return ground };
    let regions = Regions::of(&ground, Connectivity::Sides);
    let Some(home) = regions.at(spawn) else { return Mask::empty(map.width(), map.height()) };
    if regions.count() == 1 {
        return ground;
    }
    let leap = |(index, thing): (_, &Thing)| {
        let destination = things.destination(index, map)?;
        regions.at(thing.at).zip(regions.at(destination))
    };
    let mut leaps: Vec<(u32, u32)> = things.iter().filter_map(leap).collect();
    leaps.sort_unstable();
    let (mut is_reached, mut waiting) = (vec![false; regions.count() as usize], vec![home]);
    while let Some(region) = waiting.pop() {
        if !std::mem::replace(&mut is_reached[region as usize], true) {
            let from_here = &leaps[leaps.partition_point(|&(from, _)| from < region)..];
            waiting.extend(from_here.iter().take_while(|&&(from, _)| from == region).map(|&(_, to)| to));
        }
    }
    regions.mask(|region| is_reached[region as usize])
}
