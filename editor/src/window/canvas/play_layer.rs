//! Painting play on the map. It moves in every frame, so nothing of it is kept but the heatmap's texture.

use std::sync::Arc;

use authoring::drawing::{Drawing, Wash};
use authoring::open_map::{OpenMap, Replay};
use authoring::overlays::{Extent, Medium, notes, objects, play};
use authoring::recordings::map_note;
use egui::{Painter, TextureHandle};
use formats::{Note, Pos};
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
    flags: Option<&ThingFlags>,
) {
    paint(cx, painter, camera, |extent, drawing| objects::draw(level, flags, extent, drawing));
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

/// A moment of a replay has the notes that were pinned by then. The map being edited has its own, and those of the
/// opened recordings.
pub(super) fn paint_deaths_and_notes(cx: &Context, painter: &Painter, map: &OpenMap, tab: &Tab) {
    let paint_notes = |origin, notes: &mut dyn Iterator<Item = &Note>| {
        let camera = tab.viewport.camera(origin);
        let pointer = tab.viewport.pointer.map(|pointer| camera.to_world(pointer));
        paint(cx, painter, &camera, |extent, drawing| notes::draw(notes, pointer, extent, drawing));
    };
    if let Some(replay) = &map.playtests.replay {
        let (stages, until) = replay.in_view();
        let deaths = stages.iter().flat_map(|stage| &stage.deaths);
        let deaths = deaths.filter(|death| replay.layers.deaths && death.tick <= until);
        paint(cx, painter, &tab.viewport.camera(replay.origin), |_, drawing| play::deaths(deaths, drawing));
        if replay.is_watching {
            let pinned = stages.iter().flat_map(|stage| &stage.notes).filter(|note| note.tick <= until);
            let pinned: Vec<_> = pinned.map(|note| map_note(note, Pos::ZERO)).collect();
            return paint_notes(replay.origin, &mut pinned.iter());
        }
    }
    let drawn = map.bench.drawn();
    let recorded = map.playtests.recorded_notes(&drawn);
    paint_notes(drawn.origin, &mut drawn.map.details().notes.values().chain(&recorded));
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
