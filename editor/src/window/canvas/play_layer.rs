//! Painting play on the map. It moves in every frame, so nothing of it is kept but the heatmap's texture.

use std::sync::Arc;

use authoring::coordinates::Origin;
use authoring::drawing::{Drawing, Wash};
use authoring::open_map::{OpenMap, Replay};
use authoring::overlays::{Extent, Medium, objects, play};
use egui::{Painter, TextureHandle};
use level::Level;
use level::Rules;
use level::things::ThingFlags;
use player::canvas::Camera;
use sim::{Entity, PlayerId};

use super::labels;
use super::shapes::{ShapePainter, wash_texture};
use crate::window::context::Context;
use crate::window::tab::Tab;

#[derive(Default)]
pub(super) struct PlayLayer {
    heatmap: Option<(Arc<Wash>, TextureHandle)>,
}

impl PlayLayer {
    /// Where the players went, and how long they stayed.
    pub(super) fn paint_tracks(&mut self, cx: &Context, painter: &Painter, tab: &Tab, replay: &Replay) {
        let (camera, (stages, until)) = (tab.viewport.camera(replay.origin), replay.in_view());
        if replay.layers.time_spent && stages.first().is_some_and(|stage| stage.first_tick == 0) {
            let wash = replay.time_spent();
            self.heatmap.take_if(|(known, _)| !Arc::ptr_eq(known, wash));
            let (_, texture) =
                self.heatmap.get_or_insert_with(|| (wash.clone(), wash_texture(painter.ctx(), wash)));
            camera.paint_texture(painter, texture, wash.area);
        }
        if replay.layers.trails {
            paint(cx, painter, &camera, |_, drawing| play::trails(&stages, until, drawing));
        }
    }
}

pub(super) fn paint_objects(
    cx: &Context,
    painter: &Painter,
    camera: &Camera,
    level: &Level,
    flags: &ThingFlags,
) {
    paint(cx, painter, camera, |extent, drawing| objects::draw(level, Some(flags), extent, drawing));
}

pub(super) fn paint_entities(
    cx: &Context,
    painter: &Painter,
    camera: &Camera,
    entities: &[Entity],
    rules: &Rules,
    name_of: impl Fn(PlayerId) -> Option<String>,
) {
    paint(cx, painter, camera, |extent, drawing| play::entities(entities, rules, name_of, extent, drawing));
}

/// Those of the replay, or without one the notes that were pinned live.
pub(super) fn paint_deaths_and_notes(cx: &Context, painter: &Painter, map: &OpenMap, tab: &Tab) {
    let replay = map.playtests.replay.as_ref();
    let origin = replay.map_or(Origin::AS_OPENED, |replay| replay.origin);
    let camera = tab.viewport.camera(origin);
    let pointer = tab.viewport.pointer.map(|pointer| camera.to_world(pointer));
    paint(cx, painter, &camera, |extent, drawing| match replay {
        Some(replay) => {
            let (stages, until) = replay.in_view();
            let deaths = stages.iter().flat_map(|stage| &stage.deaths);
            play::deaths(deaths.filter(|death| replay.layers.deaths && death.tick <= until), drawing);
            let notes = stages.iter().flat_map(|stage| &stage.notes).filter(|note| note.tick <= until);
            play::notes(notes.map(|note| (note, note.pos)), pointer, extent, drawing);
        }
        None => {
            let notes = map.playtests.pinned.iter().map(|(note, place)| (note, origin.point(*place)));
            play::notes(notes, pointer, extent, drawing);
        }
    });
}

fn paint(cx: &Context, painter: &Painter, camera: &Camera, draw: impl FnOnce(Extent, &mut Drawing)) {
    let mut drawing = Drawing::default();
    draw(
        Extent { area: camera.visible(), points_per_tile: camera.zoom, medium: Medium::Window },
        &mut drawing,
    );
    let shapes = ShapePainter { ctx: painter.ctx(), sprites: cx.sprites, camera: *camera };
    painter.extend(shapes.on_screen(&drawing.ground));
    labels::paint(painter, camera, &drawing.labels, &[], None);
    painter.extend(shapes.on_screen(&drawing.signs));
}
