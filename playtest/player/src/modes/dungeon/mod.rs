//! Dungeon mode on the screen.

mod enemies;
pub(crate) mod fight_view;
mod fighters;
mod hud;
mod noises;
mod shut_doors;
mod sparks;
mod things;

use sim::{Choice, Status};

use hud::DungeonHud;
use shut_doors::ShutDoors;
use things::{Scenery, ThingWatcher};

use super::screen::ModeScreen;
use crate::actors::{Actor, ActorChange};
use crate::brush::WorldBrush;
use crate::effects::Effects;
use crate::hud::{HelpLine, Hud};
use crate::palette::{DUST, ICE};
use crate::sound::Sound;
use crate::view::PlayerView;

#[derive(Default)]
pub(super) struct DungeonScreen {
    scenery: Scenery,
    watcher: ThingWatcher,
    shut_doors: ShutDoors,
    was_won: bool,
    pub(super) hud: DungeonHud,
}

impl ModeScreen for DungeonScreen {
    fn help(&self) -> &'static [HelpLine] {
        &[]
    }

    fn react(&mut self, view: &PlayerView<'_>, actor: &Actor, change: ActorChange, effects: &mut Effects) {
        if view.is_me(&actor.entity) && matches!(change, ActorChange::Hurt(_)) {
            self.hud.flinch();
        }
        sparks::react(view, actor, change, effects);
        if let Some(sound) = noises::sound_of(view, actor, change) {
            effects.sound(actor.entity.pos, sound);
        }
    }

    fn paint_ground(&mut self, brush: &WorldBrush<'_>, view: &PlayerView<'_>, effects: &mut Effects) {
        self.hud.camera = Some(brush.camera);
        self.watcher.update(view, effects, &mut self.hud.notices);
        self.scenery.show(brush, view, effects);
        self.shut_doors.show(brush, view, effects);
        paint_slide_path(brush, view);
        let is_won = view.dungeon().is_some_and(|dungeon| dungeon.victory.is_some());
        if is_won && !self.was_won {
            effects.sound(view.frame.pos, Sound::Victory);
        }
        self.was_won = is_won;
    }

    fn paint(&self, brush: &WorldBrush<'_>, view: &PlayerView<'_>, actor: &Actor, effects: &mut Effects) {
        sparks::trail(view, actor, effects);
        fight_view::paint_actor(brush, actor, &view.frame.level);
    }

    fn paint_tag(&self, brush: &WorldBrush<'_>, view: &PlayerView<'_>, actor: &Actor) {
        let entity = &actor.entity;
        let has_own_bar = sparks::is_boss(entity, &view.frame.level);
        if !has_own_bar {
            fight_view::paint_health(brush, entity, &view.frame.level);
        }
        view.paint_name(brush, entity, 1.3);
    }

    fn hud(&mut self, hud: &Hud<'_>, view: &PlayerView<'_>) -> Option<Choice> {
        let Status::Dungeon(status) = view.frame.status else { return None };
        self.hud.show(hud, view, &status, &view.frame.level.boss().label, "Playing again");
        None
    }
}

/// Dots that march along the way that the slide would really take.
fn paint_slide_path(brush: &WorldBrush<'_>, view: &PlayerView<'_>) {
    const DOT_SPACING: f32 = 0.45;
    let path = &view.frame.slide_path;
    let color = if view.frame.body.can_slide() { ICE } else { DUST.gamma_multiply(0.5) };
    let mut to_next_dot = (brush.time * 1.5) % DOT_SPACING;
    for leg in path.windows(2) {
        let (direction, length) = (leg[1] - leg[0]).normalize_and_length();
        while to_next_dot < length {
            let dot = brush.camera.to_screen(leg[0] + direction * to_next_dot);
            brush.painter.circle_filled(dot, 1.4 * brush.pixel(), color);
            to_next_dot += DOT_SPACING;
        }
        to_next_dot -= length;
    }
    if let Some(&landing) = path.last() {
        brush.ring(landing, 0.45, 1.0, color);
    }
}
