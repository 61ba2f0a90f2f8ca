//! Bots play a level from start to finish, and what happens to them is counted.

mod depths;
mod estimate;
mod party;
mod recorded;
mod round;
mod tally;
mod watchdog;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use level::{Level, ModeKind};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use depths::DepthLog;
pub use depths::DepthRun;
pub use estimate::Estimate;
pub(crate) use party::BotParty;
pub use round::{Appearance, Round};
pub use tally::{PlayStats, RoomTally, Tally};
pub(crate) use watchdog::Watchdog;
pub use watchdog::{Stuck, StuckCause};

use crate::bots::{Persona, Reflexes};
use crate::campaign::Campaign;
use crate::game::{Game, GameCommand};
use crate::time::{TICKS_PER_SECOND, Tick};
use crate::world::GameEvent;

/// How many bots a party may have.
pub const PLAYERS: RangeInclusive<u16> = 1..=64;
/// A mode that cannot be won counts as cleared after this long.
pub const OPEN_ENDED_TICKS: Tick = 3 * 60 * TICKS_PER_SECOND;

/// A party of bots on a level. Its runs are numbered, and each one always goes the same way.
#[derive(Clone, Debug)]
pub struct Trial {
    /// It must be [playable](Level::check_playable).
    pub level: Arc<Level>,
    pub persona: Persona,
    pub reflexes: Option<Reflexes>,
    pub players: u16,
    pub seed: u64,
    /// Where the exits lead. A run plays on through the maps, and its rooms and tiles are those of the first.
    pub campaign: Campaign,
    /// A run of endless mode ends with the win at this depth. Its rooms and tiles are those of depth 1.
    pub depth: u32,
}

impl Trial {
    /// One bot, and seed 1.
    pub fn new(level: Arc<Level>, persona: Persona) -> Trial {
        Trial { level, persona, reflexes: None, players: 1, seed: 1, campaign: Campaign::default(), depth: 1 }
    }

    /// Plays these runs on the calling thread. `None` means that `cancel` was set, which is seen within
    /// a second of game time.
    pub fn tally(&self, runs: impl IntoIterator<Item = u32>, cancel: &AtomicBool) -> Option<Tally> {
        runs.into_iter()
            .try_fold(Tally::default(), |sum, run| Some(sum.merged(self.watch(run, cancel, |_| {})?)))
    }

    fn begin(&self, run: u32) -> (Game, BotParty) {
        let mut seeds = ChaCha8Rng::seed_from_u64(self.seed);
        seeds.set_stream(run.into());
        let mut game = Game::new(Arc::clone(&self.level), seeds.random());
        game.hide_far_enemies();
        game.apply(GameCommand::Campaign(self.campaign.clone()));
        let party = BotParty::join(&mut game, self.persona, self.reflexes, self.players, &mut seeds);
        (game, party)
    }

    /// Plays the opening of a game in which players compete. `None` means that `cancel` was set.
    pub fn round(&self, number: u32, cancel: &AtomicBool) -> Option<Round> {
        let (game, party) = self.begin(number);
        Round::play(game, party, number, cancel)
    }

    /// Plays one run, and shows the game to `spectator` after every step.
    pub fn watch(&self, run: u32, cancel: &AtomicBool, mut spectator: impl FnMut(&Game)) -> Option<Tally> {
        let (mut game, mut party) = self.begin(run);
        let mut depths = DepthLog::default();
        let last_depth = if self.level.mode == ModeKind::Endless { self.depth } else { 1 };
        let mut watchdog = Watchdog::new(&self.level, &self.campaign);
        let mut maps_played = BTreeSet::from([0]);
        let stuck = loop {
            party.step(&mut game);
            spectator(&game);
            depths.observe(&game, run);
            if game.depth() > 1 && game.events().contains(&GameEvent::Restarted) {
                watchdog = Watchdog::afresh(&game);
            }
            // A campaign that loops has no last map, so it is finished when it comes round.
            let has_come_round =
                game.events().contains(&GameEvent::MovedOn) && !maps_played.insert(game.map_index());
            if (game.events().contains(&GameEvent::Won) && game.depth() >= last_depth)
                || has_come_round
                || (!self.level.mode.can_be_won() && game.tick() >= OPEN_ENDED_TICKS)
            {
                break None;
            }
            if game.tick().is_multiple_of(TICKS_PER_SECOND) {
                if cancel.load(Ordering::Relaxed) {
                    return None;
                }
                if !depths.is_between_depths()
                    && let Some(stuck) = watchdog.check(&game, run)
                {
                    break Some(stuck);
                }
            }
        };
        Some(Tally { depths: depths.0, ..party.into_tally().closed(game.tick(), self.players, stuck) })
    }
}
