//! A game on the table: small maps, and players moved by hand.

use std::collections::BTreeSet;
use std::sync::Arc;

use formats::{Encounter, EnemyKind, Map, Object, Pos, Rect, RuleOverrides, Tile};
use glam::Vec2;
use level::grid::tile_at;
use level::kit::{Kit, KitSource};
use level::{Level, ModeKind, Setup};
use sim::movement::Body;
use sim::status::DungeonStatus;
use sim::{Cheat, Entity, Game, GameCommand, GameEvent, Input, PlayerId, Pose, Role, Status};

pub(crate) const ANN: PlayerId = PlayerId(1);
pub(crate) const BEN: PlayerId = PlayerId(2);
/// Enemies that neither move nor hurt.
pub(crate) const DUMMIES: &str =
    "enemy: (speed: 0, shot_damage: 0), slime: (hop_speed: 0, landing_damage: 0)";

/// A start room, a chamber and a boss room in a row, with one-tile doors at (10, 10) and (31, 10).
pub(crate) fn three_rooms() -> Map {
    let mut map = Map::new(50, 22).unwrap();
    map.fill(Rect::new(Pos::new(2, 2), 46, 18), Tile::Wall);
    for (left, width) in [(3, 7), (11, 20), (32, 15)] {
        map.fill(Rect::new(Pos::new(left, 3), width, 16), Tile::Floor);
    }
    for (x, tile) in [(5, Tile::Spawn), (10, Tile::Door), (31, Tile::Door), (42, Tile::Boss)] {
        map.set(Pos::new(x, 10), tile);
    }
    map
}

/// One walled room with the spawn in its middle.
pub(crate) fn hall(width: i32, height: i32) -> Map {
    let mut map = Map::new(width + 4, height + 4).unwrap();
    map.fill(map.bounds().grown(-1), Tile::Wall);
    map.fill(map.bounds().grown(-2), Tile::Floor);
    map.set(Pos::new(2 + width / 2, 2 + height / 2), Tile::Spawn);
    map
}

/// Sets the encounter of the chamber of [`three_rooms`].
pub(crate) fn manned(mut map: Map, kind: EnemyKind, count: u16) -> Map {
    map.details_mut().rooms.entry(Pos::new(11, 3)).or_default().encounter =
        Some(Encounter::default().with(kind, count));
    map
}

pub(crate) fn level(map: Map, mode: ModeKind, rules: &str) -> Arc<Level> {
    level_with_kit(map, mode, rules, Kit::built_in())
}

/// A kit with these entries under `enemies`.
#[track_caller]
pub(crate) fn kit(enemies: &str) -> Arc<Kit> {
    Arc::new(Kit::read(KitSource::of_text(format!("(version: 1, enemies: {{{enemies}}})"))).unwrap())
}

pub(crate) fn level_with_kit(map: Map, mode: ModeKind, rules: &str, kit: Arc<Kit>) -> Arc<Level> {
    let setup =
        Setup { mode: Some(mode), rules: RuleOverrides::from_ron(&format!("({rules})")).unwrap(), kit };
    Arc::new(Level::playable(map, &setup).unwrap())
}

pub(crate) fn walk(x: i8, y: i8) -> Input {
    Input { walk: [x, y], ..Input::default() }
}

pub(crate) struct Table {
    pub(crate) game: Game,
    pub(crate) events: Vec<GameEvent>,
}

impl Table {
    /// With Ann already in.
    pub(crate) fn new(map: Map, mode: ModeKind, rules: &str) -> Table {
        Table::on(level(map, mode, rules))
    }

    pub(crate) fn on(level: Arc<Level>) -> Table {
        let mut table = Table { game: Game::new(level, 7), events: Vec::new() };
        table.join(ANN);
        table
    }

    /// In a hall, with Ann at (17, 12) and an enemy of the species `it` so many tiles to the east. She cannot die.
    #[track_caller]
    pub(crate) fn facing(enemies: &str, distance: i32, rules: &str) -> Table {
        let mut map = hall(30, 20);
        map.details_mut().add_object(Object::new("enemy", Pos::new(17 + distance, 12)).with("species", "it"));
        let rules = format!("player: (health: 100000), {rules}");
        let mut table = Table::on(level_with_kit(map, ModeKind::Dungeon, &rules, kit(enemies)));
        table.wait(1);
        table
    }

    /// The first that is alive.
    pub(crate) fn enemy(&self) -> Entity {
        self.all(Role::Enemy)[0]
    }

    pub(crate) fn damage_taken(&self) -> f32 {
        let damage =
            |event: &GameEvent| if let GameEvent::Hurt { damage, .. } = event { *damage } else { 0.0 };
        self.events.iter().map(damage).sum()
    }

    /// Ann looses one arrow to the east, and it is given time to arrive.
    pub(crate) fn shoot(&mut self) {
        self.hold(ANN, Input { attack: true, aim: Vec2::X, ..Input::default() }, 1);
        self.hold(ANN, Input::default(), 60);
    }

