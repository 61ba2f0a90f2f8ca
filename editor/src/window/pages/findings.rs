//! What play has shown about the map: the bots' results, and recordings.

use authoring::difficulty::{Difficulties, why_bots_cannot_play};
use authoring::open_map::{GameChoices, OpenMap};
use authoring::overlays;
use authoring::words::{capitalised, clock, room_name};
use authoring::workspace::FileRequest;
use egui::{RichText, Ui};
use formats::Rect;
use sim::bots::Persona;

use crate::window::actions::play;
use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::widgets::{list_row, section};

const HARDEST_LISTED: usize = 6;

pub(super) fn show(cx: &Context, ui: &mut Ui) {
    let Some(map) = cx.state.map() else { return };
    bots(cx, ui, map);
    section(ui, "Recordings");
    if let Some(last) = map.playtests.last_recording.as_ref().filter(|_| cx.state.host.running.is_none())
        && ui.button("Watch the last session").clicked()
    {
        cx.send(FileRequest::OpenRecordings(vec![last.clone()]));
    }
    cx.button_control(ui, play::OPEN_RECORDINGS);
}

fn bots(cx: &Context, ui: &mut Ui, map: &OpenMap) {
    section(ui, "Bots");
    ui.horizontal(|ui| {
        for persona in Persona::ALL {
            if ui.selectable_label(persona == map.game.persona, capitalised(persona.name())).clicked() {
                cx.send(MapCommand::ChooseGame(GameChoices { persona, ..map.game.clone() }));
            }
        }
        if map.are_bots_playing() {
            ui.weak("playing…");
        }
    });
    if let Some(why) = map.analysis().and_then(|analysis| why_bots_cannot_play(&analysis.level)) {
        ui.weak(format!("{}.", capitalised(&why)));
    } else if !overlays::extras_for(|name| cx.state.settings.shows(name)).difficulty {
        ui.weak("Turn on the difficulty overlay to have bots replay the map after each edit.");
    } else if let Some(difficulties) = map.difficulties() {
        summary(cx, ui, difficulties);
    }
    cx.button_control(ui, play::WATCH_BOT);
}

fn summary(cx: &Context, ui: &mut Ui, Difficulties { study, origin, rooms }: &Difficulties) {
    let (tally, level, warning) = (&study.total, &study.level, ui.visuals().warn_fg_color);
    let fly_to = |area: Rect| cx.send(MapCommand::FlyTo(origin.document_rect(area)));
    let (time, deaths) = (clock(tally.minutes_per_run() as f32 * 60.0), tally.deaths_per_run());
    ui.label(format!(
        "Cleared {} of {} runs, in {time} with {deaths:.1} deaths on average.",
        tally.cleared(),
        tally.runs()
    ));
    for excess in study.excesses() {
        ui.colored_label(
            warning,
            format!("Over the project's limit of {} {} a run.", excess.allowed, excess.unit()),
        );
    }
    if let Some(stuck) = tally.stuck.first() {
        let text = format!("Stuck at {}: {}", level.map.place(stuck.tile), stuck.cause);
        if ui.add(egui::Button::new(RichText::new(text).color(warning)).wrap()).clicked() {
            fly_to(Rect::new(stuck.tile, 1, 1));
        }
    }
    let mut hardest: Vec<_> = rooms.iter().filter(|(_, difficulty)| difficulty.costs_anything()).collect();
    hardest.sort_by(|a, b| b.1.cost.total_cmp(&a.1.cost));
    if !hardest.is_empty() {
        ui.weak("Health lost in a visit");
    }
    for (&room, difficulty) in hardest.into_iter().take(HARDEST_LISTED) {
        if list_row(ui, false, room_name(&level.layout, room), &difficulty.text()).clicked() {
            fly_to(level.layout.room(room).bounds());
        }
    }
}
