//! The command palette: any action, found by typing part of its name.

use std::cmp::Reverse;

use egui::{Key, Modifiers, Ui};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32String};

use super::dialog::{Dialog, Outcome, main_field};
use crate::window::action::Action;
use crate::window::actions::{self, view};
use crate::window::context::Context;
use crate::window::widgets::list_row;

const ROWS: usize = 12;

#[derive(Default)]
pub(super) struct Palette {
    query: String,
    chosen: usize,
}

/// The actions that match, best first, each with its menu. A label may match loosely. A menu or a hint has so many
/// letters that nearly anything would, so those must hold each word whole.
pub(super) fn search(query: &str) -> Vec<(&'static str, Action)> {
    if query.trim().is_empty() {
        return actions::all().collect();
    }
    let mut config = Config::DEFAULT;
    config.prefer_prefix = true;
    let mut matcher = Matcher::new(config);
    let [loosely, by_words] = [AtomKind::Fuzzy, AtomKind::Substring]
        .map(|kind| Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, kind));
    let mut score =
        |pattern: &Pattern, text: &str| pattern.score(Utf32String::from(text).slice(..), &mut matcher);
    let ranked = actions::all().filter_map(|(menu, action)| {
        let scores = [
            score(&by_words, action.label),
            score(&by_words, &format!("{menu} {} {}", action.label, action.hint)).map(|_| 0),
            score(&loosely, action.label),
        ];
        scores.iter().any(Option::is_some).then_some((Reverse(scores), action.label.len(), menu, action))
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by_key(|&(scores, length, ..)| (scores, length));
    ranked.into_iter().map(|(.., menu, action)| (menu, action)).collect()
}

impl Dialog for Palette {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        ui.set_width(460.0);
        let [up, down] = [Key::ArrowUp, Key::ArrowDown]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        if main_field(ui, &mut self.query, "Command", "Type a command").changed() {
            self.chosen = 0;
        }
        ui.add_space(4.0);
        let mut found = search(&self.query);
        found.retain(|(_, action)| action.is_enabled(cx.state) && *action != view::PALETTE);
        self.chosen = (self.chosen + down).saturating_sub(up).min(found.len().saturating_sub(1));
        let mut picked = found.get(self.chosen).filter(|_| ui.input(|input| input.key_pressed(Key::Enter)));
        let first = (self.chosen + 1).saturating_sub(ROWS);
        for (index, row @ (menu, action)) in found.iter().enumerate().skip(first).take(ROWS) {
            let keys = cx.keymap.text(*action);
            if list_row(ui, index == self.chosen, format!("{menu}: {}", action.label), &keys).clicked() {
                picked = Some(row);
            }
        }
        if found.is_empty() {
            ui.weak("No command that can be used now matches.");
        }
        let Some(&(_, action)) = picked else { return Outcome::Stay };
        cx.send(action);
        Outcome::Close
    }

    fn keeps_map_in_view(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_match_is_the_action_that_was_meant() {
        for (query, name) in [
            ("save", "save"),
            ("ROOM", "room"),
            ("compare file", "compare-file"),
            ("file compare", "compare-file"),
            ("rsz", "resize"),
            ("prefab", "save-prefab"),
            ("pasted", "stamp"),
        ] {
            assert_eq!(search(query)[0].1.name, name, "for {query:?}");
        }
        assert!(search("zzzz").is_empty());
    }
}
