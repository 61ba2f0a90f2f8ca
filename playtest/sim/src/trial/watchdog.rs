//! Ends a run that is getting nowhere.

use std::collections::HashSet;
use std::fmt;

use formats::Pos;
use level::Level;
use level::grid::tile_at;
use level::layout::RoomId;
use level::proof::{Goal, Plan};
use level::things::ThingFlags;

use crate::campaign::Campaign;
use crate::entity::Role;
use crate::game::Game;
use crate::things::exits_are_open;
use crate::time::{TICKS_PER_SECOND, Tick, ticks};

const MINUTE: Tick = 60 * TICKS_PER_SECOND;
const PATIENCE: Tick = 2 * MINUTE;
/// A party that has stood about for this long is asked whether it still has a way to the goal.
const PAUSE: Tick = 3 * TICKS_PER_SECOND;
/// However steadily it goes, a run ends after this long, and this much more for each enemy.
const LONGEST: (Tick, Tick) = (120 * MINUTE, 10 * MINUTE);

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum StuckCause {
    BossUnreachable,
    NothingToWin,
    NoProgress,
    TooLong,
    SoftLock,
    Unwinnable,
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
            StuckCause::NothingToWin => "there is no boss and no enemy to defeat, and no exit to reach",
            StuckCause::NoProgress => "no enemy was wounded and no new ground gained for two minutes",
            StuckCause::TooLong => "the fighting would have taken hours more",
            StuckCause::SoftLock => "the party fell into a soft-lock, from which the goal cannot be reached",
            StuckCause::Unwinnable => "no order of play reaches the goal",
            StuckCause::Left => "the players left",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stuck {
    pub run: u32,
    /// The place in the campaign of the map that it was on.
    pub map: usize,
    /// 1, unless endless mode had taken the party further down.
    pub depth: u32,
    /// Where the party's first player was.
    pub tile: Pos,
    /// Only on the first map, as in a [`Tally`](super::tally::Tally).
    pub room: Option<RoomId>,
    pub cause: StuckCause,
}

pub(crate) struct Watchdog {
    /// The party's score, and the wounds of living enemies.
    feats: (u32, f64),
    /// The tiles seen since the last feat. A long walk back is progress, and walking in circles is not.
    ground: HashSet<Pos>,
    /// Each map and state of its things that has been seen. Pulling one lever over and over is no feat.
    states: HashSet<(usize, ThingFlags)>,
    /// Whether the way to the goal has been looked for since the last progress.
    has_asked: bool,
    progressed_at: Tick,
    patience: Tick,
    deadline: Tick,
}

impl Watchdog {
    pub(crate) fn new(level: &Level, campaign: &Campaign) -> Watchdog {
        let later_maps = campaign.maps().iter().skip(1).map(|map| reachable_enemies(&map.level));
        let enemies = later_maps.fold(reachable_enemies(level), u32::saturating_add);
        Watchdog {
            feats: (0, 0.0),
            ground: HashSet::new(),
            states: HashSet::new(),
            has_asked: false,
            progressed_at: 0,
            patience: PATIENCE + ticks(level.rules.player.respawn_seconds),
            deadline: LONGEST.1.saturating_mul(enemies).saturating_add(LONGEST.0).min(Tick::MAX / 2),
        }
    }

    /// For a level on which play begins now.
    pub(super) fn afresh(game: &Game) -> Watchdog {
        let watchdog = Watchdog::new(game.level(), &Campaign::default());
        let deadline = watchdog.deadline.saturating_add(game.tick());
        Watchdog { progressed_at: game.tick(), deadline, ..watchdog }
    }

    /// Called about once a second.
    pub(crate) fn check(&mut self, game: &Game, run: u32) -> Option<Stuck> {
        let level = game.level();
        let enemies = game.entities().iter().filter(|entity| entity.role == Role::Enemy);
        let feats = (
            game.players().map(|player| player.score).sum(),
            enemies.map(|enemy| f64::from(1.0 - enemy.health)).sum(),
        );
        let is_new_state = self.states.insert((game.map_index(), game.progress().flags.clone()));
        if std::mem::replace(&mut self.feats, feats) != feats || is_new_state {
            self.ground.clear();
        }
        let known = self.ground.len();
        self.ground.extend(game.players().map(|player| tile_at(player.body.pos)));
        if self.ground.len() > known || !level.mode.can_be_won() {
            (self.progressed_at, self.has_asked) = (game.tick(), false);
        }
        let cause = self.dead_end(game).or_else(|| self.timeout(game))?;
        let (body, map) = (game.players().next()?.body, game.map_index());
        let (depth, tile) = (game.depth(), tile_at(body.pos));
        Some(Stuck { run, map, depth, tile, room: body.room.filter(|_| map == 0 && depth == 1), cause })
    }

    /// Whether keys, barriers or teleporters have left a party that stands about with no way on.
    fn dead_end(&mut self, game: &Game) -> Option<StuckCause> {
        let is_idle = game.tick() - self.progressed_at >= PAUSE && game.progress().fighting.is_empty();
        if !is_idle || std::mem::replace(&mut self.has_asked, true) {
            return None;
        }
        let (level, things) = (game.level(), game.level().layout.things());
        let goal = match level.layout.boss() {
            Some((room, _)) if level.layout.is_reachable(room) && !exits_are_open(level, game.progress()) => {
                Goal::Boss
            }
            None if !things.is_empty() => level.puzzle().goal()?,
            _ => return None,
        };
        let is_stuck = |tile, flags| matches!(level.puzzle().plan(tile, flags, goal), Plan::Stuck);
        // The others only follow the first player.
        let leader = tile_at(game.players().next()?.body.pos);
        if things.is_empty() || !is_stuck(leader, &game.progress().flags) {
            return None;
        }
        let never_had_a_way = is_stuck(level.layout.spawn()?, ThingFlags::NONE);
        Some(if never_had_a_way { StuckCause::Unwinnable } else { StuckCause::SoftLock })
    }

    fn timeout(&self, game: &Game) -> Option<StuckCause> {
        let level = game.level();
        Some(match level.layout.boss() {
            _ if game.tick() > self.deadline => StuckCause::TooLong,
            _ if game.tick() - self.progressed_at < self.patience => return None,
            _ if !game.progress().fighting.is_empty() => StuckCause::NoProgress,
            Some((room, _)) if !level.layout.is_reachable(room) => StuckCause::BossUnreachable,
            None if reachable_enemies(level) == 0 => StuckCause::NothingToWin,
            _ => StuckCause::NoProgress,
        })
    }
}

fn reachable_enemies(level: &Level) -> u32 {
    let rooms = level.layout.rooms().map(|(room, _)| room).filter(|&room| level.layout.is_reachable(room));
    rooms.map(|room| level.layout.enemies(room)).fold(0, u32::saturating_add)
}
