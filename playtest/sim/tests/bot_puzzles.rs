//! Bots among things: they finish what the proof calls safe, and say why when they cannot.

#[path = "../../level/tests/support/puzzles.rs"]
mod puzzles;
#[path = "support/scene.rs"]
mod scene;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use formats::{Map, Object, Pos, RuleOverrides};
use level::layout::Layout;
use level::proof::Verdict;
use level::{Level, Setup};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sim::bots::{Bot, Persona};
use sim::recording::{Recorder, Recording, Stage};
use sim::time::TICKS_PER_SECOND;
use sim::trial::{StuckCause, Tally, Trial};
use sim::{Campaign, CampaignMap, Game, GameCommand, PlayerId};

use puzzles::tangle;
use scene::{a, scene, strip, targets};

static NEVER: AtomicBool = AtomicBool::new(false);

fn level(map: Map) -> Arc<Level> {
    let setup = Setup { rules: RuleOverrides::from_ron("(boss: (health: 40))").unwrap(), ..Setup::default() };
    Arc::new(Level::playable(map, &setup).unwrap())
}

fn legend() -> Vec<(char, Object)> {
    vec![
        ('k', a("key")),
        ('L', a("lock")),
        ('G', a("gate")),
        ('l', a("lever").with("targets", targets("G"))),
        ('t', a("teleporter").with("to", "u")),
        ('u', a("teleporter").with("to", "t")),
        ('x', a("exit").with("to", "next")),
        ('$', a("chest").with("amount", 7.0)),
        ('c', a("crate").with("health", 500.0)),
        ('_', a("pit")),
        ('p', a("potion")),
        ('^', a("spikes")),
        ('A', a("spikes").with("period", 0.0).with("damage", 20.0)),
        ('h', a("enemy").with("hold", true)),
        ('e', a("enemy").with("ambush", true)),
        ('T', a("turret").with("towards", "south").with("period", 1.0)),
    ]
}

fn play(map: Map, persona: Persona) -> Tally {
    Trial::new(level(map), persona).tally([0], &NEVER).unwrap()
}

/// A puzzle with crates, traps and enemies strewn over it, none of which decides progress.
fn furnished_tangle(seed: u64) -> Map {
    let (mut map, mut rng) = (tangle(seed), ChaCha8Rng::seed_from_u64(seed));
    let ground: Vec<_> = map.bounds().positions().filter(|&tile| map.tile(tile).is_walkable()).collect();
    for kind in
        ["crate", "crate", "crate", "spikes", "spikes", "enemy", "turret", "potion", "chest"].repeat(3)
    {
        let object = Object::new(kind, *ground.choose(&mut rng).unwrap())
            .with("hold", rng.random::<bool>())
            .with("ambush", rng.random::<bool>())
            .with("phase", rng.random::<f64>());
        let objects = &mut map.details_mut().objects;
        objects.insert(format!("{kind}-{}", objects.len()), object);
    }
    map
}

#[test]
fn every_persona_and_party_finishes_every_safe_puzzle_and_no_unwinnable_one() {
    let (mut safe, mut unwinnable) = (0, 0);
    for seed in 0..400 {
        let level = level(if seed % 3 == 0 { furnished_tangle(seed) } else { tangle(seed) });
        let players = if seed % 2 == 0 { 1 } else { 3 };
        let causes = Persona::ALL.map(|persona| {
            let tally =
                Trial { players, ..Trial::new(Arc::clone(&level), persona) }.tally([0], &NEVER).unwrap();
            tally.stuck.first().map(|stuck| stuck.cause)
        });
        match level.proof().verdict {
            Verdict::Safe => {
                assert_eq!(causes, [None; 3], "seed {seed}");
                safe += 1;
            }
            Verdict::Unwinnable(_) if level.layout.is_reachable(level.layout.boss().unwrap().0) => {
                assert_eq!(causes, [Some(StuckCause::Unwinnable); 3], "seed {seed}");
                unwinnable += 1;
            }
            Verdict::SoftLock { .. } => {
                assert!(
                    causes.iter().flatten().all(|&cause| cause == StuckCause::SoftLock),
                    "seed {seed}: {causes:?}"
                );
            }
            _ => {}
        }
    }
    assert!(safe > 50 && unwinnable > 20, "{safe} and {unwinnable}");
}

#[test]
fn an_explorer_falls_into_the_soft_lock_that_a_rusher_avoids_and_it_is_soon_reported() {
    let map = || strip("$.L.kS......L...B.", &legend());
    assert_eq!(play(map(), Persona::Rusher).stuck, []);
    let tally = play(map(), Persona::Explorer);
    assert_eq!((tally.stuck[0].cause.name(), tally.score), ("soft-lock", 7));
    assert!(tally.ticks() < u64::from(10 * TICKS_PER_SECOND));
}

#[test]
fn they_cross_timed_spikes_unharmed_and_slide_over_fixed_ones() {
    for persona in Persona::ALL {
        let tally = play(strip("S..^^^....^^^^..^.....AA...x", &legend()), persona);
        assert_eq!((tally.cleared(), tally.stats.damage()), (1, 0.0), "{persona}");
    }
}

#[test]
fn they_wait_for_a_gap_in_a_turret_s_fire() {
    let rows = [
        "#########T###T###T####T##T###",
        "#...........................#",
        "#...........................#",
        "#...........................#",
        "#S.........................x#",
        "#############################",
    ];
    let tally = play(scene(&rows, &legend()), Persona::Explorer);
    assert_eq!((tally.cleared(), tally.stats.damage()), (1, 0.0));
}

