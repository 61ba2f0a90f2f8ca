//! The battle screen: both sides' cards, turned over round by round.

use std::f32::consts::{PI, TAU};

use egui::{Align2, Color32, FontId, Rect, RichText, Ui, vec2};
use sim::Choice;
use sim::creature::{Creature, Element, ROUNDS};
use sim::status::{BattlePhase, BattleStatus, BattleVerdict, Order};
use sim::time::{Tick, seconds};

use super::cards::{CARD, card, card_row};
use super::looks::{WHAT_BEATS_WHAT, color_of, outcome_color, paint_attacks, sprite_of};
use super::ordering::AttackPicker;
use crate::canvas::PlacedSprite;
use crate::hud::{Hud, bar};
use crate::palette::{BLOOD, BONE, DUST, GOLD, SLATE, STONE};
use crate::view::PlayerView;

/// The share of a round that turning its card takes.
const TURNING: f32 = 0.3;

pub(super) fn show(
    hud: &Hud<'_>,
    view: &PlayerView<'_>,
    mine: Creature,
    battle: BattleStatus,
    picker: &mut AttackPicker,
) -> Option<Choice> {
    let rules = &view.frame.level.rules.duel;
    hud.dialog("battle", 700.0, |ui| {
        let against = if battle.rival.player().is_some() { "Against a player" } else { "Against a CPU" };
        hud.heading(ui, against, 3.0, GOLD);
        let (theirs_row, ours_row) = (card_row(ui), {
            ui.add_space(22.0);
            card_row(ui)
        });
        let table = CardTable { ours: ours_row, theirs: theirs_row };
        let rival = battle.rival.player().map_or("CPU", |player| view.name_of(player));
        let lunge = match battle.phase {
            BattlePhase::Revealing { since, .. } => {
                Some(rounds_since(view, since)).filter(|&rounds| rounds < ROUNDS as f32)
            }
            _ => None,
        };
        let lunge = lunge.map_or(0.0, |rounds| ((rounds.fract() / TURNING).min(1.0) * PI).sin() * 22.0);
        for (creature, name, side) in [(mine, "You", -1.0), (battle.rival_creature, rival, 1.0)] {
            let center = table.between(ROUNDS / 2) + vec2(side * 262.0, -18.0);
            let frame = sprite_of(creature).frame((view.time * 3.0) as u32);
            hud.sprites.paint(ui.painter(), PlacedSprite::new(frame, center - vec2(side * lunge, 0.0), 4.0));
            ui.painter().text(
                center + vec2(0.0, 50.0),
                Align2::CENTER_TOP,
                name,
                FontId::proportional(15.0),
                BONE,
            );
            paint_attacks(ui, hud, creature, center + vec2(0.0, 86.0));
        }
        ui.add_space(6.0);
        match battle.phase {
            BattlePhase::Ordering { deadline, mine: sent, rival_is_ready } => {
                table.lay(ui, hud, sent.map_or(picker.placed(mine), |order| order.map(Some)), rival_is_ready);
                let left = seconds(deadline.saturating_sub(view.frame.tick));
                let task =
                    if sent.is_some() { "Waiting for your rival" } else { "Put your attacks in order" };
                ui.label(format!("{task}: {} s", view.seconds_until(deadline)));
                bar(
                    ui,
                    vec2(CARD * 5.0, 10.0),
                    left / rules.choosing_seconds,
                    if left < 5.0 { BLOOD } else { GOLD },
                    "Time",
                );
                let choice = sent.is_none().then(|| picker.show(ui, hud, mine, left < 1.0));
                ui.label(RichText::new(WHAT_BEATS_WHAT).color(DUST).size(13.0));
                return choice.flatten();
            }
            BattlePhase::Revealing { since, mine, theirs, verdict, .. } => {
                table.lay(ui, hud, mine.map(Some), true);
                let rounds = rounds_since(view, since);
                let (won, lost) = table.reveal(ui, hud, mine, theirs, rounds);
                if rounds >= ROUNDS as f32 {
                    announce(ui, hud, verdict);
                } else {
                    hud.heading(ui, &format!("Round {}", rounds as u32 + 1), 4.0, BONE);
                }
                ui.label(format!("{won} to {lost}"));
            }
            BattlePhase::Forfeited { verdict, .. } => {
                table.lay(ui, hud, picker.placed(mine), false);
                announce(ui, hud, verdict);
                ui.label(match verdict {
                    BattleVerdict::Won => "Your rival left, or did not choose in time",
                    BattleVerdict::Lost => "You did not choose in time",
                    BattleVerdict::Draw => "Neither of you chose in time",
                });
            }
        }
        None
    })
}

