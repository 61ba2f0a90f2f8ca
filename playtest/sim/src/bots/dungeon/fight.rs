//! A fight in a locked room: whom to attack, with what, and from where.

use formats::{Pos, Tile};
use glam::Vec2;
use level::Rules;
use level::grid::{middle_of, tile_at};
use level::kit::enemies::Species;
use level::layout::RoomId;
use rand::RngExt;

use super::footwork::Dangers;
use super::ground::{Daring, has_line_of_fire, is_open, is_plain, obstacles, potions_near, price};
use super::legwork::break_crate;
use super::threat::safe_distance;
use crate::bots::mind::BotMind;
use crate::bots::route::{Route, STAND, Walk, heading};
use crate::combat::lead;
use crate::entity::{Entity, Pose, Role};
use crate::game::Sight;
use crate::input::{Input, Weapon};
use crate::status::DungeonStatus;
use crate::time::{TICKS_PER_SECOND, Tick};

/// After this long without wounding anyone, a bot forgets its caution and walks right up to its target.
/// That is what makes every fight end, however the room is shaped.
const PATIENCE: Tick = 6 * TICKS_PER_SECOND;
/// A target this far past the wanted distance is walked to along a route.
const SLACK: f32 = 3.0;
/// Below this share of its health, it breaks off to drink a potion.
const DESPERATE_SHARE: f32 = 0.4;
/// How near to the middle of a tile it must stand to have that tile's line of fire.
const OFF_CENTRE: f32 = 0.12;

pub(super) struct Fight {
    room: RoomId,
    route: Route,
    dangers: Dangers,
    /// The keys that it holds until the next look, or none to follow the route.
    walk: Option<Walk>,
    /// Where the pointer is in the world, while there is something to attack.
    pointer: Option<Vec2>,
    weapon: Weapon,
    /// 1 or -1: which way round it circles.
    orbit: f32,
    /// The enemies' health in all, and when it last changed.
    last_wound: (f32, Tick),
    /// Which of the enemies on markers it tries first. A bot that keeps dying must not keep its choice.
    first_turn: u8,
}

impl Fight {
    pub(super) fn new(room: RoomId, tick: Tick, mind: &mut BotMind) -> Fight {
        Fight {
            room,
            route: Route::default(),
            dangers: Dangers::default(),
            walk: Some(STAND),
            pointer: None,
            weapon: Weapon::Bow,
            orbit: 1.0,
            last_wound: (0.0, tick),
            first_turn: mind.rng.random(),
        }
    }

    pub(super) fn room(&self) -> RoomId {
        self.room
    }

    pub(super) fn weapon(&self) -> Weapon {
        self.weapon
    }

    pub(super) fn input(&mut self, sight: &Sight<'_>) -> Input {
        let pos = sight.body.pos;
        let on_route = self.walk.is_none().then(|| self.keys_along_route(sight));
        if let Some(input) = on_route.and_then(|walk| break_crate(sight, walk)) {
            return input;
        }
        let walk = self.walk.or(on_route).unwrap_or(STAND);
        let aim = self.pointer.map_or(heading(walk), |pointer| pointer - pos);
        Input { walk, aim, attack: self.pointer.is_some(), weapon: self.weapon, ..Input::default() }
    }

    fn keys_along_route(&mut self, sight: &Sight<'_>) -> Walk {
        let here = tile_at(sight.body.pos);
        self.route.walk(here, |tile| is_plain(sight, tile)).unwrap_or_else(|| {
            let off_centre = middle_of(here) - sight.body.pos;
            let must_centre = obstacles(sight).has_things() && off_centre.length() > OFF_CENTRE;
            if must_centre { Input::keys_for(off_centre) } else { STAND }
        })
    }

