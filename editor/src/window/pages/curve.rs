//! The difficulty curve: each fight in the order of play, with its interval and its target. Dragging sets targets.

use authoring::difficulty::Difficulties;
use authoring::editing::{DetailEdit, RoomKey};
use authoring::open_map::OpenMap;
use authoring::words::{in_percent, room_name};
use egui::{
    Align2, CursorIcon, FontId, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, Visuals, WidgetInfo,
};
use egui::{pos2, remap, remap_clamp, vec2};
use formats::DifficultyTarget;
use level::layout::RoomKind;
use sim::rating::Stop;
use sim::trial::Estimate;

use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::theme::SOUND;

const HEIGHT: f32 = 132.0;
/// Left of the plot, for the scale.
const SCALE_WIDTH: f32 = 36.0;
const PADDING: f32 = 9.0;

struct Point {
    stop: Stop,
    key: RoomKey,
    /// With the balancer's proposal, if there is one.
    estimate: Option<Estimate>,
    target: Option<f32>,
    /// Balancing can do little for a boss or a passage of traps, so a stroke passes them by.
    follows_drags: bool,
}

struct Plot {
    area: Rect,
    columns: usize,
    /// The health bars at its top.
    top: f32,
}

impl Plot {
    fn column_width(&self) -> f32 {
        self.area.width() / self.columns as f32
    }

    fn x(&self, column: usize) -> f32 {
        self.area.left() + self.column_width() * (column as f32 + 0.5)
    }

    fn y(&self, health_bars: f32) -> f32 {
        remap_clamp(health_bars, 0.0..=self.top, self.area.bottom()..=self.area.top())
    }

    fn column_at(&self, x: f32) -> usize {
        (((x - self.area.left()) / self.column_width()) as usize).min(self.columns - 1)
    }

    fn target_at(&self, y: f32) -> DifficultyTarget {
        let health_bars = remap(y, self.area.bottom()..=self.area.top(), 0.0..=self.top);
        DifficultyTarget::rounded(health_bars.min(self.top).into())
    }
}

pub(super) fn show(cx: &Context, ui: &mut Ui, map: &OpenMap, figures: &Difficulties) {
    let points: Vec<_> = figures.order_of_play.iter().map(|&stop| point(map, figures, stop)).collect();
    if points.is_empty() {
        return;
    }
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Difficulty curve"));
    let area = response.rect.shrink(PADDING).with_min_x(response.rect.left() + SCALE_WIDTH);
    let highest =
        points.iter().flat_map(|point| point.estimate.map(|it| it.mean).into_iter().chain(point.target));
    let plot = Plot { area, columns: points.len(), top: (highest.fold(1.0, f32::max) * 2.0).ceil() / 2.0 };

    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let pointed = pointer.map(|pointer| plot.column_at(pointer.x));
    painter.rect_filled(response.rect, 5.0, ui.visuals().extreme_bg_color);
    if let Some(column) = pointed {
        let size = vec2(plot.column_width(), HEIGHT);
        let strip = Rect::from_center_size(pos2(plot.x(column), area.center().y), size);
        painter.rect_filled(strip, 0.0, ui.visuals().widgets.inactive.bg_fill.gamma_multiply(0.6));
    }
    paint_scale(&painter, &plot, ui.visuals());
    paint_points(&painter, &plot, &points, ui.visuals());

    let Some((pointer, point)) = pointer.zip(pointed.map(|column| &points[column])) else { return };
    let (layout, room) = (&figures.level.layout, point.stop.room);
    if response.dragged() {
        set_targets(cx, &plot, &points, [pointer - response.drag_delta(), pointer]);
    } else if response.clicked() {
        cx.send(MapCommand::Inspect(Some(figures.origin.document_pos(layout.central_tile(room)))));
        cx.send(MapCommand::FlyTo(figures.origin.document_rect(layout.room(room).bounds())));
    }
    let describe = |ui: &mut Ui| describe(ui, &room_name(layout, room), point);
    if response.dragged() {
        response.show_tooltip_ui(describe);
    } else {
        response.on_hover_cursor(CursorIcon::Crosshair).on_hover_ui_at_pointer(describe);
    }
}

