//! Walking a route among things: breaking the crates on it, and timing spikes and bolts.

use formats::Pos;
use glam::Vec2;
use level::grid::{middle_of, tile_at};
use level::things::Rhythm;

use super::ground::{is_plain, obstacles, spikes_on, terrain};
use crate::bots::route::{Route, Walk, heading};
use crate::entity::Role;
use crate::game::Sight;
use crate::input::{Input, Weapon};
use crate::movement::collision::covered;
use crate::things::{spikes_at, usable};
use crate::time::{TICKS_PER_SECOND, Tick, ticks};

/// "Use" is held for this long, and let go for as long.
const TICKS_PER_KICK: Tick = 8;
/// Slack in crossing spikes, for a late start.
const SPARE_TICKS: Tick = 4;
/// Seconds that it looks ahead for bolts, and the tiles by which it wants them to miss.
const BOLT_HORIZON: f32 = 0.3;
const BOLT_MARGIN: f32 = 0.15;
const PATIENCE_WITH_BOLTS: Tick = 2 * TICKS_PER_SECOND;
/// Waypoints that a slide covers.
const SLIDE_STEPS: usize = 6;

#[derive(Default)]
pub(super) struct Legwork {
    /// Since when it has stood before spikes, and on which tile.
    waiting: Option<(Tick, Pos)>,
    /// For how long bolts have kept it standing.
    held_up: Tick,
    /// The aim of a slide that it wants to make.
    pub(super) slide: Option<Vec2>,
}

impl Legwork {
    /// The keys that follow the route; none at its end or off it.
    pub(super) fn follow(&mut self, sight: &Sight<'_>, route: &mut Route) -> Option<Input> {
        let walk = route.walk(tile_at(sight.body.pos), |tile| is_plain(sight, tile))?;
        if self.stops_for_spikes(sight, route) || self.stops_for_a_bolt(sight, walk) {
            return Some(Input { aim: heading(walk), ..Input::default() });
        }
        Some(break_crate(sight, walk).unwrap_or(Input { walk, aim: heading(walk), ..Input::default() }))
    }

    /// Slides along the route if the way is clear of all things.
    pub(super) fn hurry(&mut self, sight: &Sight<'_>, route: &Route) {
        let is_clear =
            |pos| covered(pos, sight.mobility.half_side).positions().all(|tile| is_plain(sight, tile));
        let slide = route.ahead(SLIDE_STEPS).and_then(|landing| slide_to(sight, landing));
        self.slide =
            self.slide.or(slide.filter(|(_, path)| path.iter().copied().all(is_clear)).map(|(aim, _)| aim));
    }

    /// Lets a bolt pass that would hit it walking and miss it standing, unless the fire never lets up.
    fn stops_for_a_bolt(&mut self, sight: &Sight<'_>, walk: Walk) -> bool {
        let radius = sight.level.rules.turret.hit_radius + BOLT_MARGIN;
        let is_hit = |velocity: Vec2, radius: f32| {
            sight.entities.iter().filter(|entity| entity.role == Role::Hazard).any(|bolt| {
                let (offset, closing) = (bolt.pos - sight.body.pos, bolt.velocity - velocity);
                let when =
                    (-offset.dot(closing) / closing.length_squared().max(1e-3)).clamp(0.0, BOLT_HORIZON);
                (offset + closing * when).length() < radius
            })
        };
        let should_wait = is_hit(heading(walk) * sight.mobility.speed, radius)
            && !is_hit(Vec2::ZERO, radius - BOLT_MARGIN)
            && spikes_on(sight, tile_at(sight.body.pos)).is_none();
        self.held_up = if should_wait { self.held_up.saturating_add(1) } else { 0 };
        should_wait && self.held_up < PATIENCE_WITH_BOLTS
    }

    /// Waits for a moment at which all the spikes ahead can be crossed. If one period brings none, it slides
    /// over them, or else takes the wound.
    fn stops_for_spikes(&mut self, sight: &Sight<'_>, route: &Route) -> bool {
        let here = tile_at(sight.body.pos);
        let ahead: Vec<_> = route.upcoming().map_while(|tile| spikes_on(sight, tile)).collect();
        if spikes_on(sight, here).is_some() || can_cross(sight, &ahead) {
            self.waiting = None;
            return false;
        }
        self.waiting.take_if(|&mut (_, tile)| tile != here);
        let (since, _) = *self.waiting.get_or_insert((sight.tick, here));
        let longest_period = ahead.iter().map(|rhythm| ticks(rhythm.period)).max().unwrap_or(0);
        if sight.tick.saturating_sub(since) < longest_period || sight.body.slide_cooldown > 0 {
            return sight.tick.saturating_sub(since) < longest_period + TICKS_PER_SECOND;
        }
        let landing = route.ahead(ahead.len()).filter(|&tile| is_plain(sight, tile));
        self.slide = landing.and_then(|landing| slide_to(sight, landing)).map(|(aim, _)| aim);
        self.slide.is_some()
    }
}

/// Whether a walk that starts now finds each of these spikes down for as long as it is on them.
fn can_cross(sight: &Sight<'_>, spikes: &[Rhythm]) -> bool {
    let seconds_per_tile = 1.0 / sight.mobility.speed.max(0.1);
    spikes.iter().enumerate().all(|(before, &rhythm)| {
        let arrival = ticks(before as f32 * seconds_per_tile);
        let stay = ticks(2.0 * seconds_per_tile) + SPARE_TICKS;
        let state = spikes_at(rhythm, sight.tick.saturating_add(arrival), &sight.level.rules);
        !state.is_up && state.changes_in > Some(stay)
    })
}

/// The aim and the path of a slide that really ends on `landing`, and passes no barrier.
fn slide_to(sight: &Sight<'_>, landing: Pos) -> Option<(Vec2, Vec<Vec2>)> {
    let aim = middle_of(landing) - sight.body.pos;
    let path = sight.body.can_slide().then(|| sight.body.slide_path(aim, sight.mobility, terrain(sight)))?;
    let is_on_a_barrier = |&pos: &Vec2| sight.level.layout.things().barrier_at(tile_at(pos)).is_some();
    (tile_at(*path.last()?) == landing && !path.iter().any(is_on_a_barrier)).then_some((aim, path))
}

/// The sword and the kicks that break a crate which these keys would walk into.
pub(super) fn break_crate(sight: &Sight<'_>, walk: Walk) -> Option<Input> {
    let ahead = tile_at(sight.body.pos) + Pos::new(walk[0].into(), walk[1].into());
    let in_the_way = obstacles(sight).crate_at(ahead).filter(|_| walk.contains(&0))?;
    let aim = heading(walk);
    let would_kick = usable(sight.level, sight.progress, &sight.body, aim) == Some(in_the_way);
    let interact = would_kick && (sight.tick / TICKS_PER_KICK).is_multiple_of(2);
    Some(Input { aim, attack: true, weapon: Weapon::Sword, interact, ..Input::default() })
}
