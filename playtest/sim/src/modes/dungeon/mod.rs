//! Dungeon mode: fight from the spawn through locking chambers, and kill the boss.

mod edit;
mod fight;
mod fighter;
mod sleeping_rooms;

use std::collections::BTreeMap;

use formats::{Pos, Rect};
use level::Level;
use level::layout::RoomId;
use serde::{Deserialize, Serialize};

pub(crate) use fighter::Fighter;
use sleeping_rooms::SleepingRooms;

use super::{Mode, Status};
use crate::combat::{Chamber, CombatState, Enemy, Species};
use crate::time::{Tick, ticks};
use crate::world::{GameEvent, Player, Progress, World};
use crate::{Entity, PlayerId};

pub(super) fn start(world: &mut World) -> Box<dyn Mode> {
    Box::new(Dungeon::new(world, |world, _, tile| {
        Species::Boss.spawn(world.ids.next(), tile, &world.level.rules)
    }))
}

/// What one player's HUD shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DungeonStatus {
    pub health: f32,
    /// Set while the player is dead.
    pub returns_at: Option<Tick>,
    pub has_boomerang: bool,
    pub deaths: u32,
    /// In the player's room, waves to come included.
    pub enemies_left: u32,
    /// Reachable rooms that have a fight left.
    pub fights_left: u32,
    /// From 0 to 1, once the boss has appeared.
    pub boss_health: Option<f32>,
    pub started_at: Tick,
    pub victory: Option<Victory>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Victory {
    pub won_at: Tick,
    /// When the results give way to the next game.
    pub next_at: Tick,
}

pub(crate) type Party = BTreeMap<PlayerId, Fighter>;
/// Makes the boss, on the given tile.
pub(crate) type BossMaker = fn(&mut World, &Party, Pos) -> Enemy;

pub(crate) struct Dungeon {
    party: Party,
    sleeping_rooms: SleepingRooms,
    chambers: BTreeMap<RoomId, Chamber>,
    combat: CombatState,
    /// Slain enemies, and when each stops being shown.
    fallen: Vec<(Tick, Entity)>,
    /// The floor of cleared rooms. Tiles outlast the room numbers that live edits change.
    cleared_floor: Vec<Rect>,
    checkpoint: Option<Pos>,
    fights_left: u32,
    make_boss: BossMaker,
    boss_has_appeared: bool,
    started_at: Tick,
    victory: Option<Victory>,
}

impl Dungeon {
    pub(crate) fn new(world: &mut World, make_boss: BossMaker) -> Dungeon {
        world.progress = Progress::default();
        let mut dungeon = Dungeon {
            party: Party::new(),
            sleeping_rooms: SleepingRooms::default(),
            chambers: BTreeMap::new(),
            combat: CombatState::default(),
            fallen: Vec::new(),
            cleared_floor: Vec::new(),
            checkpoint: None,
            fights_left: 0,
            make_boss,
            boss_has_appeared: false,
            started_at: world.tick,
            victory: None,
        };
        dungeon.survey(world);
        dungeon
    }

    /// Finds the fights that are left, given what is cleared and what is awake.
    fn survey(&mut self, world: &mut World) {
        let (layout, progress) = (&world.level.layout, &mut world.progress);
        let boss_room = layout.boss().map(|(room, _)| room);
        let holds_a_fight = |room: &RoomId| {
            let is_manned = layout.enemies(*room) > 0 && progress.cleared.binary_search(room).is_err();
            is_manned
                || self.chambers.contains_key(room)
                || (Some(*room) == boss_room && self.victory.is_none())
        };
        let fights: Vec<_> = layout.rooms().map(|(room, _)| room).filter(holds_a_fight).collect();
        self.fights_left = fights.iter().filter(|&&room| layout.is_reachable(room)).count() as u32;
        self.sleeping_rooms =
            SleepingRooms::new(layout, fights.into_iter().filter(|room| !self.chambers.contains_key(room)));
        self.party.values_mut().for_each(|fighter| fighter.last_tile = None);
        progress.locked = self.chambers.keys().copied().collect();
    }

    pub(crate) fn boss_has_appeared(&self) -> bool {
        self.boss_has_appeared
    }