#[test]
fn a_wounded_bot_turns_aside_for_a_potion() {
    let rows =
        ["####################", "#SAAAAAAAA........x#", "############p#######", "####################"];
    let mut has_drunk = false;
    let trial = Trial::new(level(scene(&rows, &legend())), Persona::Rusher);
    trial.watch(0, &NEVER, |game| {
        has_drunk |= game.progress().flags.has(game.level().layout.things().with_id("p").unwrap());
    });
    assert!(has_drunk);
}

#[test]
fn an_explorer_gives_up_a_chest_behind_deadly_traps() {
    let mut legend = legend();
    legend.push(('!', a("spikes").with("period", 0.0).with("damage", 100.0)));
    let tally = play(strip("$!!!!!!!!!!..S..x", &legend), Persona::Explorer);
    assert_eq!((tally.cleared(), tally.stats.deaths), (1, 3));
}

#[test]
fn a_bot_in_a_one_way_door_goes_round_to_what_is_just_behind_it() {
    let rows = ["########", "#S.>...#", "#.$>...#", "#..#...#", "#..+..x#", "########"];
    let level = level(scene(&rows, &[legend(), vec![('>', a("one-way"))]].concat()));
    let (mut game, mut bot) = (Game::new(level, 1), Bot::new(Persona::Explorer, 1));
    let player = PlayerId(1);
    game.apply(GameCommand::StartAt(Pos::new(5, 4)));
    game.apply(GameCommand::Join { player, is_human: true });
    for _ in 0..3 * TICKS_PER_SECOND {
        game.apply(GameCommand::Move(player, bot.decide(&game.sight(player).unwrap()).input));
        game.step();
    }
    assert_eq!(game.player(player).unwrap().score, 7);
}

#[test]
fn they_break_crates_in_the_way_even_from_a_door() {
    for persona in Persona::ALL {
        assert_eq!(play(strip("S.c.+cc.h.+.x", &legend()), persona).stuck, [], "{persona}");
    }
}

#[test]
fn they_find_a_line_of_fire_over_pits_and_wait_out_an_ambush() {
    let rows = [
        "#####################",
        "#..#.........#_h....#",
        "#S.+.........#_.....#",
        "#..#.........#_.....#",
        "#..#.........._...e.#",
        "#..#x........._.....#",
        "#####################",
    ];
    let mut map = scene(&rows, &legend());
    map.details_mut().objects.get_mut("h").unwrap().at = Pos::new(20, 5);
    for persona in Persona::ALL {
        let tally = play(map.clone(), persona);
        assert_eq!((tally.cleared(), tally.score), (1, 2), "{persona}");
    }
}

#[test]
fn followers_keep_up_through_a_teleporter_and_a_gate_that_shuts_behind_the_leader() {
    let mut legend = legend();
    legend.push(('F', a("gate").with("open", true)));
    legend.push(('m', a("lever").with("targets", formats::Value::List(vec!["F".into(), "G".into()]))));
    let map = strip("S.....t#######u..........Fm......................G.......................x", &legend);
    let mut columns = Vec::new();
    Trial { players: 3, ..Trial::new(level(map), Persona::Explorer) }.watch(0, &NEVER, |game| {
        columns = game.players().map(|player| player.body.pos.x).collect();
    });
    assert!(columns.iter().all(|&x| x > 60.0), "{columns:?}");
}

fn campaign(rows: [&str; 2], last_leads_to: usize) -> Trial {
    let maps: Vec<_> = (rows.into_iter().zip([1, last_leads_to]))
        .map(|(row, next)| CampaignMap {
            name: String::new(),
            level: level(strip(row, &legend())),
            exits: [("next".into(), next)].into(),
        })
        .collect();
    Trial {
        campaign: Campaign::new(maps.clone()),
        ..Trial::new(Arc::clone(&maps[0].level), Persona::Explorer)
    }
}

#[test]
fn a_run_plays_a_whole_campaign_and_tallies_the_tiles_of_its_first_map() {
    let tally = campaign(["S.+.B.+$.x", "S.........$.........x"], 99).tally([0], &NEVER).unwrap();
    assert_eq!((tally.cleared(), tally.score), (1, 15));
    assert_eq!(tally.stats.ticks, tally.ticks());
    assert!(tally.tiles.keys().all(|tile| tile.x <= 12));
}

#[test]
fn in_a_recording_a_map_that_was_left_by_its_exit_counts_as_finished() {
    let mut recorder = Recorder::default();
    campaign(["S.....x", "S.L.x"], 99).watch(0, &NEVER, |game| recorder.observe(game));
    let recording = Recording::decode(recorder.chunk().encode()).unwrap();
    let cleared = |stage: &Stage| Tally::of_recorded(stage, &Layout::of(&stage.map)).cleared();
    assert_eq!(recording.stages.iter().map(cleared).collect::<Vec<_>>(), [1, 0]);
}

#[test]
fn a_stuck_run_names_its_map() {
    let stuck = campaign(["S.x", "S.L.x"], 99).tally([0], &NEVER).unwrap().stuck[0];
    assert_eq!((stuck.map, stuck.cause), (1, StuckCause::Unwinnable));
}

#[test]
fn a_campaign_that_loops_is_finished_when_it_comes_round() {
    let tally = campaign(["S$x", "S$x"], 0).tally([0], &NEVER).unwrap();
    assert_eq!((tally.cleared(), tally.score), (1, 14));
}
