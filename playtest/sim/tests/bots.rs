//! Bots clear any valid map, each in its own way, and a run that cannot finish says why.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use formats::{Encounter, EnemyKind, Map, Object, Pos, Rect, RuleOverrides, Tile};
use level::layout::{Layout, RoomId, RoomKind};
use level::{Level, Setup};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sim::bots::{Bot, Persona};
use sim::generator::{DungeonRequest, DungeonStyle, generate};
use sim::trial::{StuckCause, Tally, Trial};
use sim::{Cheat, Game, GameCommand, PlayerId, Pose, Role, Sight, VIEW_RADIUS};

static NEVER: AtomicBool = AtomicBool::new(false);

/// A side room to the north, and a room behind the boss.
const FORK: [&str; 13] = [
    "",
    "        #########",
    "        #.......#",
    "        #.......#",
    "        #.......#",
    " ###########+################",
    " #.....#.......#........#...#",
    " #.....#.......#........#...#",
    " #..S..+.......+....B...+...#",
    " #.....#.......#........#...#",
    " #.....#.......#........#...#",
    " ############################ ",
    "",
];
const SIDE_ROOM: Pos = Pos::new(12, 3);
const MIDDLE_ROOM: Pos = Pos::new(12, 8);

fn guard(map: &mut Map, room: Pos, kind: EnemyKind, count: u16) {
    map.details_mut().rooms.entry(room).or_default().encounter = Some(Encounter::default().with(kind, count));
}

fn fork() -> Map {
    let mut map = Map::from_rows(FORK).unwrap();
    guard(&mut map, SIDE_ROOM, EnemyKind::Skeleton, 1);
    guard(&mut map, MIDDLE_ROOM, EnemyKind::Slime, 1);
    map
}

fn level(map: Map, rules: &str) -> Arc<Level> {
    let setup = Setup { rules: RuleOverrides::from_ron(rules).unwrap(), ..Setup::default() };
    Arc::new(Level::playable(map, &setup).unwrap())
}

fn play(map: Map, persona: Persona, runs: u32) -> Tally {
    Trial::new(level(map, "{}"), persona).tally(0..runs, &NEVER).unwrap()
}

fn crypt() -> Map {
    formats::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps/crypt.ron")).unwrap().into_map()
}

/// Noise with one-tile gaps, stray doors, pillars, floor in the margin, markers that join rooms, and
/// enemies even in the smallest pockets. `None` if it has an error.
fn nasty_cave(seed: u64) -> Option<Map> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let (width, height, openness) =
        (rng.random_range(12..44), rng.random_range(12..44), rng.random_range(0.6..0.95));
    let inside = Rect::new(Pos::ZERO, width, height).grown(-1);
    let mut map = Map::from_fn(width, height, |pos| match pos {
        _ if !inside.contains(pos) || !rng.random_bool(openness) => Tile::Wall,
        _ if pos.x % 11 != 7 && pos.y % 13 != 6 => Tile::Floor,
        _ => [Tile::Door, Tile::Spawn, Tile::Wall, Tile::InnerWall, Tile::Reserved]
            [rng.random_range(0..12u32).min(4) as usize],
    })
    .unwrap();
    let mut anywhere = || Pos::new(rng.random_range(1..width - 1), rng.random_range(1..height - 1));
    for tile in [Tile::Door, Tile::Door, Tile::Door, Tile::Spawn, Tile::Boss, Tile::Boss] {
        map.set(anywhere(), tile);
    }
    for (index, &kind) in EnemyKind::ALL.iter().cycle().take(8).enumerate() {
        let room = anywhere();
        guard(&mut map, room, kind, 1 + index as u16 % 3);
    }
    let layout = Layout::of(&map);
    let (boss_room, _) = layout.boss()?;
    let has_spawn_by_boss =
        layout.rooms().any(|(_, room)| room.kind() == RoomKind::Boss && room.touches_spawn());
    (layout.spawn().is_some() && layout.is_reachable(boss_room) && !has_spawn_by_boss).then_some(map)
}

