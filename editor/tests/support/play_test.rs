//! A small dungeon, and recordings of a bot that stands in for a tester.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use formats::{Encounter, EnemyKind, Map, Pos, Rect, Tile};
use level::{Level, Setup};
use sim::PlayerId;
use sim::bots::{Persona, Reflexes};
use sim::recording::Recorder;
use sim::trial::{Tally, Trial};

pub(crate) const NAVE: Pos = Pos::new(9, 2);

/// A start room, and a chamber with two skeletons.
pub(crate) fn chapel() -> Map {
    let mut map = Map::new(25, 16).unwrap();
    map.fill(map.bounds().grown(-1), Tile::Wall);
    map.fill(Rect::new(Pos::new(2, 2), 6, 12), Tile::Floor);
    map.fill(Rect::new(NAVE, 14, 12), Tile::Floor);
    map.set(Pos::new(6, 7), Tile::Spawn);
    map.set(Pos::new(8, 7), Tile::Door);
    let nave = map.details_mut().rooms.entry(NAVE).or_default();
    (nave.name, nave.encounter) =
        (Some("Nave".to_owned()), Some(Encounter::default().with(EnemyKind::Skeleton, 2)));
    map
}

/// The file of so many runs of an explorer, and what they added up to.
pub(crate) fn recorded(map: &Map, reflexes: Reflexes, runs: u32) -> (Vec<u8>, Tally) {
    let level = Arc::new(Level::playable(map.clone(), &Setup::default()).unwrap());
    // Not the seed that a fit plays with.
    let trial = Trial { reflexes: Some(reflexes), seed: 77, ..Trial::new(level, Persona::Explorer) };
    let (mut recorder, mut bytes, mut tally) = (Recorder::default(), Vec::new(), Tally::default());
    recorder.level(&trial.level, None);
    recorder.joined(PlayerId(1), "Ann");
    for run in 0..runs {
        tally =
            tally.merged(trial.watch(run, &AtomicBool::new(false), |game| recorder.observe(game)).unwrap());
        bytes.extend(recorder.chunk().encode());
    }
    (bytes, tally)
}
