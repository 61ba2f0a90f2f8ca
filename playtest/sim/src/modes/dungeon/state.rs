//! A dungeon in play: its party, its rooms, and how a game begins and is won.

use std::collections::BTreeMap;

use formats::{Pos, Rect};
use glam::Vec2;
use level::layout::RoomId;
use level::things::{ThingFlags, ThingIndex};

use super::fighter::{self, Fighter};
use super::nearby::NearbyChambers;
use super::sleeping_rooms::SleepingRooms;
use super::thing_lookup::ThingLookup;
use crate::combat::{Chamber, CombatState, Enemy, EnemyBody};
use crate::entity::{Entity, PlayerId, Pose};
use crate::status::{DungeonStatus, Victory};
use crate::things::usable;
use crate::time::{Tick, ticks};
use crate::world::{GameEvent, Player, World};

/// Long enough that a snapshot shows the death even when a few are lost.
const TICKS_SHOWN_DEAD: Tick = 24;

pub(crate) type Party = BTreeMap<PlayerId, Fighter>;

/// Makes the boss, on the given tile.
pub(crate) type BossMaker = fn(&mut World, &Party, Pos) -> Enemy;

pub(crate) struct Dungeon {
    pub(super) party: Party,
    pub(super) sleeping_rooms: SleepingRooms,
    pub(super) chambers: BTreeMap<RoomId, Chamber>,
    pub(super) nearby: NearbyChambers,
    pub(super) combat: CombatState,
    pub(super) lookup: ThingLookup,
    /// The share of its health that each struck crate has lost.
    pub(super) crate_damage: BTreeMap<ThingIndex, f32>,
    /// Slain enemies, and when each stops being shown.
    pub(super) fallen: Vec<(Tick, Entity)>,
    /// The floor of cleared rooms. Tiles outlast the room numbers that live edits change.
    pub(super) cleared_floor: Vec<Rect>,
    pub(super) checkpoint: Option<Pos>,
    pub(super) fights_left: u32,
    pub(super) make_boss: BossMaker,
    pub(super) boss_has_appeared: bool,
    pub(super) boss_is_dead: bool,
    /// The party's areas and the flags when a way to an exit was last looked for.
    pub(super) last_searched: Option<(Vec<Option<u32>>, ThingFlags)>,
    pub(super) started_at: Tick,
    pub(super) victory: Option<Victory>,
}

impl Dungeon {
    pub(crate) fn new(world: &mut World, make_boss: BossMaker) -> Dungeon {
        let mut dungeon = Dungeon {
            party: Party::new(),
            sleeping_rooms: SleepingRooms::default(),
            chambers: BTreeMap::new(),
            nearby: NearbyChambers::default(),
            combat: CombatState::default(),
            lookup: ThingLookup::default(),
            crate_damage: BTreeMap::new(),
            fallen: Vec::new(),
            cleared_floor: Vec::new(),
            checkpoint: None,
            fights_left: 0,
            make_boss,
            boss_has_appeared: false,
            boss_is_dead: false,
            last_searched: None,
            started_at: world.tick,
            victory: None,
        };
        dungeon.survey(world);
        dungeon
    }

    /// Finds the fights that are left, given what is cleared and what is awake.
    pub(super) fn survey(&mut self, world: &mut World) {
        (self.lookup, self.last_searched) = (ThingLookup::of(&world.level), None);
        let (layout, progress) = (&world.level.layout, &mut world.progress);
        let boss_room = layout.boss_room();
        let holds_a_fight = |room: &RoomId| {
            let is_manned = layout.enemies(*room) > 0 && progress.cleared.binary_search(room).is_err();
            is_manned
                || self.chambers.contains_key(room)
                || (Some(*room) == boss_room && !self.is_past_the_boss())
        };
        let fights: Vec<_> = layout.rooms().map(|(room, _)| room).filter(holds_a_fight).collect();
        self.fights_left = fights.iter().filter(|&&room| layout.is_reachable(room)).count() as u32;
        self.sleeping_rooms =
            SleepingRooms::new(layout, fights.into_iter().filter(|room| !self.chambers.contains_key(room)));
        self.party.values_mut().for_each(|fighter| fighter.last_tile = None);
        progress.locked = self.chambers.keys().copied().collect();
    }

    pub(super) fn is_past_the_boss(&self) -> bool {
        self.boss_is_dead || self.victory.is_some()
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
            self.enlist(world, id, veterans.remove(&id).unwrap_or_default(), None);
        }
    }

    /// Adds a player near `place`, or else at the start.
    pub(super) fn enlist(
        &mut self,
        world: &mut World,
        id: PlayerId,
        mut fighter: Fighter,
        place: Option<Pos>,
    ) {
        let tile = fighter::arrival(world, place, self.party.keys().copied());
        fighter.stand_up(world, id, tile);
        self.party.insert(id, fighter);
    }

    pub(super) fn win(&mut self, world: &mut World) {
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

    pub(super) fn lay_to_rest(&mut self, body: &EnemyBody, tick: Tick) {
        let remains = Entity { pose: Pose::Dead, velocity: Vec2::ZERO, health: 0.0, ..body.entity() };
        self.fallen.push((tick + TICKS_SHOWN_DEAD, remains));
    }

    pub(crate) fn dungeon_status(&self, world: &World, player: &Player) -> DungeonStatus {
        let level = &world.level;
        let boss_chamber = level.layout.boss().and_then(|(room, _)| self.chambers.get(&room));
        let boss = boss_chamber.and_then(|chamber| chamber.enemies.iter().find(|enemy| enemy.body.is_boss));
        let chamber = player.body.room.and_then(|room| self.chambers.get(&room));
        let is_cut_off = self.party.get(&player.id).is_some_and(|fighter| fighter.cut_off_from.is_some());
        DungeonStatus {
            can_rejoin: is_cut_off && usable(level, &world.progress, &player.body, player.facing).is_none(),
            enemies_left: chamber.map_or(0, |chamber| chamber.enemies_left(level)),
            fights_left: self.fights_left,
            boss_health: boss.map(|boss| boss.body.health_share()),
            started_at: self.started_at,
            victory: self.victory,
            ..self.party.get(&player.id).map(Fighter::status).unwrap_or_default()
        }
    }
}
