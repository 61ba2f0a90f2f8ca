//! Seeded runs and generated dungeons, held to hashes. A hash that moves means that the game plays
//! differently or that a seed gives another map, on this platform or on all of them.
//!
//! The hashes are of meaning (kinds by name, places by their bits), so no encoding can move them.

use std::collections::BTreeSet;
use std::sync::Arc;

use formats::Map;
use level::{Level, ModeKind, Rules};
use sim::bots::{Bot, Persona};
use sim::creature::Creature;
use sim::generator::{DungeonRequest, DungeonStyle, generate};
use sim::time::TICKS_PER_SECOND;
use sim::{Entity, Game, GameCommand, GameEvent, PlayerId, Role, Weapon};

/// 64-bit FNV-1a. The standard library's hashers may differ between platforms and releases.
struct StableHash(u64);

impl StableHash {
    fn new() -> StableHash {
        StableHash(0xcbf2_9ce4_8422_2325)
    }

    fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    fn number(&mut self, number: u32) {
        self.bytes(&number.to_le_bytes());
    }

    fn map(&mut self, map: &Map) {
        self.number(map.width() as u32);
        self.number(map.height() as u32);
        for pos in map.bounds().positions() {
            self.bytes(&[map.tile(pos).id()]);
        }
    }

    fn entity(&mut self, entity: &Entity, kind: &str) {
        let Entity { id, role, pose, pos, velocity, facing, health, radius, .. } = *entity;
        let weapon = Weapon::from_index(entity.item);
        self.number(id.0);
        self.bytes(format!("{role:?} {kind} {pose:?} {weapon:?}").as_bytes());
        for value in [pos.x, pos.y, velocity.x, velocity.y, facing.x, facing.y, health, radius] {
            self.number(value.to_bits());
        }
    }

    fn hex(&self) -> String {
        format!("{:016x}", self.0)
    }
}

fn kind_of(entity: &Entity, level: &Level) -> String {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    match (entity.species(&level.rules), entity.shot_kind(), Creature::of(entity)) {
        (Some(species), ..) => species.name.split('_').map(capitalised).collect(),
        (_, Some(shot), _) => format!("{shot:?}"),
        (.., Some(creature)) if level.mode == ModeKind::Duel => format!("{creature:?}"),
        _ if entity.role == Role::Pickup => format!("Food{}", entity.look),
        _ => format!("{:?}", entity.role),
    }
}

/// A run's hash, and enough of its story to show that the hash covers real play.
struct Run {
    hash: StableHash,
    kinds_seen: BTreeSet<String>,
    maps_played: u32,
    wounds: u32,
    deaths: u32,
    wins: u32,
    best_score: u32,
}

impl Run {
    fn play(mode: ModeKind, map: Map, players: u16, seconds: u32) -> Run {
        Run::play_on(Level::new(map, mode, Rules::default()), players, seconds)
    }

    fn play_on(level: Level, players: u16, seconds: u32) -> Run {
        let mut game = Game::new(Arc::new(level), 11);
        let mut bots = Vec::new();
        for (id, persona) in (1..=players).zip(Persona::ALL.into_iter().cycle()) {
            game.apply(GameCommand::Join { player: PlayerId(id), is_human: true });
            bots.push((PlayerId(id), Bot::new(persona, id.into())));
        }
        let mut run = Run {
            hash: StableHash::new(),
            kinds_seen: BTreeSet::new(),
            maps_played: 1,
            wounds: 0,
            deaths: 0,
            wins: 0,
            best_score: 0,
        };
        for _ in 0..seconds * TICKS_PER_SECOND {
            let level = Arc::clone(game.level());
            for (player, bot) in &mut bots {
                let decision = bot.decide(&game.sight(*player).unwrap());
                game.apply(GameCommand::Move(*player, decision.input));
                if let Some(choice) = decision.choice {
                    game.apply(GameCommand::Choose(*player, choice));
                }
            }
            game.step();
            if !Arc::ptr_eq(&level, game.level()) {
                run.maps_played += 1;
                run.hash.map(&game.level().map);
            }
            run.observe(&game);
        }
        run
    }

