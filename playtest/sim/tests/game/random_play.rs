//! Seeded nonsense in every mode: random maps, keys, joins, cheats and edits.

use std::sync::Arc;

use formats::{Encounter, EnemyKind, Map, Object, Pos, Rect, Tile, Value};
use glam::Vec2;
use level::grid::tile_at;
use level::kit::Kit;
use level::{Level, ModeKind, Rules};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sim::creature::Creature;
use sim::modes::duel::{order_attacks, pick_creature};
use sim::{Cheat, Entity, Game, GameCommand, Input, PlayerId, Pose, Role};

fn random_tile(rng: &mut ChaCha8Rng) -> Tile {
    if rng.random_ratio(3, 4) { Tile::Floor } else { Tile::ALL[rng.random_range(0..8)] }
}

fn random_pos(rng: &mut ChaCha8Rng) -> Pos {
    Pos::new(rng.random_range(-2..42), rng.random_range(-2..32))
}

/// Ids come from a small set, so that links meet objects and edits change what an id is.
fn scatter_objects(map: &mut Map, count: u32, rng: &mut ChaCha8Rng) {
    for _ in 0..count {
        let [id, to, target] = [(); 3].map(|()| rng.random_range(0..150).to_string());
        let kit = Kit::built_in();
        let kinds: Vec<_> = kit.kinds().names().collect();
        let object = Object::new(kinds[rng.random_range(0..kinds.len())], random_pos(rng))
            .with("to", to.as_str())
            .with("targets", Value::List(vec![target.as_str().into()]))
            .with("gives", ["treasure", "health", "damage", "speed"][rng.random_range(0..4)])
            .with("amount", 10_000.0)
            .with("ambush", rng.random_bool(0.3));
        map.details_mut().objects.insert(id, object);
    }
}

fn random_edit(level: &Level, rng: &mut ChaCha8Rng) -> GameCommand {
    let shift = if rng.random_ratio(1, 4) {
        Pos::new(rng.random_range(-3..4), rng.random_range(-3..4))
    } else {
        Pos::ZERO
    };
    let mut map = level.map.reframed(Rect::new(-shift, 40, 30)).unwrap();
    map.fill(Rect::new(random_pos(rng), rng.random_range(1..9), rng.random_range(1..9)), random_tile(rng));
    let encounter = Encounter::default().with(EnemyKind::ALL[rng.random_range(0..4)], rng.random_range(0..5));
    map.details_mut().rooms.entry(random_pos(rng)).or_default().encounter = Some(encounter);
    if !map.details().objects.is_empty() {
        scatter_objects(&mut map, 10, rng);
    }
    GameCommand::Edit { level: Arc::new(Level::new(map, level.mode, level.rules.clone())), shift }
}

fn play(mode: ModeKind, seed: u64, mut check: impl FnMut(&Game)) -> Vec<Entity> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut map = Map::from_fn(40, 30, |_| random_tile(&mut rng)).unwrap();
    scatter_objects(&mut map, if seed % 2 == 1 { 300 } else { 0 }, &mut rng);
    let mut game = Game::new(Arc::new(Level::new(map, mode, Rules::default())), seed);
    let mut held = [Input::default(); 4];
    for _ in 0..900 {
        let (player, Pos { x, y }) = (PlayerId(rng.random_range(0..4)), random_pos(&mut rng));
        match rng.random_range(0..200) {
            0..6 => game.apply(GameCommand::Join { player, is_human: rng.random_ratio(3, 4) }),
            6 => game.apply(GameCommand::Leave(player)),
            7 => game.apply(GameCommand::Away(player, rng.random())),
            8..10 => game.apply(GameCommand::Cheat(player, Cheat::Teleport { x, y })),
            10 if rng.random_ratio(1, 3) => game.apply(GameCommand::Cheat(player, Cheat::ClearRoom)),
            11..15 if game.is_at_home() => game.apply(random_edit(game.level(), &mut rng)),
            15..25 => game.apply(GameCommand::Choose(player, pick_creature(Creature::Reedwisp))),
            25..30 => game.apply(GameCommand::Choose(player, order_attacks([4, 3, 2, 1, 0]))),
            30..70 => held[usize::from(player.0)] = Input::unpack(rng.random()),
            _ => {}
        }
        (0..).zip(held).for_each(|(id, input)| game.apply(GameCommand::Move(PlayerId(id), input)));
        game.step();
        check(&game);
    }
    game.entities().to_vec()
}

#[test]
fn nobody_ever_stands_where_they_may_not() {
    for (&mode, seed) in ModeKind::ALL.iter().flat_map(|mode| (0..25).map(move |seed| (mode, seed))) {
        play(mode, seed, |game| {
            let level = game.level();
            for entity in game.entities().iter().filter(|entity| entity.pose != Pose::Dead) {
                let under = |offset: Vec2| level.map.tile(tile_at(entity.pos + offset));
                let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)]
                    .map(|corner| under(Vec2::from(corner) * 0.25));
                let may_stand = match entity.role {
                    Role::Enemy => !under(Vec2::ZERO).blocks_shots(),
                    Role::Player | Role::Opponent => corners.iter().all(|tile| tile.is_walkable()),
                    _ => entity.pos.is_finite(),
                };
                assert!(may_stand, "{mode}, seed {seed}, tick {}: {entity:?} on {corners:?}", game.tick());
            }
            assert!(game.progress().locked.iter().all(|&room| level.layout.has_room(room)));
        });
    }
}

#[test]
fn the_same_seed_and_commands_give_the_same_game() {
    for &mode in ModeKind::ALL {
        assert_eq!(play(mode, 1, |_| {}), play(mode, 1, |_| {}));
        assert_ne!(play(mode, 1, |_| {}), play(mode, 2, |_| {}));
    }
}

#[test]
fn every_number_is_a_legal_input_that_survives_sending() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..10_000 {
        let input = Input::unpack(rng.random());
        let sent = input.as_sent();
        assert!(
            input.heading().length() < 1.001 && sent.aim.distance(input.aim.clamp_length_max(64.0)) < 0.1
        );
        assert_eq!(Input { aim: input.aim, ..sent }, input);
    }
}

#[test]
fn the_use_button_survives_sending_and_costs_nothing_while_it_is_up() {
    let pressed = Input { interact: true, ..Input::unpack(u32::MAX.into()) };
    assert!(pressed.as_sent().interact);
    assert!(Input { interact: false, ..pressed }.pack() <= u32::MAX.into());
}
