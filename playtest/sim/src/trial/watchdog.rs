//! Ends a run that is getting nowhere.

use std::collections::HashSet;
use std::fmt;

use formats::Pos;
use level::Level;
use level::grid::tile_at;
use level::layout::RoomId;

use crate::entity::Role;
use crate::game::Game;
use crate::time::{TICKS_PER_SECOND, Tick, ticks};

const MINUTE: Tick = 60 * TICKS_PER_SECOND;
const PATIENCE: Tick = 2 * MINUTE;
/// However steadily it goes, a run ends after this long, and this much more for each enemy.
const LONGEST: (Tick, Tick) = (120 * MINUTE, 10 * MINUTE);

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum StuckCause {
    BossUnreachable,
    NothingToWin,
    NoProgress,
    TooLong,
    /// Only in recordings.
    Left,
}

impl StuckCause {
    /// As in JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl fmt::Display for StuckCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            StuckCause::BossUnreachable => "the boss cannot be reached",
            StuckCause::NothingToWin => "there is no boss and no enemy to defeat",
            StuckCause::NoProgress => "no enemy was wounded and no new ground gained for two minutes",
            StuckCause::TooLong => "the fighting would have taken hours more",
            StuckCause::Left => "the players left",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stuck {
    pub run: u32,
    /// Where the party's first player was.
    pub tile: Pos,
    pub room: Option<RoomId>,
    pub cause: StuckCause,
}

pub(super) struct Watchdog {
    /// The party's score, and the wounds of living enemies.
    feats: (u32, f64),
    /// The tiles seen since the last feat. A long walk back is progress, and walking in circles is not.
    ground: HashSet<Pos>,
    progressed_at: Tick,
    patience: Tick,
    deadline: Tick,
}

impl Watchdog {
    pub(super) fn new(level: &Level) -> Watchdog {
        let enemies = reachable_enemies(level);
        Watchdog {
            feats: (0, 0.0),
            ground: HashSet::new(),
            progressed_at: 0,
            patience: PATIENCE + ticks(level.rules.player.respawn_seconds),
            deadline: LONGEST.1.saturating_mul(enemies).saturating_add(LONGEST.0).min(Tick::MAX / 2),
        }
    }

    /// Called about once a second.
    pub(super) fn check(&mut self, game: &Game, run: u32) -> Option<Stuck> {
        let level = game.level();
        let enemies = game.entities().iter().filter(|entity| entity.role == Role::Enemy);
        let feats = (
            game.players().map(|player| player.score).sum(),
            enemies.map(|enemy| f64::from(1.0 - enemy.health)).sum(),
        );
        if std::mem::replace(&mut self.feats, feats) != feats {
            self.ground.clear();
        }
        let known = self.ground.len();
        self.ground.extend(game.players().map(|player| tile_at(player.body.pos)));
        if self.ground.len() > known || !level.mode.can_be_won() {
            self.progressed_at = game.tick();
        }
        let cause = match level.layout.boss() {
            _ if game.tick() > self.deadline => StuckCause::TooLong,
            _ if game.tick() - self.progressed_at < self.patience => return None,
            _ if !game.progress().fighting.is_empty() => StuckCause::NoProgress,
            Some((room, _)) if !level.layout.is_reachable(room) => StuckCause::BossUnreachable,
            None if reachable_enemies(level) == 0 => StuckCause::NothingToWin,
            _ => StuckCause::NoProgress,
        };
        let body = game.players().next()?.body;
        Some(Stuck { run, tile: tile_at(body.pos), room: body.room, cause })
    }
}

fn reachable_enemies(level: &Level) -> u32 {
    let rooms = level.layout.rooms().map(|(room, _)| room).filter(|&room| level.layout.is_reachable(room));
    rooms.map(|room| level.layout.enemies(room)).fold(0, u32::saturating_add)
}
