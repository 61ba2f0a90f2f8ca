//! The small controls that several panels share.

use std::ops::RangeInclusive;

use authoring::validation::Severity;
use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Button, Color32, DragValue, Layout, Response, RichText, Role, Sense, TextEdit, Ui, Vec2, Visuals,
    WidgetInfo,
};

use super::icons::{Icon, icon};
use super::theme::ACCENT;

/// A button that shows only an icon, and tells screen readers its `name`.
pub(super) fn icon_button(ui: &mut Ui, icon: Icon, name: &str, side: f32, is_on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, name));
    let visuals = ui.style().interact_selectable(&response, is_on);
    if is_on || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, visuals.corner_radius, visuals.weak_bg_fill);
    }
    ui.painter().add(icon.shape(ui.ctx(), rect.center(), (side * 0.6).max(14.0), visuals.fg_stroke.color));
    response
}

pub(super) fn icon(ui: &mut Ui, icon: Icon, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
    ui.painter().add(icon.shape(ui.ctx(), rect.center(), 14.0, color));
}

/// The button that Enter presses, or that a panel is mainly for.
pub(super) fn main_button(text: &str) -> Button<'static> {
    Button::new(RichText::new(text).color(Color32::WHITE)).fill(ACCENT)
}

pub(super) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).size(10.5).extra_letter_spacing(0.8).weak());
}

/// A row as wide as its panel, with `detail` at its right end.
pub(super) fn list_row(ui: &mut Ui, is_chosen: bool, text: impl Into<RichText>, detail: &str) -> Response {
    let button = Button::selectable(is_chosen, text.into()).right_text(RichText::new(detail).small().weak());
    ui.add(button.truncate().min_size(egui::vec2(ui.available_width(), 0.0)))
}

/// Makes typing replace what a text field holds.
pub(super) fn select_all(field: &Response, text: &str) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    let whole = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(whole));
    state.store(&field.ctx, field.id);
}

pub(super) fn severity_color(visuals: &Visuals, severity: Severity) -> Color32 {
    match severity {
        Severity::Error => visuals.error_fg_color,
        Severity::Warning => visuals.warn_fg_color,
        Severity::Note => visuals.hyperlink_color,
    }
}

/// Gives it a tooltip, unless there is nothing to say.
pub(super) fn explained(response: Response, help: &str) -> Response {
    if help.is_empty() { response } else { response.on_hover_text(help) }
}

/// A part of a row that is always so wide, so that rows line up.
pub(super) fn cell<T>(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui) -> T) -> T {
    let size = egui::vec2(width, ui.spacing().interact_size.y);
    let add = |ui: &mut Ui| {
        ui.set_min_size(size);
        add(ui)
    };
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), add).inner
}

/// A number that is dragged at a pace that suits its size, or typed.
pub(super) fn number_field(value: &mut f64, allowed: RangeInclusive<f64>, is_whole: bool) -> DragValue<'_> {
    let pace = (value.abs() / 100.0).max(if is_whole { 0.1 } else { 0.01 });
    let field = DragValue::new(value)
        .range(allowed)
        .clamp_existing_to_range(false)
        .speed(pace)
        .update_while_editing(false);
    if is_whole {
        field.fixed_decimals(0).custom_parser(|text| text.trim().parse().ok().map(f64::round))
    } else {
        field.custom_formatter(|number, _| ((number * 1000.0).round() / 1000.0).to_string())
    }
}

/// Says whether it was clicked.
pub(super) fn reset_button(ui: &mut Ui, name: &str, default: &str) -> bool {
    icon_button(ui, icon!("undo"), &format!("Reset {name}"), 20.0, false)
        .on_hover_text(format!("Back to {default}"))
        .clicked()
}

/// A text field whose text is only handed over when the keyboard leaves it, for text that is tidied or parsed.
pub(super) fn typed_text(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    let id = ui.next_auto_id().with("typed");
    let mut typed = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| text.clone());
    let response =
        ui.add(TextEdit::singleline(&mut typed).hint_text(hint).desired_width(ui.available_width()));
    if response.lost_focus() {
        *text = typed;
    } else if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
    }
    response
}
