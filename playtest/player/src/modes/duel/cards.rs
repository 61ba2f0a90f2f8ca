//! An attack as a playing card.

use egui::{Color32, Rect, StrokeKind, Ui, vec2};
use sim::creature::{Element, ROUNDS};

use super::looks::icon_of;
use crate::canvas::PlacedSprite;
use crate::hud::Hud;
use crate::palette::{SLATE, VOID};

pub(super) const CARD: f32 = 60.0;

pub(super) fn card_row(ui: &mut Ui) -> [Rect; ROUNDS] {
    const PITCH: f32 = CARD + 8.0;
    let row = ui.allocate_space(vec2(PITCH * (ROUNDS - 1) as f32 + CARD, CARD)).1;
    std::array::from_fn(|round| {
        Rect::from_min_size(row.min + vec2(PITCH * round as f32, 0.0), egui::Vec2::splat(CARD))
    })
}

/// A card, or with no element the place for one.
pub(super) fn card(ui: &Ui, hud: &Hud<'_>, rect: Rect, element: Option<Element>, rim: Color32) {
    ui.painter().rect(
        rect,
        3.0,
        if element.is_some() { SLATE } else { VOID },
        (2.0, rim),
        StrokeKind::Inside,
    );
    if let Some(element) = element {
        let icon = PlacedSprite::new(icon_of(element).frame(0), rect.center(), 3.0);
        hud.sprites.paint(ui.painter(), PlacedSprite { size: icon.size * rect.size() / CARD, ..icon });
    }
}
