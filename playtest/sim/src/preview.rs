//! The start of a game, for the editor to show before anyone plays.

use std::sync::Arc;

use glam::Vec2;
use level::Level;

use crate::entity::{Entity, PlayerId, Role};
use crate::game::{Game, GameCommand};

/// Where things fall when a game starts. Chambers' enemies come later: see [`combat::wave`](crate::combat::wave).
#[derive(Clone, Debug, Default)]
pub struct StartPreview {
    /// Food, obstacles and opponents.
    pub entities: Vec<Entity>,
    /// Where the first few players appear, in order.
    pub arrivals: Vec<Vec2>,
}

impl StartPreview {
    const PLAYERS: u16 = 4;

    /// Starts the real game, so the preview is what gets played.
    pub fn of(level: &Arc<Level>, seed: u64) -> StartPreview {
        if level.check_playable().is_err() {
            return StartPreview::default();
        }
        let mut game = Game::new(Arc::clone(level), seed);
        (1..=StartPreview::PLAYERS)
            .for_each(|id| game.apply(GameCommand::Join { player: PlayerId(id), is_human: true }));
        game.publish();
        StartPreview {
            entities: game.entities().iter().filter(|entity| entity.role != Role::Player).copied().collect(),
            arrivals: game.players().map(|player| player.body.pos).collect(),
        }
    }
}
