//! The page for playing: the session, and what play has shown.

use egui::{ScrollArea, Ui};

use super::{findings, notes, session};
use crate::window::context::Context;

pub(super) fn show(cx: &Context, ui: &mut Ui) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        session::show(cx, ui);
        notes::show(cx, ui);
        findings::show(cx, ui);
    });
}
