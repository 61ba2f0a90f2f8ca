//! The list of steps. A click goes back or forward to that step. During a comparison, the page lists
//! the differences instead.

use authoring::open_map::{MapId, OpenMap};
use authoring::words::room_name;
use egui::{RichText, ScrollArea, Ui};

use super::changes;
use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::panel::Panel;
use crate::window::state::State;
use crate::window::widgets::list_row;

pub(super) fn title(state: &State) -> &'static str {
    if state.map().is_some_and(|map| map.comparison().is_some()) { "Changes" } else { "History" }
}

#[derive(Default)]
pub(super) struct HistoryList {
    /// The pass in which it was last shown, and the map and the step that it was at.
    last_shown: Option<(u64, MapId, usize)>,
    rows_in_view: std::ops::Range<usize>,
}

impl Panel for HistoryList {
    fn show(&mut self, cx: &Context, ui: &mut Ui) {
        let Some(map) = cx.state.map() else { return };
        if let Some(comparison) = map.comparison() {
            return changes::show(cx, ui, map, comparison);
        }
        let history = map.bench.document().history();
        let (pass, current) = (ui.ctx().cumulative_pass_nr(), history.applied());
        let before = self.last_shown.replace((pass, map.id(), current));
        let was_open = before.filter(|&(last_pass, id, _)| (last_pass + 1, id) == (pass, map.id()));
        // The user may scroll away from the step in effect, until that changes or the page is opened again.
        let is_lost =
            was_open.is_none_or(|(.., step)| step != current && !self.rows_in_view.contains(&current));
        let (row_height, count) = (ui.spacing().interact_size.y, history.labels().len() + 1);
        let (stride, height) = (row_height + ui.spacing().item_spacing.y, ui.available_height());
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if is_lost {
            let centred = (current as f32 * stride - height / 2.0).min(count as f32 * stride - height);
            list = list.vertical_scroll_offset(centred.max(0.0));
        }
        let shown = list.show_rows(ui, row_height, count, |ui, rows| {
            let labels = std::iter::once("Start").chain(history.labels());
            for (step, label) in labels.enumerate().skip(rows.start).take(rows.len()) {
                let place = whereabouts(map, step).filter(|place| !label.contains(place));
                let text = if step > current { RichText::new(label).weak().italics() } else { label.into() };
                if list_row(ui, step == current, text, &place.unwrap_or_default()).clicked() {
                    cx.send(MapCommand::TravelTo(step));
                }
            }
        });
        let top = shown.state.clamped_offset().y;
        self.rows_in_view = (top / stride).ceil() as usize..((top + height) / stride) as usize;
    }
}

/// The room that is now where a step changed tiles, or else the place. Step 0 is the start.
fn whereabouts(map: &OpenMap, step: usize) -> Option<String> {
    let (place, analysis) = (map.bench.document().history().place_of(step.checked_sub(1)?)?, map.analysis()?);
    let (layout, tile) = (&analysis.level.layout, analysis.origin.pos(place));
    let room = [tile].into_iter().chain(tile.surroundings()).find_map(|pos| layout.room_at(pos));
    Some(room.map_or_else(
        || analysis.level.map.file_pos(tile).to_string(),
        |room| format!("{:.20}", room_name(layout, room)),
    ))
}
