//! How each mode looks, behind one interface. This is the only file of the game window that lists them.

mod arena;
mod duel;
mod dungeon;
mod endless;

use level::ModeKind;
use sim::Choice;

use crate::actors::{Actor, ActorChange};
use crate::brush::WorldBrush;
use crate::effects::Effects;
use crate::hud::Hud;
use crate::view::PlayerView;

/// Keys or a topic, and what they do.
pub(crate) type HelpLine = (&'static str, &'static str);

pub(crate) trait ModeScreen {
    fn help(&self) -> &'static [HelpLine];

    /// How far the camera is zoomed in, from 1.
    fn closeness(&self, _view: &PlayerView<'_>) -> f32 {
        1.0
    }

    fn react(&mut self, view: &PlayerView<'_>, actor: &Actor, change: ActorChange, effects: &mut Effects);

    /// Called once a frame, to paint what lies under the actors.
    fn paint_ground(&mut self, brush: &WorldBrush<'_>, view: &PlayerView<'_>, effects: &mut Effects);

    fn paint(&self, brush: &WorldBrush<'_>, view: &PlayerView<'_>, actor: &Actor, effects: &mut Effects);

    /// Paints what floats above all actors: names and bars.
    fn paint_tag(&self, brush: &WorldBrush<'_>, view: &PlayerView<'_>, actor: &Actor);

    /// Shows the mode's part of the HUD, and returns what the player chose in it.
    fn hud(&mut self, hud: &Hud<'_>, view: &PlayerView<'_>) -> Option<Choice>;
}

pub(crate) fn screen_of(mode: ModeKind) -> Box<dyn ModeScreen> {
    match mode {
        ModeKind::Dungeon => Box::<dungeon::DungeonScreen>::default(),
        ModeKind::Arena => Box::<arena::ArenaScreen>::default(),
        ModeKind::Duel => Box::<duel::DuelScreen>::default(),
        ModeKind::Endless => Box::<endless::EndlessScreen>::default(),
    }
}
