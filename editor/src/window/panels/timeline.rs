//! The strip under the map that plays, scrubs and speeds up a recording.

use egui::{Align, ComboBox, Layout, Slider, Ui};
use sim::time::seconds;

use crate::recordings::clock;
use crate::window::icons;
use crate::window::replay::Replay;
use crate::window::tab::Tab;
use crate::window::widgets::icon_button;

const SPEEDS: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

pub(super) fn show(tab: &mut Tab, ui: &mut Ui) {
    let Some(replay) = &mut tab.replay else { return };
    ui.horizontal(|ui| transport(replay, ui));
    let closes = ui.horizontal(|ui| {
        ui.checkbox(&mut replay.shows_trails, "Trails");
        ui.checkbox(&mut replay.shows_deaths, "Deaths");
        ui.checkbox(&mut replay.shows_time, "Time spent");
        if replay.reels.len() > 1 {
            let chooser = ComboBox::from_id_salt("reel")
                .selected_text(&replay.reels[replay.chosen].name)
                .truncate()
                .width(150.0);
            let chosen = chooser.show_ui(ui, |ui| {
                (0..replay.reels.len())
                    .filter(|&index| {
                        ui.selectable_label(index == replay.chosen, &replay.reels[index].name).clicked()
                    })
                    .last()
            });
            chosen.response.accessible_name("Recording to watch");
            if let Some(reel) = chosen.inner.flatten() {
                replay.choose(reel);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let closes = ui.button("Close the replay").clicked();
            if replay.moment.is_some()
                && ui.button("Back to editing").on_hover_text("Lays the whole of it over your map").clicked()
            {
                replay.stop_watching();
            }
            closes
        })
        .inner
    });
    tab.replay.take_if(|_| closes.inner);
}

fn transport(replay: &mut Replay, ui: &mut Ui) {
    let (icon, name) =
        if replay.is_playing { (icons::PAUSE, "Pause the replay") } else { (icons::PLAY, "Play the replay") };
    if icon_button(ui, icon, name, 26.0, false).on_hover_text(name).clicked() {
        replay.toggle();
    }
    let (length, mut tick) = (replay.recording().ticks.max(1), replay.tick);
    ui.spacing_mut().slider_width = (ui.available_width() - 165.0).max(40.0);
    let slider = ui
        .add(Slider::new(&mut tick, 0.0..=length as f32).show_value(false).smart_aim(false))
        .accessible_name("Timeline");
    if slider.changed() {
        replay.seek(tick);
    }
    let stages = || replay.recording().stages.iter();
    let deaths =
        stages().flat_map(|stage| &stage.deaths).map(|death| (death.tick, ui.visuals().error_fg_color, 1.0));
    let notes =
        stages().flat_map(|stage| &stage.notes).map(|note| (note.tick, ui.visuals().warn_fg_color, -1.0));
    for (tick, color, side) in notes.chain(deaths).take(500) {
        let x = egui::lerp(slider.rect.x_range().shrink(8.0), tick as f32 / length as f32);
        ui.painter().circle_filled(egui::pos2(x, slider.rect.center().y + side * 9.0), 2.5, color);
    }
    ui.label(format!("{} / {}", clock(seconds(replay.tick as u32)), clock(seconds(length))));
    let speed = ComboBox::from_id_salt("speed")
        .selected_text(format!("{}×", replay.speed))
        .width(60.0)
        .show_ui(ui, |ui| {
            for speed in SPEEDS {
                ui.selectable_value(&mut replay.speed, speed, format!("{speed}×"));
            }
        });
    speed.response.accessible_name("Replay speed");
}
