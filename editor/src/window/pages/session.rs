//! Hosting: who is connected, the invite, and the host's controls.

use authoring::words::capitalised;
use egui::{Align, Button, DragValue, Label, Layout, RichText, TextEdit, Ui};
use player::canvas::player_color;
use playtest::Forwarding;
use protocol::hub::{Knock, PlayerOverview};
use protocol::invite::check_page_address;

use crate::window::actions::play;
use crate::window::command::{Command, SessionCommand};
use crate::window::context::Context;
use crate::window::host::HostedSession;
use crate::window::icons;
use crate::window::settings::Settings;
use crate::window::widgets::{icon, icon_button, section};

const MAX_TEAMMATES: u16 = 16;
const LISTED: usize = 64;

pub(super) fn show(cx: &Context, ui: &mut Ui) {
    section(ui, "Session");
    match &cx.state.host.running {
        Some(hosted) => controls(cx, ui, hosted),
        None => {
            ui.horizontal(|ui| start_form(cx, ui));
            let mut reveals = cx.state.host.reveals_map;
            if ui.checkbox(&mut reveals, "Show players the whole map").changed() {
                cx.send(Command::RevealMap(reveals));
            }
        }
    }
}

fn start_form(cx: &Context, ui: &mut Ui) {
    cx.control(ui, play::PLAY, |ui| ui.button("Start playing"));
    let (label, mut teammates) = (ui.label("with bots:"), cx.state.host.teammates);
    if ui
        .add(DragValue::new(&mut teammates).range(0..=MAX_TEAMMATES).speed(0.1))
        .labelled_by(label.id)
        .changed()
    {
        cx.send(Command::SetTeammates(teammates));
    }
}

fn controls(cx: &Context, ui: &mut Ui, hosted: &HostedSession) {
    let overview = hosted.session.overview();
    if let Some(map) = cx.state.workspace.maps.get(hosted.map()) {
        let place = if overview.is_on_hosts_map {
            "Edits reach the players as you draw."
        } else if overview.level.mode == level::ModeKind::Endless {
            "The party has gone further down. Game numbers and the kit reach it there."
        } else {
            "The party has gone on to another map."
        };
        ui.weak(format!("Hosting {}. {place}", map.name()));
    }
    overview.knocks.iter().for_each(|knock| knock_row(cx, ui, knock));
    overview.players.iter().take(LISTED).for_each(|player| player_row(cx, ui, player));
    if overview.players.len() > LISTED {
        ui.weak(format!("and {} more", overview.players.len() - LISTED));
    }
    ui.horizontal(|ui| {
        if ui.button(if overview.is_paused { "Resume" } else { "Pause" }).clicked() {
            cx.send(SessionCommand::Pause(!overview.is_paused));
        }
        if ui.button("Restart").clicked() {
            cx.send(SessionCommand::Restart);
        }
        if ui.button("Stop").clicked() {
            cx.send(play::STOP);
        }
    });
    let label = if hosted.session.is_shared() { "Copy the invite" } else { "Share and copy the invite" };
    if ui
        .button(label)
        .on_hover_text("Lets in anyone who has the invite and can reach this machine")
        .clicked()
    {
        cx.send(SessionCommand::ShareAndCopyInvite);
    }
    let address = match &hosted.shared_at {
        Some(address) => format!("Shared at {address}"),
        None => format!("On this machine at {}", hosted.session.address()),
    };
    ui.add(Label::new(RichText::new(address).weak()).selectable(true));
    ui.collapsing("Players in a browser", |ui| link_form(cx, ui, hosted));
    ui.collapsing("Who can get in", |ui| reach_form(cx, ui, hosted));
}

fn reach_form(cx: &Context, ui: &mut Ui, hosted: &HostedSession) {
    let mut is_announced = hosted.session.is_announced();
    let hint = "Lists the session in join windows nearby. Whoever picks it waits for your yes";
    if ui.checkbox(&mut is_announced, "Announce on this network").on_hover_text(hint).changed() {
        cx.send(SessionCommand::Announce(is_announced));
    }
    let forwarding = hosted.session.forwarding();
    let mut is_forwarded = forwarding.is_some();
    let hint = "Asks the router to forward the port until the session ends. Players still need the invite";
    if ui.checkbox(&mut is_forwarded, "Open to the internet").on_hover_text(hint).changed() {
        cx.send(SessionCommand::Forward(is_forwarded));
    }
    match forwarding {
        None => {}
        Some(Forwarding::Asking) => _ = ui.weak("Asking the router…"),
        Some(Forwarding::Open(address)) => _ = ui.weak(format!("Open at {address}. Copy the invite again.")),
        Some(Forwarding::Failed(error)) => {
            _ = ui.colored_label(ui.visuals().warn_fg_color, capitalised(&error.to_string()))
        }
    }
    let renew = ui.add_enabled(hosted.session.is_shared(), Button::new("Renew the invite"));
    if renew.on_hover_text("The old invite stops working. Those who are playing stay").clicked() {
        cx.send(SessionCommand::RenewInvite);
    }
}

fn knock_row(cx: &Context, ui: &mut Ui, knock: &Knock) {
    ui.horizontal_wrapped(|ui| {
        ui.strong(format!("{} asks to join", knock.name));
        for (answer, lets_in) in [("Let in", true), ("Turn away", false)] {
            if ui.button(answer).clicked() {
                cx.send(SessionCommand::AnswerKnock { from: knock.from, lets_in });
            }
        }
    });
}

fn link_form(cx: &Context, ui: &mut Ui, hosted: &HostedSession) {
    let label = ui.weak("Where you have hosted a published page:");
    let mut join_page = cx.state.settings.join_page.clone();
    let field = TextEdit::singleline(&mut join_page).hint_text("https://…").desired_width(f32::INFINITY);
    if ui.add(field).labelled_by(label.id).changed() {
        cx.send(Command::SetSettings(Settings { join_page, ..cx.state.settings.clone() }));
    }
    let label = if hosted.session.is_shared() { "Copy the link" } else { "Share and copy the link" };
    let button = ui.add_enabled(check_page_address(&cx.state.settings.join_page).is_ok(), Button::new(label));
    if button.on_disabled_hover_text("Browsers join only from an https:// address").clicked() {
        cx.send(SessionCommand::ShareAndCopyLink);
    }
}

fn player_row(cx: &Context, ui: &mut Ui, player: &PlayerOverview) {
    ui.horizontal(|ui| {
        icon(ui, icons::DOT, player_color(player.id.0.into()));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if !player.is_host
                && icon_button(ui, icons::CLOSE, &format!("Kick {}", player.name), 20.0, false)
                    .on_hover_text("Kick")
                    .clicked()
            {
                cx.send(SessionCommand::Kick(player.id));
            }
            ui.weak(match player.ping_ms {
                _ if player.is_away => "away".to_owned(),
                Some(ping) => format!("{}{ping} ms", if player.is_host { "host, " } else { "" }),
                None => "bot".to_owned(),
            });
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(&*player.name).truncate())
            });
        });
    });
}
