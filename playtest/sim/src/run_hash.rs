//! One number for a seeded run, by which a page and the desktop can show that they play the same game.

use std::sync::Arc;

use crate::bots::{Bot, Persona};
use crate::entity::PlayerId;
use crate::game::{Game, GameCommand};
use crate::published::PublishedGame;
use crate::time::{TICKS_PER_SECOND, Tick};

const TICKS_PLAYED: Tick = 120 * TICKS_PER_SECOND;

/// A bot of each persona plays for two minutes. The hash is the CRC-32 of every entity's exact state in every tick.
pub fn run_hash(published: &PublishedGame) -> String {
    let mut game = Game::new(Arc::clone(&published.level), published.seed);
    game.apply(GameCommand::Campaign(published.campaign.clone()));
    let mut bots = Vec::new();
    for (id, persona) in (1..).zip(Persona::ALL) {
        game.apply(GameCommand::Join { player: PlayerId(id), is_human: true });
        bots.push((PlayerId(id), Bot::new(persona, published.seed.wrapping_add(id.into()))));
    }
    let mut hash = flate2::Crc::new();
    for _ in 0..TICKS_PLAYED {
        for (player, bot) in &mut bots {
            let Some(decision) = game.sight(*player).map(|sight| bot.decide(&sight)) else { continue };
            game.apply(GameCommand::Move(*player, decision.input));
            if let Some(choice) = decision.choice {
                game.apply(GameCommand::Choose(*player, choice));
            }
        }
        game.step();
        for entity in game.entities() {
            hash.update(&entity.id.0.to_le_bytes());
            hash.update(&[entity.role as u8, entity.look, entity.item, entity.pose as u8]);
            let vectors = [entity.pos, entity.velocity, entity.facing].map(|vector| vector.to_array());
            for value in vectors.into_iter().flatten().chain([entity.health, entity.radius]) {
                hash.update(&value.to_le_bytes());
            }
        }
    }
    format!("{:08x}", hash.sum())
}