    /// Decides what to do until the next look. Returns the aim of a slide, if one is needed.
    pub(super) fn look(
        &mut self,
        sight: &Sight<'_>,
        status: &DungeonStatus,
        mind: &mut BotMind,
    ) -> Option<Vec2> {
        let (pos, skill) = (sight.body.pos, mind.skill);
        let Some(target) = self.pick_target(sight) else {
            self.search_the_room(sight, mind);
            return None;
        };
        let is_impatient = sight.tick.saturating_sub(self.last_wound.1) > PATIENCE;
        let (towards, distance) = (target.pos - pos).normalize_and_length();
        let has_line = has_line_of_fire(sight, pos, target.pos);
        self.arm(sight, status, target, is_impatient, mind);
        self.pointer = self.pointer.filter(|_| has_line);

        let rules = &sight.level.rules;
        let liked_distance = skill.distance + bulk(target, rules).max(0.0);
        let safe_distance = target.phase(rules).map_or(0.0, safe_distance);
        let wanted_distance = liked_distance.max(safe_distance).min(longest_reach(rules) * 0.8);
        let must_approach = is_impatient || !has_line || distance > wanted_distance + SLACK;
        let potion = self.potion_to_drink(sight, status).filter(|_| !is_impatient);
        let on_route = potion.or(must_approach.then_some(target.pos)).map(|goal| self.approach(sight, goal));
        if mind.rng.random_ratio(1, 12) || !is_open(sight, tile_at(pos + towards.perp() * self.orbit)) {
            self.orbit = -self.orbit;
        }
        let circling =
            towards * (distance - wanted_distance).clamp(-1.0, 1.0) + towards.perp() * self.orbit * 0.6;
        self.dangers.notice(sight, mind);
        let caution = if is_impatient { 0.0 } else { skill.caution };
        let step = self.dangers.best_step(sight, on_route.map_or(circling, heading), caution);
        self.walk = Some(step.walk).filter(|&walk| {
            on_route.is_none() || (caution > 0.0 && self.dangers.any() && on_route != Some(walk))
        });

        let slides = step.is_hit
            && !is_impatient
            && sight.body.can_slide()
            && mind.rng.random_bool(skill.slide_chance);
        slides.then(|| self.dangers.way_out(sight, target.pos, wanted_distance)).flatten()
    }

    fn potion_to_drink(&self, sight: &Sight<'_>, status: &DungeonStatus) -> Option<Vec2> {
        let is_desperate =
            status.health < DESPERATE_SHARE * sight.progress.upgrades.full_health(&sight.level.rules);
        let potions = is_desperate.then(|| potions_near(sight))?;
        let in_the_room = potions.filter(|&tile| sight.level.layout.room_at(tile) == Some(self.room));
        in_the_room.map(middle_of).min_by_key(|potion| potion.distance_squared(sight.body.pos).to_bits())
    }