    fn observe(&mut self, game: &Game) {
        for event in game.events() {
            self.wounds += u32::from(matches!(event, GameEvent::Hurt { .. }));
            self.deaths += u32::from(matches!(event, GameEvent::Died { .. }));
            self.wins += u32::from(matches!(event, GameEvent::Won));
        }
        // Any difference spreads to later ticks, so a few looks a second are enough.
        if !game.tick().is_multiple_of(10) {
            return;
        }
        let mut entities = game.entities().to_vec();
        entities.sort_by_key(|entity| entity.id);
        for entity in &entities {
            let kind = kind_of(entity, game.level());
            self.hash.entity(entity, &kind);
            self.kinds_seen.insert(kind);
        }
        for player in game.players() {
            self.hash.number(player.score);
            self.best_score = self.best_score.max(player.score);
        }
        for count in [self.wounds, self.deaths, self.wins] {
            self.hash.number(count);
        }
    }

    #[track_caller]
    fn assert_met(&self, kinds: &[&str]) {
        for &kind in kinds {
            assert!(self.kinds_seen.contains(kind), "no {kind} among {:?}", self.kinds_seen);
        }
    }
}

fn generated(seed: u64, rooms: u32, style: DungeonStyle) -> Map {
    generate(&DungeonRequest { seed, rooms, size: None, style }).unwrap()
}

#[test]
fn a_seeded_dungeon_run_never_changes() {
    let run = Run::play(ModeKind::Dungeon, generated(5, 9, DungeonStyle::Mix), 3, 240);
    run.assert_met(&["Skeleton", "Slime", "DarkSkeleton", "Knight", "Boss", "Arrow", "Boomerang"]);
    assert!(run.wounds > 0 && run.wins > 0);
    assert_eq!(run.hash.hex(), "42c45070a4af69d2");
}

#[test]
fn a_seeded_endless_run_never_changes() {
    let run = Run::play(ModeKind::Endless, generated(5, 3, DungeonStyle::Halls), 3, 240);
    assert!(run.wounds > 0 && run.maps_played > 2);
    assert_eq!(run.hash.hex(), "c223288733d8d5f8");
}

#[test]
fn a_seeded_endless_run_with_no_curve_never_changes() {
    let mut rules = Rules::default();
    rules.endless.first_difficulty = 0.0;
    let run =
        Run::play_on(Level::new(generated(5, 3, DungeonStyle::Halls), ModeKind::Endless, rules), 3, 240);
    run.assert_met(&["Doppelganger"]);
    assert!(run.wounds > 0 && run.maps_played > 1);
    assert_eq!(run.hash.hex(), "7c276df285051ffb");
}

#[test]
fn a_seeded_arena_run_never_changes() {
    let run = Run::play(ModeKind::Arena, generated(5, 2, DungeonStyle::Halls), 6, 60);
    run.assert_met(&["Food0", "Bumper"]);
    assert!(run.deaths > 0 && run.best_score > 0);
    assert_eq!(run.hash.hex(), "a63c9695c5e3b400");
}

#[test]
fn a_seeded_duel_run_never_changes() {
    let run = Run::play(ModeKind::Duel, generated(5, 3, DungeonStyle::Caves), 4, 120);
    assert!(run.best_score > 0);
    assert_eq!(run.hash.hex(), "69667b872b198853");
}

#[test]
fn a_seed_always_gives_the_same_dungeon_in_each_style() {
    let hashes = [DungeonStyle::Halls, DungeonStyle::Caves, DungeonStyle::Mix].map(|style| {
        let mut hash = StableHash::new();
        hash.map(&generated(1, 12, style));
        hash.map(&generated(2, 40, style));
        hash.map(&generate(&DungeonRequest { seed: 3, rooms: 8, size: Some((90, 70)), style }).unwrap());
        hash.hex()
    });
    assert_eq!(hashes, ["cce265c1f048bbb9", "5ed8b004c1ebd10b", "2f024e35147ea1ea"]);
}
