//! Bots play a level from start to finish, and what happens to them is counted.

mod recorded;
mod tally;
mod watchdog;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use formats::Pos;
use level::Level;
use level::grid::tile_at;
use level::layout::RoomId;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub use tally::{PlayStats, RoomTally, Tally};
use watchdog::Watchdog;
pub use watchdog::{Stuck, StuckCause};

use crate::bots::{Bot, Persona};
use crate::campaign::Campaign;
use crate::entity::PlayerId;
use crate::game::{Game, GameCommand};
use crate::time::{TICKS_PER_SECOND, Tick};
use crate::world::{GameEvent, Player};

/// How many bots a party may have.
pub const PLAYERS: RangeInclusive<u16> = 1..=64;
/// A mode that cannot be won counts as cleared after this long.
pub const OPEN_ENDED_TICKS: Tick = 3 * 60 * TICKS_PER_SECOND;

const LEADER: PlayerId = PlayerId(1);

/// A party of bots on a level. Its runs are numbered, and each one always goes the same way.
#[derive(Clone, Debug)]
pub struct Trial {
    /// It must be [playable](Level::check_playable).
    pub level: Arc<Level>,
    pub persona: Persona,
    pub players: u16,
    pub seed: u64,
    /// Where the exits lead. A run plays on through the maps, and its rooms and tiles are those of the first.
    pub campaign: Campaign,
}

impl Trial {
    /// One bot, and seed 1.
    pub fn new(level: Arc<Level>, persona: Persona) -> Trial {
        Trial { level, persona, players: 1, seed: 1, campaign: Campaign::default() }
    }

    /// Plays these runs on the calling thread. `None` means that `cancel` was set, which is seen within
    /// a second of game time.
    pub fn tally(&self, runs: impl IntoIterator<Item = u32>, cancel: &AtomicBool) -> Option<Tally> {
        runs.into_iter()
            .try_fold(Tally::default(), |sum, run| Some(sum.merged(self.watch(run, cancel, |_| {})?)))
    }

    /// Plays one run, and shows the game to `spectator` after every step.
    pub fn watch(&self, run: u32, cancel: &AtomicBool, mut spectator: impl FnMut(&Game)) -> Option<Tally> {
        let mut seeds = ChaCha8Rng::seed_from_u64(self.seed);
        seeds.set_stream(run.into());
        let mut game = Game::new(Arc::clone(&self.level), seeds.random());
        game.apply(GameCommand::Campaign(self.campaign.clone()));
        let mut party: Vec<_> =
            (1..=self.players).map(|id| Member::new(PlayerId(id), self.persona, seeds.random())).collect();
        for member in party.iter() {
            game.apply(GameCommand::Join { player: member.id, is_human: true });
        }
        let (mut tally, mut watchdog) = (Tally::default(), Watchdog::new(&self.level, &self.campaign));
        let mut maps_played = BTreeSet::from([0]);
        let stuck = loop {
            for member in party.iter_mut() {
                member.play(&mut game);
            }
            let map_before = game.map_index();
            game.step();
            spectator(&game);
            for member in party.iter_mut() {
                member.track(&game, &mut tally);
            }
            for event in game.events().iter() {
                tally.count(event, map_before == 0);
            }
            // A campaign that loops has no last map, so it is finished when it comes round.
            let has_come_round =
                game.events().contains(&GameEvent::MovedOn) && !maps_played.insert(game.map_index());
            if game.events().contains(&GameEvent::Won)
                || has_come_round
                || (!self.level.mode.can_be_won() && game.tick() >= OPEN_ENDED_TICKS)
            {
                break None;
            }
            if game.tick().is_multiple_of(TICKS_PER_SECOND) {
                if cancel.load(Ordering::Relaxed) {
                    return None;
                }
                if let Some(stuck) = watchdog.check(&game, run) {
                    break Some(stuck);
                }
            }
        };
        for member in party.iter_mut() {
            member.settle(&mut tally);
        }
        tally.score = party.iter().map(|member| u64::from(member.best_score)).sum();
        Some(tally.closed(game.tick(), self.players, stuck))
    }
}

struct Member {
    id: PlayerId,
    bot: Bot,
    best_score: u32,
    /// Where it is, unless that is on a later map, and for how long it has been there. Counting by stays keeps
    /// the tally off the hot path.
    stay: (Option<Pos>, Option<RoomId>, Tick),
}

impl Member {
    fn new(id: PlayerId, persona: Persona, seed: u64) -> Member {
        Member { id, bot: Bot::new(persona, seed), best_score: 0, stay: Default::default() }
    }

    fn play(&mut self, game: &mut Game) {
        // Bots that each worked the levers and spent the keys would undo one another's work.
        let has_things = !game.level().layout.things().is_empty();
        self.bot.follow(Some(LEADER).filter(|&leader| has_things && leader != self.id));
        let Some(decision) = game.sight(self.id).map(|sight| self.bot.decide(&sight)) else { return };
        game.apply(GameCommand::Move(self.id, decision.input));
        if let Some(choice) = decision.choice {
            game.apply(GameCommand::Choose(self.id, choice));
        }
    }

    fn track(&mut self, game: &Game, tally: &mut Tally) {
        let Some(Player { body, score, .. }) = game.player(self.id) else { return };
        self.best_score = self.best_score.max(*score);
        let tile = Some(tile_at(body.pos)).filter(|_| game.map_index() == 0);
        if tile != self.stay.0 {
            self.settle(tally);
            self.stay = (tile, body.room, 0);
        }
        self.stay.2 += 1;
    }

    fn settle(&self, tally: &mut Tally) {
        let (tile, room, ticks) = self.stay;
        match tile {
            Some(tile) if ticks > 0 => tally.add(tile, room, PlayStats::of_time(ticks)),
            _ => tally.stats += PlayStats::of_time(ticks),
        }
    }
}
