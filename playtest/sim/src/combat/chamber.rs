//! A room that has woken: its enemies, their waves, and how they find their way.

use formats::Pos;
use glam::Vec2;
use level::Level;
use level::grid::{Distances, Flood, line_is_clear, middle_of, offset_of, tile_at};
use level::kit::enemies::SUMMONS_BY_GENERATION;
use level::layout::RoomId;

use super::aim::can_reach;
use super::brain::spawn_enemy;
use super::enemy::{ENEMY_HALF_SIDE, Enemy, EnemyBody, EnemyContext, Intent, Summons, is_within, may_stand};
use super::roster::{Placement, draw_species, wave};
use super::state::CombatState;
use super::targets::{Target, Team};
use crate::entity::Pose;
use crate::movement::Obstacles;
use crate::movement::collision::covered;
use crate::time::{Tick, ticks};
use crate::world::World;

const TICKS_BETWEEN_PLANS: Tick = 10;
const TICKS_BETWEEN_SEARCHES: Tick = 40;
/// Bounds a search in a huge room. Enemies beyond it walk straight at the player.
const MAX_SEARCHED_TILES: u32 = 6000;

pub(crate) struct Chamber {
    pub(crate) room: RoomId,
    pub(crate) enemies: Vec<Enemy>,
    /// Whether a player has been inside.
    pub(crate) is_disturbed: bool,
    /// Members of the wave who lie in ambush, and can be neither seen nor hit.
    hidden: Vec<Placement>,
    /// For how long players have been here with only hidden enemies left.
    quiet_ticks: Tick,
    waves_called: u32,
    enemies_called: u32,
    /// Steps to the nearest player, and when they were counted.
    scent: Option<(Tick, Flood)>,
}

impl Chamber {
    pub(crate) fn wake(room: RoomId, world: &mut World) -> Chamber {
        let mut chamber = Chamber {
            room,
            enemies: Vec::new(),
            is_disturbed: false,
            hidden: Vec::new(),
            quiet_ticks: 0,
            waves_called: 0,
            enemies_called: 0,
            scent: None,
        };
        chamber.call_wave(world);
        chamber
    }

    pub(crate) fn call_wave(&mut self, world: &mut World) {
        for placement in wave(&world.level, self.room, world.seed, self.waves_called) {
            self.enemies_called = self.enemies_called.saturating_add(1);
            if placement.ambush {
                self.hidden.push(placement);
            } else {
                self.add(placement, world);
            }
        }
        self.waves_called += 1;
    }

    /// Whether nobody is left of the wave, seen or hidden.
    pub(crate) fn is_empty(&self) -> bool {
        self.enemies.is_empty() && self.hidden.is_empty()
    }

    /// Takes in the enemies of a room that a live edit has merged with this one.
    pub(crate) fn absorb(&mut self, other: Chamber) {
        self.enemies.extend(other.enemies);
        self.hidden.extend(other.hidden);
    }

    fn add(&mut self, placement: Placement, world: &mut World) -> &mut EnemyBody {
        let tile = self.free_tile(placement.tile, world);
        let mut enemy = spawn_enemy(&world.level.rules.species[placement.species], world.ids.next(), tile);
        enemy.body.holds = placement.hold;
        &mut self.enemies.push_mut(enemy).body
    }

    /// Shows the hidden enemies that a player has come near. With nobody else left to fight they lose
    /// patience, so that players are never locked in with an enemy whom they cannot find.
    fn spring_ambushes(&mut self, world: &mut World, players: &[Target]) {
        let rules = &world.level.rules.ambush;
        self.quiet_ticks = if self.enemies.is_empty() { self.quiet_ticks + 1 } else { 0 };
        let is_impatient = self.quiet_ticks > ticks(rules.patience_seconds);
        let springs = |hidden: &mut Placement| {
            let is_near = |player: &Target| player.pos.distance(middle_of(hidden.tile)) <= rules.distance;
            is_impatient || players.iter().any(is_near)
        };
        for placement in self.hidden.extract_if(.., springs).collect::<Vec<_>>() {
            self.add(placement, world);
        }
    }

