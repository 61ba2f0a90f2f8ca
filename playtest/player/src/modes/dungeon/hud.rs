//! The HUD of a fight: health, weapons, the slide, enemies left, the boss's bar and the results.

use art::Sprite;
use egui::{Align2, Color32, RichText, Ui, vec2};
use level::ModeKind;
use level::layout::RoomId;
use sim::Weapon;
use sim::status::{DungeonStatus, Victory};
use sim::things::exits_are_open;
use sim::time::{Tick, seconds, ticks};

use super::fighters::weapon_sprite;
use super::things::{Notices, show_inventory, show_prompt};
use crate::canvas::Camera;
use crate::hud::{Banner, Hud, bar};
use crate::palette::{BLOOD, BONE, DUST, GOLD, ICE, SLATE, STONE};
use crate::view::PlayerView;

#[derive(Default)]
pub(in crate::modes) struct DungeonHud {
    pub(in crate::modes) banner: Banner,
    pub(super) notices: Notices,
    /// As the world was last painted, for a prompt to point into it.
    pub(super) camera: Option<Camera>,
    /// From 1 just after a hit down to 0.
    pain: f32,
    /// The room that the player was last in, and whether it had enemies.
    room: Option<(RoomId, bool)>,
    /// When the map that the player has been told of was begun.
    started_at: Option<Tick>,
}

impl DungeonHud {
    pub(super) fn flinch(&mut self) {
        self.pain = 1.0;
    }

    /// `next` says what follows a victory.
    pub(in crate::modes) fn show(
        &mut self,
        hud: &Hud<'_>,
        view: &PlayerView<'_>,
        status: &DungeonStatus,
        boss_name: &str,
        next: &str,
    ) {
        let health = status.health / view.frame.progress.upgrades.full_health(&view.frame.level.rules);
        self.pain = (self.pain - view.seconds * 2.5).max(0.0);
        let danger = if health <= 0.25 { 0.35 + 0.1 * (view.time * 5.0).sin() } else { 0.0 };
        hud.vignette(BLOOD.gamma_multiply(0.45 * self.pain.max(danger)));

        hud.panel("health", Align2::LEFT_TOP, |ui| {
            hud.row(ui, Sprite::Heart, |ui| {
                bar(ui, vec2(160.0, 16.0), health, BLOOD, "Health");
                hud.heading(ui, &format!("{:>3}", status.health.max(0.0).ceil()), 2.0, BONE);
            });
            hud.row(ui, Sprite::Skull, |ui| ui.label(objective(view, status)));
            show_inventory(ui, hud, view);
        });
        hud.panel("weapons", Align2::CENTER_BOTTOM, |ui| ui.horizontal(|ui| belt(ui, hud, view, status)));
        let boss_room = view.frame.level.layout.boss_room();
        if let Some(share) = status.boss_health.filter(|_| view.frame.body.room == boss_room) {
            hud.panel("boss", Align2::CENTER_TOP, |ui| {
                hud.heading(ui, boss_name, 2.0, GOLD);
                bar(ui, vec2(380.0, 14.0), share, BLOOD, "Boss's health");
            });
        }
        self.announce_rooms(view, status);
        self.announce_map(view, status);
        self.notices.show(hud, view);
        if let Some(victory) = status.victory {
            // The results would cover the boss's end.
            let pause = (victory.next_at.saturating_sub(victory.won_at) / 4).min(ticks(1.5));
            if view.frame.tick.saturating_sub(victory.won_at) >= pause {
                results(hud, view, status, victory, next);
            }
        } else if let Some(returns_at) = status.returns_at {
            hud.dialog("fallen", 260.0, |ui| {
                hud.heading(ui, "You died", 4.0, BLOOD);
                ui.label(format!("Back in {} s", view.seconds_until(returns_at)));
            });
        } else {
            self.banner.show(hud, view.seconds);
            if let Some(camera) = &self.camera {
                show_prompt(hud, view, status, camera);
            }
        }
    }

    /// An exit leads straight into the next map, whose name is the only sign of it.
    fn announce_map(&mut self, view: &PlayerView<'_>, status: &DungeonStatus) {
        let level = &view.frame.level;
        let is_new = self.started_at.replace(status.started_at) != Some(status.started_at);
        if !is_new || level.mode != ModeKind::Dungeon || view.things().is_empty() {
            return;
        }
        self.room = None;
        match level.map.details().name.as_deref() {
            // The pixel font has no other letters, and the banner no more room.
            Some(name) if name.is_ascii() && name.len() <= 20 => self.banner.raise(name, ""),
            Some(name) => self.banner.raise("", name),
            None => {}
        }
    }

