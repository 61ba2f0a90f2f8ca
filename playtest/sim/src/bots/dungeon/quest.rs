//! Between fights on a map with things: choosing an errand, and carrying it out.
//!
//! A bot joins a fight if it can, follows its leader if it has one, and drinks when it is wounded. Otherwise a
//! rusher follows the proof's plan, and the others explore first, with no thought for what they may spoil.

use formats::Pos;
use glam::Vec2;
use level::grid::{middle_of, tile_at};
use level::layout::RoomId;
use level::things::{Behaviour, ThingFlags, ThingIndex};

use super::curiosity::Curiosity;
use super::following::{AT_HEEL, Following};
use super::ground::{Daring, is_plain, potions_near, price, spikes_on};
use super::itinerary::Itinerary;
use super::legwork::Legwork;
use crate::bots::mind::BotMind;
use crate::bots::persona::Persona;
use crate::bots::route::Route;
use crate::game::Sight;
use crate::input::Input;
use crate::status::DungeonStatus;
use crate::things::usable;
use crate::time::{TICKS_PER_SECOND, Tick};

/// Below this share of its health, a potion is worth a detour.
const THIRSTY_SHARE: f32 = 0.7;
/// Over a network, a use may take this long to show.
const TICKS_FOR_AN_ANSWER: Tick = TICKS_PER_SECOND;
/// What is left to explore may lie behind traps that it cannot pass.
const DEATHS_THAT_CURE_CURIOSITY: u32 = 3;
const TICKS_WHEN_IDLE: Tick = TICKS_PER_SECOND / 3;

#[derive(Default)]
pub(super) struct Quest {
    route: Route,
    /// What it takes or uses at the route's end.
    sought: Option<ThingIndex>,
    press: Option<Press>,
    legwork: Legwork,
    curiosity: Curiosity,
    itinerary: Itinerary,
    following: Following,
    known: Situation,
    in_vain: VainSearches,
    idle_until: Tick,
    deaths_by_traps: u32,
}

/// What a route was chosen for. When any of it changes, the bot thinks again.
#[derive(Default)]
struct Situation {
    flags: ThingFlags,
    fighting: Vec<RoomId>,
    area: Option<u32>,
    /// It is wounded, and a potion is near.
    is_thirsty: bool,
}

/// Searches that have found nothing. They cover the whole map, so they are not made again until it changes.
#[derive(Default)]
struct VainSearches {
    exploring: bool,
    planning: bool,
    wandering: bool,
}

/// A use whose effect is awaited.
struct Press {
    thing: ThingIndex,
    at: Pos,
    tick: Tick,
}

impl Quest {
    pub(super) fn note_room(&mut self, room: Option<RoomId>) {
        self.curiosity.note_room(room);
    }

    pub(super) fn note_death_by_trap(&mut self) {
        self.deaths_by_traps += 1;
    }

    /// Drops the errand, for a fight or a death.
    pub(super) fn interrupt(&mut self) {
        (self.route, self.sought) = (Route::default(), None);
        self.in_vain = VainSearches::default();
    }

    /// The aim of a slide that the last input wants to begin.
    pub(super) fn take_slide(&mut self) -> Option<Vec2> {
        self.legwork.slide.take()
    }

    pub(super) fn input(
        &mut self,
        sight: &Sight<'_>,
        status: &DungeonStatus,
        mind: &BotMind,
        looks: bool,
    ) -> Input {
        if sight.body.slide.is_some() || self.awaits_an_answer(sight) {
            return Input::default();
        }
        self.keep_up(sight, status);
        let leader =
            mind.leader.and_then(|leader| sight.entities.iter().find(|entity| entity.id == leader.into()));
        let leader = leader.map(|leader| leader.pos);
        if looks && leader.is_some_and(|leader| self.has_lost_the_trail(sight, leader)) {
            self.route = Route::default();
        }
        if looks && mind.persona == Persona::Rusher {
            self.legwork.hurry(sight, &self.route);
        }
        if let Some(input) = self.legwork.follow(sight, &mut self.route).or_else(|| self.arrive(sight)) {
            return input;
        }
        if sight.tick < self.idle_until {
            return Input::default();
        }
        let errand =
            join_a_fight(sight, leader.is_some()).or_else(|| self.drink(sight)).map(|route| (route, None));
        let errand = errand.or_else(|| match leader {
            Some(leader) => self.following.next(sight, status, leader),
            None => self.lead(sight, mind.persona),
        });
        let Some(errand) = errand else {
            self.idle_until = sight.tick + TICKS_WHEN_IDLE;
            let is_left_behind = leader.is_some_and(|leader| leader.distance(sight.body.pos) >= AT_HEEL);
            return Input { interact: is_left_behind && status.can_rejoin, ..Input::default() };
        };
        (self.route, self.sought) = errand;
        self.legwork.follow(sight, &mut self.route).unwrap_or_default()
    }

    fn awaits_an_answer(&mut self, sight: &Sight<'_>) -> bool {
        let Some(press) = &self.press else { return false };
        if sight.progress.flags != self.known.flags || tile_at(sight.body.pos) != press.at {
            // The plan foresaw this change. Making a new one might undo it, and so on for ever.
            self.itinerary.note_used(sight, press.thing);
            self.known.flags.clone_from(&sight.progress.flags);
            self.in_vain = VainSearches::default();
        } else if sight.tick.saturating_sub(press.tick) < TICKS_FOR_AN_ANSWER {
            return true;
        }
        self.press = None;
        // One tick with the button up, so that the next press counts.
        true
    }

