//! One bot against one species in a small room, for trying an enemy out while it is being made.

use std::sync::Arc;

use formats::{Map, Object, Pos, Rect, Tile};
use glam::Vec2;
use level::kit::enemies::{Attack, Effect, Species};
use level::{Level, ModeKind, Rules};

use crate::bots::{Bot, Persona};
use crate::combat::volley_paths;
use crate::entity::PlayerId;
use crate::game::{Game, GameCommand};
use crate::time::{TICKS_PER_SECOND, Tick, seconds};
use crate::world::GameEvent;

/// The room's floor.
const WIDTH: i32 = 21;
const HEIGHT: i32 = 15;
/// After this long a bout is a draw.
const LONGEST_BOUT: Tick = 120 * TICKS_PER_SECOND;
const BOT: PlayerId = PlayerId(1);

/// The room and who meets in it. A bout is a function of this and a seed.
#[derive(Clone, Debug)]
pub struct Sparring {
    level: Arc<Level>,
    persona: Persona,
}

/// One fight, which is watched by stepping it.
pub struct Bout {
    game: Game,
    bot: Bot,
    damage_taken: f32,
    outcome: Option<BoutOutcome>,
}

/// For the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoutOutcome {
    Won,
    Lost,
    TimedOut,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SparringSummary {
    pub bouts: u32,
    /// The bot's. The bouts that are neither timed out.
    pub wins: u32,
    pub losses: u32,
    /// Means over all bouts.
    pub seconds: f32,
    pub damage_taken: f32,
}

/// What one use of an attack covers. The enemy is at the origin, and its target to the east.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackPicture {
    pub attack: String,
    /// The phase from which it is like this. None for how the enemy begins.
    pub phase: Option<String>,
    /// The way of each shot, a point for each tick.
    pub paths: Vec<Vec<Vec2>>,
    /// How far round it a blow hurts.
    pub blow_reach: Option<f32>,
}

impl Sparring {
    /// Against `count` of a species that the rules have, from 1 to 13.
    pub fn new(rules: &Rules, species: &Species, count: u32, persona: Persona) -> Sparring {
        let mut map = Map::new(WIDTH + 2, HEIGHT + 2).expect("the size is that of a map");
        map.fill(map.bounds(), Tile::Wall);
        map.fill(Rect::new(Pos::new(1, 1), WIDTH, HEIGHT), Tile::Floor);
        let middle = 1 + HEIGHT / 2;
        map.set(Pos::new(4, middle), Tile::Spawn);
        for index in 0..count.clamp(1, HEIGHT as u32 - 2) as i32 {
            let aside = (index + 1) / 2 * if index % 2 == 0 { 1 } else { -1 };
            let enemy = Object::new("enemy", Pos::new(WIDTH - 5, middle + aside));
            map.details_mut()
                .objects
                .insert(format!("{index:02}"), enemy.with("species", species.name.as_str()));
        }
        Sparring { level: Arc::new(Level::new(map, ModeKind::Dungeon, rules.clone())), persona }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn bout(&self, seed: u64) -> Bout {
        let mut game = Game::new(Arc::clone(&self.level), seed);
        game.apply(GameCommand::Join { player: BOT, is_human: true });
        game.publish();
        Bout { game, bot: Bot::new(self.persona, seed), damage_taken: 0.0, outcome: None }
    }

    /// Plays a bout to its end for each seed.
    pub fn summary(&self, seeds: impl IntoIterator<Item = u64>) -> SparringSummary {
        let mut sum = SparringSummary::default();
        for seed in seeds {
            let mut bout = self.bout(seed);
            while bout.step().is_none() {}
            sum.bouts += 1;
            sum.wins += u32::from(bout.outcome == Some(BoutOutcome::Won));
            sum.losses += u32::from(bout.outcome == Some(BoutOutcome::Lost));
            sum.seconds += bout.seconds();
            sum.damage_taken += bout.damage_taken;
        }
        let bouts = sum.bouts.max(1) as f32;
        SparringSummary { seconds: sum.seconds / bouts, damage_taken: sum.damage_taken / bouts, ..sum }
    }
}

impl Bout {
    /// Plays one tick, unless it is over. Says how it has ended, if it has.
    pub fn step(&mut self) -> Option<BoutOutcome> {
        if let Some(sight) = self.game.sight(BOT).filter(|_| self.outcome.is_none()) {
            let input = self.bot.decide(&sight).input;
            self.game.apply(GameCommand::Move(BOT, input));
            self.game.step();
            for event in self.game.events() {
                match event {
                    GameEvent::Hurt { damage, .. } => self.damage_taken += damage,
                    GameEvent::Died { .. } => self.outcome = Some(BoutOutcome::Lost),
                    GameEvent::Won => self.outcome = self.outcome.or(Some(BoutOutcome::Won)),
                    _ => {}
                }
            }
            self.outcome =
                self.outcome.or((self.game.tick() >= LONGEST_BOUT).then_some(BoutOutcome::TimedOut));
        }
        self.outcome
    }

    /// For its entities and its level.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn seconds(&self) -> f32 {
        seconds(self.game.tick())
    }

    pub fn damage_taken(&self) -> f32 {
        self.damage_taken
    }
}

impl AttackPicture {
    /// A spiral shows only in several volleys.
    const TURNING_VOLLEYS: u32 = 6;

    /// Each attack that shoots or strikes, and again for each phase that changes it.
    pub fn all_of(species: &Species) -> Vec<AttackPicture> {
        let mut pictures = Vec::new();
        for (index, phase) in species.phases.iter().enumerate() {
            let earlier = index.checked_sub(1).map(|earlier| &species.phases[earlier].attacks);
            let is_new = |attack: &&Attack| earlier.is_none_or(|earlier| !earlier.contains(attack));
            for attack in phase.attacks_in_use().filter(is_new) {
                let (paths, blow_reach) = match &attack.effect {
                    Effect::Shots(volley) => {
                        let volleys =
                            if volley.turn == 0.0 { 1 } else { attack.repeats.max(Self::TURNING_VOLLEYS) };
                        let distance = volley.close_range + 1.0;
                        (
                            (0..volleys)
                                .flat_map(|earlier| volley_paths(volley, earlier, distance))
                                .collect(),
                            None,
                        )
                    }
                    &Effect::Blow { reach, .. } => (Vec::new(), Some(reach)),
                    Effect::Summon { .. } => continue,
                };
                pictures.push(AttackPicture {
                    attack: attack.name.clone(),
                    phase: phase.name.clone(),
                    paths,
                    blow_reach,
                });
            }
        }
        pictures
    }
}
