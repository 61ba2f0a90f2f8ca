//! One running game: commands go in, the world steps, and entities come out.

use std::sync::Arc;

use formats::Pos;
use level::Level;
use level::grid::{middle_of, offset_of, tile_at};
use level::things::ThingFlags;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::campaign::Campaign;
use crate::entity::{Entity, PlayerId};
use crate::input::{Cheat, Choice, Input};
use crate::modes::{self, Mode};
use crate::movement::{Body, Mobility};
use crate::status::Status;
use crate::things::touch_along;
use crate::time::Tick;
use crate::upgrades::Upgrades;
use crate::world::{GameEvent, Player, Progress, World};

/// Everything that enters a game from outside. It takes effect between two steps.
#[derive(Clone, Debug)]
pub enum GameCommand {
    Join {
        player: PlayerId,
        is_human: bool,
    },
    Leave(PlayerId),
    /// Takes a character out of play, or brings it back as it was.
    Away(PlayerId, bool),
    /// Moves a player by one tick. The caller gives no more than one a step on average.
    Move(PlayerId, Input),
    Choose(PlayerId, Choice),
    Cheat(PlayerId, Cheat),
    /// A live edit of the map, the rules or the mode. The map's contents have moved by `shift`.
    Edit {
        level: Arc<Level>,
        shift: Pos,
    },
    /// Players who arrive from now on start here rather than at the spawn.
    StartAt(Pos),
    /// The state in which the things of the host's map begin, now and after each restart. It comes before
    /// anyone joins.
    StartWith(ThingFlags),
    /// Where exits lead. Any but the first must be [`updated`](Campaign::updated) from the one before.
    Campaign(Campaign),
    Restart,
}

/// What one player knows. A bot decides from this alone, whether it runs beside the game or far away.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub tick: Tick,
    pub level: &'a Arc<Level>,
    pub me: PlayerId,
    pub body: Body,
    pub mobility: Mobility,
    /// Over a network, only those within [`VIEW_RADIUS`](crate::entity::VIEW_RADIUS).
    pub entities: &'a [Entity],
    pub progress: &'a Progress,
    pub status: Status,
}

pub struct Game {
    world: World,
    mode: Box<dyn Mode>,
    entities: Vec<Entity>,
    events: Vec<GameEvent>,
}

impl Game {
    pub fn new(level: Arc<Level>, seed: u64) -> Game {
        let mut world = World {
            home: Arc::clone(&level),
            level,
            campaign: Campaign::default(),
            map_index: 0,
            seed,
            tick: 0,
            rng: ChaCha8Rng::seed_from_u64(seed),
            ids: Default::default(),
            players: Default::default(),
            progress: Progress::default(),
            bumpers: Vec::new(),
            start: None,
            start_flags: ThingFlags::default(),
            hides_far_enemies: false,
            events: Vec::new(),
        };
        let mode = modes::start(&mut world);
        Game { world, mode, entities: Vec::new(), events: Vec::new() }
    }

    /// Begins as if this much time had passed and these chests had been opened. It comes before anyone joins.
    pub(crate) fn skip_ahead(&mut self, tick: Tick, upgrades: Upgrades) {
        (self.world.tick, self.world.progress.upgrades) = (tick, upgrades);
    }

    /// Leaves out of the [`entities`](Game::entities) the enemies that no bot would heed. The map must not be edited.
    pub(crate) fn hide_far_enemies(&mut self) {
        self.world.hides_far_enemies = true;
    }

    /// Commands for a player who is not in the game are ignored.
    pub fn apply(&mut self, command: GameCommand) {
        let world = &mut self.world;
        match command {
            GameCommand::Join { player, is_human } if !world.players.contains_key(&player) => {
                self.admit(Player::new(player, is_human));
            }
            GameCommand::Join { .. } => {}
            GameCommand::Leave(player) => self.leave(player),
            GameCommand::Away(player, is_away) => {
                if let Some(player) = world.players.get_mut(&player) {
                    (player.is_away, player.input.attack) = (is_away, false);
                }
            }
            GameCommand::Move(player, input) => self.move_player(player, input.as_sent()),
            GameCommand::Choose(player, choice) => self.mode.choose(world, player, choice),
            GameCommand::Cheat(player, cheat) => self.cheat(player, cheat),
            GameCommand::Edit { level, shift } => self.edit(level, shift),
            GameCommand::StartAt(tile) => world.start = Some(tile),
            GameCommand::StartWith(flags) => {
                world.start_flags = flags;
                world.take_head_start();
            }
            GameCommand::Campaign(campaign) => self.relink(campaign),
            GameCommand::Restart => self.restart(),
        }
    }

    /// Advances the world by one tick.
    pub fn step(&mut self) {
        self.world.tick += 1;
        self.mode.step(&mut self.world);
        self.world
            .players
            .values_mut()
            .for_each(|player| (player.attacked, player.pressed_use) = (false, false));
        self.publish();
    }

    /// Brings [`entities`](Game::entities) and [`events`](Game::events) up to date without a step, as a
    /// paused game needs.
    pub fn publish(&mut self) {
        self.entities.clear();
        self.entities.extend(&self.world.bumpers);
        self.mode.entities(&self.world, &mut self.entities);
        self.events.clear();
        std::mem::swap(&mut self.events, &mut self.world.events);
    }

    fn admit(&mut self, player: Player) {
        let id = player.id;
        self.world.players.insert(id, player);
        self.mode.join(&mut self.world, id);
    }

    fn leave(&mut self, id: PlayerId) {
        let Some(player) = self.world.players.remove(&id) else { return };
        self.mode.leave(&mut self.world, id);
        if player.is_human && !self.world.players.values().any(|other| other.is_human) {
            self.restart();
        }
    }

