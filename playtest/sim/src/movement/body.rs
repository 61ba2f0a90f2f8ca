//! A player in motion: walking, sliding and bouncing, one tick of input at a time.

use formats::{Pos, Tile};
use glam::Vec2;
use level::Level;
use level::grid::{middle_of, tile_at};
use level::layout::RoomId;
use serde::{Deserialize, Serialize};

use super::collision::{covered, step_along, steps};
use super::slide::Slide;
use super::terrain::{Mobility, Terrain};
use crate::entity::{Entity, Pose};
use crate::input::Input;
use crate::time::{SECONDS_PER_TICK, Tick, ticks};

/// All the state that moving depends on, so that a client can replay its inputs from any copy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub pos: Vec2,
    pub velocity: Vec2,
    /// The room last entered; none in a door.
    pub room: Option<RoomId>,
    pub aiming_slide: bool,
    pub slide: Option<Slide>,
    /// Ticks until the next slide.
    pub slide_cooldown: Tick,
}

#[derive(Clone, Copy, PartialEq)]
enum SlideProgress {
    Going,
    Arrived,
    Blocked,
}

impl Body {
    /// Standing still in the middle of a tile.
    pub fn at(level: &Level, tile: Pos) -> Body {
        let mut body = Body { pos: middle_of(tile), ..Body::default() };
        body.find_room(level);
        body
    }

    /// Works out the room from the place alone. A marker belongs to the first room beside it.
    pub(crate) fn find_room(&mut self, level: &Level) {
        let tile = tile_at(self.pos);
        let beside = || tile.neighbours().into_iter().filter_map(|pos| level.layout.room_at(pos)).min();
        self.room =
            level.layout.room_at(tile).or_else(|| beside().filter(|_| level.map.tile(tile) != Tile::Door));
    }

    /// Follows a map whose contents have moved, which ends a slide.
    pub fn shift_with_map(&mut self, offset: Vec2) {
        self.pos += offset;
        self.slide.take_if(|_| offset != Vec2::ZERO);
    }

    /// The room that the player cannot leave, if any.
    #[inline]
    pub(crate) fn locked_in(&self, terrain: Terrain<'_>) -> Option<RoomId> {
        self.room.filter(|room| terrain.locked.binary_search(room).is_ok())
    }

    /// Applies one tick of input.
    pub fn step(&mut self, input: Input, mobility: Mobility, terrain: Terrain<'_>) {
        let released =
            std::mem::replace(&mut self.aiming_slide, input.slide && mobility.slides) && !input.slide;
        if released && mobility.slides && self.can_slide() {
            self.slide = Some(self.plan_slide(input.aim, mobility, terrain));
        }
        self.slide_cooldown = self.slide_cooldown.saturating_sub(1);
        match self.slide {
            Some(mut slide) => {
                let from = self.pos;
                let goes_on =
                    mobility.slides && self.follow(&mut slide, mobility, terrain) == SlideProgress::Going;
                self.slide = goes_on.then_some(slide);
                self.velocity = if goes_on { (self.pos - from) / SECONDS_PER_TICK } else { Vec2::ZERO };
                self.slide_cooldown = ticks(terrain.level.rules.slide.cooldown_seconds);
            }
            None => self.walk(input, mobility, terrain),
        }
    }

    /// Whether a body that came over the network is one that the game could have made. Moving any other
    /// might take for ever.
    pub fn is_sound(&self, mobility: Mobility, level: &Level) -> bool {
        let (radius, restitution) = mobility.bounce.unwrap_or_default();
        let within = |value: f32, most: f32| (0.0..=most).contains(&value);
        within(self.pos.length(), 2.0 * formats::MAX_SIDE as f32)
            && within(self.velocity.length(), 1000.0)
            && self.room.is_none_or(|room| level.layout.has_room(room))
            && self.slide.is_none_or(|slide| slide.is_near(self.pos))
            && within(mobility.speed, 100.0)
            && within(mobility.half_side, 0.49)
            && within(mobility.grip, 1.0)
            && within(radius, 10.0)
            && within(restitution, 1.0)
    }

