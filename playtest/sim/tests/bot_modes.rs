//! Bots play arena, duel and endless, and recorded play is counted like theirs.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use formats::Map;
use level::{Level, ModeKind, Setup};
use sim::bots::{Bot, Persona};
use sim::generator::{DungeonRequest, DungeonStyle, generate};
use sim::recording::{Recorder, Recording};
use sim::status::BattlePhase;
use sim::trial::{OPEN_ENDED_TICKS, Tally, Trial};
use sim::{Game, GameCommand, PlayerId, Status};

static NEVER: AtomicBool = AtomicBool::new(false);

fn level(map: Map, mode: Option<ModeKind>) -> Arc<Level> {
    Arc::new(Level::playable(map, &Setup { mode, ..Setup::default() }).unwrap())
}

fn bundled(name: &str) -> Arc<Level> {
    level(
        formats::load(format!("{}/../../maps/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap().into_map(),
        None,
    )
}

fn small_dungeon(mode: ModeKind) -> Arc<Level> {
    level(
        generate(&DungeonRequest { rooms: 5, style: DungeonStyle::Mix, ..DungeonRequest::default() })
            .unwrap(),
        Some(mode),
    )
}

#[test]
fn arena_bots_eat_food_and_each_other_until_time_is_up() {
    let tally = Trial { players: 4, ..Trial::new(bundled("orchard.ron"), Persona::Rusher) }
        .tally([0], &NEVER)
        .unwrap();
    assert_eq!((tally.cleared(), tally.durations[0]), (1, OPEN_ENDED_TICKS));
    assert!(
        tally.score > 200 && tally.stats.deaths > 0,
        "{} points, {} deaths",
        tally.score,
        tally.stats.deaths
    );
}

#[test]
fn an_arena_bot_keeps_eating_among_doors_and_pillars() {
    for persona in Persona::ALL {
        let mut scores = Vec::new();
        Trial::new(small_dungeon(ModeKind::Arena), persona).watch(0, &NEVER, |game| {
            scores.extend(game.players().map(|player| player.score).filter(|_| game.tick() % 900 == 0));
        });
        assert!(scores.is_sorted_by(|before, after| before < after), "{persona}: {scores:?}");
    }
}

#[test]
fn duel_bots_go_from_battle_to_battle_and_never_forfeit() {
    for (persona, level) in Persona::ALL.into_iter().zip([
        small_dungeon(ModeKind::Duel),
        bundled("tourney.ron"),
        bundled("tourney.ron"),
    ]) {
        let mut battles = 0;
        Trial { players: 2, ..Trial::new(level, persona) }.watch(0, &NEVER, |game| {
            let Status::Duel(status) = game.sight(PlayerId(1)).unwrap().status else { panic!("not a duel") };
            assert!(
                !status.battle.is_some_and(|battle| matches!(battle.phase, BattlePhase::Forfeited { .. }))
            );
            battles = status.wins + status.losses + status.draws;
        });
        assert!(battles >= 6, "{persona} fought {battles} battles");
    }
}

#[test]
fn a_bot_beats_its_doppelganger_and_goes_on_through_the_next_dungeon() {
    let (mut game, mut bot, me) =
        (Game::new(bundled("descent.ron"), 1), Bot::new(Persona::Rusher, 1), PlayerId(1));
    game.apply(GameCommand::Join { player: me, is_human: true });
    let reaches_depth_three = (0..60_000).any(|_| {
        let sight = game.sight(me).unwrap();
        let (status, input) = (sight.status, bot.decide(&sight).input);
        game.apply(GameCommand::Move(me, input));
        game.step();
        matches!(status, Status::Endless(status) if status.depth == 3)
    });
    assert!(reaches_depth_three);
}

#[test]
fn a_recording_of_a_run_gives_the_runs_own_figures() {
    let (trial, mut recorder, mut bytes) =
        (Trial::new(bundled("crypt.ron"), Persona::Novice), Recorder::default(), Vec::new());
    recorder.level(&trial.level, None);
    let played = trial.watch(0, &NEVER, |game| {
        recorder.observe(game);
        bytes.extend(recorder.chunk_due(game.tick()).into_iter().flat_map(|chunk| chunk.encode()));
    });
    let before_the_end = bytes[..bytes.len() / 2].to_vec();
    bytes.extend(recorder.chunk().encode());
    let count = |bytes| Tally::of_recorded(&Recording::decode(bytes).unwrap().stages[0], &trial.level.layout);
    let (played, recorded, abandoned) = (played.unwrap(), count(bytes), count(before_the_end));
    assert_eq!(
        (recorded.cleared(), recorded.stats.deaths, recorded.stats.damage()),
        (1, played.stats.deaths, played.stats.damage())
    );
    assert!(recorded.ticks().abs_diff(played.ticks()) < 30);
    assert_eq!((abandoned.runs(), abandoned.cleared()), (1, 0));
}
