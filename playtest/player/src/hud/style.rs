//! The look of egui's own widgets in the game.

use egui::{Context, vec2};

use crate::palette::{BONE, GOLD, SLATE, STONE, VOID};

/// Makes egui's own widgets match the art.
pub(crate) fn apply_style(ctx: &Context) {
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(|style| {
        style.interaction.selectable_labels = false;
        style.spacing.button_padding = vec2(12.0, 6.0);
        style.spacing.item_spacing = vec2(8.0, 6.0);
        for text in [egui::TextStyle::Body, egui::TextStyle::Button] {
            style.text_styles.insert(text, egui::FontId::proportional(15.0));
        }
        let visuals = &mut style.visuals;
        (visuals.extreme_bg_color, visuals.selection.bg_fill, visuals.selection.stroke.color) =
            (VOID, STONE, GOLD);
        let widgets = &mut visuals.widgets;
        (widgets.noninteractive.fg_stroke.color, widgets.noninteractive.bg_stroke.color) = (BONE, SLATE);
        for (widget, rim) in
            [(&mut widgets.inactive, STONE), (&mut widgets.hovered, GOLD), (&mut widgets.active, BONE)]
        {
            (widget.weak_bg_fill, widget.bg_stroke, widget.fg_stroke.color) =
                (SLATE, (1.0, rim).into(), BONE);
        }
    });
}
