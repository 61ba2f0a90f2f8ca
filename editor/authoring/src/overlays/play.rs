//! Play on the map: a session's entities as they move, and what recordings hold.

use art::{Cell, Color, Sprite, icon_cell, player_color};
use glam::Vec2;
use level::Rules;
use level::grid::tile_at;
use sim::recording::{Mark, Stage};
use sim::time::Tick;
use sim::{Entity, PlayerId, Pose, Role};

use super::extent::Extent;
use crate::drawing::colors::{DANGER, INK, SHADE, faded};
use crate::drawing::{Anchor, Drawing, Label, Shape, Size, Stroke, TextLine};

const MAX_TRAIL_POINTS: usize = 6000;
const MAX_MARKS: usize = 500;
const MAX_NAME_TAGS: usize = 32;
/// A longer step in a trail is a return from death or a teleport, and is not drawn.
const LONGEST_STEP_TILES: f32 = 8.0;

/// Whether something standing there could be seen.
fn is_in_view(point: Vec2, extent: Extent) -> bool {
    extent.area.grown(3).contains(tile_at(point))
}

fn figure_side(cell: Cell, extent: Extent) -> Size {
    let tiles = cell.tiles();
    extent.at_least(1.3 * tiles, 10.0 * tiles)
}

/// A sprite standing on the map, a little larger than in the game.
pub(super) fn figure(cell: Cell, at: Vec2, extent: Extent) -> Shape {
    Shape::sprite(cell, at, figure_side(cell, extent))
}

/// The same, of an enemy's icon and its tint.
pub(super) fn tinted_figure((cell, tint): (Cell, Color), at: Vec2, extent: Extent) -> Shape {
    Shape::Sprite { cell, center: at.into(), side: figure_side(cell, extent), tint }
}

pub fn entities(
    entities: &[Entity],
    rules: &Rules,
    name_of: impl Fn(PlayerId) -> Option<String>,
    extent: Extent,
    drawing: &mut Drawing,
) {
    let in_view = || entities.iter().filter(|entity| is_in_view(entity.pos, extent));
    let living = in_view().filter(|entity| entity.pose != Pose::Dead);
    drawing.ground.extend(living.filter_map(|entity| shape_of(entity, rules, extent)));
    let players = in_view().filter(|entity| entity.role == Role::Player);
    for (index, (entity, id)) in players.filter_map(|entity| Some((entity, entity.id.player()?))).enumerate()
    {
        player(entity, id, name_of(id).filter(|_| index < MAX_NAME_TAGS), extent, drawing);
    }
}

/// Of anything but a player.
fn shape_of(entity: &Entity, rules: &Rules, extent: Extent) -> Option<Shape> {
    let (center, radius) = (entity.pos.into(), extent.at_least(0.2, 1.5));
    let dot = |fill| Shape::Circle { center, radius, fill, stroke: Stroke::NONE };
    Some(match entity.role {
        Role::Player => return None,
        Role::Enemy => {
            tinted_figure(icon_cell(rules.kit(), &entity.phase(rules)?.sprite), entity.pos, extent)
        }
        Role::Pickup => figure(Sprite::Food.frame(entity.look.into()), entity.pos, extent),
        Role::Opponent => figure(Sprite::Creature(entity.look).frame(0), entity.pos, extent),
        Role::Bumper => Shape::sprite(Sprite::Bumper.frame(0), center, Size::Tiles(2.0 * entity.radius)),
        Role::Shot => dot(INK),
        Role::Hazard => dot(DANGER),
    })
}

pub(super) fn player(
    entity: &Entity,
    id: PlayerId,
    name: Option<String>,
    extent: Extent,
    drawing: &mut Drawing,
) {
    let (center, color) = (entity.pos.into(), player_color(id.0.into()));
    let radius = extent.at_least(entity.radius.max(1.0), 7.5);
    drawing.ground.push(Shape::Circle {
        center,
        radius,
        fill: faded(SHADE, 0.6),
        stroke: Stroke::new(2.0, color),
    });
    let side = figure_side(Sprite::Player.frame(0), extent);
    if entity.pose == Pose::Dead {
        drawing.ground.push(Shape::sprite(Sprite::Skull.frame(0), center, side));
    } else {
        drawing.ground.push(Shape::sprite(Sprite::Player.frame(0), center, side));
        drawing.ground.push(Shape::Sprite { cell: Sprite::Cloak.frame(0), center, side, tint: color });
    }
    if let Some(text) = name {
        let above = Anchor { at: entity.pos, points_above: radius.points(extent.points_per_tile) + 12.0 };
        drawing.labels.push(Label::new(above, vec![TextLine { text, size: 11.5, color }]));
    }
}

pub fn deaths<'a>(deaths: impl Iterator<Item = &'a Mark>, drawing: &mut Drawing) {
    for death in deaths.take(MAX_MARKS) {
        let (center, stroke) = (death.pos.into(), Stroke::new(1.0, DANGER));
        drawing.signs.push(Shape::Circle { center, radius: Size::Points(10.0), fill: SHADE, stroke });
        drawing.signs.push(Shape::sprite(Sprite::Skull.frame(0), center, Size::Points(16.0)));
    }
}

/// Where the players went, up to a tick.
pub fn trails(stages: &[&Stage], until: Tick, drawing: &mut Drawing) {
    let trails = || stages.iter().flat_map(|stage| &stage.trails);
    let stride = trails().map(|(_, marks)| marks.len()).sum::<usize>().div_ceil(MAX_TRAIL_POINTS).max(1);
    let longest_step = LONGEST_STEP_TILES * (stride as f32).sqrt();
    for (player, marks) in trails() {
        let walked = &marks[..marks.partition_point(|mark| mark.tick <= until)];
        let points: Vec<_> = walked.iter().step_by(stride).map(|mark| mark.pos).collect();
        let stroke = Stroke::new(1.5, faded(player_color(player.0.into()), 0.7));
        let steps =
            points.array_windows().filter(|[from, to]| from != to && from.distance(*to) < longest_step);
        drawing.ground.extend(steps.map(|&ends| Shape::Line { ends, stroke }));
    }
}
