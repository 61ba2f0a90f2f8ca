//! The ways to play a map, behind one interface. Only this file and `rules` list them.

pub mod arena;
pub mod duel;
pub mod dungeon;
pub mod endless;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use formats::Pos;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::world::{Player, World};
use crate::{Choice, Command, Entity, Game, Level, PlayerId, Role};

/// The rules of one way to play. The [`Game`] moves the players; a mode does the rest.
pub(crate) trait Mode: Send {
    /// Gives a new member of `world.players` its place and its mobility.
    fn join(&mut self, world: &mut World, player: PlayerId);
    /// The player is already gone from the world.
    fn leave(&mut self, world: &mut World, player: PlayerId);
    fn step(&mut self, world: &mut World);
    /// The world has a new level and its players are settled in it; the rest must follow.
    fn edited(&mut self, world: &mut World, old: &Level, shift: Pos);
    /// Adds everything visible, players included.
    fn entities(&self, world: &World, entities: &mut Vec<Entity>);
    fn status(&self, world: &World, player: &Player) -> Status;
    fn choose(&mut self, _world: &mut World, _player: PlayerId, _choice: Choice) {}
    /// The host's shortcut past a fight.
    fn clear_room(&mut self, _world: &mut World, _host: PlayerId) {}
}

/// What a mode tells one player and nobody else. It is sent when it changes, so it gives times as
/// ticks rather than counting down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Status {
    Dungeon(dungeon::DungeonStatus),
    Arena(arena::ArenaStatus),
    Duel(duel::DuelStatus),
    Endless(endless::EndlessStatus),
}

/// What a mode needs of a map. The validator applies only the rules that follow from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    pub spawn: bool,
    pub boss: bool,
    /// Chambers wake and doors lock, so their sizes and shapes matter.
    pub chambers: bool,
}

/// A mode as the rest of the program sees it.
struct Profile {
    name: &'static str,
    summary: &'static str,
    score_name: &'static str,
    needs: Needs,
    /// Whether play ever comes to [`Event::Won`](crate::Event::Won).
    can_be_won: bool,
    start: fn(&mut World) -> Box<dyn Mode>,
    /// Why the map is too cramped for the mode, if it is.
    lack_of_space: fn(&Level) -> Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ModeKind {
    #[default]
    Dungeon,
    Arena,
    Duel,
    Endless,
}

impl ModeKind {
    pub const ALL: &[ModeKind] = &[ModeKind::Dungeon, ModeKind::Arena, ModeKind::Duel, ModeKind::Endless];

    fn profile(self) -> &'static Profile {
        match self {
            ModeKind::Dungeon => &dungeon::PROFILE,
            ModeKind::Arena => &arena::PROFILE,
            ModeKind::Duel => &duel::PROFILE,
            ModeKind::Endless => &endless::PROFILE,
        }
    }

    /// As in `--mode` and in RON maps.
    pub fn name(self) -> &'static str {
        self.profile().name
    }

    /// One sentence on how it is played.
    pub fn summary(self) -> &'static str {
        self.profile().summary
    }

    /// What the leaderboard counts.
    pub fn score_name(self) -> &'static str {
        self.profile().score_name
    }

    pub fn needs(self) -> Needs {
        self.profile().needs
    }

    pub(crate) fn can_be_won(self) -> bool {
        self.profile().can_be_won
    }

    /// Why the level is too cramped for this mode, if it is.
    pub fn lack_of_space(self, level: &Level) -> Option<String> {
        (self.profile().lack_of_space)(level)
    }

    pub(crate) fn start(self, world: &mut World) -> Box<dyn Mode> {
        (self.profile().start)(world)
    }
}

impl fmt::Display for ModeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no mode {0:?}; the modes are {known}", known = ModeKind::ALL.iter().map(|mode| mode.name()).collect::<Vec<_>>().join(", "))]
pub struct UnknownMode(String);

impl FromStr for ModeKind {
    type Err = UnknownMode;

    fn from_str(name: &str) -> Result<ModeKind, UnknownMode> {
        let mode = ModeKind::ALL.iter().find(|mode| mode.name().eq_ignore_ascii_case(name.trim()));
        mode.copied().ok_or_else(|| UnknownMode(name.to_owned()))
    }
}

/// Where things fall when a game starts. Chambers' enemies come later: see [`combat::wave`](crate::combat::wave).
#[derive(Clone, Debug, Default)]
pub struct Preview {
    /// Food, obstacles and opponents.
    pub entities: Vec<Entity>,
    /// Where the first few players appear, in order.
    pub arrivals: Vec<Vec2>,
}

impl Preview {
    const PLAYERS: u16 = 4;

    /// Starts the real game, so the preview is what gets played.
    pub fn of(level: &Arc<Level>, seed: u64) -> Preview {
        if level.check_playable().is_err() {
            return Preview::default();
        }
        let mut game = Game::new(Arc::clone(level), seed);
        (1..=Preview::PLAYERS)
            .for_each(|id| game.apply(Command::Join { player: PlayerId(id), is_human: true }));
        game.publish();
        Preview {
            entities: game.entities().iter().filter(|entity| entity.role != Role::Player).copied().collect(),
            arrivals: game.players().map(|player| player.body.pos).collect(),
        }
    }
}
