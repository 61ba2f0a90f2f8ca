//! One tick of a dungeon: waking, attacking, wounds, and rooms that fall.

use std::sync::Arc;

use level::grid::tile_at;
use level::layout::RoomId;

use super::fighter;
use super::fighter::Fighter;
use super::state::Dungeon;
use crate::combat::{Chamber, Team};
use crate::harm::Harm;
use crate::movement::Obstacles;
use crate::world::{GameEvent, World};

impl Dungeon {
    pub(super) fn fight(&mut self, world: &mut World) {
        self.fallen.retain(|&(gone_at, _)| gone_at > world.tick);
        self.return_the_dead(world);
        if self.victory.is_none() {
            self.wake_rooms(world);
            self.play_things(world);
        }
        self.take_sides(world);
        let obstacles = Obstacles { level: &world.level, flags: &world.progress.flags };
        for player in world.players.values().filter(|player| !player.is_away) {
            if let Some(fighter) = self.party.get_mut(&player.id).filter(|fighter| fighter.is_alive()) {
                fighter.use_weapon(player, obstacles, &mut self.combat, &mut world.ids);
            }
        }
        let fighting = std::mem::take(&mut world.progress.fighting);
        for room in &fighting {
            if let Some(chamber) = self.chambers.get_mut(room) {
                chamber.act(world, &mut self.combat);
            }
        }
        self.combat.fly_shots(world.obstacles());
        self.land_blows(world);
        self.batter_crates(world);
        for &room in fighting.iter() {
            self.count_the_dead(world, room);
        }
        world.progress.fighting = fighting;
        world.progress.fighting.retain(|room| self.chambers.contains_key(room));
    }

    fn play_things(&mut self, world: &mut World) {
        if world.level.layout.things().is_empty() {
            return;
        }
        self.track_areas(world);
        self.hand_out_rewards(world);
        self.spring_traps(world);
        self.win_if_shut_in(world);
        self.answer_use_buttons(world);
    }

    fn return_the_dead(&mut self, world: &mut World) {
        let is_due = |(_, fighter): &(_, &Fighter)| fighter.returns_at.is_some_and(|tick| tick <= world.tick);
        for id in self.party.iter().filter(is_due).map(|(&id, _)| id).collect::<Vec<_>>() {
            let tile = fighter::arrival(
                world,
                self.place_to_return_to(world, id),
                self.party.keys().copied().filter(|&other| other != id),
            );
            self.party.entry(id).and_modify(|fighter| fighter.stand_up(world, id, tile));
        }
    }

    fn wake_rooms(&mut self, world: &mut World) {
        let mut woken = Vec::new();
        for player in world.present() {
            let tile = Some(tile_at(player.body.pos));
            if let Some(fighter) = self.party.get_mut(&player.id).filter(|fighter| fighter.last_tile != tile)
            {
                fighter.last_tile = tile;
                woken.extend(self.sleeping_rooms.woken_by(&player.body, &world.level));
            }
        }
        for room in woken {
            self.chambers.insert(room, Chamber::wake(room, world));
            insert_in_order(&mut world.progress.locked, room);
        }
    }

    /// Works out who is in a fight with whom, and raises the boss when its room is first entered.
    fn take_sides(&mut self, world: &mut World) {
        let players = world.present().filter_map(|player| self.party.get(&player.id)?.target(player));
        self.combat.targets.replace(players.filter(|player| self.chambers.contains_key(&player.room)));
        let is_occupied = |room: RoomId| !self.combat.targets.of(room, Team::Players).is_empty();
        for room in world.progress.fighting.drain(..).filter(|&room| !is_occupied(room)) {
            self.chambers.entry(room).and_modify(Chamber::pause);
        }
        world.progress.fighting.extend(self.combat.targets.rooms());
        if let Some((room, spawner)) =
            world.level.layout.boss().filter(|&(room, _)| !self.boss_has_appeared && is_occupied(room))
            && let Some(chamber) = self.chambers.get_mut(&room)
        {
            let tile = chamber.free_tile(spawner, world);
            let mut boss = (self.make_boss)(world, &self.party, tile);
            boss.body.is_boss = true;
            chamber.enemies.push(boss);
            self.boss_has_appeared = true;
        }
        let chambers = world.progress.fighting.iter().filter_map(|room| self.chambers.get(room));
        self.combat.targets.extend(chambers.flat_map(Chamber::targets));
        // Turrets shoot where there is no fight, too.
        if self.lookup.has_turrets() {
            let players = world.present().filter_map(|player| self.party.get(&player.id)?.target(player));
            self.combat.targets.extend(players.filter(|player| !self.chambers.contains_key(&player.room)));
        }
    }

