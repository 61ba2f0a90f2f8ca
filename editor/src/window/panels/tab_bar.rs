//! A tab for each open map.

use authoring::open_map::OpenMap;
use authoring::workspace::FileRequest;
use egui::{
    Align, Color32, CornerRadius, Frame, Id, Label, Margin, RichText, ScrollArea, Sense, Ui, UiBuilder,
};

use crate::window::actions::file;
use crate::window::command::Command;
use crate::window::context::Context;
use crate::window::icons;
use crate::window::widgets::icon_button;

pub(super) fn show(cx: &Context, ui: &mut Ui) {
    if cx.state.map().is_some() {
        let margin = Margin { left: 6, right: 6, top: 5, bottom: 0 };
        let frame = Frame::new().fill(ui.visuals().extreme_bg_color).inner_margin(margin);
        egui::Panel::top("tab bar").frame(frame).show_separator_line(false).show(ui, |ui| {
            ScrollArea::horizontal().show(ui, |ui| ui.horizontal_top(|ui| tabs(cx, ui)));
        });
    }
}

fn tabs(cx: &Context, ui: &mut Ui) {
    let front = cx.state.workspace.maps.front_id();
    let last_front = ui
        .data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(Id::unique("tab in front")), front));
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().interact_size.y) = (2.0, 22.0);
    for map in cx.state.workspace.maps.iter() {
        let is_in_front = front == Some(map.id());
        let whole = ui.scope_builder(UiBuilder::new().id_salt(map.id()), |ui| tab(cx, ui, map, is_in_front));
        if is_in_front && last_front != front {
            whole.response.scroll_to_me(Some(Align::Center));
        }
        if let Some(path) = map.path() {
            whole.response.on_hover_text(path.display().to_string());
        }
    }
    cx.icon_control(ui, file::NEW, 25.0);
}

fn tab(cx: &Context, ui: &mut Ui, map: &OpenMap, is_in_front: bool) {
    let frame = Frame::new()
        .fill(if is_in_front { ui.visuals().panel_fill } else { Color32::TRANSPARENT })
        .corner_radius(CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 })
        .inner_margin(Margin { left: 12, right: 4, top: 2, bottom: 2 });
    let shows_dot = map.bench.document().is_modified() && !ui.response().contains_pointer();
    frame.show(ui, |ui| {
        ui.horizontal(|ui| {
            let name = RichText::new(map.name());
            let name = ui
                .add(Label::new(if is_in_front { name.strong() } else { name.weak() }).sense(Sense::click()));
            let icon = if shows_dot { icons::DOT } else { icons::CLOSE };
            let close = icon_button(ui, icon, &format!("Close {}", map.name()), 20.0, false);
            if close.clicked() || name.middle_clicked() {
                cx.send(FileRequest::Close(map.id()));
            } else if name.clicked() {
                cx.send(Command::BringToFront(map.id()));
            }
        })
    });
}
