//! Putting five attacks in order, by mouse or by keys.

use egui::{Button, Key, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use sim::Choice;
use sim::creature::{Creature, Element, ROUNDS};
use sim::modes::duel::order_attacks;

use super::cards::{CARD, card, card_row};
use crate::hud::Hud;
use crate::palette::{BONE, GOLD, STONE};

/// The attacks placed so far, as indices into the creature's five.
#[derive(Default)]
pub(super) struct AttackPicker {
    picks: Vec<u8>,
    is_sent: bool,
}

impl AttackPicker {
    pub(super) fn placed(&self, creature: Creature) -> [Option<Element>; ROUNDS] {
        std::array::from_fn(|round| Some(creature.attacks()[usize::from(*self.picks.get(round)?)]))
    }

    /// Shows the attacks in hand. A full order is sent by itself when time is up, rather than forfeited.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        hud: &Hud<'_>,
        creature: Creature,
        is_urgent: bool,
    ) -> Option<Choice> {
        let mut chosen: Vec<_> = hud.controls.digits().filter(|&index| index < ROUNDS).collect();
        for (index, (rect, element)) in card_row(ui).into_iter().zip(creature.attacks()).enumerate() {
            let response = ui.interact(rect, ui.scope_id().with(index), Sense::click());
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Button, true, format!("{} {}", index + 1, element.name()))
            });
            let in_hand = !self.picks.contains(&(index as u8));
            card(
                ui,
                hud,
                rect,
                in_hand.then_some(element),
                if response.has_focus() || in_hand && response.hovered() { GOLD } else { STONE },
            );
            hud.sprites.paint_text(
                ui.painter(),
                rect.min + vec2(9.5, 10.5),
                &(index + 1).to_string(),
                1.0,
                BONE,
            );
            chosen.extend(response.clicked().then_some(index));
        }
        for index in chosen.into_iter().map(|index| index as u8) {
            if !self.picks.contains(&index) {
                self.picks.push(index);
            }
        }
        let bar = ui.allocate_space(vec2(CARD * 5.0, 34.0)).1;
        let (left, right) = bar.split_left_right_at_fraction(0.5);
        let mut button = |rect: Rect, text: &str, key: Key| {
            ui.place(rect.shrink2(vec2(4.0, 0.0)), Button::new(text)).clicked()
                || hud.controls.was_pressed(key)
        };
        let takes_back = button(left, "Take back", Key::Backspace);
        let is_full = self.picks.len() == ROUNDS;
        let fights = is_full && (button(right, "Fight (Enter)", Key::Enter) || is_urgent);
        if self.is_sent {
            return None;
        }
        if fights {
            self.is_sent = true;
            return self.picks[..].try_into().ok().map(order_attacks);
        }
        if takes_back {
            self.picks.pop();
        }

        None
    }
}
