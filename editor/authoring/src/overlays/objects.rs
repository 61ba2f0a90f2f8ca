//! The map's objects. They are a part of the map, so they have no switch.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use art::{Cell, Color, Sprite, icon_cell, padlock_cells, rgb, species_cell, thing_cells};
use formats::{Object, Pos};
use level::grid::middle_of;
use level::kit::Kit;
use level::things::{Behaviour, Thing, ThingFlags, ThingIndex, Things};
use level::{Level, Rules};

use super::extent::Extent;
use super::play::tinted_figure;
use crate::drawing::colors::{DANGER, SHADE, faded};
use crate::drawing::{Drawing, Shape, Size, Stroke};
use crate::naming::is_secret_wall;

/// From the bottom up, each with its tint.
type Cells = Vec<(Cell, Color)>;

/// Far out, an object is drawn larger than its tile, so that it can still be seen.
pub const LEAST_POINTS: f32 = 16.0;
/// With more in the window's view, those that would mostly lie under another are left out.
const CROWD: usize = 300;

/// The cells that stand for an object that is on no analysed map yet.
pub fn cells_of(object: &Object, things: &Things, kit: &Arc<Kit>) -> Cells {
    let kind = kit.kinds().of(object);
    if let Some(icon) = kind.and_then(|kind| kind.icon.as_ref()) {
        return vec![icon_cell(kit, icon)];
    }
    let text = |field| {
        let value = object.field(field).or_else(|| Some(&kind?.field(field)?.default));
        value.and_then(|value| value.as_text()).filter(|text| !text.is_empty())
    };
    let plain = |sprite: Sprite, frame| vec![(sprite.frame(frame), rgb(0xffffff))];
    let species = text("species");
    let quarter_turns =
        ["east", "south", "west", "north"].iter().position(|&way| Some(way) == text("towards"));
    match (kind.and_then(|kind| kind.behaves_as), species) {
        (Some("key"), _) => art::key_cells(things, text("name")),
        (Some("crate"), _) if is_secret_wall(object) => plain(Sprite::Wall, 0),
        (Some("lock"), _) => padlock_cells(things, text("name")),
        (Some("enemy"), Some(species)) => vec![species_cell(&Rules::of(kit.clone()), species)],
        (Some(kind), _) => plain(Sprite::of_object_kind(kind), quarter_turns.unwrap_or(0) as u32),
        (None, _) => plain(Sprite::UnknownObject, 0),
    }
}

/// As a game with these flags has them. A game shows its own enemies, so with flags they are left out.
pub fn draw(level: &Level, flags: Option<&ThingFlags>, extent: Extent, drawing: &mut Drawing) {
    let things = level.layout.things();
    if things.is_empty() {
        return draw_unused(level, extent, drawing);
    }
    let mut cells = CellCache {
        kit: &level.kit,
        things,
        flags: flags.unwrap_or(ThingFlags::NONE),
        of_names: HashMap::new(),
    };
    // Past a limit, ground cover is only a colour.
    let (covers, others): (Vec<_>, Vec<_>) =
        things.within(extent.area).partition(|&it| is_ground_cover(&things[it]));
    let most_covers = extent.limit(4000, 20_000);
    for (count, &cover) in covers.iter().enumerate() {
        let thing = &things[cover];
        if count < most_covers {
            stack(&cells.of(cover), thing.at, Size::Tiles(1.0), drawing);
        } else {
            let wash = extent.wash(drawing);
            if let Some((pixel, color)) = wash.pixel_of(thing.at).zip(cover_color(thing)) {
                wash.image[pixel] = color;
            }
        }
    }
    let most = extent.limit(1500, usize::MAX);
    for (tile, barrier) in things.barriers_within(extent.area).take(most) {
        stack(&cells.of(barrier), tile, Size::Tiles(1.0), drawing);
    }
    let is_crowded = others.len() > extent.limit(CROWD, usize::MAX);
    let others = if is_crowded { thinned(others, things, extent, most) } else { others };
    // Discs and sprites taken in turn would each be a mesh of their own.
    let (mut enemies, mut over_discs) = (Vec::new(), Drawing::default());
    for &index in others.iter().take(most) {
        let thing = &things[index];
        match &thing.behaviour {
            Behaviour::Enemy { species, ambush, .. } if flags.is_none() => {
                let mut shape =
                    tinted_figure(species_cell(&level.rules, species), middle_of(thing.at), extent);
                if let (Shape::Sprite { tint, .. }, true) = (&mut shape, ambush) {
                    *tint = faded(*tint, 0.55);
                }
                enemies.push(shape);
            }
            Behaviour::Enemy { .. } => {}
            _ if extent.points_per_tile >= LEAST_POINTS && things.barrier_at(thing.at) == Some(index) => {}
            _ => drawing.ground.extend(draw_one(thing, &cells.of(index), extent, &mut over_discs)),
        }
    }
    drawing.ground.append(&mut over_discs.ground);
    drawing.add_figures(enemies);
}

