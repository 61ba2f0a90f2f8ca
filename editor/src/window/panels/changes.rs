//! What differs from a file or the last commit, in a designer's terms.

use std::path::Path;
use std::sync::Arc;

use authoring::words::{capitalised, counted};
use egui::{Button, ScrollArea, Ui};
use formats::Map;

use super::Page;
use crate::window::Editor;
use crate::window::actions::Action;
use crate::window::analysis::Comparison;
use crate::window::dialogs::Question;
use crate::window::icons;
use crate::window::map_view::{CHANGED, CLOSED, OPENED};
use crate::window::widgets::{icon, section};

const LISTED: usize = 40;

impl Editor {
    pub(in crate::window) fn compare_with_file(&mut self, path: &Path) {
        let name = path.file_name().unwrap_or_default().display().to_string();
        self.compare_with(name, formats::load(path).map(formats::Loaded::into_map).map_err(Into::into));
    }

    pub(in crate::window) fn compare_with_commit(&mut self) {
        if let Some((path, options)) = self.tabs.active().and_then(|tab| tab.bench.document().source()) {
            self.compare_with("the last commit".to_owned(), crate::git::committed_map(path, options));
        }
    }

    fn compare_with(&mut self, name: String, map: anyhow::Result<Map>) {
        match (map, self.tabs.active_mut()) {
            (Ok(map), Some(tab)) => {
                (tab.compared_with, self.page) =
                    (Some(Comparison { name, map: Arc::new(map) }), Some(Page::History))
            }
            (Err(error), _) => self.ask(Question::failure("There is nothing to compare with", error)),
            (Ok(_), None) => {}
        }
    }
}

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    editor.button_control(ui, Action::StopComparing);
    let Some(tab) = editor.tabs.active_mut() else { return };
    let (Some(comparison), Some(analysis)) = (&tab.compared_with, tab.analyst.latest()) else { return };
    let Some(diff) = &analysis.diff else { return };
    if diff.is_empty() {
        ui.label(format!("Nothing has changed since {}.", comparison.name));
        return;
    }
    ui.label(format!("{} changed since {}.", counted(diff.changed_tiles(), "tile"), comparison.name));
    ui.horizontal_wrapped(|ui| {
        for (color, meaning) in [(OPENED, "opened"), (CLOSED, "closed"), (CHANGED, "other")] {
            icon(ui, icons::DOT, color);
            ui.weak(meaning);
        }
    });
    let [before, after] = diff.enemies;
    let enemies = (before != after).then(|| format!("enemies {before} → {after}"));
    let problems = |problems: &[authoring::validation::Problem]| {
        problems.iter().map(|it| (it.message.clone(), it.area)).collect()
    };
    let lists: [(&str, Vec<_>); 4] = [
        ("Map", diff.details.iter().cloned().chain(enemies).map(|text| (text, None)).collect()),
        ("Rooms", diff.rooms.iter().map(|room| (room.message.clone(), Some(room.area))).collect()),
        ("New problems", problems(&diff.new_problems)),
        ("Mended problems", problems(&diff.mended_problems)),
    ];
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (title, lines) in lists.into_iter().filter(|(_, lines)| !lines.is_empty()) {
            section(ui, title);
            for (text, area) in lines.iter().take(LISTED) {
                let clicked = ui.add(Button::selectable(false, capitalised(text)).wrap()).clicked();
                if let Some(area) = area.filter(|_| clicked) {
                    tab.view.fly_to(area, analysis.origin);
                }
            }
            if lines.len() > LISTED {
                ui.weak(format!("and {} more", lines.len() - LISTED));
            }
        }
    });
}
