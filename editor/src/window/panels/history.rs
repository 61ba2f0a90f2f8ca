//! The list of steps. A click goes back or forward to that step.

use egui::{RichText, ScrollArea, Ui};

use crate::window::tab::Tab;
use crate::window::widgets::list_row;

pub(super) fn show(tab: &mut Tab, ui: &mut Ui) {
    let history = tab.bench.document().history();
    let mut wanted = None;
    let list = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
    list.show_rows(ui, ui.spacing().interact_size.y, history.labels().len() + 1, |ui, rows| {
        let labels = std::iter::once("Start").chain(history.labels());
        for (step, label) in labels.enumerate().skip(rows.start).take(rows.len()) {
            let text =
                if step > history.applied() { RichText::new(label).weak().italics() } else { label.into() };
            if list_row(ui, step == history.applied(), text, "").clicked() {
                wanted = Some(step);
            }
        }
    });
    if let Some(step) = wanted {
        tab.bench.travel_to(step);
    }
}