    fn land_blows(&mut self, world: &mut World) {
        for blow in self.combat.blows.drain(..) {
            if let Some(id) = blow.victim.id.player() {
                let by = blow.species.map_or(Harm::Turret, Harm::Enemy);
                self.party.entry(id).and_modify(|fighter| fighter.hurt(world, id, blow.damage, by));
                continue;
            }
            let enemies =
                self.chambers.get_mut(&blow.victim.room).into_iter().flat_map(|chamber| &mut chamber.enemies);
            let Some(body) = enemies
                .map(|enemy| &mut enemy.body)
                .find(|body| body.looks.id == blow.victim.id && body.is_alive())
            else {
                continue;
            };
            // Weaker blows in place of more health, so that a fight follows players who come, fall and go.
            let helpers = self.combat.targets.of(blow.victim.room, Team::Players).len().saturating_sub(1);
            let toughness = 1.0 + world.level.rules.enemy.health_per_player * helpers as f32;
            body.health = (body.health - world.damage_dealt(blow.attacker, blow.damage) / toughness).max(0.0);
            if let Some(slayer) = blow.attacker.player().and_then(|id| world.players.get_mut(&id)) {
                slayer.score = slayer.score.saturating_add(u32::from(!body.is_alive()));
            }
        }
    }

    fn count_the_dead(&mut self, world: &mut World, room: RoomId) {
        let Some(chamber) = self.chambers.get_mut(&room) else { return };
        let slain = chamber.remove_the_dead(world, &mut self.combat);
        let boss_fell = slain.iter().any(|enemy| enemy.body.is_boss);
        if chamber.is_empty() && !boss_fell {
            chamber.call_wave(world);
        }
        let is_cleared = chamber.is_empty() || boss_fell;
        if !slain.is_empty() {
            // Their last blows land before a cleared room heals.
            self.land_blows(world);
        }
        for enemy in slain.iter() {
            self.lay_to_rest(&enemy.body, world.tick);
        }
        if is_cleared {
            self.clear(world, room);
            self.boss_is_dead |= boss_fell;
            let was_the_last = boss_fell || (self.fights_left == 0 && world.level.layout.boss().is_none());
            if was_the_last && !self.lookup.has_exits() {
                self.win(world);
            }
        }
    }

    fn clear(&mut self, world: &mut World, room: RoomId) {
        let level = Arc::clone(&world.level);
        let layout = &level.layout;
        for enemy in self.chambers.remove(&room).into_iter().flat_map(|chamber| chamber.enemies) {
            self.lay_to_rest(&enemy.body, world.tick);
        }
        self.cleared_floor.extend(layout.strips_of(room));
        self.checkpoint = Some(world.obstacles().footing_in(room, layout.central_tile(room)));
        self.fights_left = self.fights_left.saturating_sub(layout.is_reachable(room).into());
        for player in world.players.values().filter(|player| player.body.room == Some(room)) {
            if let Some(fighter) = self.party.get_mut(&player.id).filter(|fighter| fighter.is_alive()) {
                fighter.health = world.full_health();
            }
        }
        world.progress.locked.retain(|&locked| locked != room);
        insert_in_order(&mut world.progress.cleared, room);
        world.events.push(GameEvent::RoomCleared(room));
    }
}

fn insert_in_order(rooms: &mut Vec<RoomId>, room: RoomId) {
    if let Err(index) = rooms.binary_search(&room) {
        rooms.insert(index, room);
    }
}
