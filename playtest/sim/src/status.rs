//! What each mode tells one player: the HUD shows it, and a bot decides from it.

use serde::{Deserialize, Serialize};

use crate::creature::{Creature, Element, ROUNDS};
use crate::entity::{EntityId, PlayerId};
use crate::time::Tick;

/// What a mode tells one player and nobody else. It is sent when it changes, so it gives times as
/// ticks rather than counting down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Status {
    Dungeon(DungeonStatus),
    Arena(ArenaStatus),
    Duel(DuelStatus),
    Endless(EndlessStatus),
}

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
    /// The player is cut off from the party, and "use" would take it there.
    pub can_rejoin: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Victory {
    pub won_at: Tick,
    /// When the results give way to the next game.
    pub next_at: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EndlessStatus {
    pub dungeon: DungeonStatus,
    /// 1 on the host's map.
    pub depth: u32,
    /// Whom the doppelganger is a copy of, once it has appeared.
    pub copied: Option<PlayerId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ArenaStatus {
    pub score: u32,
    pub best_score: u32,
    pub players_eaten: u32,
    /// Set between being eaten and starting again.
    pub eaten: Option<Eaten>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Eaten {
    pub by: PlayerId,
    pub returns_at: Tick,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DuelStatus {
    /// None until the player has picked one; until then it is not in the world.
    pub creature: Option<Creature>,
    pub appeared_at: Tick,
    /// No safe spot was found, and the player is to be told so.
    pub appeared_in_danger: bool,
    pub shielded_until: Tick,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub battle: Option<BattleStatus>,
}

/// A battle as one of its sides may know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleStatus {
    /// A player, or a CPU if [`EntityId::player`] is none.
    pub rival: EntityId,
    pub rival_creature: Creature,
    pub phase: BattlePhase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BattlePhase {
    Ordering {
        deadline: Tick,
        mine: Option<Order>,
        rival_is_ready: bool,
    },
    /// Round `n`, from 0, is to be shown `n` times `duel.round_seconds` after `since`; then the verdict.
    Revealing {
        since: Tick,
        until: Tick,
        mine: Order,
        theirs: Order,
        verdict: BattleVerdict,
    },
    /// A side left or did not choose in time. If neither chose, it is a draw.
    Forfeited {
        until: Tick,
        verdict: BattleVerdict,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BattleVerdict {
    Won,
    Lost,
    Draw,
}

pub type Order = [Element; ROUNDS];
