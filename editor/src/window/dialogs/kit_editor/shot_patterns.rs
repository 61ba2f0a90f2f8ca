//! A small picture of each of an enemy's attacks: where its shots fly, or how far its blow reaches.

use egui::{Align2, FontId, Rect, ScrollArea, Sense, Shape, Stroke, Ui, vec2};
use sim::sparring::AttackPicture;

const CAPTION: f32 = 16.0;
pub(super) const HEIGHT: f32 = 96.0 + CAPTION;

pub(super) fn show(ui: &mut Ui, pictures: &[AttackPicture]) {
    if pictures.is_empty() {
        ui.weak("It neither shoots nor strikes.");
    }
    ScrollArea::horizontal().id_salt("patterns").show(ui, |ui| {
        ui.horizontal(|ui| pictures.iter().for_each(|picture| paint(ui, picture)));
    });
}

fn paint(ui: &mut Ui, picture: &AttackPicture) {
    let (whole, response) = ui.allocate_exact_size(vec2(HEIGHT, HEIGHT), Sense::hover());
    let caption = picture.phase.iter().chain([&picture.attack]).cloned().collect::<Vec<_>>().join(": ");
    response
        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, format!("Pattern of {caption}")));
    let (painter, visuals) = (ui.painter_at(whole), ui.visuals());
    painter.rect_filled(whole, 6.0, visuals.extreme_bg_color);
    let font = FontId::proportional(11.5);
    painter.text(
        whole.center_bottom() - vec2(0.0, 2.0),
        Align2::CENTER_BOTTOM,
        &caption,
        font,
        visuals.weak_text_color(),
    );

    let frame = Rect::from_min_size(whole.min, whole.size() - vec2(0.0, CAPTION)).shrink(7.0);
    let reach = picture.blow_reach.unwrap_or(0.0);
    let mut covered = Rect::from_center_size(egui::Pos2::ZERO, egui::Vec2::splat(2.0 * reach.max(1.0)));
    picture.paths.iter().flatten().for_each(|point| covered.extend_with(egui::pos2(point.x, point.y)));
    let scale = (frame.size() / covered.size()).min_elem().min(18.0);
    let on_screen =
        |point: glam::Vec2| frame.center() + (egui::pos2(point.x, point.y) - covered.center()) * scale;
    let (danger, origin) = (visuals.error_fg_color, on_screen(glam::Vec2::ZERO));
    for path in &picture.paths {
        let points: Vec<_> = path.iter().step_by(3).chain(path.last()).copied().map(on_screen).collect();
        painter.extend(points.last().map(|&end| Shape::circle_filled(end, 2.0, danger)));
        painter.add(Shape::line(points, Stroke::new(1.0, danger.gamma_multiply(0.6))));
    }
    painter.circle(origin, reach * scale, danger.gamma_multiply(0.2), Stroke::new(1.0, danger));
    painter.circle_filled(origin, 3.0, visuals.strong_text_color());
}
