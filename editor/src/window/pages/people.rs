//! What each room cost the people in the open recordings, and fitting the bots to them.

use authoring::open_map::{OpenMap, PeopleCommand};
use authoring::people::HumanFigures;
use authoring::words::{capitalised, room_name};
use egui::{ProgressBar, Ui};

use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::widgets::{list_row, section};

const ROOMS_LISTED: usize = 12;

/// Says whose skill the bots have.
pub(super) fn calibration(cx: &Context, ui: &mut Ui, map: &OpenMap) {
    let Some(fit) = map.recorded_people.fit_of(map.game.persona) else {
        let hint = "Their figures compare rooms and versions. Open recordings of a play-test to fit them to your testers";
        ui.weak("Bots are not calibrated against people.").on_hover_text(hint);
        return;
    };
    let color = if fit.is_close { ui.visuals().text_color() } else { ui.visuals().warn_fg_color };
    ui.colored_label(color, format!("{}.", capitalised(&fit.to_string())));
    if ui
        .button("Drop the fit")
        .on_hover_text("Figures and balancing are then of the usual bots again")
        .clicked()
    {
        cx.send(MapCommand::RecordedPeople(PeopleCommand::DropFit));
    }
}

pub(super) fn show(cx: &Context, ui: &mut Ui, map: &OpenMap) {
    if !map.recorded_people.has_people() {
        return;
    }
    section(ui, "People");
    let button = |ui: &mut Ui, label: &str, hint: &str, command| {
        if ui.button(label).on_hover_text(hint).clicked() {
            cx.send(MapCommand::RecordedPeople(command));
        }
    };
    ui.horizontal(|ui| match map.recorded_people.progress() {
        Some(share) => {
            button(ui, "Stop fitting", "The bots keep their usual skill", PeopleCommand::DropFit);
            ui.add(ProgressBar::new(share).desired_height(8.0));
        }
        None => {
            let hint =
                "Gives the bots these people's reaction and aim. Figures and balancing are then for them";
            button(ui, "Fit the bots to them", hint, PeopleCommand::Fit(map.game.persona));
            button(ui, "Forget them", "Takes their figures off the map", PeopleCommand::Forget);
        }
    });
    if let Some(figures) = map.recorded_people.figures() {
        hardest_rooms(cx, ui, figures);
    }
}

fn hardest_rooms(cx: &Context, ui: &mut Ui, HumanFigures { level, origin, rooms }: &HumanFigures) {
    let mut hardest: Vec<_> = rooms.iter().collect();
    hardest.sort_by(|a, b| b.1.estimate.mean.total_cmp(&a.1.estimate.mean));
    for (&room, figure) in hardest.into_iter().take(ROOMS_LISTED) {
        if list_row(ui, false, room_name(&level.layout, room), &figure.text()).clicked() {
            cx.send(MapCommand::FlyTo(origin.document_rect(level.layout.room(room).bounds())));
        }
    }
}