    /// `wanted`, or the next tile that can be stood on and that nobody stands on.
    pub(crate) fn free_tile(&self, wanted: Pos, world: &World) -> Pos {
        let level = &world.level;
        let is_free = |tile: Pos, _| {
            let players = world.present().map(|player| player.body.pos);
            players
                .chain(self.enemies.iter().map(|enemy| enemy.body.looks.pos))
                .all(|pos| tile_at(pos) != tile)
                && !world.obstacles().is_pit_or_crate(tile)
        };
        if is_free(wanted, 0) {
            return wanted;
        }
        let area = level.layout.room(self.room).bounds().grown(1);
        Distances::until(area, [wanted], |tile| is_within(level, self.room, tile), is_free)
            .1
            .unwrap_or(wanted)
    }

    /// The living, and those still to come.
    pub(crate) fn enemies_left(&self, level: &Level) -> u32 {
        let to_come = level.layout.enemies(self.room).saturating_sub(self.enemies_called);
        (self.enemies.len() + self.hidden.len()) as u32 + to_come
    }

    /// Leaves nobody to come after them, either.
    pub(crate) fn slay_all(&mut self) {
        (self.waves_called, self.enemies_called) = (u32::MAX / 2, u32::MAX);
        self.hidden.clear();
        for enemy in &mut self.enemies {
            (enemy.body.health, enemy.body.summons_left) = (0.0, 0);
        }
    }

    pub(crate) fn targets(&self) -> impl Iterator<Item = Target> {
        self.enemies.iter().map(|enemy| enemy.body.target(self.room))
    }

    /// Stills the enemies, for when the last player has gone.
    pub(crate) fn pause(&mut self) {
        for enemy in &mut self.enemies {
            (enemy.body.looks.velocity, enemy.body.looks.pose) = (Vec2::ZERO, Pose::Ready);
            enemy.brain.pause();
        }
        self.scent = None;
    }

    /// One tick of every enemy, while players are in the room.
    pub(crate) fn act(&mut self, world: &mut World, combat: &mut CombatState) {
        self.is_disturbed = true;
        let (room, mut summons) = (self.room, Vec::new());
        self.spring_ambushes(world, combat.targets.of(room, Team::Players));
        let World { level, progress, tick, rng, ids, .. } = world;
        let flags = &progress.flags;
        let obstacles = Obstacles { level, flags };
        for Enemy { body, brain } in &mut self.enemies {
            let players = combat.targets.of(room, Team::Players);
            let known =
                body.intent.target.and_then(|id| players.binary_search_by_key(&id, |player| player.id).ok());
            let is_due = tick.wrapping_add(body.looks.id.0).is_multiple_of(TICKS_BETWEEN_PLANS);
            let target = match known {
                Some(index) if !is_due => players[index],
                _ => {
                    let Some(nearest) = nearest(players, body) else { return };
                    self.scent.take_if(|(counted, _)| *tick - *counted >= TICKS_BETWEEN_SEARCHES);
                    let next_tile = |from| {
                        let (_, scent) =
                            self.scent.get_or_insert_with(|| (*tick, scent_of(players, level, room)));
                        let passable = |tile| may_stand(obstacles, room, tile);
                        scent.spread_to(from, MAX_SEARCHED_TILES, passable).walk_from(from).nth(1)
                    };
                    body.intent = choose_intent(
                        body,
                        nearest,
                        combat.targets.of(room, Team::Enemies),
                        obstacles,
                        next_tile,
                    );
                    nearest
                }
            };
            body.looks.facing = (target.pos - body.looks.pos).normalize_or(body.looks.facing);
            brain.act(
                body,
                &mut EnemyContext { level, flags, room, target, combat, rng, ids, summons: &mut summons },
            );
        }
        self.summon(summons, world);
    }

    /// Takes out the slain, who make their last attacks.
    pub(crate) fn remove_the_dead(&mut self, world: &mut World, combat: &mut CombatState) -> Vec<Enemy> {
        let mut slain: Vec<_> = self.enemies.extract_if(.., |enemy| !enemy.body.is_alive()).collect();
        let (room, mut summons) = (self.room, Vec::new());
        let World { level, progress, rng, ids, .. } = world;
        for Enemy { body, brain } in &mut slain {
            let Some(target) = nearest(combat.targets.of(room, Team::Players), body) else { break };
            let flags = &progress.flags;
            brain.die(
                body,
                &mut EnemyContext { level, flags, room, target, combat, rng, ids, summons: &mut summons },
            );
        }
        self.summon(summons, world);
        slain
    }

