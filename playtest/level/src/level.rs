//! A map made ready to play: analysed, with its mode and rules settled.

use std::sync::{Arc, OnceLock};

use formats::{Map, Pos, Rect, RuleOverrides};
use glam::Vec2;

use crate::grid::line_is_clear;
use crate::kit::Kit;
use crate::kit::enemies::{Species, SpeciesId};
use crate::layout::Layout;
use crate::mode::{ModeKind, UnknownMode};
use crate::proof::{Proof, Puzzle};
use crate::rules::{RuleError, Rules};

pub const DEFAULT_SEED: u64 = 1;

/// What a host chooses besides the map. It takes precedence over the map's own details.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub mode: Option<ModeKind>,
    pub rules: RuleOverrides,
    pub kit: Arc<Kit>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LevelError {
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Mode(#[from] UnknownMode),
    #[error("the map has no spawn, so players have nowhere to start")]
    NoSpawn,
    #[error("the map has no floor to stand on")]
    NoFloor,
}

#[derive(Debug)]
pub struct Level {
    pub map: Map,
    pub layout: Layout,
    pub rules: Rules,
    /// The one that its rules were made for.
    pub kit: Arc<Kit>,
    pub mode: ModeKind,
    boss: SpeciesId,
    puzzle: OnceLock<Puzzle>,
    proof: OnceLock<Proof>,
}

impl Level {
    pub fn new(map: Map, mode: ModeKind, rules: Rules) -> Level {
        let kit = rules.kit().clone();
        let layout = if mode.needs().chambers {
            Layout::with_kinds(&map, kit.kinds())
        } else {
            Layout::ignoring_objects(&map)
        };
        let chosen = map.details().boss.as_ref().and_then(|name| rules.species.named(name));
        let boss = match mode {
            ModeKind::Endless => rules.species.doppelganger().id,
            _ => chosen.unwrap_or(rules.species.usual_boss()).id,
        };
        Level { layout, map, rules, kit, mode, boss, puzzle: OnceLock::new(), proof: OnceLock::new() }
    }

    /// Treasure counts as kills do.
    pub fn score_name(&self) -> &'static str {
        if self.layout.things().is_empty() { self.mode.score_name() } else { "score" }
    }

    /// What it is played with, unless another is asked for.
    pub fn seed(&self) -> u64 {
        self.map.details().seed.unwrap_or(DEFAULT_SEED)
    }

    /// What rises at the boss's tile: in endless mode the doppelganger, and else the map's choice, or its kit's.
    pub fn boss(&self) -> &Species {
        &self.rules.species[self.boss]
    }

    /// The level as a graph of places, made when it is first asked for.
    pub fn puzzle(&self) -> &Puzzle {
        self.puzzle.get_or_init(|| Puzzle::of(&self.map, &self.layout))
    }

    /// Whether it can always be finished, worked out when it is first asked for.
    pub fn proof(&self) -> &Proof {
        self.proof.get_or_init(|| self.puzzle().prove())
    }

    /// The same, if it is known already or takes only a moment.
    pub fn quick_proof(&self) -> Option<&Proof> {
        self.proof
            .get()
            .or_else(|| self.puzzle().prove_quickly().map(|proof| self.proof.get_or_init(|| proof)))
    }

    /// A level that can be played exactly as the map and the setup describe it.
    pub fn playable(map: Map, setup: &Setup) -> Result<Level, LevelError> {
        let (level, passed_over) = Level::lenient(map, setup);
        passed_over.into_iter().next().map_or(Ok(()), Err)?;
        level.check_playable()?;
        Ok(level)
    }

    /// A level for any map. An unknown mode and unsound overrides are passed over and returned.
    pub fn lenient(map: Map, setup: &Setup) -> (Level, Vec<LevelError>) {
        let mut rules = Rules::of(setup.kit.clone());
        let mut passed_over: Vec<LevelError> = [&map.details().rules, &setup.rules]
            .into_iter()
            .flat_map(|given| rules.apply(given))
            .map(Into::into)
            .collect();
        let named = || {
            map.details()
                .mode
                .as_ref()?
                .parse()
                .map_err(|error| passed_over.push(LevelError::Mode(error)))
                .ok()
        };
        let mode = setup.mode.or_else(named).unwrap_or_default();
        (Level::new(map, mode, rules), passed_over)
    }

    /// Whether players have somewhere to start. No other problem keeps a map from being played.
    pub fn check_playable(&self) -> Result<(), LevelError> {
        match self.layout.spawn() {
            Some(_) => Ok(()),
            None if self.mode.needs().spawn => Err(LevelError::NoSpawn),
            None if self.layout.reachable().is_empty() => Err(LevelError::NoFloor),
            None => Ok(()),
        }
    }

    /// Whether a player could stand here, with every barrier open and every crate broken.
    #[inline]
    pub fn is_ground(&self, tile: Pos) -> bool {
        self.layout.things().is_ground(tile, &self.map)
    }

    /// Whether nothing that stops a player lies between two points.
    pub fn is_open_between(&self, from: Vec2, to: Vec2) -> bool {
        line_is_clear(from, to, |tile| !self.is_ground(tile))
    }

    /// `pos` if it can be stood on, reachable or not; else the nearest reachable tile.
    pub fn footing_near(&self, pos: Pos) -> Option<Pos> {
        if self.is_ground(pos) { Some(pos) } else { self.nearest_reachable(pos) }
    }

    /// The reachable tile nearest to `pos` as the crow flies.
    pub fn nearest_reachable(&self, pos: Pos) -> Option<Pos> {
        let bounds = self.map.bounds();
        let pos = Pos::new(pos.x.clamp(0, bounds.max.x - 1), pos.y.clamp(0, bounds.max.y - 1));
        let reachable = self.layout.reachable();
        let distance = |other: &Pos| (other.x - pos.x).pow(2) + (other.y - pos.y).pow(2);
        // Looking close by first spares a huge map the whole scan.
        const CLOSE: i32 = 16;
        let close =
            Rect::spanning(pos, pos).grown(CLOSE).positions().filter(|&other| reachable.contains(other));
        let close = close.min_by_key(distance).filter(|other| distance(other) <= CLOSE * CLOSE);
        close.or_else(|| reachable.positions().min_by_key(distance))
    }
}
