//! A tab for each open map.

use egui::{Align, CornerRadius, Frame, Id, Label, Margin, RichText, ScrollArea, Sense, Ui, UiBuilder};

use crate::window::actions::Action;
use crate::window::widgets::icon_button;
use crate::window::{Editor, icons};

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    let active = editor.tabs.active().map(|tab| tab.id);
    let mut clicked = None;
    let shown = ui
        .data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(Id::unique("tab in front")), active));
    ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal_top(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().interact_size.y) = (2.0, 22.0);
            for tab in editor.tabs.iter() {
                let (document, is_active) = (tab.bench.document(), active == Some(tab.id));
                let fill = if is_active { ui.visuals().panel_fill } else { egui::Color32::TRANSPARENT };
                let frame = Frame::new()
                    .fill(fill)
                    .corner_radius(CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 })
                    .inner_margin(Margin { left: 12, right: 4, top: 2, bottom: 2 });
                let whole = ui.scope_builder(UiBuilder::new().id_salt(tab.id), |ui| {
                    let is_pointed = ui.response().contains_pointer();
                    frame.show(ui, |ui| {
                        ui.horizontal(|ui| {
                            let name = if is_active {
                                RichText::new(tab.name()).strong()
                            } else {
                                RichText::new(tab.name()).weak()
                            };
                            let name = ui.add(Label::new(name).sense(Sense::click()));
                            let icon =
                                if document.is_modified() && !is_pointed { icons::DOT } else { icons::CLOSE };
                            let closes = icon_button(ui, icon, &format!("Close {}", tab.name()), 20.0, false)
                                .clicked();
                            if closes || name.clicked() || name.middle_clicked() {
                                clicked = Some((tab.id, !name.clicked()));
                            }
                        })
                    });
                });
                if is_active && shown != active {
                    whole.response.scroll_to_me(Some(Align::Center));
                }
                if let Some(path) = document.path() {
                    whole.response.on_hover_text(path.display().to_string());
                }
            }
            editor.icon_control(ui, Action::New, 25.0);
        });
    });
    if clicked.is_some_and(|(id, closes)| editor.tabs.activate(id) && closes) {
        editor.perform(Action::CloseTab);
    }
}
