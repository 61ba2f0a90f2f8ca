//! Each room tinted by its kind and labelled, and the spawn and the boss that the game will use.

use art::{Sprite, TILE_PIXELS, rgb};
use formats::{Pos, Rect};
use level::grid::middle_of;
use level::layout::{RoomId, RoomKind};
use sim::combat::wave;

use super::extent::Medium;
use super::objects::is_ground_cover;
use super::overlay::{Overlay, OverlayInput, WindowSwitch};
use crate::analysis::Extras;
use crate::drawing::colors::{BLACK, CLEAR, DANGER, INK, SHADE, faded, mix, room_tint};
use crate::drawing::{Drawing, Label, Shape, Size, Stroke, TextLine};
use crate::words::{enemy_count, room_name};

pub(super) const OVERLAY: Overlay = Overlay {
    name: "rooms",
    in_pictures: Some("Each room tinted by kind, with its number and enemy count"),
    in_window: Some(WindowSwitch {
        action: "show-rooms",
        label: "Rooms",
        keys: "Ctrl+1",
        hint: "Tints and labels each room",
        icon: include_str!("../../../../assets/icons/rooms.svg"),
        is_on_at_first: true,
    }),
    needs: Extras::NONE,
    draw,
};

const MAX_NAME_CHARS: usize = 28;
/// A room smaller than this, in points, would vanish under its label.
const MIN_LABELLED_POINTS: f32 = 26.0;
/// A room with no space for its label still shows its number, down to this length.
const MIN_NUMBERED_POINTS: f32 = 30.0;
/// From this many points a tile, passages are labelled, and the spawn's and the boss's own art can be made out.
const CLOSE_UP: f32 = 14.0;

fn draw(input: &OverlayInput, drawing: &mut Drawing) {
    tint(input, drawing);
    drawing.labels.extend(input.rooms.iter().map(|&(room, tile)| label(input, room, tile)));
    let layout = input.layout();
    let boss = layout.boss().map(|(_, spawner)| spawner);
    for (tile, sprite, color) in
        [(layout.spawn(), Sprite::Boot, rgb(0x9be8ee)), (boss, Sprite::Crown, DANGER)]
    {
        let Some(center) = tile.map(|tile| middle_of(tile).into()) else { continue };
        if input.extent.points_per_tile >= CLOSE_UP || input.extent.medium == Medium::Picture {
            let stroke = Stroke::new(2.0, color);
            drawing.signs.push(Shape::Circle { center, radius: Size::Tiles(0.85), fill: CLEAR, stroke });
        } else {
            let stroke = Stroke::new(1.5, color);
            drawing.signs.push(Shape::Circle { center, radius: Size::Points(11.0), fill: SHADE, stroke });
            drawing.signs.push(Shape::sprite(sprite.frame(0), center, Size::Points(TILE_PIXELS as f32)));
        }
    }
}

fn tint(input: &OverlayInput, drawing: &mut Drawing) {
    let (layout, wash) = (input.layout(), input.extent.wash(drawing));
    let step = wash.tiles_per_pixel;
    for (strip, room) in wash.columns().flat_map(|column| layout.floor_strips(column)) {
        let (tint, is_cut_off) =
            (faded(room_tint(layout.room(room).kind()), 0.2), !layout.is_reachable(room));
        // Stripes mark a room that cannot be reached.
        let is_stripe = |tile: Pos| is_cut_off && (tile.x / step + tile.y / step) % 4 < 2;
        wash.paint(strip, |tile| Some(if is_stripe(tile) { faded(BLACK, 0.43) } else { tint }));
    }
}

