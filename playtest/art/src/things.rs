//! Which cells draw a placed thing, given what play has done to it.

use formats::Pos;
use level::kit::{Kit, Picture, SpritePose};
use level::things::{Behaviour, ThingFlags, ThingIndex, Things};

use crate::cell::Cell;
use crate::colors::{Color, rgb};
use crate::keys::key_look;
use crate::kit_sprite::sprite_cell;
use crate::sprite::Sprite;

const UNTINTED: Color = rgb(0xffffff);
const USED_OPACITY: u8 = 80;
const INK: Color = rgb(0x16121f);

/// The cells that show a thing at rest on one tile, from the bottom up, each with its tint. A barrier's go on
/// every tile of its door. What has been taken has none, spikes are up, and an exit is open.
pub fn thing_cells(kit: &Kit, things: &Things, index: ThingIndex, flags: &ThingFlags) -> Vec<(Cell, Color)> {
    if let Some(cells) = own_icon(kit, things, index, is_used(things, index, flags), 0.0) {
        return cells;
    }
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

/// Whether it has been taken, opened, pulled or broken.
pub fn is_used(things: &Things, index: ThingIndex, flags: &ThingFlags) -> bool {
    match things[index].behaviour {
        Behaviour::Gate { .. } => things.is_open(index, flags),
        _ => flags.has(index),
    }
}

/// The cells of a thing whose kind has an icon of its own, `seconds` into its animation. Once it is used it
/// shows its `used` frames, or without any it goes or fades.
pub fn own_icon(
    kit: &Kit,
    things: &Things,
    index: ThingIndex,
    is_used: bool,
    seconds: f32,
) -> Option<Vec<(Cell, Color)>> {
    let thing = &things[index];
    if let Behaviour::Crate { looks_like_wall: true, .. } = thing.behaviour {
        return Some(if is_used { Vec::new() } else { vec![(Sprite::Wall.frame(0), UNTINTED)] });
    }
    let kind = thing.kind.as_ref()?;
    let icon = kind.icon.as_ref()?;
    let has_used_frames =
        matches!(&icon.picture, Picture::Sheet(sheet) if sheet.has_frames_for(SpritePose::USED));
    let pose = if is_used && has_used_frames { SpritePose::USED } else { SpritePose::Idle };
    let (cell, mut tint) = sprite_cell(kit, icon, pose, seconds);
    // Where one picture serves every key or every lock, only its colour can tell their names apart.
    if let Behaviour::Key { name: Some(name), .. } | Behaviour::Lock { name: Some(name) } = &thing.behaviour
        && kind.behaves_as == Some(&kind.name)
    {
        tint = key_look(things, name).color;
    }
    Some(match thing.behaviour {
        _ if !is_used || has_used_frames => vec![(cell, tint)],
        Behaviour::Key { .. } | Behaviour::Potion { .. } | Behaviour::Crate { .. } => Vec::new(),
        _ => vec![(cell, [tint[0], tint[1], tint[2], USED_OPACITY].into())],
    })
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
