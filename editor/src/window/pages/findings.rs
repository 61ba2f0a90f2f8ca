//! What play has shown about the map: the bots' results, and recordings.

use authoring::difficulty::{Difficulties, WholeRuns, why_bots_cannot_play, why_rooms_are_not_rated};
use authoring::open_map::{GameChoices, OpenMap};
use authoring::overlays;
use authoring::words::{capitalised, clock, counted, room_name};
use authoring::workspace::FileRequest;
use egui::{RichText, Ui};
use formats::Rect;
use sim::bots::Persona;
use sim::rating::PARTIES;

use super::{balancing, contest, curve, people};
use crate::window::actions::play;
use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::widgets::{list_row, section};

const HARDEST_LISTED: usize = 6;

pub(super) fn show(cx: &Context, ui: &mut Ui) {
    let Some(map) = cx.state.map() else { return };
    section(ui, "Recordings");
    if let Some(last) = map.playtests.last_recording.as_ref().filter(|_| cx.state.host.running.is_none())
        && ui.button("Watch the last session").clicked()
    {
        cx.send(FileRequest::OpenRecordings(vec![last.clone()]));
    }
    cx.button_control(ui, play::OPEN_RECORDINGS);
    people::show(cx, ui, map);
    bots(cx, ui, map);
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
    ui.horizontal(|ui| {
        ui.label("Party of");
        for players in PARTIES {
            let button = ui.selectable_label(players == map.game.players, players.to_string());
            if button.accessible_name(format!("Party of {players}")).clicked() {
                cx.send(MapCommand::ChooseGame(GameChoices { players, ..map.game.clone() }));
            }
        }
    });
    people::calibration(cx, ui, map);
    if let Some(figures) = map.bots.difficulties() {
        curve::show(cx, ui, map, figures);
    }
    if map.bots.difficulties().is_some_and(|figures| !figures.order_of_play.is_empty())
        || map.balancer.is_in_use()
    {
        balancing::show(cx, ui, map);
    }
    let level = map.analysis().map(|analysis| &*analysis.level);
    if let Some(why) =
        level.and_then(|level| why_rooms_are_not_rated(level).or_else(|| why_bots_cannot_play(level)))
    {
        ui.weak(format!("{}.", capitalised(&why)));
    } else if !overlays::extras_for(|name| cx.state.settings.shows(name)).difficulty {
        ui.weak("Turn on the difficulty overlay to have bots try the map after each edit.");
    } else if let Some(runs) = map.bots.whole_runs() {
        summary(cx, ui, runs);
    } else if let Some(runs) = map.bots.contest() {
        contest::show(cx, ui, runs);
    }
    cx.button_control(ui, play::WATCH_BOT);
    if let Some(figures) = map.bots.difficulties() {
        hardest_rooms(cx, ui, figures);
    }
}

fn summary(cx: &Context, ui: &mut Ui, WholeRuns { study, origin }: &WholeRuns) {
    let (tally, level, warning) = (&study.total, &study.level, ui.visuals().warn_fg_color);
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
            cx.send(MapCommand::FlyTo(origin.document_rect(Rect::new(stuck.tile, 1, 1))));
        }
    }
}

fn hardest_rooms(
    cx: &Context,
    ui: &mut Ui,
    Difficulties { level, origin, rooms, left_out, .. }: &Difficulties,
) {
    let mut hardest: Vec<_> = rooms
        .iter()
        .filter_map(|(&room, difficulty)| Some((difficulty.estimate()?.mean, room, difficulty)))
        .collect();
    hardest.sort_by(|a, b| b.0.total_cmp(&a.0));
    if *left_out > 0 {
        ui.weak(format!(
            "Not rated, being too far from the view or too large: {}.",
            counted(*left_out, "room")
        ));
    }
    if !hardest.is_empty() {
        ui.weak("Damage in a visit");
    }
    for (_, room, difficulty) in hardest.into_iter().take(HARDEST_LISTED) {
        if list_row(ui, false, room_name(&level.layout, room), &difficulty.text().unwrap_or_default())
            .clicked()
        {
            cx.send(MapCommand::Inspect(Some(origin.document_pos(level.layout.central_tile(room)))));
            cx.send(MapCommand::FlyTo(origin.document_rect(level.layout.room(room).bounds())));
        }
    }
}