    /// The nearest enemy on the room's floor. One on a marker may belong to the room next door and be
    /// beyond harm, so those come last, and each in turn while none is wounded.
    fn pick_target<'a>(&mut self, sight: &Sight<'a>) -> Option<&'a Entity> {
        let layout = &sight.level.layout;
        let around = layout.room(self.room).bounds().grown(3);
        let (mut health, mut nearest, mut on_markers) = (0.0, None::<&Entity>, Vec::new());
        for enemy in
            sight.entities.iter().filter(|entity| entity.role == Role::Enemy && entity.pose != Pose::Dead)
        {
            let tile = tile_at(enemy.pos);
            if !around.contains(tile) {
                continue;
            } else if sight.level.map.tile(tile) != Tile::Floor {
                on_markers.push(enemy);
            } else if layout.room_at(tile) != Some(self.room) {
                continue;
            } else {
                let distance = |enemy: &Entity| enemy.pos.distance_squared(sight.body.pos);
                nearest = nearest.filter(|&other| distance(other) <= distance(enemy)).or(Some(enemy));
            }
            health += enemy.health;
        }
        if health != self.last_wound.0 {
            self.last_wound = (health, sight.tick);
        }
        let turn = u32::from(self.first_turn) + sight.tick.saturating_sub(self.last_wound.1) / (2 * PATIENCE);
        nearest.or_else(|| on_markers.get(turn as usize % on_markers.len().max(1)).copied())
    }

    fn arm(
        &mut self,
        sight: &Sight<'_>,
        status: &DungeonStatus,
        target: &Entity,
        is_careful: bool,
        mind: &mut BotMind,
    ) {
        let (pos, rules, skill) = (sight.body.pos, &sight.level.rules, mind.skill);
        let distance = pos.distance(target.pos);
        let gap = (distance - bulk(target, rules)).max(0.0);
        let serves = |weapon: &Weapon| {
            gap <= reach(rules, *weapon) && (*weapon != Weapon::Boomerang || status.has_boomerang)
        };
        let best = [Weapon::Sword, Weapon::Boomerang, Weapon::Bow].into_iter().find(serves);
        if is_careful || !serves(&self.weapon) || mind.rng.random_bool(skill.swap_chance) {
            self.weapon = best.unwrap_or(self.weapon);
        }
        let direction = match self.weapon {
            Weapon::Sword => (target.pos - pos).normalize_or(Vec2::X),
            Weapon::Bow => lead(pos, target.pos, target.velocity * skill.foresight, rules.bow.speed),
            Weapon::Boomerang => {
                lead(pos, target.pos, target.velocity * skill.foresight, rules.boomerang.speed)
            }
        };
        let error = if is_careful { 0.0 } else { skill.aim_error * mind.rng.random_range(-1.0..1.0) };
        self.pointer = best.map(|_| pos + Vec2::from_angle(error).rotate(direction) * distance);
    }

    /// The first keys of a route to `goal`. The route is kept while it still ends near there.
    fn approach(&mut self, sight: &Sight<'_>, goal: Vec2) -> Walk {
        let (here, passable) = (tile_at(sight.body.pos), |tile| is_plain(sight, tile));
        let leeway = 1.0 + sight.body.pos.distance(goal) / 4.0;
        let is_current = self.route.goal().is_some_and(|end| middle_of(end).distance(goal) <= leeway);
        if !is_current || self.route.walk(here, passable).is_none() {
            self.route = if obstacles(sight).has_things() {
                route_among_things(sight, goal)
            } else {
                Route::find(sight.level, here, passable, |tile| tile == tile_at(goal))
            };
        }
        self.keys_along_route(sight)
    }

    /// Over a network the enemies may be too far away to be seen.
    fn search_the_room(&mut self, sight: &Sight<'_>, mind: &mut BotMind) {
        (self.walk, self.pointer) = (None, None);
        if self.route.walk(tile_at(sight.body.pos), |tile| is_plain(sight, tile)).is_none() {
            let layout = &sight.level.layout;
            let bounds = layout.room(self.room).bounds();
            let (x, y) = (bounds.min.x..bounds.max.x, bounds.min.y..bounds.max.y);
            let anywhere = Pos::new(mind.rng.random_range(x), mind.rng.random_range(y));
            self.approach(sight, middle_of(layout.nearest_tile(self.room, anywhere)));
        }
    }
}

/// The way to `goal`, or if pits cut it off, to the nearest tile from which it can be shot.
fn route_among_things(sight: &Sight<'_>, goal: Vec2) -> Route {
    let (here, price) = (tile_at(sight.body.pos), |from, to| price(sight, Daring::Nothing, from, to));
    let mut best_stand: Option<(f32, Pos)> = None;
    let route = Route::cheapest(here, price, |tile| {
        let distance = middle_of(tile).distance(goal);
        if best_stand.is_none_or(|(least, _)| distance < least)
            && has_line_of_fire(sight, middle_of(tile), goal)
        {
            best_stand = Some((distance, tile));
        }
        tile == tile_at(goal)
    });
    match best_stand {
        Some((_, stand)) if route.goal().is_none() => Route::cheapest(here, price, |tile| tile == stand),
        _ => route,
    }
}

fn bulk(enemy: &Entity, rules: &Rules) -> f32 {
    enemy.species(rules).map_or(0.0, Species::bulk)
}

/// How far a weapon wounds; less than nothing if the rules have made it harmless.
fn reach(rules: &Rules, weapon: Weapon) -> f32 {
    let (damage, reach) = match weapon {
        Weapon::Bow => (rules.bow.damage, rules.bow.range),
        Weapon::Sword => (rules.sword.damage, rules.sword.reach),
        Weapon::Boomerang => (rules.boomerang.damage, rules.boomerang.reach + rules.shots.hit_radius / 2.0),
    };
    if damage > 0.0 { reach } else { -1.0 }
}

fn longest_reach(rules: &Rules) -> f32 {
    Weapon::ALL.into_iter().map(|weapon| reach(rules, weapon)).fold(0.0, f32::max)
}