    pub(crate) fn dungeon(map: Map, rules: &str) -> Table {
        Table::new(map, ModeKind::Dungeon, rules)
    }

    pub(crate) fn join(&mut self, player: PlayerId) {
        self.game.apply(GameCommand::Join { player, is_human: true });
        self.game.publish();
    }

    pub(crate) fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.game.step();
            self.events.extend(self.game.events());
        }
    }

    pub(crate) fn hold(&mut self, player: PlayerId, input: Input, ticks: u32) {
        for _ in 0..ticks {
            self.game.apply(GameCommand::Move(player, input));
            self.wait(1);
        }
    }

    /// Presses "use" and lets it go, facing this way.
    pub(crate) fn press_use(&mut self, player: PlayerId, aim: Vec2) {
        self.hold(player, Input { interact: true, aim, ..Input::default() }, 1);
        self.hold(player, Input { aim, ..Input::default() }, 1);
    }

    pub(crate) fn slide(&mut self, player: PlayerId, aim: Vec2) {
        self.hold(player, Input { slide: true, aim, ..Input::default() }, 1);
        self.hold(player, Input { aim, ..Input::default() }, 100);
    }

    /// Walks east, or west, for long enough to cross a small map. Gives the column where that ends.
    pub(crate) fn run(&mut self, player: PlayerId, x: i8) -> i32 {
        self.hold(player, walk(x, 0), 200);
        self.tile(player).x
    }

    pub(crate) fn tile(&self, player: PlayerId) -> Pos {
        tile_at(self.pos(player))
    }

    pub(crate) fn is_flagged(&self, id: &str) -> bool {
        self.game.progress().flags.has(self.game.level().layout.things().with_id(id).unwrap())
    }

    /// Takes no time.
    pub(crate) fn put(&mut self, player: PlayerId, x: i32, y: i32) {
        self.game.apply(GameCommand::Cheat(player, Cheat::Teleport { x, y }));
    }

    /// Goes to a tile and kills what is in its room.
    pub(crate) fn clear(&mut self, x: i32, y: i32) {
        self.put(ANN, x, y);
        self.wait(1);
        self.game.apply(GameCommand::Cheat(ANN, Cheat::ClearRoom));
        self.wait(1);
    }

    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut Map)) {
        let mut map = self.game.level().map.clone();
        change(&mut map);
        self.replace_map(map, Pos::ZERO);
    }

    pub(crate) fn replace_map(&mut self, map: Map, shift: Pos) {
        let old = self.game.level();
        self.game.apply(GameCommand::Edit {
            level: Arc::new(Level::new(map, old.mode, old.rules.clone())),
            shift,
        });
        self.wait(1);
    }

    pub(crate) fn body(&self, player: PlayerId) -> Body {
        self.game.player(player).unwrap().body
    }

    pub(crate) fn pos(&self, player: PlayerId) -> Vec2 {
        self.body(player).pos
    }

    pub(crate) fn score(&self, player: PlayerId) -> u32 {
        self.game.player(player).unwrap().score
    }

    pub(crate) fn status(&self, player: PlayerId) -> Status {
        self.game.sight(player).unwrap().status
    }

    pub(crate) fn hud(&self, player: PlayerId) -> DungeonStatus {
        match self.status(player) {
            Status::Dungeon(status) => status,
            Status::Endless(status) => status.dungeon,
            other => panic!("not in a dungeon: {other:?}"),
        }
    }

    pub(crate) fn all(&self, role: Role) -> Vec<Entity> {
        self.game
            .entities()
            .iter()
            .filter(|entity| entity.role == role && entity.pose != Pose::Dead)
            .copied()
            .collect()
    }

    /// The missiles fired in each tick that has any.
    pub(crate) fn volleys(&mut self, input: Input, ticks: u32) -> Vec<(u32, Vec<Entity>)> {
        let mut seen: BTreeSet<_> = self.all(Role::Hazard).iter().map(|shot| shot.id).collect();
        let volley = |tick| {
            self.hold(ANN, input, 1);
            let fresh: Vec<_> =
                self.all(Role::Hazard).into_iter().filter(|shot| seen.insert(shot.id)).collect();
            (!fresh.is_empty()).then_some((tick, fresh))
        };
        (0..ticks).filter_map(volley).collect()
    }

    pub(crate) fn boss(&self) -> Option<Entity> {
        self.all(Role::Enemy)
            .into_iter()
            .find(|enemy| self.species_of(enemy) == self.game.level().boss().name)
    }

    pub(crate) fn species_of(&self, enemy: &Entity) -> &str {
        &enemy.species(&self.game.level().rules).unwrap().name
    }
}

#[track_caller]
pub(crate) fn assert_near(got: f32, wanted: f32, within: f32) {
    assert!((got - wanted).abs() <= within, "{got} is not within {within} of {wanted}");
}