    fn move_player(&mut self, id: PlayerId, input: Input) {
        let World { players, level, progress, bumpers, .. } = &mut self.world;
        let Some(player) = players.get_mut(&id).filter(|player| !player.is_away) else { return };
        let from = player.body.pos;
        player.body.step(input, player.mobility, progress.terrain(level, bumpers));
        touch_along(from, player.body.pos, level, &mut progress.flags);
        player.facing = input.aim.normalize_or(player.facing);
        player.attacked |= input.attack;
        player.pressed_use |= input.interact && !player.input.interact;
        player.input = input;
    }

    fn cheat(&mut self, id: PlayerId, cheat: Cheat) {
        let level = &self.world.level;
        let Some(player) = self.world.players.get_mut(&id) else { return };
        match cheat {
            Cheat::Invulnerable(on) => player.is_invulnerable = on,
            Cheat::ClearRoom => self.mode.clear_room(&mut self.world, id),
            Cheat::Teleport { x, y } => {
                player.body =
                    level.footing_near(Pos::new(x, y)).map_or(player.body, |tile| Body::at(level, tile));
            }
        }
    }

    fn restart(&mut self) {
        let world = &mut self.world;
        world.go_home();
        world.bumpers.clear();
        world.events.push(GameEvent::Restarted);
        let players = std::mem::take(&mut world.players);
        self.mode = modes::start(world);
        for Player { id, is_human, is_away, is_invulnerable, .. } in players.into_values() {
            self.admit(Player { is_away, is_invulnerable, ..Player::new(id, is_human) });
        }
    }

    fn edit(&mut self, level: Arc<Level>, shift: Pos) {
        let old = std::mem::replace(&mut self.world.home, Arc::clone(&level));
        self.world.start = self.world.start.map(|start| start + shift);
        self.world.start_flags =
            level.layout.things().carried_over(old.layout.things(), &self.world.start_flags);
        if level.mode != old.mode {
            return self.restart();
        }
        // A party that is on another map meets new tiles when it is back.
        if Arc::ptr_eq(&self.world.level, &old) {
            self.change_level_in_play(level, shift);
        } else if level.rules != old.rules
            && let Some(own) = self.mode.own_level_under(&level.rules)
        {
            self.change_level_in_play(Arc::new(own), Pos::ZERO);
        }
    }

    fn relink(&mut self, campaign: Campaign) {
        let index = self.world.map_index;
        let edited = campaign.maps().get(index).filter(|map| !Arc::ptr_eq(&map.level, &self.world.level));
        if let Some(map) = edited.filter(|_| index > 0) {
            self.change_level_in_play(Arc::clone(&map.level), campaign.shift_of(index));
        }
        self.world.campaign = campaign;
    }

    fn change_level_in_play(&mut self, level: Arc<Level>, shift: Pos) {
        let world = &mut self.world;
        let old = std::mem::replace(&mut world.level, Arc::clone(&level));
        if shift == Pos::ZERO && differ_only_in_art(&old, &level) {
            return;
        }
        world.players.values_mut().for_each(|player| resettle(player, &old, &level, shift));
        world.progress.flags = level.layout.things().carried_over(old.layout.things(), &world.progress.flags);
        self.mode.edited(world, &old, shift);
    }

    pub fn tick(&self) -> Tick {
        self.world.tick
    }

    /// The level in play. It is another `Arc` after every change.
    pub fn level(&self) -> &Arc<Level> {
        &self.world.level
    }

    /// Whether the level in play is the host's, rather than one that the mode has moved on to.
    pub fn is_at_home(&self) -> bool {
        self.world.is_at_home()
    }

    /// The place in the [`Campaign`] of the level in play.
    pub fn map_index(&self) -> usize {
        self.world.map_index
    }

    /// 1, unless endless mode has taken the party further down.
    pub fn depth(&self) -> u32 {
        self.mode.depth()
    }

    /// Everything visible after the last step.
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }

    /// What happened in the last step and the commands before it.
    pub fn events(&self) -> &[GameEvent] {
        &self.events
    }

    pub fn progress(&self) -> &Progress {
        &self.world.progress
    }

    pub fn players(&self) -> impl ExactSizeIterator<Item = &Player> {
        self.world.players.values()
    }

    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.world.players.get(&id)
    }

    pub fn sight(&self, id: PlayerId) -> Option<Sight<'_>> {
        let player = self.player(id)?;
        Some(Sight {
            tick: self.world.tick,
            level: &self.world.level,
            me: id,
            body: player.body,
            mobility: player.mobility,
            entities: &self.entities,
            progress: &self.world.progress,
            status: self.mode.status(&self.world, player),
        })
    }
}

/// Art changes nothing about play, so painting it must not call a boomerang back or mend a crate.
fn differ_only_in_art(old: &Level, new: &Level) -> bool {
    old.map.layers() != new.map.layers()
        && old.map.without_layers() == new.map.without_layers()
        && (&old.rules, &old.kit) == (&new.rules, &new.kit)
}

/// Keeps a player where it was on the changed map, unless the edit has walled it in.
fn resettle(player: &mut Player, old: &Level, new: &Level, shift: Pos) {
    let body = &mut player.body;
    let was_reachable = old.layout.reachable().contains(tile_at(body.pos));
    body.shift_with_map(offset_of(shift));
    let tile = tile_at(body.pos);
    let is_cut_off = was_reachable && !new.layout.reachable().contains(tile);
    if (is_cut_off || !new.is_ground(tile))
        && let Some(refuge) = new.nearest_reachable(tile)
    {
        (body.pos, body.slide) = (middle_of(refuge), None);
    }
    body.clear_of_walls(player.mobility.half_side, new);
    body.find_room(new);
}
