//! Bots play one room, from its doors to the end of its fight.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use formats::{Encounter, Pos};
use level::Level;
use level::grid::tile_at;
use level::layout::RoomId;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::approaches::{Approaches, Entrance, Entrances};
use super::cut_out::CutOut;
use crate::bots::{Persona, Reflexes};
use crate::campaign::Campaign;
use crate::game::{Game, GameCommand};
use crate::time::{TICKS_PER_SECOND, Tick};
use crate::trial::{BotParty, Stuck, StuckCause, Tally, Watchdog};
use crate::upgrades::Upgrades;
use crate::world::GameEvent;

/// A run begins at any tick below this, so that it meets traps at any point of their rhythms.
const LATEST_START: Tick = 60 * TICKS_PER_SECOND;
const LONGEST_RUN: Tick = 30 * 60 * TICKS_PER_SECOND;

/// The sizes of party that curves are drawn for.
pub const PARTIES: [u16; 4] = [1, 2, 3, 4];

/// The bots that play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lineup {
    pub persona: Persona,
    pub reflexes: Option<Reflexes>,
    pub players: u16,
    pub seed: u64,
}

impl Lineup {
    /// One bot, and seed 1.
    pub fn one(persona: Persona) -> Lineup {
        Lineup { persona, reflexes: None, players: 1, seed: 1 }
    }
}

/// Its runs are numbered, and each one always goes the same way. Run `n` of any two trials has the same dice, so
/// versions of a room are compared like with like.
#[derive(Clone, Debug)]
pub struct RoomTrial {
    room: RoomId,
    corner: Pos,
    conditions: Conditions,
    /// Where bots go if the room has no fight, in the cut-out.
    far_side: Option<Pos>,
    /// The cut-out made ready to play, and the room's number in it.
    alone: (Arc<Level>, RoomId),
}

/// With the rules and the mode, all that a fight depends on. Places are those of the cut-out.
#[derive(Clone, Debug, PartialEq)]
struct Conditions {
    lineup: Lineup,
    upgrades: Upgrades,
    entrances: Entrances,
    cut_out: CutOut,
}

impl RoomTrial {
    /// For any room of a level whose mode has fights. Its cost goes by the room's size, not the map's.
    pub fn new(approaches: &Approaches, room: RoomId, lineup: Lineup) -> RoomTrial {
        let level = approaches.level();
        let corner = CutOut::corner(level, room);
        let mut entrances = approaches.entrances(room, lineup.persona);
        let far_side = approaches.far_side(room, entrances.usual[0][0]).map(|tile| tile - corner);
        for tile in entrances.usual.iter_mut().chain(&mut entrances.other).flatten() {
            *tile = *tile - corner;
        }
        let cut_out = CutOut::of(level, room, approaches.things_in(room));
        let (alone, room_alone) = cut_out.level(level.mode, &level.rules, far_side);
        let upgrades = approaches.upgrades(room, lineup.persona);
        let conditions = Conditions { lineup, upgrades, entrances, cut_out };
        RoomTrial { room, corner, conditions, far_side, alone: (Arc::new(alone), room_alone) }
    }

    /// The same room with this encounter in place of its own. Placed enemies stay.
    #[must_use]
    pub fn with_encounter(&self, encounter: Encounter) -> RoomTrial {
        self.altered(|cut_out| cut_out.set_encounter(encounter))
    }

    /// The same room without its pillars and free-standing walls, if it has any.
    pub fn without_cover(&self) -> Option<RoomTrial> {
        Some(self.altered(CutOut::clear_cover)).filter(|bare| bare.conditions != self.conditions)
    }

    fn altered(&self, alter: impl FnOnce(&mut CutOut)) -> RoomTrial {
        let mut conditions = self.conditions.clone();
        alter(&mut conditions.cut_out);
        let (alone, room_alone) =
            conditions.cut_out.level(self.level().mode, &self.level().rules, self.far_side);
        RoomTrial { conditions, alone: (Arc::new(alone), room_alone), ..*self }
    }

    /// The same room, doors and upgrades for other bots.
    #[must_use]
    pub fn played_by(&self, lineup: Lineup) -> RoomTrial {
        RoomTrial {
            conditions: Conditions { lineup, ..self.conditions.clone() },
            alone: self.alone.clone(),
            ..*self
        }
    }

