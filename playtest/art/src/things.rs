//! Which cells draw a placed thing, given what play has done to it.

use formats::Pos;
use level::things::{Behaviour, ThingFlags, ThingIndex, Things};

use crate::cell::Cell;
use crate::colors::{Color, rgb};
use crate::keys::key_look;
use crate::sprite::Sprite;

const UNTINTED: Color = rgb(0xffffff);
const INK: Color = rgb(0x16121f);

/// The cells that show a thing at rest on one tile, from the bottom up, each with its tint. A barrier's go on
/// every tile of its door. What has been taken has none, spikes are up, and an exit is open.
pub fn thing_cells(things: &Things, index: ThingIndex, flags: &ThingFlags) -> Vec<(Cell, Color)> {
    let (thing, is_flagged) = (&things[index], flags.has(index));
    let plain = |sprite: Sprite, frame: u32| vec![(sprite.frame(frame), UNTINTED)];
    match &thing.behaviour {
        Behaviour::Key { .. } | Behaviour::Potion { .. } if is_flagged => Vec::new(),
        Behaviour::Key { name, .. } => key_cells(things, name.as_deref()),
        Behaviour::Lock { name } if is_flagged => {
            let color = name.as_ref().map_or(UNTINTED, |name| key_look(things, name).color);
            vec![(Sprite::OpenedLock.frame(0), color)]
        }
        Behaviour::Lock { name } => {
            [plain(Sprite::LockedDoor, 0), padlock_cells(things, name.as_deref())].concat()
        }
        Behaviour::Gate { .. } => plain(Sprite::Gate, if things.is_open(index, flags) { 2 } else { 0 }),
        Behaviour::OneWay { towards } => plain(Sprite::OneWay, quarter_turns(*towards)),
        Behaviour::Switch { .. } => plain(Sprite::Switch, is_flagged.into()),
        Behaviour::Lever { .. } => plain(Sprite::Lever, is_flagged.into()),
        Behaviour::Teleporter { .. } => plain(Sprite::Teleporter, 0),
        Behaviour::Exit { .. } => plain(Sprite::Exit, 0),
        // Only the kind's icon: see `species_cell`.
        Behaviour::Enemy { .. } => plain(Sprite::Skeleton, 0),
        Behaviour::Spikes { .. } => plain(Sprite::Spikes, 0),
        Behaviour::Turret { towards, .. } => plain(Sprite::Turret, quarter_turns(*towards)),
        Behaviour::Pit => plain(Sprite::Pit, sides_with_pits(things, thing.at)),
        Behaviour::Crate { .. } => plain(Sprite::Crate, is_flagged.into()),
        Behaviour::Potion { .. } => plain(Sprite::Potion, 0),
        Behaviour::Chest { .. } => plain(Sprite::Chest, is_flagged.into()),
        Behaviour::Sign { .. } => plain(Sprite::Sign, 0),
        Behaviour::Unknown => plain(Sprite::UnknownObject, 0),
    }
}

/// The key of this name, or a small key.
pub fn key_cells(things: &Things, name: Option<&str>) -> Vec<(Cell, Color)> {
    let Some(name) = name else { return vec![(Sprite::SmallKey.frame(0), UNTINTED)] };
    let look = key_look(things, name);
    let on_padlock = look.symbol.frame(0);
    // The next row has the same symbols, placed for a key's bow.
    let on_key = on_padlock.below();
    vec![(Sprite::NamedKey.frame(0), look.color), (on_key, INK)]
}

/// The padlock of a lock with this name, without its door.
pub fn padlock_cells(things: &Things, name: Option<&str>) -> Vec<(Cell, Color)> {
    let Some(name) = name else { return vec![(Sprite::SmallPadlock.frame(0), UNTINTED)] };
    let look = key_look(things, name);
    vec![(Sprite::NamedPadlock.frame(0), look.color), (look.symbol.frame(0), INK)]
}

/// Clockwise from east.
fn quarter_turns(towards: Pos) -> u32 {
    match (towards.x, towards.y) {
        (0, 1) => 1,
        (-1, 0) => 2,
        (0, -1) => 3,
        _ => 0,
    }
}

/// Summed as the tileset's sides are: 1 above, 2 right, 4 below, 8 left.
fn sides_with_pits(things: &Things, at: Pos) -> u32 {
    let sides = [(1, Pos::new(0, -1)), (2, Pos::new(1, 0)), (4, Pos::new(0, 1)), (8, Pos::new(-1, 0))];
    sides.into_iter().filter(|&(_, step)| things.is_pit(at + step)).map(|(side, _)| side).sum()
}
