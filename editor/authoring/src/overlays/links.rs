//! What objects do at a distance: arrows to what they work, and how far enemies and turrets shoot.

use art::{Color, key_look, rgb};
use glam::Vec2;
use level::Level;
use level::grid::{middle_of, offset_of};
use level::things::{Behaviour, Thing};

use super::extent::Medium;
use super::overlay::{Overlay, OverlayInput};
use crate::analysis::Extras;
use crate::drawing::colors::{CLEAR, DANGER, HIGHLIGHT, faded};
use crate::drawing::{Drawing, Shape, Size, Stroke, arrow};

pub(super) const OVERLAY: Overlay = Overlay {
    name: "links",
    in_pictures: Some("Arrows from switches, levers and teleporters, and turrets' lines of fire"),
    in_window: None,
    needs: Extras::NONE,
    draw,
};

const TELEPORT: Color = rgb(0x6fe3ff);
const MAX_ARROWS: usize = 400;
/// With more selected, their ranges and keys would hide the map.
const MAX_SINGLED_OUT: usize = 24;

pub(super) fn draw(input: &OverlayInput, drawing: &mut Drawing) {
    let (level, extent) = (&input.analysis.level, input.extent);
    let things = level.layout.things();
    let is_selected = |thing: &Thing| input.selected_objects.is_some_and(|ids| ids.contains(&thing.id));
    let add_arrow = |from: &Thing, to: &Thing, color: Color, drawing: &mut Drawing| {
        let is_bold = is_selected(from) || is_selected(to) || extent.medium == Medium::Picture;
        let stroke = if is_bold { Stroke::new(2.0, color) } else { Stroke::new(1.0, faded(color, 0.6)) };
        let gap = (extent.points_per_tile * 0.6).max(10.0);
        drawing.ground.extend(arrow([from.at, to.at].map(middle_of), gap, stroke, extent.points_per_tile));
    };
    // Things are in the order of their objects.
    let links = things.iter().zip(level.map.details().objects.values()).flat_map(|((_, from), object)| {
        let ids = from.kind.iter().flat_map(|kind| kind.link_fields()).flat_map(|field| field.ids_on(object));
        ids.filter_map(|id| things.with_id(id)).map(move |to| (from, &things[to]))
    });
    let in_view = links.filter(|(from, to)| extent.area.contains(from.at) || extent.area.contains(to.at));
    for (from, to) in in_view.take(extent.limit(MAX_ARROWS, 20_000)) {
        let is_teleporter = matches!(from.behaviour, Behaviour::Teleporter { .. });
        add_arrow(from, to, if is_teleporter { TELEPORT } else { HIGHLIGHT }, drawing);
    }
    for turret in things.within(extent.area).map(|index| &things[index]).take(extent.limit(5000, usize::MAX))
    {
        drawing.ground.extend(line_of_fire(turret, level));
    }
    let selected = input.selected_objects.into_iter().filter(|ids| ids.len() <= MAX_SINGLED_OUT).flatten();
    for thing in selected.filter_map(|id| Some(&things[things.with_id(id)?])) {
        drawing.ground.extend(ranges(thing, level, 0.8));
        for (key, lock, name) in key_and_locks(thing, level).take(MAX_SINGLED_OUT) {
            add_arrow(key, lock, key_look(things, name).color, drawing);
        }
    }
}

/// Each pair of a named key and its lock of which `thing` is one.
fn key_and_locks<'a>(
    thing: &'a Thing,
    level: &'a Level,
) -> impl Iterator<Item = (&'a Thing, &'a Thing, &'a str)> {
    let pair = |key: &'a Thing, lock: &'a Thing| match (&key.behaviour, &lock.behaviour) {
        (Behaviour::Key { name: Some(name), .. }, Behaviour::Lock { name: Some(other) }) if name == other => {
            Some((key, lock, name.as_str()))
        }
        _ => None,
    };
    level
        .layout
        .things()
        .iter()
        .filter_map(move |(_, other)| pair(thing, other).or_else(|| pair(other, thing)))
}

/// How far a placed enemy shoots or strikes, and how near a player comes before it shows itself.
pub(super) fn ranges(thing: &Thing, level: &Level, opacity: f32) -> Vec<Shape> {
    let Behaviour::Enemy { ref species, ambush, .. } = thing.behaviour else { return Vec::new() };
    let circle = |tiles, color| Shape::Circle {
        center: middle_of(thing.at).into(),
        radius: Size::Tiles(tiles),
        fill: CLEAR,
        stroke: Stroke::new(1.0, faded(color, opacity)),
    };
    let shots = circle(level.rules.species.named_or_stand_in(species).reach(), DANGER);
    [shots].into_iter().chain(ambush.then(|| circle(level.rules.ambush.distance, HIGHLIGHT))).collect()
}

fn line_of_fire(thing: &Thing, level: &Level) -> Option<Shape> {
    let Behaviour::Turret { towards, .. } = thing.behaviour else { return None };
    let ahead = std::iter::successors(Some(thing.at + towards), |&tile| Some(tile + towards));
    let open = ahead
        .take(level.rules.turret.shot_range as usize)
        .take_while(|&tile| !level.map.tile(tile).blocks_shots());
    let along = |tiles: f32| middle_of(thing.at) + offset_of(towards) * tiles;
    let ends: [Vec2; 2] = [0.5, open.count() as f32 + 0.5].map(along);
    Some(Shape::Line { ends, stroke: Stroke::new(1.5, faded(DANGER, 0.45)) })
}
