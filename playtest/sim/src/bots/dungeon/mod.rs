//! A bot in a dungeon: it fights while it is locked in, and otherwise goes where its persona wants.

mod curiosity;
mod fight;
mod following;
mod footwork;
mod ground;
mod itinerary;
mod journey;
mod legwork;
mod quest;
mod signposts;
mod spacing;
mod threat;

use glam::Vec2;

use fight::Fight;
use ground::terrain;
use journey::Journey;
use quest::Quest;

use super::mind::BotMind;
use super::route::STAND;
use crate::game::Sight;
use crate::input::Input;
use crate::status::DungeonStatus;
use crate::time::Tick;

#[derive(Default)]
pub(super) struct DungeonBot {
    /// When the game that it remembers began.
    started_at: Tick,
    /// Serves on a map of tiles alone, and `quest` on a map with things.
    journey: Journey,
    quest: Quest,
    fight: Option<Fight>,
    deaths: u32,
    /// Where the slide goes that it began to aim last tick.
    slide: Option<Vec2>,
}

impl DungeonBot {
    pub(super) fn play(&mut self, sight: &Sight<'_>, status: &DungeonStatus, mind: &mut BotMind) -> Input {
        if status.started_at != self.started_at {
            *self = DungeonBot { started_at: status.started_at, ..DungeonBot::default() };
        }
        if status.returns_at.is_some() || status.victory.is_some() {
            if std::mem::replace(&mut self.deaths, status.deaths) < status.deaths && self.fight.is_none() {
                self.quest.note_death_by_trap();
            }
            (self.fight, self.slide) = (None, None);
            self.quest.interrupt();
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
        let has_things = !sight.level.layout.things().is_empty();
        if has_things {
            self.quest.note_room(sight.body.room);
        } else {
            self.journey.note_room(sight.body.room);
        }
        let locked_in = sight.body.locked_in(terrain(sight));
        self.fight.take_if(|fight| Some(fight.room()) != locked_in);
        let input = match locked_in {
            Some(room) => {
                self.quest.interrupt();
                let fight = self.fight.get_or_insert_with(|| Fight::new(room, sight.tick, mind));
                if looks {
                    self.slide = fight.look(sight, status, mind);
                }
                fight.input(sight)
            }
            None if has_things => {
                let input = self.quest.input(sight, status, mind, looks);
                self.slide = self.quest.take_slide();
                input
            }
            None => {
                if looks {
                    self.slide = self.journey.look(sight, mind);
                }
                self.journey.input(sight)
            }
        };
        let is_idle = input.walk == STAND && !input.interact && sight.progress.fighting.is_empty();
        let leader = mind.leader.filter(|_| mind.keeps_apart && is_idle);
        let walk = leader.and_then(|leader| spacing::step_aside(sight, leader)).unwrap_or(input.walk);
        Input { walk, slide: self.slide.is_some(), ..input }
    }
}