    /// Adds as many as there is room for.
    fn summon(&mut self, summons: Vec<Summons>, world: &mut World) {
        let room_for = (world.level.rules.chamber.max_living as usize).saturating_sub(self.enemies.len());
        for Summons { species, beside, generation } in summons.into_iter().take(room_for) {
            let species = species.unwrap_or_else(|| draw_species(&world.level.rules.species, &mut world.rng));
            let tile = world.level.layout.nearest_tile(self.room, tile_at(beside));
            let body = self.add(Placement::roaming(species, tile), world);
            (body.generation, body.summons_left) = (generation, SUMMONS_BY_GENERATION[generation]);
        }
    }

    /// Follows an edit of the kit, which may have renumbered, changed or removed species.
    pub(crate) fn follow_species(&mut self, old: &Level, new: &Level) {
        self.enemies.retain_mut(|enemy| enemy.body.follow_species(old, new));
        for hidden in &mut self.hidden {
            hidden.species = new.rules.species.named_or_stand_in(&old.rules.species[hidden.species].name).id;
        }
    }

    /// Carries the fight on in the room that a live edit has made of this one.
    pub(crate) fn resettle(&mut self, room: RoomId, obstacles: Obstacles<'_>, shift: Pos) {
        let layout = &obstacles.level.layout;
        (self.room, self.scent) = (room, None);
        for hidden in &mut self.hidden {
            hidden.tile = layout.nearest_tile(room, hidden.tile + shift);
        }
        for looks in self.enemies.iter_mut().map(|enemy| &mut enemy.body.looks) {
            looks.pos += offset_of(shift);
            if !covered(looks.pos, ENEMY_HALF_SIDE).positions().all(|tile| may_stand(obstacles, room, tile)) {
                looks.pos = middle_of(obstacles.footing_in(room, tile_at(looks.pos)));
            }
        }
    }
}

fn nearest(players: &[Target], body: &EnemyBody) -> Option<Target> {
    players.iter().min_by_key(|player| player.pos.distance_squared(body.looks.pos).to_bits()).copied()
}

fn scent_of(players: &[Target], level: &Level, room: RoomId) -> Flood {
    Flood::new(level.layout.room(room).bounds().grown(2), players.iter().map(|player| tile_at(player.pos)))
}

fn choose_intent(
    body: &EnemyBody,
    target: Target,
    enemies: &[Target],
    obstacles: Obstacles<'_>,
    next_tile: impl FnOnce(Pos) -> Option<Pos>,
) -> Intent {
    let pos = body.looks.pos;
    let direct = (target.pos - pos).normalize_or_zero();
    let sees_target = can_reach(obstacles, pos, target.pos);
    // A line of sight may pass a corner that a body would catch on.
    let shoulder = direct.perp() * ENEMY_HALF_SIDE * 1.4;
    let ahead = pos.move_towards(target.pos, 1.5);
    let is_in_the_way = |tile| obstacles.stops_shots(tile) || obstacles.is_pit_or_crate(tile);
    let has_room = || {
        [shoulder, -shoulder].into_iter().all(|side| line_is_clear(pos + side, ahead + side, is_in_the_way))
    };
    let is_across_a_pit =
        || obstacles.has_things() && !line_is_clear(pos, target.pos, |tile| obstacles.is_pit_or_crate(tile));
    let next_tile =
        if sees_target && has_room() && !is_across_a_pit() { None } else { next_tile(tile_at(pos)) };
    let spacing = obstacles.level.rules.enemy.spacing;
    let push = |other: &Target| {
        // Two on one spot part by their ids.
        let away =
            (pos - other.pos).normalize_or(if other.id < body.looks.id { Vec2::X } else { Vec2::NEG_X });
        away * (1.0 - pos.distance(other.pos) / spacing)
    };
    let crowd = enemies
        .iter()
        .filter(|other| other.id != body.looks.id && pos.distance_squared(other.pos) < spacing * spacing);
    Intent {
        target: Some(target.id),
        sees_target,
        approach: next_tile.map_or(direct, |tile| (middle_of(tile) - pos).normalize_or_zero()),
        // Weaker than the approach, so that a queue still moves through a narrow way.
        elbow_room: (crowd.map(push).sum::<Vec2>() * 2.0).clamp_length_max(0.8),
    }
}
