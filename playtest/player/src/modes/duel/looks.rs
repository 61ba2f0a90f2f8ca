//! How creatures, elements and outcomes look, on every screen of a duel.

use art::Sprite;
use egui::{Color32, Ui};
use sim::creature::{Creature, Element};

use crate::canvas::PlacedSprite;
use crate::hud::Hud;
use crate::palette::{BLOOD, DUST, FLAME, GOLD, ICE, LEAF};

pub(super) const WHAT_BEATS_WHAT: &str = "Water beats fire, fire beats earth, earth beats water";

pub(super) fn sprite_of(creature: Creature) -> Sprite {
    Sprite::Creature(creature as u8)
}

pub(super) fn icon_of(element: Element) -> Sprite {
    [Sprite::Fire, Sprite::Water, Sprite::Earth][element as usize]
}

pub(super) fn color_of(element: Element) -> Color32 {
    [FLAME, ICE, LEAF][element as usize]
}

/// A creature's five attacks in a row, centred on `center`.
pub(super) fn paint_attacks(ui: &Ui, hud: &Hud<'_>, creature: Creature, center: egui::Pos2) {
    for (place, element) in (-2i8..).zip(creature.attacks()) {
        let center = center + egui::vec2(f32::from(place) * 29.0, 0.0);
        hud.sprites.paint(ui.painter(), PlacedSprite::new(icon_of(element).frame(0), center, 2.0));
    }
}

/// How a round or a battle went for this player.
pub(super) fn outcome_color(is_won: bool, is_lost: bool) -> Color32 {
    if is_won {
        GOLD
    } else if is_lost {
        BLOOD
    } else {
        DUST
    }
}
