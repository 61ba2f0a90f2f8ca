//! The panels round the map.

mod changes;
mod findings;
mod history;
mod inspector;
mod menu_bar;
mod minimap;
mod options_bar;
mod problems;
mod session;
mod shelf;
mod status_bar;
mod tab_bar;
mod timeline;
mod toolbox;

use egui::{Button, Frame, Margin, Panel, ScrollArea, Ui, vec2};

pub(super) use inspector::Inspector;
pub(super) use shelf::Shelf;
pub(super) use toolbox::Swatches;

use super::Editor;

/// What the right panel shows under the minimap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Page {
    Problems,
    Room,
    History,
    Play,
}

pub(super) fn show_around_map(editor: &mut Editor, ui: &mut Ui) {
    let (panel, well) = (ui.visuals().panel_fill, ui.visuals().extreme_bg_color);
    let frame = |x: i8, y: i8| Frame::new().fill(panel).inner_margin(Margin::symmetric(x, y));
    Panel::top("menu bar").frame(frame(8, 5)).show(ui, |ui| menu_bar::show(editor, ui));
    if editor.tabs.active().is_none() {
        return;
    }
    Panel::bottom("status bar").frame(frame(10, 2)).show(ui, |ui| status_bar::show(editor, ui));
    Panel::left("toolbox")
        .frame(frame(10, 4))
        .resizable(false)
        .exact_size(176.0)
        .show(ui, |ui| toolbox::show(editor, ui));
    if let Some(page) = editor.page {
        Panel::right("pages")
            .frame(frame(10, 8))
            .default_size(280.0)
            .size_range(250.0..=480.0)
            .show(ui, |ui| pages(editor, page, ui));
    }
    let tabs = Frame::new().fill(well).inner_margin(Margin { left: 6, right: 6, top: 5, bottom: 0 });
    Panel::top("tab bar").frame(tabs).show_separator_line(false).show(ui, |ui| tab_bar::show(editor, ui));
    Panel::top("options bar").frame(frame(10, 4)).show(ui, |ui| options_bar::show(editor, ui));
    if let Some(tab) = editor.tabs.active_mut().filter(|tab| tab.replay.is_some()) {
        Panel::bottom("timeline").frame(frame(10, 6)).show(ui, |ui| timeline::show(tab, ui));
    }
}

fn pages(editor: &mut Editor, shown: Page, ui: &mut Ui) {
    minimap::show(editor, ui);
    let is_comparing = editor.tabs.active().is_some_and(|tab| tab.compared_with.is_some());
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 2.0);
        let size = vec2((ui.available_width() - 6.0) / 4.0, 26.0);
        for (page, name) in [
            (Page::Problems, "Problems"),
            (Page::Room, "Rooms"),
            (Page::History, if is_comparing { "Changes" } else { "History" }),
            (Page::Play, "Play-test"),
        ] {
            if ui
                .add_sized(size, Button::selectable(shown == page, egui::RichText::new(name).size(12.5)))
                .clicked()
            {
                editor.page = Some(page);
            }
        }
    });
    ui.separator();
    let Some(tab) = editor.tabs.active_mut() else { return };
    if shown != Page::Room {
        tab.commit_typing();
    }
    match shown {
        Page::Problems => problems::show(editor, ui),
        Page::Room => inspector::show(tab, &editor.sprites, ui),
        Page::History if tab.compared_with.is_some() => changes::show(editor, ui),
        Page::History => history::show(tab, ui),
        Page::Play => {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                session::show(editor, ui);
                findings::show(editor, ui);
            });
        }
    }
}
