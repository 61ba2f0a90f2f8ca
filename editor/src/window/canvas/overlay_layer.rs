//! The overlays for the part of the map in view. A worker draws them and cuts them into triangles, so that a
//! frame costs the same on any map, and next to nothing while the view is still.

use std::collections::BTreeSet;

use authoring::analysis::Analysis;
use authoring::balancing::Balance;
use authoring::coordinates::Origin;
use authoring::difficulty::{ContestRuns, Difficulties};
use authoring::drawing::Drawing;
use authoring::notice::Notice;
use authoring::open_map::OpenMap;
use authoring::overlays::{self, Extent, Medium, OverlayInput};
use authoring::people::HumanFigures;
use authoring::worker::{ByIdentity, Derived, Repaint};
use egui::epaint::{ClippedShape, Primitive, Tessellator};
use egui::{Painter, TextureHandle};
use formats::Rect;
use level::Level;
use level::layout::RoomId;
use level::things::ThingFlags;
use player::canvas::{Camera, Sprites};
use protocol::hub::SessionOverview;

use super::labels;
use super::shapes::{ShapePainter, wash_texture};
use crate::window::command::Command;
use crate::window::context::Context;
use crate::window::tab::Tab;

/// Of the selected objects, whose links are drawn bold.
const MAX_HIGHLIGHTED: usize = 100;

/// Everything that the overlays depend on.
#[derive(Clone, PartialEq)]
struct Inputs {
    analysis: ByIdentity<Analysis>,
    difficulties: Option<ByIdentity<Difficulties>>,
    proposal: Option<ByIdentity<Balance>>,
    contest: Option<ByIdentity<ContestRuns>>,
    people: Option<ByIdentity<HumanFigures>>,
    shown: BTreeSet<String>,
    chosen_problem: Option<usize>,
    inspected_room: Option<RoomId>,
    selected_objects: BTreeSet<String>,
    /// A session's level, which may be an edit ahead or behind, and what play has done to it.
    live: Option<(ByIdentity<Level>, ThingFlags)>,
    /// For the analysed map.
    camera: Camera,
    pixels_per_point: f32,
    sprites: Sprites,
}

struct Prepared {
    drawing: Drawing,
    origin: Origin,
    wash: Option<(TextureHandle, Rect)>,
    /// The view that the meshes are for. In any other, the drawing's shapes are painted afresh.
    view: (Camera, f32),
    ground_meshes: Vec<egui::Shape>,
    sign_meshes: Vec<egui::Shape>,
    /// It keeps the meshes' textures.
    _sprites: Sprites,
}

impl Inputs {
    fn prepare(&self, ctx: &egui::Context) -> Prepared {
        let (analysis, camera) = (&self.analysis.0, self.camera);
        // Some to spare, so that panning seldom shows an edge.
        let area = camera
            .visible()
            .grown(camera.visible().height() / 4 + 4)
            .intersection(analysis.level.map.bounds());
        let mut drawing = Drawing::default();
        if !area.is_empty() {
            let extent = Extent { area, points_per_tile: camera.zoom, medium: Medium::Window };
            let mut input = OverlayInput::new(analysis, extent);
            input.difficulties = self.difficulties.as_ref().map(|difficulties| &*difficulties.0);
            input.proposal = self.proposal.as_ref().map(|proposal| &*proposal.0);
            input.contest = self.contest.as_ref().map(|contest| &*contest.0);
            input.people = self.people.as_ref().map(|people| &*people.0);
            input.chosen_problem = self.chosen_problem;
            input.inspected_room = self.inspected_room;
            input.selected_objects = Some(&self.selected_objects);
            let things = analysis.level.layout.things();
            input.flags =
                self.live.as_ref().map(|(level, flags)| things.carried_over(level.0.layout.things(), flags));
            drawing = overlays::draw(&input, |name| self.shown.contains(name));
        }
        let painter = ShapePainter { ctx, sprites: &self.sprites, camera };
        Prepared {
            origin: analysis.origin,
            wash: drawing.wash.take().map(|wash| (wash_texture(ctx, &wash), wash.area)),
            view: (camera, self.pixels_per_point),
            ground_meshes: self.meshes(painter.on_screen(&drawing.ground)),
            sign_meshes: self.meshes(painter.on_screen(&drawing.signs)),
            drawing,
            _sprites: self.sprites.clone(),
        }
    }

