//! The party's keys and upgrades, under the health bar. Until there are any, they take no room.

use art::{Sprite, key_cells, own_icon};
use egui::{Label, Sense, Ui, Vec2, WidgetInfo};
use level::things::{Behaviour, Thing};

use super::wording::key_phrase;
use crate::canvas::{PlacedSprite, color32};
use crate::hud::Hud;
use crate::palette::{BONE, LEAF};
use crate::view::PlayerView;

const KEY_SIDE: f32 = 32.0;
const KEYS_PER_ROW: usize = 7;
const MOST_KEYS_SHOWN: usize = 5 * KEYS_PER_ROW;

pub(in crate::modes) fn show_inventory(ui: &mut Ui, hud: &Hud<'_>, view: &PlayerView<'_>) {
    let (things, flags) = (view.things(), view.flags());
    let small_keys = things.small_keys(flags);
    if small_keys > 0 {
        let text =
            if small_keys == 1 { "1 small key".to_owned() } else { format!("{small_keys} small keys") };
        hud.row(ui, Sprite::SmallKey, |ui| ui.colored_label(BONE, text));
    }
    let named = things.named_keys(flags);
    let (shown, rest) = named.split_at(named.len().min(MOST_KEYS_SHOWN));
    for row in shown.chunks(KEYS_PER_ROW) {
        ui.horizontal(|ui| {
            ui.set_max_width(KEYS_PER_ROW as f32 * KEY_SIDE);
            ui.spacing_mut().item_spacing.x = 0.0;
            row.iter().for_each(|name| named_key(ui, hud, view, name));
            // There is room for the name of only one.
            if let [name] = shown {
                ui.add_space(8.0);
                ui.add(Label::new(key_phrase(Some(name))).truncate());
            }
        });
    }
    if !rest.is_empty() {
        ui.label(format!("and {} more", rest.len()));
    }

    let upgrades = view.frame.progress.upgrades;
    for (icon, name, percent) in [
        (Sprite::Heart, "health", upgrades.health),
        (Sprite::Sword, "damage", upgrades.damage),
        (Sprite::Boot, "speed", upgrades.speed),
    ] {
        if percent > 0 {
            hud.row(ui, icon, |ui| ui.colored_label(LEAF, format!("+{percent}% {name}")));
        }
    }
}

fn named_key(ui: &mut Ui, hud: &Hud<'_>, view: &PlayerView<'_>, name: &str) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(KEY_SIDE), Sense::hover());
    let label = format!("Holding {}", key_phrase(Some(name)));
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, &label));
    let things = view.things();
    let is_named =
        |thing: &Thing| matches!(&thing.behaviour, Behaviour::Key { name: Some(own), .. } if own == name);
    let key = things.iter().find(|(_, thing)| is_named(thing));
    let own = key.and_then(|(key, _)| own_icon(&view.frame.level.kit, things, key, false, 0.0));
    for (cell, tint) in own.unwrap_or_else(|| key_cells(things, Some(name))) {
        let placed = PlacedSprite {
            tint: color32(tint),
            ..PlacedSprite::new(cell, rect.center(), 2.0 / cell.tiles())
        };
        hud.sprites.paint(ui.painter(), placed);
    }
}
