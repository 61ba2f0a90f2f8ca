//! The list of steps. A click goes back or forward to that step. During a comparison, the page lists
//! the differences instead.

use egui::{RichText, ScrollArea, Ui};

use super::changes;
use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::state::State;
use crate::window::widgets::list_row;

pub(super) fn title(state: &State) -> &'static str {
    if state.map().is_some_and(|map| map.comparison().is_some()) { "Changes" } else { "History" }
}

pub(super) fn show(cx: &Context, ui: &mut Ui) {
    let Some(map) = cx.state.map() else { return };
    if let Some(comparison) = map.comparison() {
        return changes::show(cx, ui, map, comparison);
    }
    let history = map.bench.document().history();
    let list = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
    list.show_rows(ui, ui.spacing().interact_size.y, history.labels().len() + 1, |ui, rows| {
        let labels = std::iter::once("Start").chain(history.labels());
        for (step, label) in labels.enumerate().skip(rows.start).take(rows.len()) {
            let text =
                if step > history.applied() { RichText::new(label).weak().italics() } else { label.into() };
            if list_row(ui, step == history.applied(), text, "").clicked() {
                cx.send(MapCommand::TravelTo(step));
            }
        }
    });
}