fn rounds_since(view: &PlayerView<'_>, since: Tick) -> f32 {
    seconds(view.frame.tick.saturating_sub(since)) / view.frame.level.rules.duel.round_seconds
}

fn announce(ui: &mut Ui, hud: &Hud<'_>, verdict: BattleVerdict) {
    let words = match verdict {
        BattleVerdict::Won => "You win!",
        BattleVerdict::Lost => "You lose",
        BattleVerdict::Draw => "A draw",
    };
    hud.heading(ui, words, 4.0, outcome_color(verdict == BattleVerdict::Won, verdict == BattleVerdict::Lost));
}

/// Where the two sides' cards lie.
struct CardTable {
    ours: [Rect; ROUNDS],
    theirs: [Rect; ROUNDS],
}

impl CardTable {
    fn between(&self, round: usize) -> egui::Pos2 {
        self.ours[round].center().lerp(self.theirs[round].center(), 0.5)
    }

    /// The player's cards face up, and the rival's face down once it has chosen.
    fn lay(&self, ui: &Ui, hud: &Hud<'_>, ours: [Option<Element>; ROUNDS], rival_is_ready: bool) {
        for (round, element) in ours.into_iter().enumerate() {
            card(ui, hud, self.ours[round], element, STONE);
            card(ui, hud, self.theirs[round], None, STONE);
            if rival_is_ready {
                ui.painter().rect_filled(self.theirs[round].shrink(4.0), 2.0, SLATE);
                hud.sprites.paint_text(ui.painter(), self.theirs[round].center(), "?", 3.0, DUST);
            }
        }
    }

    /// Turns over the first `rounds` of the rival's cards, and counts the rounds won and lost.
    fn reveal(&self, ui: &Ui, hud: &Hud<'_>, ours: Order, theirs: Order, rounds: f32) -> (u8, u8) {
        let mut tally = (0, 0);
        for round in (0..ROUNDS).filter(|&round| rounds >= round as f32) {
            let (age, ours, theirs) = (rounds - round as f32, ours[round], theirs[round]);
            if age < TURNING {
                card(ui, hud, self.theirs[round], None, STONE);
                card(
                    ui,
                    hud,
                    self.theirs[round].scale_from_center2(vec2(age / TURNING, 1.0)),
                    Some(theirs),
                    BONE,
                );
                break;
            }
            let (is_won, is_lost) = (ours.beats(theirs), theirs.beats(ours));
            tally = (tally.0 + u8::from(is_won), tally.1 + u8::from(is_lost));
            for (rect, element, wins, loses) in
                [(self.ours[round], ours, is_won, is_lost), (self.theirs[round], theirs, is_lost, is_won)]
            {
                card(ui, hud, rect, Some(element), if wins { GOLD } else { STONE });
                if loses {
                    ui.painter().rect_filled(rect, 3.0, Color32::from_black_alpha(150));
                } else if wins {
                    sparks(ui, rect.center(), color_of(element), (age - TURNING) / (1.0 - TURNING));
                }
            }
            let word = if is_won {
                "Won"
            } else if is_lost {
                "Lost"
            } else {
                "Tie"
            };
            hud.sprites.paint_text(
                ui.painter(),
                self.between(round),
                word,
                2.0,
                outcome_color(is_won, is_lost),
            );
        }
        tally
    }
}

/// A ring of particles, `age` of the way through its life.
fn sparks(ui: &Ui, center: egui::Pos2, color: Color32, age: f32) {
    for spark in (0..14u8).filter(|_| age < 1.0) {
        let flown =
            egui::Vec2::angled(TAU * f32::from(spark) / 14.0) * (24.0 + age * f32::from(30 + spark % 3 * 16));
        ui.painter().rect_filled(
            Rect::from_center_size(center + flown, egui::Vec2::splat(9.0 * (1.0 - age))),
            0.0,
            color,
        );
    }
}
