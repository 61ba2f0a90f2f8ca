//! Which thing the "use" button would work.

use formats::Rect;
use glam::Vec2;
use level::Level;
use level::grid::{middle_of, tile_at};
use level::things::{Behaviour, ThingIndex};

use crate::movement::Body;
use crate::world::Progress;

/// How far ahead a player reaches. Past half a tile, so that facing a thing chooses it over one underfoot.
const ARMS_LENGTH: f32 = 0.6;

/// The thing that "use" would work now, or the crate that it would kick. Of several, it is the one that the
/// player faces.
pub fn usable(level: &Level, progress: &Progress, body: &Body, facing: Vec2) -> Option<ThingIndex> {
    let (things, map, flags) = (level.layout.things(), &level.map, &progress.flags);
    let here = tile_at(body.pos);
    // The proof lets a player choose among all of these.
    let at_hand = things.within(Rect::new(here, 1, 1).grown(1)).filter(|&index| {
        things.is_usable(index, map, flags) && things.standing_places(index, map).any(|place| place == here)
    });
    let crates = here.neighbours().into_iter().filter_map(|tile| things.crate_at(tile, flags));
    let candidates = at_hand.chain(things.usable_from(here, map, flags)).chain(crates);

    let hand = middle_of(here) + facing * ARMS_LENGTH;
    let rank = |&index: &ThingIndex| {
        // On one tile a crate covers the rest, and what is used up comes next, or it could never be chosen.
        let layer = match things[index].behaviour {
            Behaviour::Crate { .. } => 0,
            Behaviour::Chest { .. } | Behaviour::Switch { .. } => 1,
            _ => 2,
        };
        (middle_of(things[index].at).distance_squared(hand).to_bits(), layer)
    };
    candidates.filter(|&index| is_allowed(level, progress, body, index)).min_by_key(rank)
}

/// Exits are shut while the map's boss lives.
pub fn exits_are_open(level: &Level, progress: &Progress) -> bool {
    level.layout.boss().is_none_or(|(room, _)| progress.cleared.contains(&room))
}

/// Nothing takes a player out of a locked fight.
fn is_allowed(level: &Level, progress: &Progress, body: &Body, index: ThingIndex) -> bool {
    let (things, locked_in) = (level.layout.things(), body.locked_in(progress.terrain(level, &[])));
    match things[index].behaviour {
        Behaviour::Teleporter { .. } => {
            let destination = things.destination(index, &level.map);
            locked_in.is_none() || destination.and_then(|tile| level.layout.room_at(tile)) == locked_in
        }
        Behaviour::Exit { .. } => locked_in.is_none() && exits_are_open(level, progress),
        _ => true,
    }
}