    /// Text stays as it is, because its triangles depend on the font's texture, which egui may lay out again.
    fn meshes(&self, shapes: Vec<egui::Shape>) -> Vec<egui::Shape> {
        fn has_text(shape: &egui::Shape) -> bool {
            matches!(shape, egui::Shape::Text(_))
                || matches!(shape, egui::Shape::Vec(parts) if parts.iter().any(has_text))
        }
        let (with_text, plain): (Vec<_>, Vec<_>) = shapes.into_iter().partition(has_text);
        let clipped = plain.into_iter().map(|shape| ClippedShape::new(self.camera.screen, shape));
        let mut tessellator = Tessellator::new(self.pixels_per_point, Default::default(), [1, 1], Vec::new());
        let meshes =
            tessellator.tessellate_shapes(clipped.collect()).into_iter().filter_map(|part| {
                match part.primitive {
                    Primitive::Mesh(mesh) => Some(mesh.into()),
                    Primitive::Callback(_) | Primitive::Clear(_) => None,
                }
            });
        meshes.chain(with_text).collect()
    }
}

pub(super) struct OverlayLayer {
    prepared: Derived<Inputs, Prepared>,
    /// Without one, what was prepared is of no map that exists.
    has_analysis: bool,
}

impl OverlayLayer {
    pub(super) fn new(repaint: &Repaint) -> OverlayLayer {
        OverlayLayer { prepared: Derived::new("Drawing the overlays", repaint), has_analysis: false }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.has_analysis && self.prepared.is_busy()
    }

    pub(super) fn follow(&mut self, cx: &Context, map: &OpenMap, tab: &Tab, live: Option<&SessionOverview>) {
        self.has_analysis = map.analysis().is_some();
        let Some(analysis) = map.analysis() else { return };
        let inputs = Inputs {
            analysis: ByIdentity(analysis.clone()),
            difficulties: map.bots.difficulties().cloned().map(ByIdentity),
            proposal: map.balancer.proposal().cloned().map(ByIdentity),
            contest: map.bots.contest().cloned().map(ByIdentity),
            people: map.recorded_people.figures().cloned().map(ByIdentity),
            shown: cx.state.settings.shown.clone(),
            chosen_problem: tab.chosen_problem,
            inspected_room: tab.inspected_room(map),
            selected_objects: map.bench.selected_objects().iter().take(MAX_HIGHLIGHTED).cloned().collect(),
            live: live.map(|live| (ByIdentity(live.level.clone()), ThingFlags::clone(&live.progress.flags))),
            camera: tab.viewport.camera(analysis.origin),
            pixels_per_point: cx.state.egui.pixels_per_point(),
            sprites: cx.sprites.clone(),
        };
        let failure = self.prepared.follow(inputs, |inputs| {
            let (inputs, ctx) = (inputs.clone(), cx.state.egui.clone());
            move || inputs.prepare(&ctx)
        });
        if let Some(failure) = failure {
            cx.send(Command::Tell(Notice::warning(failure)));
        }
    }

    /// What is prepared, a painter for the view as it is now, and whether the meshes are for that view.
    fn current<'a>(&'a self, cx: &'a Context, tab: &Tab) -> Option<(&'a Prepared, ShapePainter<'a>, bool)> {
        let prepared = self.prepared.latest().filter(|_| self.has_analysis)?;
        let (ctx, camera) = (&cx.state.egui, tab.viewport.camera(prepared.origin));
        let is_still = prepared.view == (camera, ctx.pixels_per_point());
        Some((prepared, ShapePainter { ctx, sprites: cx.sprites, camera }, is_still))
    }

    /// What lies on the floor.
    pub(super) fn paint_ground(&self, cx: &Context, painter: &Painter, tab: &Tab) {
        let Some((prepared, shapes, is_still)) = self.current(cx, tab) else { return };
        // A tint would falsify the colours of the art that is being painted.
        if let Some((texture, area)) = prepared.wash.as_ref().filter(|_| !cx.state.toolbox.works_on_art()) {
            shapes.camera.paint_texture(painter, texture, *area);
        }
        painter.extend(if is_still {
            prepared.ground_meshes.clone()
        } else {
            shapes.on_screen(&prepared.drawing.ground)
        });
    }

    /// What must be read, and so goes on top.
    pub(super) fn paint_signs(&self, cx: &Context, painter: &Painter, tab: &Tab) {
        let Some((prepared, shapes, is_still)) = self.current(cx, tab) else { return };
        let Drawing { labels, signs, .. } = &prepared.drawing;
        labels::paint(painter, &shapes.camera, labels, signs, tab.viewport.pointer);
        painter.extend(if is_still { prepared.sign_meshes.clone() } else { shapes.on_screen(signs) });
    }
}
