//! Endless mode on the screen: the dungeon's look, with the depth and the doppelganger.

use art::Sprite;
use egui::Align2;
use sim::status::EndlessStatus;
use sim::{Choice, Status};

use super::dungeon::DungeonScreen;
use super::screen::ModeScreen;
use crate::actors::{Actor, ActorChange};
use crate::brush::WorldBrush;
use crate::effects::{Burst, Effects};
use crate::hud::{HelpLine, Hud};
use crate::palette::VIOLET;
use crate::view::PlayerView;

#[derive(Default)]
pub(super) struct EndlessScreen {
    dungeon: DungeonScreen,
    /// The depth that the player has been told of.
    depth: u32,
}

impl ModeScreen for EndlessScreen {
    fn help(&self) -> &'static [HelpLine] {
        self.dungeon.help()
    }

    fn react(&mut self, view: &PlayerView<'_>, actor: &Actor, change: ActorChange, effects: &mut Effects) {
        self.dungeon.react(view, actor, change, effects);
    }

    fn paint_ground(&mut self, brush: &WorldBrush<'_>, view: &PlayerView<'_>, effects: &mut Effects) {
        self.dungeon.paint_ground(brush, view, effects);
        // The air thickens with every floor down.
        if effects.chance((self.depth * 6).min(50) as f32, view.seconds) {
            let mote = Burst { count: 1, speed: 0.4, size: 0.18, seconds: 2.5, drift: glam::Vec2::Y * -0.6 };
            let pos = effects.somewhere_on(&brush.camera);
            effects.burst(pos, VIOLET.gamma_multiply(0.7), mote);
        }
    }

    fn paint(&self, brush: &WorldBrush<'_>, view: &PlayerView<'_>, actor: &Actor, effects: &mut Effects) {
        self.dungeon.paint(brush, view, actor, effects);
    }

    fn paint_tag(&self, brush: &WorldBrush<'_>, view: &PlayerView<'_>, actor: &Actor) {
        self.dungeon.paint_tag(brush, view, actor);
    }

    fn hud(&mut self, hud: &Hud<'_>, view: &PlayerView<'_>) -> Option<Choice> {
        let Status::Endless(EndlessStatus { dungeon, depth, copied }) = view.frame.status else {
            return None;
        };
        let title = format!("Depth {depth}");
        if std::mem::replace(&mut self.depth, depth) != depth {
            let news = if depth == 1 { "Your double waits at the end" } else { "The enemies grow stronger" };
            self.dungeon.hud.banner.raise(&title, news);
        }
        let copied = copied.filter(|_| dungeon.boss_health.is_some());
        hud.panel("depth", Align2::LEFT_CENTER, |ui| {
            hud.row(ui, Sprite::Stairs, |ui| hud.heading(ui, &title, 2.0, VIOLET));
            if let Some(player) = copied {
                ui.label(format!("It has copied {}", view.name_of(player)));
            }
        });
        self.dungeon.hud.show(hud, view, &dungeon, "Doppelganger", &format!("Down to depth {}", depth + 1));
        None
    }
}