fn personas() -> impl Strategy<Value = Persona> {
    prop::sample::select(&Persona::ALL[..])
}

fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn bots_clear_generated_dungeons(
        seed: u64, rooms in 2..9u32, style in prop::sample::select(&DungeonStyle::ALL[..]), persona in personas()
    ) {
        let map = generate(&DungeonRequest { seed, rooms, size: None, style }).unwrap();
        prop_assert_eq!(play(map, persona, 1).stuck, []);
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn bots_clear_nasty_caves(seed: u32, persona in personas(), players in 1..3u16) {
        let map = (u64::from(seed)..).find_map(nasty_cave).unwrap();
        let trial = Trial { players, ..Trial::new(level(map, "{}"), persona) };
        prop_assert_eq!(trial.tally([0], &NEVER).unwrap().stuck, [], "{:?}", trial.level.map);
    }
}

#[test]
fn bots_clear_a_map_under_odd_rules() {
    for rules in [
        "(bow: (damage: 0), boomerang: (damage: 0))",
        "(sword: (damage: 0), bow: (range: 2))",
        "(player: (speed: 30, respawn_seconds: 200))",
        "(player: (speed: 1), slide: (reach: 0))",
        "(enemy: (speed: 0), chamber: (max_living: 1, wake_distance: 0))",
    ] {
        for persona in Persona::ALL {
            assert_eq!(
                Trial::new(level(fork(), rules), persona).tally([0], &NEVER).unwrap().stuck,
                [],
                "{persona} {rules}"
            );
        }
    }
}

#[test]
fn the_explorer_clears_the_side_room_that_the_rusher_passes() {
    let side_room = Layout::of(&fork()).room_at(SIDE_ROOM).unwrap();
    assert_eq!(play(fork(), Persona::Explorer, 3).rooms[&side_room].visits, 3);
    assert!(!play(fork(), Persona::Rusher, 3).rooms.contains_key(&side_room));
}

#[test]
fn the_novice_is_hurt_more_than_the_explorer() {
    let [novice, explorer] =
        [Persona::Novice, Persona::Explorer].map(|persona| play(crypt(), persona, 2).stats.damage());
    assert!(novice > 1.5 * explorer && explorer > 0.0, "{novice} against {explorer}");
}

#[test]
fn a_bot_slides_and_uses_every_weapon() {
    let (mut weapons, mut slid) = ([false; 3], false);
    Trial::new(level(crypt(), "{}"), Persona::Explorer).watch(0, &NEVER, |game| {
        let me = game.entities().iter().find(|entity| entity.role == Role::Player).unwrap();
        weapons[usize::from(me.item)] = true;
        slid |= me.pose == Pose::Sliding;
    });
    assert_eq!((weapons, slid), ([true; 3], true));
}

#[test]
fn runs_repeat_and_add_up_in_any_order() {
    let trial = Trial { players: 2, ..Trial::new(level(fork(), "{}"), Persona::Novice) };
    let tally = trial.tally(0..3, &NEVER).unwrap();
    assert_eq!(trial.tally([2, 0, 1], &NEVER).unwrap(), tally);
    assert_ne!(Trial { seed: 2, ..trial }.tally(0..3, &NEVER).unwrap().durations, tally.durations);
    assert_eq!(tally.stats.ticks, 2 * tally.ticks());
    assert_eq!(tally.rooms.values().map(|room| room.stats.damage()).sum::<f64>(), tally.stats.damage());
}

#[test]
fn a_spectator_sees_a_run_from_the_spawn_to_the_boss_with_each_death() {
    let trial = Trial::new(level(fork(), "(player: (health: 20))"), Persona::Novice);
    let (mut bodies, mut deaths) = (Vec::new(), 0);
    let tally = trial.watch(0, &NEVER, |game| {
        bodies.extend(game.players().map(|player| player.body));
        deaths += game.events().iter().filter(|event| matches!(event, sim::GameEvent::Died { .. })).count();
    });
    assert!(bodies[0].pos.distance(glam::Vec2::new(4.5, 8.5)) < 0.2);
    assert_eq!(bodies.last().unwrap().room, trial.level.layout.boss_room());
    assert!(deaths > 0 && deaths as u64 == tally.unwrap().stats.deaths);
}

