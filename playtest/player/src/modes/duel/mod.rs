//! Duel mode on the screen.

mod battle;
mod cards;
mod looks;
mod ordering;
mod picking;

use art::Sprite;
use egui::{Align2, Ui};
use glam::Vec2;
use sim::creature::Creature;
use sim::status::DuelStatus;
use sim::time::Tick;
use sim::{Choice, Pose, Role, Status};

use looks::{color_of, paint_attacks, sprite_of};
use ordering::AttackPicker;

use super::screen::ModeScreen;
use crate::actors::{Actor, ActorChange};
use crate::brush::WorldBrush;
use crate::canvas::PlacedSprite;
use crate::effects::{Burst, Effects};
use crate::hud::{Banner, HelpLine, Hud};
use crate::palette::{BONE, DUST, FLAME, GOLD, ICE};
use crate::sound::Sound;
use crate::view::PlayerView;

const CREATURE_ZOOM: f32 = 1.5;

#[derive(Default)]
pub(super) struct DuelScreen {
    picker: AttackPicker,
    banner: Banner,
    /// The arrival that the player has been told about.
    appeared_at: Option<Tick>,
    /// The wins and losses that the player has heard of.
    record: Option<(u32, u32)>,
}

impl ModeScreen for DuelScreen {
    fn help(&self) -> &'static [HelpLine] {
        &[
            ("Walk up to a rival", "Start a battle"),
            ("1 to 5, Enter", "Order your attacks, and fight"),
            ("Blue ring", "Cannot be challenged just now"),
        ]
    }

    fn needs_whole_window(&self, view: &PlayerView<'_>) -> bool {
        matches!(view.frame.status, Status::Duel(duel) if duel.creature.is_none() || duel.battle.is_some())
    }

    fn react(&mut self, _: &PlayerView<'_>, actor: &Actor, change: ActorChange, effects: &mut Effects) {
        let entity = &actor.entity;
        let Some(creature) = Creature::of(entity) else { return };
        let color = color_of(creature.attacks()[0]);
        match change {
            ActorChange::Appeared | ActorChange::Leapt | ActorChange::Left(Pose::Busy) => {
                effects.ring(entity.pos, color, 1.5);
                effects.burst(entity.pos, color, Burst::MOTES);
                effects.sound(entity.pos, Sound::Appear);
            }
            ActorChange::Left(_) if entity.pose == Pose::Busy => {
                effects.burst(entity.pos, GOLD, Burst::BLAST);
                effects.sound(entity.pos, Sound::Challenge);
            }
            ActorChange::Stepped => effects.burst(entity.pos + Vec2::Y * 0.3, color, Burst::PUFF),
            _ => {}
        }
    }

    fn paint_ground(&mut self, brush: &WorldBrush<'_>, view: &PlayerView<'_>, effects: &mut Effects) {
        if let Status::Duel(DuelStatus { wins, losses, .. }) = view.frame.status {
            match self.record.replace((wins, losses)) {
                Some((before, _)) if wins > before => effects.sound(view.frame.pos, Sound::Victory),
                Some((_, before)) if losses > before => effects.sound(view.frame.pos, Sound::Fall),
                _ => {}
            }
        }
        let reach = view.frame.level.rules.duel.challenge_distance;
        for entity in &view.frame.entities {
            match entity.pose {
                Pose::Shielded => brush.ring(entity.pos, 1.0 + 0.05 * (brush.time * 6.0).sin(), 1.5, ICE),
                Pose::Busy => brush.glow(entity.pos, 2.5, FLAME, 0.35),
                _ if view.is_me(entity) => {}
                _ => brush.ring(entity.pos, reach, 0.6, GOLD.gamma_multiply(0.45)),
            }
        }
    }

    fn paint(&self, brush: &WorldBrush<'_>, view: &PlayerView<'_>, actor: &Actor, effects: &mut Effects) {
        let entity = &actor.entity;
        let Some(creature) = Creature::of(entity) else { return };
        let hop = if actor.is_moving() { (actor.travelled * 2.2).sin().abs() * 0.3 } else { 0.0 };
        let mut body = brush.standing(sprite_of(creature).frame(actor.gait_frame()), entity);
        body.center.y -= body.size.y * (CREATURE_ZOOM - 1.0) / 2.0 + hop * brush.camera.zoom;
        brush.shadow(entity.pos, 0.8);
        brush.paint(PlacedSprite {
            size: body.size * CREATURE_ZOOM,
            angle: entity.velocity.x * 0.015,
            ..body
        });
        if entity.pose == Pose::Busy && effects.chance(8.0, view.seconds) {
            let element = creature.attacks()[(brush.time * 4.0) as usize % creature.attacks().len()];
            effects.burst(entity.pos - Vec2::Y * 0.6, color_of(element), Burst::SPARKS);
        }
    }

    fn paint_tag(&self, brush: &WorldBrush<'_>, view: &PlayerView<'_>, actor: &Actor) {
        let entity = &actor.entity;
        view.paint_name(brush, entity, 1.9);
        if entity.role == Role::Opponent {
            brush.paint(brush.place(Sprite::Cpu.frame(0), entity.pos + Vec2::new(-0.8, -2.2)));
            brush.text(entity.pos + Vec2::new(0.4, -2.2), "CPU", ICE);
        }
    }

    fn hud(&mut self, hud: &Hud<'_>, view: &PlayerView<'_>) -> Option<Choice> {
        let Status::Duel(status) = view.frame.status else { return None };
        let Some(creature) = status.creature else { return picking::show(hud) };
        record(hud, view, creature, &status);
        if self.appeared_at.replace(status.appeared_at) != Some(status.appeared_at)
            && status.appeared_in_danger
        {
            self.banner.raise("Not a safe spot", "There was no room to start you far from the others");
        }
        let Some(battle) = status.battle else {
            self.picker = AttackPicker::default();
            self.banner.show(hud, view.seconds);
            return None;
        };
        battle::show(hud, view, creature, battle, &mut self.picker)
    }
}

fn record(hud: &Hud<'_>, view: &PlayerView<'_>, creature: Creature, status: &DuelStatus) {
    hud.panel("record", Align2::LEFT_TOP, |ui| {
        ui.horizontal(|ui| {
            hud.icon(ui, sprite_of(creature), 48.0);
            ui.vertical(|ui| {
                hud.heading(ui, creature.name(), 2.0, BONE);
                paint_attacks_in_line(ui, hud, creature);
            });
        });
        ui.colored_label(
            DUST,
            format!("Won {}, lost {}, drawn {}", status.wins, status.losses, status.draws),
        );
        if let seconds @ 1.. = view.seconds_until(status.shielded_until) {
            ui.colored_label(ICE, format!("Safe for {seconds} s"));
        }
    });
}

fn paint_attacks_in_line(ui: &mut Ui, hud: &Hud<'_>, creature: Creature) {
    let center = ui.allocate_space(egui::vec2(148.0, 30.0)).1.center();
    paint_attacks(ui, hud, creature, center);
}
