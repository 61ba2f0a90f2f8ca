//! The page for playing: the session, and what play has shown.

use egui::{ScrollArea, Ui};

use super::{findings, notes, session};
use crate::window::context::Context;

pub(super) fn show(cx: &Context, ui: &mut Ui) {
    // A bar that floats would take the clicks of the buttons at the right edge.
    ui.spacing_mut().scroll.floating_allocated_width = ui.spacing().scroll.bar_width;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        session::show(cx, ui);
        notes::show(cx, ui);
        findings::show(cx, ui);
    });
}
