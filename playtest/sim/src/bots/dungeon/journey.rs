//! Between fights on a map with no things: which room to go to next, and the walk there.

use std::collections::BTreeSet;

use formats::Pos;
use glam::Vec2;
use level::Level;
use level::grid::{line_is_clear, middle_of, tile_at};
use level::layout::{RoomId, RoomKind};

use super::following::AT_HEEL;
use super::signposts::Signposts;
use crate::bots::mind::BotMind;
use crate::bots::persona::Persona;
use crate::bots::route::{Route, STAND, heading};
use crate::game::Sight;
use crate::input::Input;
use crate::time::{TICKS_PER_SECOND, Tick};

/// Waypoints that a slide covers.
const SLIDE_STEPS: usize = 6;
/// A search that finds nothing has covered the whole map, so the next one can wait.
const TICKS_AFTER_A_VAIN_SEARCH: Tick = 3 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Default, PartialEq)]
enum Errand {
    #[default]
    Wait,
    JoinAFight,
    /// Go to the leader, who was last on this tile.
    Follow(Pos),
    /// Go to the nearest room that is new or has enemies, by a way that does not cross the boss room.
    Explore,
    /// The same, but the boss room is a room like any other.
    Wander,
    FindTheBoss,
    /// Go to this room, which is the next on a long way to the boss.
    PassThrough(RoomId),
}

#[derive(Default)]
pub(super) struct Journey {
    errand: Errand,
    route: Route,
    room: Option<RoomId>,
    visited: BTreeSet<RoomId>,
    has_explored: bool,
    next_search: Tick,
    signposts: Signposts,
}

impl Journey {
    pub(super) fn note_room(&mut self, room: Option<RoomId>) {
        if room != self.room {
            self.room = room;
            self.visited.extend(room);
        }
    }

    /// Reconsiders the errand. Returns the aim of a slide, if one would speed it on.
    pub(super) fn look(&mut self, sight: &Sight<'_>, mind: &BotMind) -> Option<Vec2> {
        let errand = match self.choose(sight, mind) {
            Errand::FindTheBoss => self.towards_the_boss(sight.level),
            errand => errand,
        };
        if errand != self.errand {
            (self.errand, self.route, self.next_search) = (errand, Route::default(), 0);
        }
        let (level, here) = (&**sight.level, tile_at(sight.body.pos));
        let passable = |tile| errand.allows(level, tile);
        if self.route.walk(here, passable).is_none() {
            self.route.rejoin(level, here, passable);
        }
        let needs_route = !self.route.goal().is_some_and(|goal| self.is_goal(sight, goal));
        if needs_route && errand != Errand::Wait && sight.tick >= self.next_search {
            self.route = Route::find(level, here, passable, |tile| self.is_goal(sight, tile));
            if self.route.goal().is_none() {
                self.has_explored |= matches!(errand, Errand::Explore | Errand::Wander);
                self.next_search = sight.tick + TICKS_AFTER_A_VAIN_SEARCH;
            }
        }
        let is_hasty = mind.persona == Persona::Rusher && sight.body.can_slide();
        let landing = middle_of(self.route.ahead(SLIDE_STEPS).filter(|_| is_hasty)?);
        line_is_clear(sight.body.pos, landing, |tile| !passable(tile)).then_some(landing - sight.body.pos)
    }

    pub(super) fn input(&mut self, sight: &Sight<'_>) -> Input {
        let errand = self.errand;
        let walk = self
            .route
            .walk(tile_at(sight.body.pos), |tile| errand.allows(sight.level, tile))
            .unwrap_or(STAND);
        Input { walk, aim: heading(walk), ..Input::default() }
    }

    fn choose(&self, sight: &Sight<'_>, mind: &BotMind) -> Errand {
        let layout = &sight.level.layout;
        if !sight.progress.fighting.is_empty() {
            return Errand::JoinAFight;
        }
        if let Some(leader) =
            mind.leader.and_then(|leader| sight.entities.iter().find(|entity| entity.id == leader.into()))
        {
            return match self.errand {
                _ if leader.pos.distance(sight.body.pos) < AT_HEEL => Errand::Wait,
                Errand::Follow(tile) if middle_of(tile).distance(leader.pos) < AT_HEEL => self.errand,
                _ => Errand::Follow(tile_at(leader.pos)),
            };
        }
        let can_reach_boss = layout.boss().is_some_and(|(room, _)| layout.is_reachable(room));
        match mind.persona {
            Persona::Rusher if can_reach_boss => Errand::FindTheBoss,
            _ if self.has_explored && can_reach_boss => Errand::FindTheBoss,
            _ if self.has_explored => Errand::Wait,
            Persona::Novice => Errand::Wander,
            Persona::Rusher | Persona::Explorer => Errand::Explore,
        }
    }

    fn towards_the_boss(&mut self, level: &Level) -> Errand {
        match (self.room.zip(level.layout.boss()), self.errand) {
            (Some((room, (_, boss))), _) => {
                let next = self.signposts.next_room(level, room, boss, |_| true);
                next.map_or(Errand::FindTheBoss, Errand::PassThrough)
            }
            (None, Errand::PassThrough(_)) => self.errand,
            (None, _) => Errand::FindTheBoss,
        }
    }

    fn is_goal(&self, sight: &Sight<'_>, tile: Pos) -> bool {
        let (layout, progress) = (&sight.level.layout, sight.progress);
        let is_boss_room = |room| layout.boss_room() == Some(room);
        if let Some((room, _)) = layout.boss().filter(|_| self.errand == Errand::FindTheBoss) {
            return layout.is_in_room(tile, room);
        }
        match (self.errand, layout.room_at(tile)) {
            (Errand::Follow(leader), _) => tile == leader,
            (Errand::Wait | Errand::FindTheBoss, _) | (_, None) => false,
            (Errand::JoinAFight, Some(room)) => progress.fighting.contains(&room),
            (Errand::PassThrough(next), Some(room)) => room == next,
            (Errand::Explore | Errand::Wander, Some(room)) => {
                let is_new =
                    || layout.room(room).kind() != RoomKind::Passage && !self.visited.contains(&room);
                progress.cleared.binary_search(&room).is_err()
                    && (layout.enemies(room) > 0 || is_boss_room(room) || is_new())
            }
        }
    }
}

impl Errand {
    /// Killing the boss ends the game, so an explorer keeps out of its room until last.
    fn allows(self, level: &Level, tile: Pos) -> bool {
        let is_boss_room = |(room, _)| level.layout.is_in_room(tile, room);
        level.map.tile(tile).is_walkable()
            && !(self == Errand::Explore && level.layout.boss().is_some_and(is_boss_room))
    }
}