#[test]
fn a_cancelled_trial_gives_nothing() {
    assert_eq!(Trial::new(level(fork(), "{}"), Persona::Rusher).tally(0..9, &AtomicBool::new(true)), None);
}

#[test]
fn a_run_that_cannot_finish_is_stuck_and_says_where_and_why() {
    let stuck =
        |map, rules| Trial::new(level(map, rules), Persona::Rusher).tally([0], &NEVER).unwrap().stuck[0];
    let mut sealed = fork();
    sealed.set(Pos::new(15, 8), Tile::Wall);
    assert_eq!(stuck(sealed, "{}").cause, StuckCause::BossUnreachable);

    let harmless = stuck(
        fork(),
        "(bow: (damage: 0), sword: (damage: 0), boomerang: (damage: 0), slime: (landing_damage: 0, shots: 0))",
    );
    assert_eq!(
        (harmless.cause, harmless.room),
        (StuckCause::NoProgress, Layout::of(&fork()).room_at(MIDDLE_ROOM))
    );

    let empty = stuck(Map::from_rows(["", " #####", " #S..# ", " #####", ""]).unwrap(), "{}");
    assert_eq!(
        (empty.cause, empty.tile, empty.room),
        (StuckCause::NothingToWin, Pos::new(2, 2), Some(RoomId(1)))
    );
}

#[test]
fn without_a_boss_even_the_rusher_clears_every_chamber() {
    let mut map = fork();
    map.set(Pos::new(20, 8), Tile::Floor);
    assert_eq!(play(map, Persona::Rusher, 1).cleared(), 1);
}

const BOT: PlayerId = PlayerId(1);

/// Steps the game with the bot seeing no more than a network client would.
fn run(game: &mut Game, bot: &mut Bot, ticks: u32) {
    for _ in 0..ticks {
        let sight = game.sight(BOT).unwrap();
        let near: Vec<_> = sight
            .entities
            .iter()
            .filter(|entity| entity.pos.distance(sight.body.pos) < VIEW_RADIUS)
            .copied()
            .collect();
        let input = bot.decide(&Sight { entities: &near, ..sight }).input;
        game.apply(GameCommand::Move(BOT, input));
        game.step();
    }
}

#[test]
fn a_bot_hunts_down_enemies_that_it_cannot_see() {
    let mut map = Map::from_fn(90, 12, |_| Tile::Wall).unwrap();
    map.fill(map.bounds().grown(-2), Tile::Floor);
    map.set(Pos::new(2, 5), Tile::Spawn);
    guard(&mut map, Pos::new(5, 5), EnemyKind::Knight, 4);
    let mut game = Game::new(level(map, "(enemy: (speed: 0), dungeon: (results_seconds: 600))"), 1);
    game.apply(GameCommand::Join { player: BOT, is_human: true });
    run(&mut game, &mut Bot::new(Persona::Explorer, 1), 9000);
    assert_eq!(game.progress().cleared, [RoomId(1)]);
}

#[test]
fn a_teammate_waits_for_its_leader_and_joins_the_leaders_fight() {
    let (mut game, mut bot, leader) =
        (Game::new(level(fork(), "{}"), 1), Bot::new(Persona::Rusher, 1), PlayerId(2));
    game.apply(GameCommand::Join { player: leader, is_human: true });
    game.apply(GameCommand::Join { player: BOT, is_human: false });
    game.apply(GameCommand::Cheat(leader, Cheat::Invulnerable(true)));
    game.publish();
    bot.follow(Some(leader));
    run(&mut game, &mut bot, 300);
    assert_eq!(game.player(BOT).unwrap().body.room, game.level().layout.start_room());

    game.apply(GameCommand::Cheat(leader, Cheat::Teleport { x: MIDDLE_ROOM.x, y: MIDDLE_ROOM.y }));
    run(&mut game, &mut bot, 1800);
    assert_eq!(game.progress().cleared, [game.level().layout.room_at(MIDDLE_ROOM).unwrap()]);
}