fn point(map: &OpenMap, figures: &Difficulties, stop: Stop) -> Point {
    let (layout, room) = (&figures.level.layout, stop.room);
    let key = RoomKey::of(layout, figures.origin, room);
    let proposed =
        map.balancer.proposal().and_then(|proposal| proposal.rooms.iter().find(|it| it.room == room));
    let measured = || figures.rooms.get(&room).map_or(Some(Estimate::default()), |room| room.estimate());
    let kind = layout.room(room).kind();
    let takes_enemies = kind == RoomKind::Chamber || (kind != RoomKind::Boss && layout.enemies(room) > 0);
    let target = map.bench.room_details(key).and_then(|details| details.target);
    Point {
        stop,
        key,
        estimate: proposed.and_then(|proposed| proposed.estimate()).or_else(measured),
        target: target.map(|target| target.health_bars() as f32),
        follows_drags: (takes_enemies || target.is_some()) && !layout.is_pinned(room),
    }
}

/// Those of every room that the pointer has passed in this frame.
fn set_targets(cx: &Context, plot: &Plot, points: &[Point], [from, to]: [Pos2; 2]) {
    let [first, last] = [from, to].map(|end| plot.column_at(end.x));
    for column in (first.min(last)..=first.max(last)).filter(|&column| points[column].follows_drags) {
        let y = if first == last { to.y } else { remap_clamp(plot.x(column), from.x..=to.x, from.y..=to.y) };
        cx.send(MapCommand::Type(DetailEdit::Target(points[column].key, Some(plot.target_at(y)))));
    }
}

fn paint_scale(painter: &Painter, plot: &Plot, visuals: &Visuals) {
    for health_bars in [0.0, plot.top / 2.0, plot.top] {
        let (y, text) = (plot.y(health_bars), format!("{:.0}%", health_bars * 100.0));
        painter.hline(plot.area.x_range(), y, visuals.widgets.noninteractive.bg_stroke);
        let font = FontId::proportional(10.0);
        painter.text(
            pos2(plot.area.left() - 4.0, y),
            Align2::RIGHT_CENTER,
            text,
            font,
            visuals.weak_text_color(),
        );
    }
}

fn paint_points(painter: &Painter, plot: &Plot, points: &[Point], visuals: &Visuals) {
    let (color, radius) = (visuals.hyperlink_color, (plot.column_width() / 3.0).clamp(1.0, 3.2));
    let place = |column: usize| Some(pos2(plot.x(column), plot.y(points[column].estimate?.mean)));
    for (column, point) in points.iter().enumerate() {
        match point.stop.follows.and_then(place).zip(place(column)).map(<[Pos2; 2]>::from) {
            Some(ends) if point.stop.is_optional => {
                painter.extend(Shape::dashed_line(
                    &ends,
                    Stroke::new(1.0, color.gamma_multiply(0.6)),
                    3.0,
                    3.0,
                ));
            }
            Some(ends) => _ = painter.line_segment(ends, Stroke::new(2.0, color)),
            None => {}
        }
    }
    for (column, point) in points.iter().enumerate() {
        let x = plot.x(column);
        if let Some(target) = point.target {
            let half = (plot.column_width() * 0.4).min(10.0);
            painter.hline(x - half..=x + half, plot.y(target), Stroke::new(2.0, SOUND));
        }
        let Some((estimate, center)) = point.estimate.zip(place(column)) else { continue };
        let [low, high] = estimate.interval().map(|end| plot.y(end));
        painter.vline(x, high..=low, Stroke::new(1.5, color));
        let fill = if point.stop.is_optional { visuals.extreme_bg_color } else { color };
        painter.circle(center, radius, fill, Stroke::new(1.2, color));
    }
}

fn describe(ui: &mut Ui, name: &str, point: &Point) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.strong(name);
    ui.label(match point.estimate {
        Some(estimate) if estimate.runs == 0 => "No fight".to_owned(),
        Some(estimate) => format!("Damage {}", in_percent(estimate)),
        None => "Bots are trying it".to_owned(),
    });
    if let Some(target) = point.target {
        ui.label(format!("Target {:.0}%", target * 100.0));
    }
    if point.stop.is_optional {
        ui.weak("Optional");
    }
}