    fn announce_rooms(&mut self, view: &PlayerView<'_>, status: &DungeonStatus) {
        let Some(room) = view.frame.body.room else { return };
        let is_fight = status.enemies_left > 0;
        match self.room.replace((room, is_fight)) {
            Some((before, true))
                if before == room && !is_fight && view.frame.progress.cleared.contains(&room) =>
            {
                self.banner.raise("Room cleared", "Everyone in it is healed");
            }
            Some((before, _)) if before != room => {
                if let Some(name) = view.frame.level.layout.name(room) {
                    self.banner.raise("", name);
                }
            }
            _ => {}
        }
    }
}

fn objective(view: &PlayerView<'_>, status: &DungeonStatus) -> RichText {
    let has_boss = view.frame.level.layout.boss().is_some();
    let has_open_exit = || exits_are_open(&view.frame.level, &view.frame.progress) && view.has_exit();
    let (text, color) = match (status.enemies_left, status.fights_left) {
        _ if status.victory.is_some() => ("The dungeon is won".to_owned(), GOLD),
        (0, fights) if (fights == 0 || has_boss) && has_open_exit() => ("Find the exit".to_owned(), GOLD),
        (0, 0) => ("Nothing to fight".to_owned(), DUST),
        (0, 1) => ("1 fight ahead".to_owned(), DUST),
        (0, fights) => (format!("{fights} fights ahead"), DUST),
        (1, _) => ("1 enemy left".to_owned(), GOLD),
        (enemies, _) => (format!("{enemies} enemies left"), GOLD),
    };
    RichText::new(text).color(color).size(16.0)
}

fn belt(ui: &mut Ui, hud: &Hud<'_>, view: &PlayerView<'_>, status: &DungeonStatus) {
    for weapon in Weapon::ALL {
        let is_away = weapon == Weapon::Boomerang && !status.has_boomerang;
        let rim = if weapon == view.input.weapon { GOLD } else { STONE };
        let slot = BeltSlot { sprite: weapon_sprite(weapon), rim, spent: f32::from(is_away) };
        slot.show(ui, hud, &(weapon as u8 + 1).to_string(), weapon.name());
    }
    ui.add_space(10.0);
    let (body, rules) = (&view.frame.body, &view.frame.level.rules);
    let spent = body.slide_cooldown as f32 / ticks(rules.slide.cooldown_seconds).max(1) as f32;
    let rim = if body.can_slide() { ICE } else { STONE };
    BeltSlot { sprite: Sprite::Boot, rim, spent }.show(ui, hud, "", "slide");
}

struct BeltSlot {
    sprite: Sprite,
    rim: Color32,
    /// The share that is darkened, from the top.
    spent: f32,
}

impl BeltSlot {
    fn show(self, ui: &mut Ui, hud: &Hud<'_>, key: &str, name: &str) {
        let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(56.0), egui::Sense::hover());
        let is_lit = self.rim != STONE;
        response.widget_info(|| egui::WidgetInfo::selected(egui::Role::RadioButton, true, is_lit, name));
        let painter = ui.painter();
        painter.rect(rect, 3.0, SLATE, (2.0, self.rim), egui::StrokeKind::Inside);
        hud.sprites
            .paint(painter, crate::canvas::PlacedSprite::new(self.sprite.frame(0), rect.center(), 3.0));
        let (dark, _) = rect.shrink(2.0).split_top_bottom_at_fraction(self.spent.min(1.0));
        painter.rect_filled(dark, 0.0, Color32::from_black_alpha(170));
        hud.sprites.paint_text(painter, rect.left_top() + vec2(9.5, 10.5), key, 1.0, BONE);
    }
}

fn results(hud: &Hud<'_>, view: &PlayerView<'_>, status: &DungeonStatus, victory: Victory, next: &str) {
    hud.dialog("results", 340.0, |ui| {
        hud.heading(ui, "Victory", 5.0, GOLD);
        let taken = seconds(victory.won_at.saturating_sub(status.started_at)) as u32;
        let deaths = if status.deaths == 1 { "death" } else { "deaths" };
        ui.label(format!("Won in {}:{:02}, with {} {deaths}", taken / 60, taken % 60, status.deaths));
        ui.separator();
        hud.standings(ui, view);
        ui.separator();
        ui.colored_label(DUST, format!("{next} in {} s", view.seconds_until(victory.next_at)));
    });
}