    /// The pose that a slide gives, if there is one.
    pub fn pose(&self) -> Option<Pose> {
        self.slide.map(|_| Pose::Sliding).or(self.aiming_slide.then_some(Pose::AimingSlide))
    }

    pub fn can_slide(&self) -> bool {
        self.slide.is_none() && self.slide_cooldown == 0
    }

    /// The points that a slide towards `aim` would really pass, for the aiming line.
    pub fn slide_path(&self, aim: Vec2, mobility: Mobility, terrain: Terrain<'_>) -> Vec<Vec2> {
        let mut path = vec![self.pos];
        self.try_slide(self.plan_slide(aim, mobility, terrain), mobility, terrain, |pos| path.push(pos));
        path
    }

    /// The slide towards `aim` with the widest swing that clears the walls, or a straight one.
    fn plan_slide(&self, aim: Vec2, mobility: Mobility, terrain: Terrain<'_>) -> Slide {
        let rules = &terrain.level.rules.slide;
        let arrives =
            |slide: &Slide| self.try_slide(*slide, mobility, terrain, |_| {}) == SlideProgress::Arrived;
        Slide::curved(self.pos, aim, rules).find(arrives).unwrap_or(Slide::straight(self.pos, aim, rules))
    }

    /// Takes a copy of the body through a whole slide.
    fn try_slide(
        mut self,
        mut slide: Slide,
        mobility: Mobility,
        terrain: Terrain<'_>,
        mut visit: impl FnMut(Vec2),
    ) -> SlideProgress {
        self.slide = Some(slide);
        loop {
            let progress = self.follow(&mut slide, mobility, terrain);
            visit(self.pos);
            if progress != SlideProgress::Going {
                return progress;
            }
        }
    }

    /// One tick of a slide.
    fn follow(&mut self, slide: &mut Slide, mobility: Mobility, terrain: Terrain<'_>) -> SlideProgress {
        let rules = &terrain.level.rules.slide;
        for step in steps(slide.advance(rules) - self.pos) {
            if !(0..2).all(|axis| self.shift(axis, step[axis], mobility.half_side, terrain)) {
                return SlideProgress::Blocked;
            }
        }
        if slide.is_over(rules) { SlideProgress::Arrived } else { SlideProgress::Going }
    }

    fn walk(&mut self, input: Input, mobility: Mobility, terrain: Terrain<'_>) {
        let wanted = input.heading() * mobility.speed;
        let is_close = self.velocity.distance_squared(wanted) < 1e-4;
        self.velocity = if is_close { wanted } else { self.velocity.lerp(wanted, mobility.grip) };
        if let Some((radius, restitution)) = mobility.bounce {
            self.bounce(radius, restitution, terrain.bumpers);
        }
        if self.velocity == Vec2::ZERO {
            return;
        }
        for step in steps(self.velocity * SECONDS_PER_TICK) {
            for axis in 0..2 {
                if !self.shift(axis, step[axis], mobility.half_side, terrain) {
                    self.velocity[axis] = 0.0;
                    if input.walk[1 - axis] == 0 && input.walk[axis] != 0 {
                        self.round_corner(axis, step[axis], mobility.half_side, terrain);
                    }
                }
            }
        }
    }

    fn bounce(&mut self, radius: f32, restitution: f32, bumpers: &[Entity]) {
        let next = self.pos + self.velocity * SECONDS_PER_TICK;
        for bumper in bumpers
            .iter()
            .filter(|bumper| next.distance_squared(bumper.pos) < (radius + bumper.radius).powi(2))
        {
            let outwards = (self.pos - bumper.pos).normalize_or(Vec2::X);
            self.velocity -= outwards * (1.0 + restitution) * self.velocity.dot(outwards).min(0.0);
        }
    }