/// One for each square of the screen that an object covers from afar. What the way through depends on is kept
/// before all else, and comes last, so that it lies on top.
fn thinned(mut all: Vec<ThingIndex>, things: &Things, extent: Extent, most: usize) -> Vec<ThingIndex> {
    use Behaviour::{Chest, Enemy, Potion, Sign, Turret};
    all.sort_by_key(|&it| {
        matches!(
            things[it].behaviour,
            Chest { .. } | Enemy { .. } | Potion { .. } | Sign { .. } | Turret { .. }
        )
    });
    let (side, mut taken) = (((LEAST_POINTS / extent.points_per_tile) as i32).max(1), HashSet::new());
    all.retain(|&it| side == 1 || taken.insert((things[it].at.x / side, things[it].at.y / side)));
    all.truncate(most);
    all.reverse();
    all
}

/// Far out it stands on a dark disc, so that it is not lost in the floor. That is returned, to go under all objects.
fn draw_one(thing: &Thing, cells: &[(Cell, Color)], extent: Extent, drawing: &mut Drawing) -> Option<Shape> {
    let is_padlocked = matches!(thing.behaviour, Behaviour::Lock { .. }) && cells.len() > 1;
    let tiles = cells.first().map_or(1.0, |(cell, _)| cell.tiles());
    let is_tiny = matches!(extent.at_least(tiles, LEAST_POINTS), Size::Points(_));
    let side = if is_tiny { Size::Points(LEAST_POINTS) } else { Size::Tiles(1.0) };
    stack(&cells[usize::from(is_padlocked)..], thing.at, side, drawing);
    let (center, radius) = (middle_of(thing.at).into(), Size::Points(LEAST_POINTS * 0.62));
    let disc = Shape::Circle { center, radius, fill: faded(SHADE, 0.8), stroke: Stroke::NONE };
    (is_tiny && !cells.is_empty()).then_some(disc)
}

/// In a mode that has no use for objects they are still there, faintly.
fn draw_unused(level: &Level, extent: Extent, drawing: &mut Drawing) {
    let in_view = level.map.details().objects.values().filter(|object| extent.area.contains(object.at));
    for object in in_view.take(extent.limit(1500, usize::MAX)) {
        let cells = cells_of(object, level.layout.things(), &level.kit);
        let faint: Vec<_> = cells.into_iter().map(|(cell, tint)| (cell, faded(tint, 0.4))).collect();
        stack(&faint, object.at, Size::Tiles(1.0), drawing);
    }
}

/// A side in tiles is that of a cell of the usual size.
fn stack(cells: &[(Cell, Color)], tile: Pos, side: Size, drawing: &mut Drawing) {
    let center = middle_of(tile).into();
    let side_of =
        |cell: Cell| if let Size::Tiles(tiles) = side { Size::Tiles(tiles * cell.tiles()) } else { side };
    drawing.ground.extend(cells.iter().map(|&(cell, tint)| Shape::Sprite {
        cell,
        center,
        side: side_of(cell),
        tint,
    }));
}

pub(super) fn is_ground_cover(thing: &Thing) -> bool {
    cover_color(thing).is_some()
}

fn cover_color(thing: &Thing) -> Option<Color> {
    match thing.behaviour {
        Behaviour::Pit => Some(rgb(0x050409)),
        Behaviour::Spikes { .. } => Some(faded(DANGER, 0.6)),
        Behaviour::Crate { .. } => Some(rgb(0x9a6a3a)),
        _ => None,
    }
}

/// A named key's look depends on all the other names, so it is worked out once for each.
struct CellCache<'a> {
    kit: &'a Kit,
    things: &'a Things,
    flags: &'a ThingFlags,
    /// By the name, whether it is a lock, and whether it is flagged.
    of_names: HashMap<(&'a str, bool, bool), Cells>,
}

impl CellCache<'_> {
    fn of(&mut self, index: ThingIndex) -> Cells {
        let (kit, things, flags) = (self.kit, self.things, self.flags);
        let (behaviour, cells) = (&things[index].behaviour, || thing_cells(kit, things, index, flags));
        match behaviour {
            _ if things[index].kind.as_ref().is_some_and(|kind| kind.icon.is_some()) => cells(),
            Behaviour::Key { name: Some(name), .. } | Behaviour::Lock { name: Some(name) } => self
                .of_names
                .entry((name, behaviour.is_barrier(), flags.has(index)))
                .or_insert_with(cells)
                .clone(),
            _ => cells(),
        }
    }
}