#[test]
fn a_bot_that_keeps_dying_gives_up_on_an_enemy_of_the_room_next_door() {
    // The boss stands on one marker, and a skeleton of another room on the next.
    let map = (3_959_046_041..).find_map(nasty_cave).unwrap();
    let trial = Trial { players: 2, ..Trial::new(level(map, "{}"), Persona::Rusher) };
    assert_eq!(trial.tally(0..40, &NEVER).unwrap().stuck, []);
}

#[test]
fn a_run_does_not_drag_along_the_enemies_of_rooms_that_it_has_only_passed() {
    const CELLS: i32 = 30;
    let mut map = Map::new(10 * CELLS + 4, 16).unwrap();
    map.fill(map.bounds().grown(-1), Tile::Wall);
    for left in (0..CELLS).map(|cell| 2 + 10 * cell) {
        map.fill(Rect::new(Pos::new(left, 2), 9, 3), Tile::Floor);
        map.fill(Rect::new(Pos::new(left, 6), 9, 8), Tile::Floor);
        map.set(Pos::new(left + 4, 5), Tile::Door);
        map.set(Pos::new(left + 9, 3), Tile::Door);
        guard(&mut map, Pos::new(left, 6), EnemyKind::Skeleton, 1);
    }
    map.set(Pos::new(3, 3), Tile::Spawn);
    map.set(Pos::new(10 * CELLS - 2, 3), Tile::Boss);
    let (mut most_woken, mut most_listed) = (0, 0);
    let tally = Trial::new(level(map, "{}"), Persona::Rusher).watch(0, &NEVER, |game| {
        most_woken = most_woken.max(game.progress().locked.len());
        most_listed = most_listed
            .max(game.entities().iter().filter(|it| it.role == Role::Enemy && it.pose != Pose::Dead).count());
    });
    assert_eq!(tally.unwrap().cleared(), 1);
    assert!(most_woken >= CELLS as usize && most_listed < 12, "{most_listed} of {most_woken}");
}

#[test]
fn on_a_huge_map_a_rusher_takes_the_short_way_round_a_wall_with_or_without_objects() {
    const CELLS: i32 = 27;
    const PITCH: i32 = 20;
    let mut map = Map::new(PITCH * CELLS + 3, PITCH * CELLS + 3).unwrap();
    map.fill(map.bounds().grown(-1), Tile::Wall);
    for cell in Rect::new(Pos::ZERO, CELLS, CELLS).positions() {
        let corner = Pos::new(2 + PITCH * cell.x, 2 + PITCH * cell.y);
        map.fill(Rect::new(corner, PITCH - 1, PITCH - 1), Tile::Floor);
        guard(&mut map, corner, EnemyKind::Skeleton, 0);
        // The wall between the first two columns has its only door in the eleventh row.
        if cell.x > 1 || cell == Pos::new(1, 10) {
            map.set(corner + Pos::new(-1, 9), Tile::Door);
        }
        if cell.y > 0 {
            map.set(corner + Pos::new(9, -1), Tile::Door);
        }
    }
    map.set(Pos::new(11, 11), Tile::Spawn);
    map.set(Pos::new(11 + PITCH, 11), Tile::Boss);
    let mut with_a_potion = map.clone();
    with_a_potion.details_mut().add_object(Object::new("potion", Pos::new(4, 4)));
    for map in [map, with_a_potion] {
        let tally = play(map, Persona::Rusher, 1);
        assert_eq!((tally.cleared(), tally.rooms.len()), (1, 22));
    }
}
