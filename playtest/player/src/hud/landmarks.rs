//! The placed things that a map of the dungeon shows: what bars the way, and what is worth going back for.

use art::{Cell, Color, Sprite, own_icon, padlock_cells, rgb, thing_cells};
use egui::{Mesh, Painter};
use formats::{Pos, Rect};
use level::things::{Behaviour, ThingIndex};

use crate::canvas::{Camera, PlacedSprite, Sprites, color32};
use crate::palette::VOID;
use crate::view::PlayerView;

/// More icons than this would hide the map that they are on.
const MOST_ICONS: usize = 300;

pub(super) fn paint_landmarks(
    painter: &Painter,
    sprites: &Sprites,
    view: &PlayerView<'_>,
    camera: &Camera,
    is_known: impl Fn(Pos) -> bool,
) {
    let things = view.things();
    let (mut pits, mut icons) = (Mesh::default(), Vec::new());
    for index in things.within(camera.visible()).filter(|&index| is_known(things[index].at)) {
        let at = things[index].at;
        if things[index].behaviour == Behaviour::Pit {
            pits.add_colored_rect(camera.rect_of(Rect::new(at, 1, 1)), VOID);
        } else if icons.len() < MOST_ICONS {
            icons.extend(icon_of(view, index).into_iter().map(|(cell, tint)| (at, cell, tint)));
        }
    }
    painter.add(pits);
    let zoom = if camera.zoom < 8.0 { 0.75 } else { 1.5 };
    for (at, cell, tint) in icons {
        let placed = PlacedSprite::new(cell, camera.middle_of(at), zoom / cell.tiles());
        sprites.paint(painter, PlacedSprite { tint: color32(tint), ..placed });
    }
}

fn icon_of(view: &PlayerView<'_>, index: ThingIndex) -> Vec<(Cell, Color)> {
    let (kit, things, flags) = (&view.frame.level.kit, view.things(), view.flags());
    let own = || own_icon(kit, things, index, false, 0.0);
    match &things[index].behaviour {
        Behaviour::Gate { .. } if !things.is_open(index, flags) => thing_cells(kit, things, index, flags),
        Behaviour::Lever { .. } | Behaviour::Teleporter { .. } | Behaviour::OneWay { .. } => {
            thing_cells(kit, things, index, flags)
        }
        Behaviour::Exit { .. } => vec![(Sprite::Stairs.frame(0), rgb(0xffffff))],
        _ if flags.has(index) => Vec::new(),
        Behaviour::Lock { name } => own().unwrap_or_else(|| padlock_cells(things, name.as_deref())),
        Behaviour::Key { .. } | Behaviour::Switch { .. } | Behaviour::Chest { .. } => {
            thing_cells(kit, things, index, flags)
        }
        _ => Vec::new(),
    }
}
