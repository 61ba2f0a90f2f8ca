//! How each mode looks, behind one interface. This is the only file of the game window that lists them.

mod arena;
mod duel;
mod dungeon;
mod endless;

use level::ModeKind;
use sim::Choice;

use crate::brush::Brush;
use crate::cast::{Actor, Change};
use crate::effects::Effects;
use crate::hud::Hud;
use crate::view::View;

/// Keys or a topic, and what they do.
pub(crate) type HelpLine = (&'static str, &'static str);

pub(crate) trait ModeView {
    fn help(&self) -> &'static [HelpLine];

    /// How far the camera is zoomed in, from 1.
    fn closeness(&self, _view: &View<'_>) -> f32 {
        1.0
    }

    fn react(&mut self, view: &View<'_>, actor: &Actor, change: Change, effects: &mut Effects);

    /// Called once a frame, to paint what lies under the actors.
    fn paint_ground(&mut self, brush: &Brush<'_>, view: &View<'_>, effects: &mut Effects);

    fn paint(&self, brush: &Brush<'_>, view: &View<'_>, actor: &Actor, effects: &mut Effects);

    /// Paints what floats above all actors: names and bars.
    fn paint_tag(&self, brush: &Brush<'_>, view: &View<'_>, actor: &Actor);

    /// Shows the mode's part of the HUD, and returns what the player chose in it.
    fn hud(&mut self, hud: &Hud<'_>, view: &View<'_>) -> Option<Choice>;
}

pub(crate) fn view_of(mode: ModeKind) -> Box<dyn ModeView> {
    match mode {
        ModeKind::Dungeon => Box::<dungeon::DungeonView>::default(),
        ModeKind::Arena => Box::<arena::ArenaView>::default(),
        ModeKind::Duel => Box::<duel::DuelView>::default(),
        ModeKind::Endless => Box::<endless::EndlessView>::default(),
    }
}
