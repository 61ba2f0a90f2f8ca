//! The choice of a creature.

use egui::{Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use sim::Choice;
use sim::creature::Creature;
use sim::modes::duel::pick_creature;

use super::looks::{WHAT_BEATS_WHAT, paint_attacks, sprite_of};
use crate::canvas::PlacedSprite;
use crate::hud::Hud;
use crate::palette::{BONE, DUST, GOLD, SLATE, STONE};

pub(super) fn show(hud: &Hud<'_>) -> Option<Choice> {
    let mut picked = hud.controls.digits().find_map(|index| Creature::ALL.get(index).copied());
    hud.dialog("creatures", 526.0, |ui| {
        hud.heading(ui, "Pick a creature", 3.0, GOLD);
        ui.colored_label(DUST, WHAT_BEATS_WHAT);
        for row in Creature::ALL.chunks(3) {
            ui.horizontal(|ui| {
                for &creature in row {
                    picked = picked.or(card(ui, hud, creature).then_some(creature));
                }
            });
        }
    });
    picked.map(pick_creature)
}

/// Says whether it was clicked.
fn card(ui: &mut Ui, hud: &Hud<'_>, creature: Creature) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(170.0, 180.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, creature.name()));
    let (rim, pace) = if response.hovered() || response.has_focus() { (GOLD, 6.0) } else { (STONE, 2.0) };
    let (painter, top) = (ui.painter(), rect.center_top());
    painter.rect(rect, 4.0, SLATE, (2.0, rim), StrokeKind::Inside);
    let frame = sprite_of(creature).frame((ui.input(|input| input.time) * pace) as u32 + creature as u32);
    hud.sprites.paint(painter, PlacedSprite::new(frame, top + vec2(0.0, 56.0), 4.0));
    hud.sprites.paint_text(
        painter,
        rect.min + vec2(16.0, 16.0),
        &(creature as u8 + 1).to_string(),
        2.0,
        DUST,
    );
    hud.sprites.paint_text(painter, top + vec2(0.0, 122.0), creature.name(), 2.0, BONE);
    paint_attacks(ui, hud, creature, top + vec2(0.0, 154.0));
    response.clicked()
}
