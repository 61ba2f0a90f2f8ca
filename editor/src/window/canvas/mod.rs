//! The map in the middle of the window, with everything that is drawn over it.

mod cursor;
mod key_graph_panel;
mod labels;
mod merge_layer;
mod object_cursor;
mod overlay_layer;
mod play_layer;
mod room_cursor;
mod shapes;

use art::{Art, TileStyle};
use authoring::open_map::{MapId, OpenMap};
use authoring::overlays::objects;
use authoring::worker::Repaint;
use egui::{CursorIcon, Painter, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo};
use level::Rules;
use player::canvas::{Sprites, TileLayer};

use super::context::Context;
use super::panel::Panel;
use super::state::State;
use super::tab::Tab;
pub(super) use key_graph_panel::KeyGraphPanel;
use merge_layer::MergeLayer;
use overlay_layer::OverlayLayer;
use play_layer::PlayLayer;

/// The longest step that a replay takes in one frame, in seconds.
const LONGEST_FRAME: f32 = 0.25;

/// Gives the map in front its part of the window, and moves on whatever moves by itself.
pub(super) fn prepare(state: &mut State, screen: egui::Rect) {
    let ctx = state.egui.clone();
    state.with_front(|map, tab| {
        if tab.viewport.place(screen) {
            tab.fit(map);
        }
        tab.viewport.fly(&ctx);
        if let Some(replay) = map.playtests.replay.as_mut().filter(|replay| replay.is_playing) {
            replay.advance(ctx.input(|input| input.stable_dt).min(LONGEST_FRAME));
            ctx.request_repaint();
        }
    });
    let zoom = state.front().map_or(1.0, |(_, tab)| tab.viewport.zoom());
    state.toolbox.slack = (objects::LEAST_POINTS / 2.0 / zoom) as i32;
    if let Some(kinds) = state.map().map(|map| map.bench.kinds.clone()) {
        state.toolbox.kinds = kinds;
    }
    let pointed = state.pointed_tile().filter(|_| !state.pointer.pans());
    if let Some(bench) = state.workspace.maps.front_mut().map(|map| &mut map.bench) {
        bench.hover(
            &state.toolbox,
            pointed.filter(|_| bench.gestures().dragged().is_none()),
            state.pointer.keys,
        );
    }
}

pub(super) struct Canvas {
    /// The map that the layers are of.
    map: Option<MapId>,
    tiles: TileLayer,
    overlays: OverlayLayer,
    play: PlayLayer,
    merge: MergeLayer,
    /// A recording is shown with its own kit.
    replay_sprites: Option<Sprites>,
}

impl Canvas {
    pub(super) fn new(art: &Art, repaint: &Repaint) -> Canvas {
        Canvas {
            map: None,
            tiles: TileLayer::new(art),
            overlays: OverlayLayer::new(repaint),
            play: PlayLayer::default(),
            merge: MergeLayer::new(art),
            replay_sprites: None,
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.overlays.is_busy()
    }

    fn paint_map(&mut self, cx: &Context, painter: &Painter, map: &OpenMap, tab: &Tab, edge: Stroke) {
        let (state, previewed) = (cx.state, map.bench.previewed());
        let camera = tab.viewport.camera(previewed.origin);
        self.tiles.use_art(cx.art);
        // Flat colours hide art, which must be seen to be painted.
        let style = if state.toolbox.works_on_art() { TileStyle::Art } else { state.settings.style() };
        self.tiles.paint(painter, previewed.map, &camera, style);
        painter.rect_stroke(camera.rect_of(previewed.map.bounds()), 0.0, edge, StrokeKind::Outside);

        let hosted = state.host.running.as_ref().filter(|hosted| hosted.map() == map.id());
        let live = hosted.map(|hosted| (hosted.session.overview(), hosted.origin()));
        let live = live.filter(|(overview, _)| overview.is_on_hosts_map);
        self.overlays.follow(cx, map, tab, live.as_ref().map(|(overview, _)| &**overview));
        self.overlays.paint_ground(cx, painter, tab);
        if let Some(replay) = &map.playtests.replay {
            self.play.paint_tracks(cx, painter, tab, replay);
        }
        self.overlays.paint_signs(cx, painter, tab);
        if let Some((overview, origin)) = live {
            let name_of = |id| Some(overview.players.iter().find(|player| player.id == id)?.name.to_string());
            play_layer::paint_entities(
                cx,
                painter,
                &tab.viewport.camera(origin),
                &overview.entities,
                &Rules::of(map.game.setup.kit.clone()),
                name_of,
            );
        }
        play_layer::paint_deaths_and_notes(cx, painter, map, tab);
        if let Some(settling) = &map.merge.settling {
            self.merge.show(cx, painter, tab, settling);
        }
        cursor::paint(painter, state, map, tab);
        object_cursor::paint(cx, painter, map, tab);
        room_cursor::paint(painter, state, map, tab);
    }
}

impl Panel for Canvas {
    fn show(&mut self, cx: &Context, ui: &mut Ui) {
        let Some((map, tab)) = cx.state.front() else { return };
        if self.map.replace(map.id()) != Some(map.id()) {
            *self = Canvas { map: self.map, ..Canvas::new(cx.art, &cx.state.repaint) };
        }
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map canvas"));
        painter.rect_filled(response.rect, 0.0, ui.visuals().extreme_bg_color);

        if let Some((replay, moment)) =
            map.playtests.replay.as_ref().and_then(|replay| Some((replay, replay.moment()?)))
        {
            let art = &replay.art(cx.art);
            let sprites = self.replay_sprites.get_or_insert_with(|| cx.sprites.clone());
            sprites.use_art(art);
            self.tiles.use_art(art);
            let cx = &Context { art, sprites, ..*cx };
            let camera = tab.viewport.camera(replay.origin.moved(-moment.later_shift));
            self.tiles.paint(&painter, &moment.level.map, &camera, cx.state.settings.style());
            play_layer::paint_objects(cx, &painter, &camera, &moment.level, Some(&moment.flags));
            self.play.paint_tracks(cx, &painter, tab, replay);
            let name_of = |id| replay.recording().names.get(&id).cloned();
            play_layer::paint_entities(cx, &painter, &camera, &moment.entities, &moment.level.rules, name_of);
            play_layer::paint_deaths_and_notes(cx, &painter, map, tab);
        } else {
            let edge = Stroke::new(1.0, ui.visuals().weak_text_color().gamma_multiply(0.5));
            self.paint_map(cx, &painter, map, tab, edge);
            if tab.viewport.pointer.is_some() {
                ui.ctx().set_cursor_icon(cursor_icon(cx.state, map));
            }
        }
    }
}

fn cursor_icon(state: &State, map: &OpenMap) -> CursorIcon {
    let is_on_selection = state.pointed_tile().is_some_and(|tile| map.bench.selection().contains(tile));
    if state.pointer.pan.is_some() {
        CursorIcon::Grabbing
    } else if state.pointer.pans() {
        CursorIcon::Grab
    } else if let Some(drag) = map.bench.gestures().room_drag() {
        room_cursor::icon(drag.grip)
    } else if state.toolbox.tool.selects() && is_on_selection
        || map.bench.gestures().is_carrying()
        || map.bench.gestures().is_on_an_object()
    {
        CursorIcon::Move
    } else {
        CursorIcon::Crosshair
    }
}
