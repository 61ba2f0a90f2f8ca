//! The screens before and after play: the form that asks where to join, waiting, and what went wrong.

use art::Sprite;
use egui::{Button, Key, Response, ScrollArea, TextEdit, Ui};
use protocol::announcement::NearbySession;
use protocol::invite::Invite;
use protocol::joining::JoinError;

use crate::canvas::{PlacedSprite, player_color};
use crate::hud::Hud;
use crate::palette::{BLOOD, DUST, GOLD, ICE};

#[derive(Default)]
pub(crate) struct JoinForm {
    invite: String,
    pub(crate) name: String,
    complaint: Option<String>,
}

/// How the player has chosen to get in.
pub(crate) enum WayIn {
    Invite(Invite),
    Knock(NearbySession),
}

impl JoinForm {
    pub(crate) fn show(&mut self, hud: &Hud<'_>, nearby: Vec<NearbySession>) -> Option<WayIn> {
        hud.dialog("join", 440.0, |ui| {
            runner(ui, hud);
            hud.heading(ui, "Doppelforge", 4.0, GOLD);
            ui.colored_label(DUST, "Join a play-test");
            ui.add_space(8.0);
            let invite = TextEdit::singleline(&mut self.invite)
                .hint_text("Paste the host's invite, or type an address");
            let invite = field(ui, "Invite", invite);
            field(
                ui,
                "Your name",
                TextEdit::singleline(&mut self.name).char_limit(sim::text::MAX_NAME_CHARS),
            );
            if let Some(complaint) = &self.complaint {
                ui.colored_label(BLOOD, complaint);
            }
            ui.add_space(8.0);
            let is_sent = ui.button("Join").clicked() || ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                invite.request_focus();
            }
            if let Some(session) = pick_nearby(ui, nearby) {
                return Some(WayIn::Knock(session));
            }
            let parsed = is_sent.then(|| self.invite.parse::<Invite>())?;
            self.complaint = parsed.as_ref().err().map(sentence);
            parsed.ok().map(WayIn::Invite)
        })
    }
}

fn pick_nearby(ui: &mut Ui, nearby: Vec<NearbySession>) -> Option<NearbySession> {
    if nearby.is_empty() {
        return None;
    }
    ui.add_space(8.0);
    ui.colored_label(ICE, "Or ask to join one on this network");
    let list = ScrollArea::vertical().max_height(110.0).show(ui, |ui| {
        let mut picked = None;
        for session in nearby {
            let NearbySession { host, announcement } = &session;
            let words = format!("{} ({} playing) at {host}", announcement.title, announcement.players);
            if ui.add(Button::new(words).truncate()).clicked() {
                picked = Some(session);
            }
        }
        picked
    });
    list.inner
}

fn field(ui: &mut Ui, label: &str, edit: TextEdit<'_>) -> Response {
    ui.vertical(|ui| {
        let label = ui.colored_label(ICE, label);
        ui.add(edit.desired_width(f32::INFINITY).margin(6)).labelled_by(label.id)
    })
    .inner
}

fn sentence(error: &impl ToString) -> String {
    let mut words = error.to_string();
    if let Some(initial) = words.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    words + "."
}

fn runner(ui: &mut Ui, hud: &Hud<'_>) {
    let rect = ui.allocate_space(egui::Vec2::splat(96.0)).1;
    let frame = 2 + (ui.input(|input| input.time) * 8.0) as u32 % 4;
    hud.sprites.paint_player(
        ui.painter(),
        PlacedSprite::new(Sprite::Player.frame(frame), rect.center(), 4.0),
        player_color(0),
    );
    ui.ctx().request_repaint_after_secs(0.12);
}

/// Says whether the player has given up.
pub(crate) fn waiting(hud: &Hud<'_>, title: &str, detail: &str) -> bool {
    hud.dialog("waiting", 400.0, |ui| {
        runner(ui, hud);
        hud.heading(ui, title, 3.0, GOLD);
        ui.label(detail);
        ui.button("Give up").clicked()
    })
}

pub(crate) enum LobbyChoice {
    Retry,
    JoinAnother,
    Close,
}

pub(crate) fn ended(hud: &Hud<'_>, error: &JoinError, has_played: bool) -> Option<LobbyChoice> {
    hud.dialog("ended", 400.0, |ui| {
        hud.icon(ui, Sprite::Skull, 64.0);
        hud.heading(ui, if has_played { "Disconnected" } else { "Cannot join" }, 3.0, BLOOD);
        ui.label(sentence(error));
        ui.add_space(8.0);
        let choices = [
            ("Try again", LobbyChoice::Retry),
            ("Join another", LobbyChoice::JoinAnother),
            ("Close", LobbyChoice::Close),
        ];
        ui.columns(choices.len(), |columns| {
            let buttons = columns.iter_mut().zip(choices);
            buttons.fold(None, |chosen, (ui, (text, next))| {
                let is_clicked = ui.vertical_centered_justified(|ui| ui.button(text).clicked()).inner;
                chosen.or(is_clicked.then_some(next))
            })
        })
    })
}
