//! The map in the middle of the window, with everything that is drawn over it.

mod actors;
mod cursor;
mod labels;
mod overlays;
mod sketch;
mod view;

use egui::{Color32, CursorIcon, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo};

pub(super) use sketch::Sketcher;
pub(super) use view::View;

use actors::Scene;

use super::Editor;
use super::actions::Overlay;
use super::theme::rgb;

/// The map is dark in either theme, so what is drawn over it has one set of colours.
const INK: Color32 = rgb(0xf4f5fb);
const SHADE: Color32 = Color32::from_rgba_premultiplied(8, 7, 14, 205);

/// In a comparison: tiles that can now be walked on, that no longer can, and other changes.
pub(super) const OPENED: Color32 = rgb(0xffc040);
pub(super) const CLOSED: Color32 = rgb(0x2f7fe0);
pub(super) const CHANGED: Color32 = rgb(0xf4f5fb);

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map canvas"));
    let Editor { tabs, settings, toolbox, pointer, sprites, playtest, .. } = editor;
    let Some(tab) = tabs.active_mut() else { return };
    if tab.view.place(response.rect) {
        tab.fit();
    }
    tab.view.fly(ui.ctx());
    painter.rect_filled(response.rect, 0.0, ui.visuals().extreme_bg_color);
    let view = tab.view.camera;
    let scene = |origin| Scene { painter: &painter, camera: view.shifted(origin), sprites };
    if let Some((replay, moment)) =
        tab.replay.as_ref().and_then(|replay| Some((replay, replay.moment.as_ref()?)))
    {
        let (then, stage) = (scene(replay.origin - moment.later_shift), scene(replay.origin));
        tab.tiles.paint(&painter, &moment.level.map, &then.camera, settings.style());
        stage.tracks(replay);
        then.entities(&moment.entities, |id| replay.recording().names.get(&id).cloned());
        return stage.happenings(replay);
    }
    let is_panning = pointer.pan.is_some() || pointer.holds_space;
    let pointed = tab.pointed_tile().filter(|_| !is_panning);
    tab.bench.hover(toolbox, pointed.filter(|_| tab.bench.dragged().is_none()), pointer.keys);

    let shown = tab.bench.previewed();
    let camera = tab.view.camera.shifted(shown.origin);
    tab.tiles.paint(&painter, shown.map, &camera, settings.style());
    let edge = Stroke::new(1.0, ui.visuals().weak_text_color().gamma_multiply(0.5));
    painter.rect_stroke(camera.rect_of(shown.map.bounds()), 0.0, edge, StrokeKind::Outside);
    if settings.shows(Overlay::Grid) {
        overlays::grid(&painter, &camera, shown.map.bounds());
    }
    if let Some(analysis) = tab.analyst.latest() {
        tab.sketcher.follow(analysis, &tab.view.camera, settings, tab.seed);
    }
    let playtest = playtest.as_ref().filter(|playtest| playtest.tab == tab.id);
    let live = playtest
        .map(|it| (it.session.overview(), it.origin))
        .filter(|(overview, _)| overview.is_on_hosts_map);
    overlays::paint_ground(&painter, tab, settings, sprites, live.is_some());
    if let Some(replay) = &tab.replay {
        scene(replay.origin).tracks(replay);
    }
    overlays::paint_signs(&painter, tab, settings, sprites);
    if let Some((overview, origin)) = live {
        let name_of = |id| Some(overview.players.iter().find(|player| player.id == id)?.name.to_string());
        scene(origin).entities(&overview.entities, name_of);
    }
    match &tab.replay {
        Some(replay) => scene(replay.origin).happenings(replay),
        None => scene(formats::Pos::ZERO).notes(tab.notes.iter()),
    }
    cursor::paint(&painter, tab, toolbox, settings.style(), pointer.keys);

    if tab.view.pointer.is_some() {
        let is_on_selection =
            toolbox.tool.selects() && pointed.is_some_and(|pos| tab.bench.selection().contains(pos));
        ui.ctx().set_cursor_icon(match () {
            _ if pointer.pan.is_some() => CursorIcon::Grabbing,
            _ if is_panning => CursorIcon::Grab,
            _ if is_on_selection || tab.bench.is_carrying() => CursorIcon::Move,
            _ => CursorIcon::Crosshair,
        });
    }
}