    /// Whether the results have been shown for long enough.
    pub(crate) fn is_over(&self, tick: Tick) -> bool {
        self.victory.is_some_and(|victory| tick >= victory.next_at)
    }

    /// Takes the party, healed, to the start of the world's level, with every enemy fresh.
    pub(crate) fn begin_anew(&mut self, world: &mut World) {
        let mut veterans = std::mem::take(&mut self.party);
        *self = Dungeon::new(world, self.make_boss);
        world.events.push(GameEvent::Restarted);
        for id in world.players.keys().copied().collect::<Vec<_>>() {
            self.enlist(world, id, veterans.remove(&id).unwrap_or_default());
        }
    }

    fn enlist(&mut self, world: &mut World, id: PlayerId, mut fighter: Fighter) {
        let tile = fighter::arrival(world, None, self.party.keys().copied());
        fighter.stand_up(world, id, tile);
        self.party.insert(id, fighter);
    }

    fn win(&mut self, world: &mut World) {
        let next_at = world.tick + ticks(world.level.rules.dungeon.results_seconds);
        self.victory = Some(Victory { won_at: world.tick, next_at });
        // The results are read in peace.
        for mut chamber in std::mem::take(&mut self.chambers).into_values() {
            chamber.enemies.drain(..).for_each(|enemy| self.lay_to_rest(&enemy.body, world.tick));
        }
        self.combat.clear_shots();
        world.progress.locked.clear();
        world.progress.fighting.clear();
        world.events.push(GameEvent::Won);
    }

    pub(crate) fn dungeon_status(&self, world: &World, player: &Player) -> DungeonStatus {
        let level = &world.level;
        let boss_chamber = level.layout.boss().and_then(|(room, _)| self.chambers.get(&room));
        let boss = boss_chamber
            .and_then(|chamber| chamber.enemies.iter().find(|enemy| enemy.body.species.is_boss()));
        let chamber = player.body.room.and_then(|room| self.chambers.get(&room));
        DungeonStatus {
            enemies_left: chamber.map_or(0, |chamber| chamber.enemies_left(level)),
            fights_left: self.fights_left,
            boss_health: boss.map(|boss| boss.body.health_share()),
            started_at: self.started_at,
            victory: self.victory,
            ..self.party.get(&player.id).map(Fighter::status).unwrap_or_default()
        }
    }
}

impl Mode for Dungeon {
    fn join(&mut self, world: &mut World, player: PlayerId) {
        // Teammates may have been waiting for a long time.
        if !world.players.values().any(|other| other.is_human && other.id != player) {
            self.started_at = world.tick;
        }
        self.enlist(world, player, Fighter::default());
    }

    fn leave(&mut self, _: &mut World, player: PlayerId) {
        self.party.remove(&player);
    }

    fn step(&mut self, world: &mut World) {
        if self.is_over(world.tick) {
            world.players.values_mut().for_each(|player| player.score = 0);
            self.party.clear();
            self.begin_anew(world);
        }
        self.fight(world);
    }

    fn edited(&mut self, world: &mut World, old: &Level, shift: Pos) {
        self.follow_edit(world, old, shift);
    }

    fn entities(&self, world: &World, entities: &mut Vec<Entity>) {
        for player in world.present() {
            if let Some(fighter) = self.party.get(&player.id) {
                entities.push(fighter.entity(player, &world.level.rules));
                entities.extend(fighter.arms.boomerang_in_flight());
            }
        }
        for enemy in self.chambers.values().flat_map(|chamber| &chamber.enemies) {
            entities.push(enemy.body.entity());
            entities.extend(enemy.brain.missile());
        }
        entities.extend(self.fallen.iter().map(|&(_, entity)| entity));
        entities.extend(self.combat.shots());
    }

    fn status(&self, world: &World, player: &Player) -> Status {
        Status::Dungeon(self.dungeon_status(world, player))
    }

    fn clear_room(&mut self, world: &mut World, host: PlayerId) {
        let room = world.players.get(&host).and_then(|host| host.body.room);
        if let Some(chamber) = room.and_then(|room| self.chambers.get_mut(&room)) {
            chamber.cancel_waves();
            for enemy in &mut chamber.enemies {
                enemy.body.health = 0.0;
            }
        }
    }
}
