//! Hosting: who is connected, the invite, and the host's controls.

use egui::{Align, DragValue, Label, Layout, Ui};
use player::canvas::player_color;
use playtest::Session;
use protocol::hub::PlayerOverview;

use crate::window::actions::Action;
use crate::window::widgets::{icon, icon_button, section};
use crate::window::{Editor, icons};

const MAX_TEAMMATES: u16 = 16;
const LISTED: usize = 64;

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    section(ui, "Session");
    let Some(playtest) = &mut editor.playtest else {
        ui.horizontal(|ui| {
            editor.control(ui, Action::Play, |ui| ui.button("Start playing"));
            let label = ui.label("with bots:");
            ui.add(DragValue::new(&mut editor.teammates).range(0..=MAX_TEAMMATES).speed(0.1))
                .labelled_by(label.id);
        });
        return;
    };
    let (overview, session) = (playtest.session.overview(), &mut playtest.session);
    if let Some(tab) = editor.tabs.iter().find(|tab| tab.id == playtest.tab) {
        let place = if overview.is_on_hosts_map {
            "Edits reach the players as you draw."
        } else {
            "The party has gone on to another map."
        };
        ui.weak(format!("Hosting {}. {place}", tab.name()));
    }
    overview.players.iter().take(LISTED).for_each(|player| attendee(ui, session, player));
    if overview.players.len() > LISTED {
        ui.weak(format!("and {} more", overview.players.len() - LISTED));
    }
    let stops = ui.horizontal(|ui| {
        if ui.button(if overview.is_paused { "Resume" } else { "Pause" }).clicked() {
            session.pause(!overview.is_paused);
        }
        if ui.button("Restart").clicked() {
            session.restart();
        }
        ui.button("Stop").clicked()
    });
    let label = if session.is_shared() { "Copy the invite" } else { "Share and copy the invite" };
    if ui
        .button(label)
        .on_hover_text("Lets in anyone who has the invite and can reach this machine")
        .clicked()
    {
        match session.share() {
            Ok(invite) => {
                ui.ctx().copy_text(invite.to_string());
                editor.notices.tell("Copied the invite. Friends paste it after the join command");
            }
            Err(error) => editor.notices.report(Err(error)),
        }
    }
    if session.is_shared() {
        // Finding the address lists the machine's interfaces, so it is done once.
        ui.weak(format!(
            "Shared at {}",
            playtest.shared_at.get_or_insert_with(|| session.invite().address())
        ));
    }
    if stops.inner {
        editor.perform(Action::StopPlaying);
    }
}

fn attendee(ui: &mut Ui, session: &Session, player: &PlayerOverview) {
    ui.horizontal(|ui| {
        icon(ui, icons::DOT, player_color(player.id.0.into()));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if !player.is_host
                && icon_button(ui, icons::CLOSE, &format!("Kick {}", player.name), 20.0, false)
                    .on_hover_text("Kick")
                    .clicked()
            {
                session.kick(player.id);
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
