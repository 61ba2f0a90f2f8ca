//! The light and dark looks of the interface.

use egui::{Color32, Context, CornerRadius, FontId, Margin, Stroke, Style, TextStyle, Theme, vec2};

pub(super) const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub(super) const ACCENT: Color32 = rgb(0x5b6ee1);
/// What is selected, on the map or in a tileset.
pub(super) const SELECTED: Color32 = rgb(0x7db8ff);
/// For what has been checked and is in order.
pub(super) const SOUND: Color32 = rgb(0x3fae6a);

struct Colors {
    panel: Color32,
    well: Color32,
    window: Color32,
    control: Color32,
    hovered: Color32,
    line: Color32,
    text: Color32,
    weak: Color32,
    strong: Color32,
    chosen: Color32,
    link: Color32,
    warning: Color32,
    error: Color32,
}

const DARK: Colors = Colors {
    panel: rgb(0x21222d),
    well: rgb(0x181922),
    window: rgb(0x282a37),
    control: rgb(0x333647),
    hovered: rgb(0x41455b),
    line: rgb(0x373a4b),
    text: rgb(0xd3d6e3),
    weak: rgb(0x9298b0),
    strong: rgb(0xffffff),
    chosen: rgb(0x414d9c),
    link: rgb(0x8fb4ff),
    warning: rgb(0xf5c24e),
    error: rgb(0xff7563),
};

const LIGHT: Colors = Colors {
    panel: rgb(0xf3f4f8),
    well: rgb(0xe1e3ec),
    window: rgb(0xfcfcfe),
    control: rgb(0xdfe2ec),
    hovered: rgb(0xcfd3e2),
    line: rgb(0xcdd0dd),
    text: rgb(0x232635),
    weak: rgb(0x5d6278),
    strong: rgb(0x05060c),
    chosen: rgb(0xbcc6fa),
    link: rgb(0x2a4fc4),
    warning: rgb(0x986400),
    error: rgb(0xc42e1a),
};

pub(super) fn install(ctx: &Context) {
    ctx.style_mut_of(Theme::Dark, |style| restyle(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| restyle(style, &LIGHT));
    // The interface's scale is a setting, with actions of its own.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
}

fn restyle(style: &mut Style, colors: &Colors) {
    let sizes = [
        (TextStyle::Small, 11.5),
        (TextStyle::Body, 13.5),
        (TextStyle::Button, 13.5),
        (TextStyle::Heading, 18.0),
    ];
    style.text_styles.extend(sizes.map(|(text, size)| (text, FontId::proportional(size))));
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 5.0), vec2(8.0, 3.0));
    (spacing.interact_size.y, spacing.window_margin, spacing.tooltip_width) = (22.0, Margin::same(18), 320.0);
    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.extreme_bg_color, visuals.window_fill) =
        (colors.panel, colors.well, colors.window);
    (visuals.warn_fg_color, visuals.error_fg_color, visuals.hyperlink_color) =
        (colors.warning, colors.error, colors.link);
    (visuals.weak_text_color, visuals.window_stroke) = (Some(colors.weak), Stroke::new(1.0, colors.line));
    (visuals.selection.bg_fill, visuals.selection.stroke) = (colors.chosen, Stroke::new(1.0, colors.strong));
    (visuals.window_corner_radius, visuals.menu_corner_radius) =
        (CornerRadius::same(10), CornerRadius::same(7));
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep an idle editor drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (state, fill, text) in [
        (&mut widgets.noninteractive, colors.panel, colors.text),
        (&mut widgets.inactive, colors.control, colors.text),
        (&mut widgets.hovered, colors.hovered, colors.strong),
        (&mut widgets.active, colors.chosen, colors.strong),
        (&mut widgets.open, colors.hovered, colors.strong),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color) = (fill, fill, text);
        (state.bg_stroke, state.corner_radius, state.expansion) = (Stroke::NONE, CornerRadius::same(5), 0.0);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, colors.line);
}