    /// Whether the two have the same floor, things, enemies and rules, whoever comes to them and however.
    pub fn is_the_same_room(&self, other: &RoomTrial) -> bool {
        self.conditions.cut_out == other.conditions.cut_out && self.level().rules == other.level().rules
    }

    /// Its number in [`level`](RoomTrial::level).
    pub(crate) fn room_alone(&self) -> RoomId {
        self.alone.1
    }

    /// Its number on the whole map.
    pub fn room(&self) -> RoomId {
        self.room
    }

    /// Where the first tile of [`level`](RoomTrial::level) lies on the whole map.
    pub fn corner(&self) -> Pos {
        self.corner
    }

    /// The room as a level of its own.
    pub fn level(&self) -> &Arc<Level> {
        &self.alone.0
    }

    pub fn lineup(&self) -> Lineup {
        self.conditions.lineup
    }

    pub fn upgrades(&self) -> Upgrades {
        self.conditions.upgrades
    }

    /// A tile of each way by which the bots come in, on the whole map.
    pub fn entrances(&self) -> impl Iterator<Item = Pos> {
        let Entrances { usual, other } = &self.conditions.entrances;
        usual.iter().chain(other).map(|tiles| tiles[tiles.len() / 2] + self.corner)
    }

    /// Whether every run of the two goes the same way, wherever the rooms lie.
    pub fn plays_like(&self, other: &RoomTrial) -> bool {
        let (own, others) = (self.level(), other.level());
        self.conditions == other.conditions
            && (self.has_a_fight() || self.far_side == other.far_side)
            && own.mode == others.mode
            && own.rules == others.rules
    }

    /// Otherwise the bots only cross the room.
    fn has_a_fight(&self) -> bool {
        self.level().layout.has_a_fight(self.alone.1)
    }

    /// Plays one run, and shows the game to `spectator` after every step. Places are those of the cut-out. `None`
    /// means that `cancel` was set.
    pub fn watch(&self, run: u32, cancel: &AtomicBool, mut spectator: impl FnMut(&Game)) -> Option<Tally> {
        let Lineup { persona, reflexes, players, seed } = self.lineup();
        let mut seeds = ChaCha8Rng::seed_from_u64(seed);
        seeds.set_stream(run.into());
        let mut game = Game::new(Arc::clone(self.level()), seeds.random());
        let start = seeds.random_range(0..LATEST_START);
        game.skip_ahead(start, self.upgrades());
        let mut doorway = ChaCha8Rng::seed_from_u64(seeds.random());
        game.apply(GameCommand::StartAt(*self.entrance_of(run).choose(&mut doorway)?));
        let mut party = BotParty::join(&mut game, persona, reflexes, players, &mut seeds);
        let mut watchdog = Watchdog::new(self.level(), &Campaign::default());
        let has_a_goal = self.has_a_fight() || self.far_side.is_some();
        let is_the_end = |event: &GameEvent| matches!(event, GameEvent::RoomCleared(_) | GameEvent::Won);
        let stuck = loop {
            party.step(&mut game);
            spectator(&game);
            if !has_a_goal || game.events().iter().any(is_the_end) {
                break None;
            }
            if !game.tick().is_multiple_of(TICKS_PER_SECOND) {
                continue;
            }
            if cancel.load(Ordering::Relaxed) {
                return None;
            }
            let cause = match watchdog.check(&game, run) {
                Some(_) => StuckCause::NoProgress,
                None if game.tick() - start > LONGEST_RUN => StuckCause::TooLong,
                None => continue,
            };
            let tile = tile_at(game.players().next()?.body.pos);
            break Some(Stuck { run, map: 0, depth: 1, tile, room: Some(self.alone.1), cause });
        };
        let mut tally = party.into_tally();
        tally.rooms.entry(self.alone.1).or_default();
        Some(tally.closed(game.tick() - start, players, stuck))
    }

    /// Half of the runs come by the shortest ways and half by the others, each in turn.
    fn entrance_of(&self, run: u32) -> &Entrance {
        let Entrances { usual, other } = &self.conditions.entrances;
        let (ways, turn) = match run % 2 {
            _ if other.is_empty() => (usual, run),
            0 => (usual, run / 2),
            _ => (other, run / 2),
        };
        &ways[turn as usize % ways.len()]
    }
}
