//! The touch controls: their buttons, and a stick under each thumb.

use egui::{Align2, Color32, FontId, Id, LayerId, Order};

use super::widgets::Hud;
use crate::controls::{Action, BUTTON_RADIUS, STICK_RADIUS, touch_buttons};
use crate::palette::{BONE, GOLD, INK, STONE};

impl Hud<'_> {
    pub(crate) fn touch_controls(&self, has_fights: bool) {
        let painter = self.ctx.layer_painter(LayerId::new(Order::Middle, Id::unique("touch controls")));
        let (fingers, shade) = (&self.controls.fingers, INK.gamma_multiply(0.6));
        for (action, middle) in touch_buttons(self.ctx.content_rect(), has_fights) {
            let rim = if fingers.holds(action) { GOLD } else { STONE };
            let label = if action == Action::NextWeapon { "Weapon" } else { action.label() };
            painter.circle(middle, BUTTON_RADIUS, shade, (2.0, rim));
            painter.text(middle, Align2::CENTER_CENTER, label, FontId::proportional(15.0), BONE);
        }
        for finger in
            fingers.iter().filter(|it| matches!(it.action, None | Some(Action::Attack | Action::Slide)))
        {
            painter.circle_stroke(finger.origin, STICK_RADIUS, (2.0, Color32::from_white_alpha(60)));
            painter.circle_filled(finger.now, 22.0, Color32::from_white_alpha(80));
        }
    }
}
