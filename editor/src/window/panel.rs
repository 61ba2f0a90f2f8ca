//! What a panel is.

use egui::{Frame, Margin, Ui};

use super::context::Context;

/// A part of the window. It reads the state and sends commands, and keeps nothing but caches, such as textures.
pub(super) trait Panel {
    fn show(&mut self, cx: &Context, ui: &mut Ui);
}

/// One that keeps nothing is a function.
impl<Show: Fn(&Context, &mut Ui)> Panel for Show {
    fn show(&mut self, cx: &Context, ui: &mut Ui) {
        self(cx, ui);
    }
}

/// The background of a panel at the window's edge, with these margins.
pub(super) fn frame(ui: &Ui, x: i8, y: i8) -> Frame {
    Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(x, y))
}
