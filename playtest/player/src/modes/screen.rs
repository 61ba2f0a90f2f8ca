//! What the window asks of a mode.

use sim::Choice;

use crate::actors::{Actor, ActorChange};
use crate::brush::WorldBrush;
use crate::effects::Effects;
use crate::hud::{HelpLine, Hud};
use crate::view::PlayerView;

pub(crate) trait ModeScreen {
    fn help(&self) -> &'static [HelpLine];

    /// Whether its HUD just now has things to read or click where the help would be.
    fn needs_whole_window(&self, _view: &PlayerView<'_>) -> bool {
        false
    }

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
