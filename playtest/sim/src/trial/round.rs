//! The opening of an arena or a duel: where each player appeared, and what came of it.
//!
//! Everyone appears at once and by chance, so whatever sets the players of one place apart over many rounds is the
//! doing of that place.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use formats::Pos;
use level::grid::tile_at;

use super::party::BotParty;
use crate::entity::{Entity, Pose};
use crate::game::Game;
use crate::time::{TICKS_PER_SECOND, Tick};

/// Players have met when they are this near with no wall between them.
const MEETING_DISTANCE: f32 = 8.0;
const TICKS_BETWEEN_LOOKS: Tick = 6;
/// One round in so many goes on until everyone has met somebody.
const ROUNDS_PER_TIMED_ROUND: u32 = 4;
/// The time to look round and to walk away from where one has appeared, which is no use of that ground.
const SETTLING: Tick = 3 * TICKS_PER_SECOND;

/// One player's part in a round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appearance {
    pub tile: Pos,
    /// The share of its rivals that it led when the round was scored. A tie counts half.
    pub standing: f32,
    /// Whether it had by then been eaten, or was in a battle before it had [settled](SETTLING).
    pub has_clashed: bool,
    /// In a timed round, how long it took to meet another player, or [`Round::LONGEST`] if it met none.
    pub met_after: Option<Tick>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Round {
    pub appearances: Vec<Appearance>,
    /// How often each tile was stepped on.
    pub steps: HashMap<Pos, u32>,
}

impl Round {
    /// When it is scored. Later on, luck would have buried what the start did.
    pub const LENGTH: Tick = 30 * TICKS_PER_SECOND;
    pub const LONGEST: Tick = 3 * 60 * TICKS_PER_SECOND;

    pub(super) fn play(
        mut game: Game,
        mut party: BotParty,
        number: u32,
        cancel: &AtomicBool,
    ) -> Option<Round> {
        // A duellist has its place only once it has picked a creature.
        party.step(&mut game);
        let mut tiles: Vec<_> = game.players().map(|player| tile_at(player.body.pos)).collect();
        let met_after = number.is_multiple_of(ROUNDS_PER_TIMED_ROUND).then_some(Round::LONGEST);
        let appear = |&tile| Appearance { tile, standing: 0.0, has_clashed: false, met_after };
        let mut round = Round { appearances: tiles.iter().map(appear).collect(), steps: HashMap::new() };
        while !round.is_over(game.tick()) {
            party.step(&mut game);
            for (player, last) in game.players().zip(&mut tiles) {
                let tile = tile_at(player.body.pos);
                if std::mem::replace(last, tile) != tile && game.tick() > SETTLING {
                    *round.steps.entry(tile).or_default() += 1;
                }
            }
            if game.tick().is_multiple_of(TICKS_BETWEEN_LOOKS) {
                round.note_meetings(&game);
                round.note_clashes(&game);
            }
            if game.tick() == Round::LENGTH {
                round.score(&game);
            }
            if cancel.load(Ordering::Relaxed) {
                return None;
            }
        }
        Some(round)
    }

    fn is_over(&self, tick: Tick) -> bool {
        let is_anyone_alone = || self.appearances.iter().any(|own| own.met_after == Some(Round::LONGEST));
        tick >= Round::LONGEST || (tick >= Round::LENGTH && !is_anyone_alone())
    }

    fn note_meetings(&mut self, game: &Game) {
        for (player, own) in game.players().zip(&mut self.appearances) {
            let pos = player.body.pos;
            let mut others = game.players().filter(|other| other.id != player.id).map(|other| other.body.pos);
            let is_met =
                |other| pos.distance(other) <= MEETING_DISTANCE && game.level().is_open_between(pos, other);
            if own.met_after == Some(Round::LONGEST) && others.any(is_met) {
                own.met_after = Some(game.tick());
            }
        }
    }

    fn note_clashes(&mut self, game: &Game) {
        let has_clashed = |entity: &&Entity| match entity.pose {
            Pose::Dead => game.tick() <= Round::LENGTH,
            Pose::Busy => game.tick() <= SETTLING,
            _ => false,
        };
        for entity in game.entities().iter().filter(has_clashed) {
            if let Some(index) = game.players().position(|player| entity.id == player.id.into()) {
                self.appearances[index].has_clashed = true;
            }
        }
    }

    fn score(&mut self, game: &Game) {
        let rivals = game.players().len().saturating_sub(1).max(1) as f32;
        for (player, own) in game.players().zip(&mut self.appearances) {
            let behind = game.players().filter(|other| other.score < player.score).count();
            let level = game.players().filter(|other| other.score == player.score).count() - 1;
            own.standing = (behind as f32 + level as f32 / 2.0) / rivals;
        }
    }
}
