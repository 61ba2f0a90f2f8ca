//! The strip under the map that plays, scrubs and speeds up a recording.

use authoring::open_map::{Replay, ReplayCommand};
use authoring::words::clock;
use egui::{Align, ComboBox, Label, Layout, RichText, Slider, Ui};
use sim::time::seconds;

use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::widgets::icon_button;
use crate::window::{icons, panel};

const SPEEDS: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const HANDLE_RADIUS: f32 = 8.0;

/// In a narrower window, in points, the space between the side panels would not hold it.
const LEAST_WINDOW_WIDTH: f32 = 1000.0;

fn is_narrow(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() < LEAST_WINDOW_WIDTH
}

pub(super) fn show_across_window(cx: &Context, ui: &mut Ui) {
    if is_narrow(ui) {
        show(cx, ui);
    }
}

pub(super) fn show_under_map(cx: &Context, ui: &mut Ui) {
    if !is_narrow(ui) {
        show(cx, ui);
    }
}

fn show(cx: &Context, ui: &mut Ui) {
    let Some(replay) = cx.state.map().and_then(|map| map.playtests.replay.as_ref()) else { return };
    egui::Panel::bottom("timeline").frame(panel::frame(ui, 10, 6)).show(ui, |ui| {
        ui.horizontal(|ui| transport(cx, ui, replay));
        ui.horizontal(|ui| options(cx, ui, replay));
    });
}

fn options(cx: &Context, ui: &mut Ui, replay: &Replay) {
    let mut layers = replay.layers;
    ui.checkbox(&mut layers.trails, "Trails");
    ui.checkbox(&mut layers.deaths, "Deaths");
    ui.checkbox(&mut layers.time_spent, "Time spent");
    if layers != replay.layers {
        cx.send(MapCommand::Replay(ReplayCommand::Show(layers)));
    }
    if replay.recordings().len() > 1 {
        let chosen = &replay.recordings()[replay.chosen].name;
        let chooser = ComboBox::from_id_salt("recording").selected_text(chosen).truncate().width(190.0);
        let chooser = chooser.show_ui(ui, |ui| {
            for (index, recording) in replay.recordings().iter().enumerate() {
                if ui.selectable_label(index == replay.chosen, &recording.name).clicked() {
                    cx.send(MapCommand::Replay(ReplayCommand::Choose(index)));
                }
            }
        });
        chooser.response.accessible_name("Recording to watch");
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if ui.button("Close the replay").clicked() {
            cx.send(MapCommand::CloseReplay);
        }
        if replay.is_watching
            && ui.button("Back to editing").on_hover_text("Lays the whole of it over your map").clicked()
        {
            cx.send(MapCommand::Replay(ReplayCommand::StopWatching));
        }
        if let [only] = replay.recordings() {
            ui.add(Label::new(RichText::new(&only.name).weak()).truncate());
        }
    });
}

fn transport(cx: &Context, ui: &mut Ui, replay: &Replay) {
    let (icon, name) =
        if replay.is_playing { (icons::PAUSE, "Pause the replay") } else { (icons::PLAY, "Play the replay") };
    if icon_button(ui, icon, name, 26.0, false).on_hover_text(name).clicked() {
        cx.send(MapCommand::Replay(ReplayCommand::PlayOrPause));
    }
    let (length, mut tick) = (replay.recording().ticks.max(1), replay.tick);
    ui.spacing_mut().slider_width = (ui.available_width() - 165.0).max(40.0);
    let slider = ui
        .add(Slider::new(&mut tick, 0.0..=length as f32).show_value(false).smart_aim(false))
        .accessible_name("Timeline");
    let rail = slider.rect.x_range().shrink(HANDLE_RADIUS);
    // A slider senses only drags, so it misses a click that begins and ends within one frame.
    let click = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_clicked()));
    if slider.changed() {
        cx.send(MapCommand::Replay(ReplayCommand::Seek(tick)));
    } else if let Some(click) = click.filter(|_| slider.contains_pointer() && !slider.drag_stopped()) {
        cx.send(MapCommand::Replay(ReplayCommand::Seek(egui::remap_clamp(
            click.x,
            rail,
            0.0..=length as f32,
        ))));
    }
    let stages = || replay.recording().stages.iter();
    let deaths =
        stages().flat_map(|stage| &stage.deaths).map(|death| (death.tick, ui.visuals().error_fg_color, 1.0));
    let notes =
        stages().flat_map(|stage| &stage.notes).map(|note| (note.tick, ui.visuals().warn_fg_color, -1.0));
    for (tick, color, side) in notes.chain(deaths).take(500) {
        let x = egui::lerp(rail, tick as f32 / length as f32);
        ui.painter().circle_filled(egui::pos2(x, slider.rect.center().y + side * 9.0), 2.5, color);
    }
    ui.label(format!("{} / {}", clock(seconds(replay.tick as u32)), clock(seconds(length))));
    let speed = ComboBox::from_id_salt("speed")
        .selected_text(format!("{}×", replay.speed))
        .width(60.0)
        .show_ui(ui, |ui| {
            for speed in SPEEDS {
                if ui.selectable_label(speed == replay.speed, format!("{speed}×")).clicked() {
                    cx.send(MapCommand::Replay(ReplayCommand::SetSpeed(speed)));
                }
            }
        });
    speed.response.accessible_name("Replay speed");
}
