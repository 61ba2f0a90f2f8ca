//! The command palette: any action, found by typing part of its name.

use egui::{Key, Modifiers, Ui};

use super::{Dialog, Outcome, main_field};
use crate::window::Editor;
use crate::window::actions::{Action, Entry, MENUS};
use crate::window::widgets::list_row;

const ROWS: usize = 12;

#[derive(Default)]
pub(in crate::window) struct Palette {
    query: String,
    chosen: usize,
}

/// The entries whose menu, label or hint hold every word of the query, best first, each with its menu.
pub(super) fn search(query: &str) -> Vec<(&'static str, &'static Entry)> {
    let query = query.trim().to_lowercase();
    let holds = |text: &str| query.split_whitespace().all(|word| text.to_lowercase().contains(word));
    let rank = |menu: &str, entry: &Entry| {
        let label = entry.label.to_lowercase();
        let hinted = format!("{menu} {label} {}", entry.hint);
        [label == query, label.starts_with(&query), holds(&label), holds(&hinted)]
            .iter()
            .position(|&found| found)
    };
    let entries = MENUS
        .iter()
        .flat_map(|&(menu, groups)| groups.iter().copied().flatten().map(move |entry| (menu, entry)));
    let mut found: Vec<_> = entries.filter(|&(menu, entry)| rank(menu, entry).is_some()).collect();
    found.sort_by_key(|&(menu, entry)| rank(menu, entry));
    found
}

impl Dialog for Palette {
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        ui.set_width(460.0);
        let [up, down] = [Key::ArrowUp, Key::ArrowDown]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        if main_field(ui, &mut self.query, "Command", "Type a command").changed() {
            self.chosen = 0;
        }
        ui.add_space(4.0);
        let mut found = search(&self.query);
        found.retain(|(_, entry)| editor.is_enabled(entry.action) && entry.action != Action::Palette);
        self.chosen = (self.chosen + down).saturating_sub(up).min(found.len().saturating_sub(1));
        let mut picked = found.get(self.chosen).filter(|_| ui.input(|input| input.key_pressed(Key::Enter)));
        let first = (self.chosen + 1).saturating_sub(ROWS);
        for (index, row @ (menu, entry)) in found.iter().enumerate().skip(first).take(ROWS) {
            let keys = editor.settings.keymap.text(entry.action);
            if list_row(ui, index == self.chosen, format!("{menu}: {}", entry.label), &keys).clicked() {
                picked = Some(row);
            }
        }
        if found.is_empty() {
            ui.weak("No command that can be used now matches.");
        }
        let Some((_, entry)) = picked else { return Outcome::Stay };
        editor.perform(entry.action);
        Outcome::Close
    }

    fn keeps_map_in_view(&self) -> bool {
        true
    }
}
