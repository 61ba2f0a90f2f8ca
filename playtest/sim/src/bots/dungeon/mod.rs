//! A bot in a dungeon: it fights while it is locked in, and otherwise goes where its persona wants.

mod fight;
mod footwork;
mod ground;
mod journey;

use glam::Vec2;

use fight::Fight;
use ground::terrain;
use journey::Journey;

use super::mind::BotMind;
use crate::game::Sight;
use crate::input::Input;
use crate::status::DungeonStatus;
use crate::time::Tick;

#[derive(Default)]
pub(super) struct DungeonBot {
    /// When the game that it remembers began.
    started_at: Tick,
    journey: Journey,
    fight: Option<Fight>,
    /// Where the slide goes that it began to aim last tick.
    slide: Option<Vec2>,
}

impl DungeonBot {
    pub(super) fn play(&mut self, sight: &Sight<'_>, status: &DungeonStatus, mind: &mut BotMind) -> Input {
        if status.started_at != self.started_at {
            *self = DungeonBot { started_at: status.started_at, ..DungeonBot::default() };
        }
        if status.returns_at.is_some() || status.victory.is_some() {
            (self.fight, self.slide) = (None, None);
            return Input::default();
        }
        if let Some(aim) = self.slide.take() {
            return Input {
                aim,
                weapon: self.fight.as_ref().map(Fight::weapon).unwrap_or_default(),
                ..Input::default()
            };
        }
        let looks = mind.looks();
        self.journey.note_room(sight.body.room);
        let locked_in = sight.body.locked_in(terrain(sight));
        self.fight.take_if(|fight| Some(fight.room()) != locked_in);
        let input = match locked_in {
            Some(room) => {
                let fight = self.fight.get_or_insert_with(|| Fight::new(room, sight.tick, mind));
                if looks {
                    self.slide = fight.look(sight, status, mind);
                }
                fight.input(sight)
            }
            None => {
                if looks {
                    self.slide = self.journey.look(sight, mind);
                }
                self.journey.input(sight)
            }
        };
        Input { slide: self.slide.is_some(), ..input }
    }
}
