//! The bots of one run, and the count of what happens to them.

use formats::Pos;
use level::grid::tile_at;
use level::layout::RoomId;
use rand::{Rng, RngExt};

use super::tally::{PlayStats, Tally};
use crate::bots::{Bot, Persona, Reflexes};
use crate::entity::PlayerId;
use crate::game::{Game, GameCommand};
use crate::time::Tick;
use crate::world::Player;

const LEADER: PlayerId = PlayerId(1);

pub(crate) struct BotParty {
    members: Vec<Member>,
    tally: Tally,
}

impl BotParty {
    pub(crate) fn join(
        game: &mut Game,
        persona: Persona,
        reflexes: Option<Reflexes>,
        players: u16,
        seeds: &mut impl Rng,
    ) -> BotParty {
        let mut bot = || Bot::new(persona, seeds.random()).with_reflexes(reflexes);
        let members: Vec<_> = (1..=players).map(|id| Member::new(PlayerId(id), bot())).collect();
        for member in members.iter() {
            game.apply(GameCommand::Join { player: member.id, is_human: true });
        }
        BotParty { members, tally: Tally::default() }
    }

    /// Plays one tick.
    pub(crate) fn step(&mut self, game: &mut Game) {
        for member in self.members.iter_mut() {
            member.play(game);
        }
        let was_on_first_map = is_on_first_map(game);
        game.step();
        for member in self.members.iter_mut() {
            member.track(game, &mut self.tally);
        }
        for event in game.events() {
            self.tally.count(event, was_on_first_map);
        }
    }

    /// Of a run that is still to be [`closed`](Tally::closed).
    pub(crate) fn into_tally(mut self) -> Tally {
        for member in self.members.iter() {
            member.settle(&mut self.tally);
        }
        self.tally.score = self.members.iter().map(|member| u64::from(member.best_score)).sum();
        self.tally
    }
}

fn is_on_first_map(game: &Game) -> bool {
    game.map_index() == 0 && game.depth() == 1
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
    fn new(id: PlayerId, bot: Bot) -> Member {
        Member { id, bot, best_score: 0, stay: Default::default() }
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
        let tile = Some(tile_at(body.pos)).filter(|_| is_on_first_map(game));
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