fn label(input: &OverlayInput, id: RoomId, tile: Pos) -> Label {
    let (layout, zoom) = (input.layout(), input.extent.points_per_tile);
    let room = layout.room(id);
    let points = (room.area() as f32).sqrt() * zoom;
    let is_plain_passage = room.kind() == RoomKind::Passage && layout.details(id).is_none();
    let is_close_up = zoom >= CLOSE_UP && input.extent.medium == Medium::Window;
    let has_space = points >= MIN_LABELLED_POINTS && (!is_plain_passage || is_close_up);
    let is_inspected = input.inspected_room == Some(id);
    let size = if points > 150.0 { 13.0 } else { 11.0 };
    let lines = if has_space || is_inspected { lines(input, id, size) } else { Vec::new() };
    let length = room.bounds().width().max(room.bounds().height()) as f32 * zoom;
    let tinted_edge = Stroke::new(1.0, faded(room_tint(room.kind()), 0.55));
    Label {
        edge: if is_inspected { Stroke::new(2.0, INK) } else { tinted_edge },
        stand_in: (length >= MIN_NUMBERED_POINTS).then(|| id.to_string()),
        room: Some(id),
        ..Label::new(middle_of(clear_of_objects(input, id, tile)), lines)
    }
}

/// The room's tile nearest to `middle` on which a label hides the fewest objects and enemies.
fn clear_of_objects(input: &OverlayInput, id: RoomId, middle: Pos) -> Pos {
    /// Half of a usual label, in points.
    const REACH: [f32; 2] = [56.0, 26.0];
    const STEPS: i32 = 6;
    let (layout, zoom) = (input.layout(), input.extent.points_per_tile);
    let [x, y] = REACH.map(|points| (points / zoom).round() as i32);
    let bounds = layout.room(id).bounds();
    // In a room no larger than itself, a label that dodged the enemies would lie on a neighbour.
    let has_space = bounds.height() > 4 * y;
    let shows_enemies = has_space && input.has_fights() && input.extent.tiles_per_pixel() == 1;
    let enemies =
        if shows_enemies { wave(&input.analysis.level, id, input.analysis.seed, 0) } else { Vec::new() };
    let hidden = |tile: Pos| {
        let plate = Rect::spanning(tile - Pos::new(x, y), tile + Pos::new(x, y));
        let objects = layout.things().within(plate).take(100);
        let objects = objects.map(|thing| if is_ground_cover(&layout.things()[thing]) { 1 } else { 10 });
        // A figure is larger than its tile.
        let enemies = enemies.iter().filter(|enemy| plate.grown(1).contains(enemy.tile)).map(|_| 10);
        objects.chain(enemies).sum::<u32>()
    };
    if hidden(middle) == 0 {
        return middle;
    }
    let stride = [bounds.width(), bounds.height()].map(|tiles| (tiles + 2 * STEPS - 1) / (2 * STEPS));
    let steps = Rect::new(Pos::ZERO, 1, 1).grown(STEPS).positions();
    let places = steps.map(|step| middle + Pos::new(step.x * stride[0], step.y * stride[1]));
    // Sideways it would overhang the room sooner than up or down.
    let cost = |&tile: &Pos| 8 * hidden(tile) + 12 * tile.x.abs_diff(middle.x) + tile.y.abs_diff(middle.y);
    places.filter(|&tile| layout.room_at(tile) == Some(id)).min_by_key(cost).unwrap_or(middle)
}

fn lines(input: &OverlayInput, id: RoomId, size: f32) -> Vec<TextLine> {
    let layout = input.layout();
    let kind = layout.room(id).kind();
    let mut title = format!("{:.MAX_NAME_CHARS$}", room_name(layout, id));
    let mut facts = Vec::new();
    match (layout.name(id), input.extent.medium) {
        (Some(_), Medium::Window) => facts.push(kind.name().to_owned()),
        // Only its number ties a picture's room to what `info` prints.
        (Some(_), Medium::Picture) => title = format!("{id} {title}"),
        (None, _) => {}
    }
    if input.has_fights() && (kind == RoomKind::Chamber || layout.enemies(id) > 0) {
        facts.push(enemy_count(layout, id));
    }
    if layout.is_pinned(id) {
        facts.push("pinned".to_owned());
    }
    let mut lines = vec![TextLine { text: title, size, color: INK }];
    if !facts.is_empty() {
        lines.push(TextLine {
            text: facts.join(" · "),
            size: size - 1.0,
            color: mix(room_tint(kind), INK, 0.55),
        });
    }
    lines
}