    fn keep_up(&mut self, sight: &Sight<'_>, status: &DungeonStatus) {
        let (progress, known) = (sight.progress, &mut self.known);
        let area = sight.level.puzzle().area_at(tile_at(sight.body.pos));
        if std::mem::replace(&mut known.area, area) != area {
            self.in_vain = VainSearches::default();
        }
        let is_thirsty = status.health < THIRSTY_SHARE * progress.upgrades.full_health(&sight.level.rules)
            && spikes_on(sight, tile_at(sight.body.pos)).is_none()
            && potions_near(sight).next().is_some();
        // The way to a potion may lead away from it at first, so losing sight of one changes nothing.
        let has_become_thirsty = !std::mem::replace(&mut known.is_thirsty, is_thirsty) && is_thirsty;
        let mut have_ways_changed = false;
        if known.flags != progress.flags {
            have_ways_changed = changes_the_ways(sight, &known.flags);
            known.flags.clone_from(&progress.flags);
        }
        if have_ways_changed || known.fighting != progress.fighting || has_become_thirsty {
            known.fighting.clone_from(&progress.fighting);
            self.interrupt();
        }
        if have_ways_changed {
            self.itinerary.forget();
        }
    }

    fn has_lost_the_trail(&self, sight: &Sight<'_>, leader: Vec2) -> bool {
        let has_moved_on = self.route.goal().is_some_and(|goal| middle_of(goal).distance(leader) >= AT_HEEL);
        let is_following = sight.progress.fighting.is_empty() && !self.known.is_thirsty;
        is_following && (has_moved_on || leader.distance(sight.body.pos) < AT_HEEL)
    }

    /// At a route's end, uses what it came for.
    fn arrive(&mut self, sight: &Sight<'_>) -> Option<Input> {
        let (things, here) = (sight.level.layout.things(), tile_at(sight.body.pos));
        let thing = self.sought.take()?;
        things.standing_places(thing, &sight.level.map).find(|&place| place == here)?;
        self.curiosity.note_tried(thing);
        // Looking at a corner chooses what is underfoot.
        let aim = (middle_of(things[thing].at) - middle_of(here)).normalize_or(Vec2::ONE.normalize());
        let used = usable(sight.level, sight.progress, &sight.body, aim)
            .filter(|&used| things[used].at == things[thing].at)?;
        self.press = Some(Press { thing: used, at: here, tick: sight.tick });
        Some(Input { aim, interact: true, ..Input::default() })
    }

    fn drink(&self, sight: &Sight<'_>) -> Option<Route> {
        let potions: Vec<_> = self.known.is_thirsty.then(|| potions_near(sight))?.collect();
        let here = tile_at(sight.body.pos);
        // A longer way, or one over spikes, might cost more than the potion gives.
        let longest = potions
            .iter()
            .map(|&potion| 2.0 * middle_of(potion).distance(sight.body.pos))
            .reduce(f32::max)?;
        let is_near = |tile| middle_of(tile).distance(sight.body.pos) <= longest + 1.0;
        let price =
            |from, to| price(sight, Daring::Nothing, from, to).filter(|_| is_near(to) && is_plain(sight, to));
        Route::cheapest(here, price, |tile| potions.contains(&tile)).if_found()
    }

    fn lead(&mut self, sight: &Sight<'_>, persona: Persona) -> Option<(Route, Option<ThingIndex>)> {
        let Quest { in_vain, curiosity, itinerary, .. } = self;
        in_vain.exploring |= persona == Persona::Rusher || self.deaths_by_traps >= DEATHS_THAT_CURE_CURIOSITY;
        unless_vain(&mut in_vain.exploring, || curiosity.next(sight, persona == Persona::Explorer))
            .or_else(|| unless_vain(&mut in_vain.planning, || itinerary.next(sight)))
            .or_else(|| unless_vain(&mut in_vain.wandering, || curiosity.next(sight, false)))
    }
}

/// Whether more has happened since `earlier` than crates broken and things picked up that open nothing.
fn changes_the_ways(sight: &Sight<'_>, earlier: &ThingFlags) -> bool {
    let (things, flags) = (sight.level.layout.things(), &sight.progress.flags);
    let changed = flags.iter().chain(earlier.iter()).filter(|&index| flags.has(index) != earlier.has(index));
    changed.filter_map(|index| things.get(index)).any(|thing| {
        !matches!(
            thing.behaviour,
            Behaviour::Crate { .. } | Behaviour::Potion { .. } | Behaviour::Chest { .. }
        )
    })
}

fn unless_vain<T>(was_vain: &mut bool, search: impl FnOnce() -> Option<T>) -> Option<T> {
    let outcome = if *was_vain { None } else { search() };
    *was_vain = outcome.is_none();
    outcome
}

/// Only a follower, who can rejoin its leader afterwards, takes a one-way door for it.
fn join_a_fight(sight: &Sight<'_>, is_follower: bool) -> Option<Route> {
    let fighting = &sight.progress.fighting;
    let daring = if is_follower { Daring::OneWays } else { Daring::Nothing };
    let is_in_a_fight = |tile| sight.level.layout.room_at(tile).is_some_and(|room| fighting.contains(&room));
    let search =
        || Route::cheapest(tile_at(sight.body.pos), |from, to| price(sight, daring, from, to), is_in_a_fight);
    (!fighting.is_empty()).then(search).and_then(Route::if_found)
}