    /// A player who walks at a gap and clips its corner is eased in, rather than stopped.
    fn round_corner(&mut self, axis: usize, distance: f32, half_side: f32, terrain: Terrain<'_>) {
        let mut ahead = self.pos;
        ahead[axis] += 1f32.copysign(distance);
        if self.may_enter(tile_at(ahead), terrain) {
            let off_centre = (middle_of(tile_at(self.pos)) - self.pos)[1 - axis];
            self.shift(1 - axis, off_centre.clamp(-distance.abs(), distance.abs()), half_side, terrain);
        }
    }

    #[inline]
    pub(crate) fn may_enter(&self, tile: Pos, terrain: Terrain<'_>) -> bool {
        self.is_within_bounds(tile, terrain) && !self.is_kept_from(tile, terrain)
    }

    /// Whether a thing keeps it off a tile. A slide opens no lock, so that no key is spent by accident.
    #[inline]
    fn is_kept_from(&self, tile: Pos, terrain: Terrain<'_>) -> bool {
        let obstacles = terrain.obstacles();
        let keeps_out = |barrier| {
            // Whoever is in a door when it shuts may still leave it.
            let is_inside = obstacles.shut_barrier_at(tile_at(self.pos)) == Some(barrier);
            let unlocks = self.slide.is_none() && obstacles.can_unlock(barrier);
            !is_inside && !unlocks
        };
        obstacles.has_things()
            && (obstacles.is_pit_or_crate(tile) || obstacles.shut_barrier_at(tile).is_some_and(keeps_out))
    }

    /// Whether the tile can be walked on, and is not outside a fight that it is locked in.
    #[inline]
    pub(crate) fn is_within_bounds(&self, tile: Pos, terrain: Terrain<'_>) -> bool {
        match (terrain.level.map.tile(tile), self.locked_in(terrain)) {
            (Tile::Door, Some(_)) => false,
            (Tile::Floor, Some(room)) => terrain.level.layout.room_at(tile).is_none_or(|other| other == room),
            (tile, _) => tile.is_walkable(),
        }
    }

    /// A short move along one axis. Says whether it went all the way.
    #[inline]
    fn shift(&mut self, axis: usize, distance: f32, half_side: f32, terrain: Terrain<'_>) -> bool {
        let (map, obstacles) = (&terrain.level.map, terrain.obstacles());
        let is_barred = |tile| {
            let sign = if distance < 0.0 { -1 } else { 1 };
            let direction = if axis == 0 { Pos::new(sign, 0) } else { Pos::new(0, sign) };
            let goes_against = |end| obstacles.turns_back(end, direction);
            obstacles.has_things()
                && (self.is_kept_from(tile, terrain) || goes_against(tile) || goes_against(tile_at(self.pos)))
        };
        // Someone who has just come in still overlaps the door, and must not snag on it.
        let is_well_inside =
            || covered(self.pos, half_side).positions().all(|tile| self.is_within_bounds(tile, terrain));
        let is_solid = |tile| {
            !map.tile(tile).is_walkable()
                || is_barred(tile)
                || (!self.is_within_bounds(tile, terrain) && is_well_inside())
        };
        let outcome = step_along(self.pos, half_side, axis, distance, is_solid);
        let (Ok(next) | Err(next)) = outcome;
        let tile = tile_at(next);
        if tile != tile_at(self.pos) {
            if !self.is_within_bounds(tile, terrain) || is_barred(tile) {
                return false;
            }
            let last_entered = self.room.filter(|_| map.tile(tile) != Tile::Door);
            self.room = terrain.level.layout.room_at(tile).or(last_entered);
        }
        self.pos = next;
        outcome.is_ok()
    }

    /// Moves to the middle of its tile if a new wall, or its own growth, has it overlapping one.
    pub(crate) fn clear_of_walls(&mut self, half_side: f32, level: &Level) {
        if !covered(self.pos, half_side).positions().all(|tile| level.map.tile(tile).is_walkable()) {
            let (middle, slack) = (middle_of(tile_at(self.pos)), (0.49 - half_side).max(0.0));
            self.pos = self.pos.clamp(middle - slack, middle + slack);
        }
    }
}
