use formats::{EnemyKind, Map, Object, Pos, Rect, Tile};
use glam::Vec2;
use level::ModeKind;
use sim::generator::{DungeonRequest, generate};
use sim::recording::{Playback, Recorder, Recording, RecordingError, Stage, UNFINISHED};
use sim::{Entity, GameCommand, Role};

use crate::scene::{a, strip};
use crate::table::*;

/// Ann walks into a chamber, pins a note and dies; then the map grows by ten tiles at its left.
/// Returns the file, and the entities of every tick.
fn record() -> (Vec<u8>, Vec<Vec<Entity>>) {
    let mut table = Table::dungeon(manned(three_rooms(), EnemyKind::Skeleton, 3), "player: (health: 20)");
    let (mut recorder, mut file, mut truth) = (Recorder::default(), Vec::new(), Vec::new());
    recorder.level(table.game.level(), None);
    recorder.joined(ANN, "Ann");
    for tick in 0..600 {
        if tick == 100 {
            recorder.note(ANN, "<b>too hard</b>\x1b[2J", Vec2::new(15.0, 10.0));
        }
        if tick == 570 {
            let map = table.game.level().map.reframed(Rect::new(Pos::new(-10, 0), 60, 22)).unwrap();
            table.game.apply(GameCommand::Edit {
                level: level(map, ModeKind::Dungeon, ""),
                shift: Pos::new(10, 0),
            });
            recorder.level(table.game.level(), Some(Pos::new(10, 0)));
        }
        table.hold(ANN, walk((tick < 90).into(), 0), 1);
        recorder.observe(&table.game);
        truth.push(table.game.entities().to_vec());
        file.extend(recorder.chunk_due(tick + 1).into_iter().flat_map(|chunk| chunk.encode()));
    }
    (file, truth)
}

fn assert_tells_the_story(recording: &Recording) {
    let [stage] = &recording.stages[..] else { panic!("one map was played") };
    let note = &stage.notes[0];
    assert_eq!(
        (note.author.as_str(), note.text.as_str(), note.pos),
        ("Ann", "<b>too hard</b> [2J", Vec2::new(25.0, 10.0))
    );
    assert_eq!(
        (recording.ticks, recording.is_cut_short, stage.map.width(), stage.deaths.len()),
        (594, false, 60, 1)
    );
    assert_near(stage.deaths[0].pos.x, 25.7, 0.05);
    assert_near(stage.trails[&ANN][0].pos.x, 15.6, 0.05);
    let moment = Playback::default().at(recording, 63.0);
    assert_eq!(
        (moment.level.map.width(), moment.level.rules.player.health, moment.locked.len()),
        (50, 20.0, 2)
    );
    assert_near(
        moment.entities.iter().find(|entity| entity.role == Role::Player).unwrap().pos.x,
        12.75,
        0.05,
    );
}

#[test]
fn a_recording_tells_what_happened_on_the_map_as_it_was_last() {
    assert_tells_the_story(&Recording::decode(record().0).unwrap());
}

/// The fixture is what `record` gave in the first release. It never changes.
#[test]
fn a_version_1_recording_opens() {
    assert_tells_the_story(
        &Recording::decode(include_bytes!("../fixtures/version-1.dfrec").to_vec()).unwrap(),
    );
}

/// After 100 idle ticks Ann takes a key and opens a lock; then an edit adds a sign.
fn record_with_objects() -> Vec<u8> {
    let legend = [('k', a("key").with("name", "red")), ('L', a("lock").with("name", "red"))];
    let mut table = Table::dungeon(strip("S...k...L..", &legend), "");
    let (mut recorder, mut file) = (Recorder::default(), Vec::new());
    table.wait(100);
    for tick in 0..150 {
        if tick == 100 {
            let sign = Object::new("sign", Pos::new(5, 3)).with("text", "Onwards");
            table.edit(|map| _ = map.details_mut().objects.insert("A".to_owned(), sign));
            recorder.level(table.game.level(), Some(Pos::ZERO));
        }
        table.hold(ANN, walk(1, 0), 1);
        recorder.observe(&table.game);
        file.extend(recorder.chunk_due(tick + 1).into_iter().flat_map(|chunk| chunk.encode()));
    }
    file
}

fn assert_shows_the_objects(file: Vec<u8>) {
    let (recording, mut playback) = (Recording::decode(file).unwrap(), Playback::default());
    for (tick, flagged) in [(140.0, "L k"), (10.0, ""), (50.0, "k"), (90.0, "L k")] {
        let moment = playback.at(&recording, tick);
        let ids: Vec<_> =
            moment.flags.iter().map(|thing| moment.level.layout.things()[thing].id.as_str()).collect();
        assert_eq!(ids.join(" "), flagged, "tick {tick}");
    }
    assert_eq!(playback.at(&recording, 10.0).game_tick, 111);
    let objects = &recording.stages[0].map.details().objects;
    assert_eq!((objects.len(), objects["A"].field("text")), (3, Some(&"Onwards".into())));
    assert_eq!(objects["L"], Object::new("lock", Pos::new(11, 3)).with("name", "red"));
}

#[test]
fn a_recording_shows_objects_as_they_were_at_each_moment() {
    assert_shows_the_objects(record_with_objects());
}

/// The fixture is what `record_with_objects` gave when version 2 was new. It never changes.
#[test]
fn a_version_2_recording_opens() {
    assert_shows_the_objects(include_bytes!("../fixtures/version-2.dfrec").to_vec());
}

#[test]
fn scrubbing_in_any_order_shows_what_was_there() {
    let (file, truth) = record();
    let (recording, mut playback) = (Recording::decode(file).unwrap(), Playback::default());
    for tick in [588, 0, 306, 24, 30, 570, 564, 120] {
        let shown = playback.at(&recording, tick as f32).entities;
        assert_eq!(shown.len(), truth[tick].len());
        for entity in &truth[tick] {
            let same = shown.iter().find(|other| other.id == entity.id).unwrap();
            assert!(
                same.pos.distance(entity.pos) < 0.03 && (same.role, same.pose) == (entity.role, entity.pose)
            );
        }
    }
}

#[test]
fn a_file_cut_anywhere_keeps_all_of_its_whole_chunks() {
    let (file, _) = record();
    let mut ticks = 0;
    for length in (0..file.len()).step_by(37) {
        match Recording::decode(file[..length].to_vec()) {
            Ok(recording) => {
                assert!((ticks..=ticks + 35).contains(&recording.ticks));
                ticks = recording.ticks;
            }
            Err(error) => {
                assert!(ticks == 0 && matches!(error, RecordingError::NoMap | RecordingError::NotARecording))
            }
        }
    }
    assert!(ticks >= 594 - 35);
}

#[test]
fn a_file_that_still_ends_in_the_unfinished_mark_is_cut_short_and_loses_nothing() {
    let recording = Recording::decode([record().0, UNFINISHED.to_vec()].concat()).unwrap();
    assert_eq!((recording.is_cut_short, recording.ticks), (true, 594));
}

#[test]
fn a_newer_version_is_named() {
    assert_eq!(
        Recording::decode(b"Doppelforge recording\n\x03".to_vec()).err(),
        Some(RecordingError::Version(3))
    );
}

#[test]
fn a_small_file_that_unpacks_to_a_huge_one_is_refused() {
    let mut recorder = Recorder::default();
    recorder.level(&level(hall(5, 5), ModeKind::Dungeon, ""), None);
    let header = recorder.chunk().encode();
    recorder.joined(ANN, &"a".repeat(1 << 20));
    let bomb = recorder.chunk().encode().repeat(2000);
    assert_eq!(Recording::decode([header, bomb].concat()).err(), Some(RecordingError::TooLarge));
}

#[test]
fn a_moment_says_how_far_later_edits_moved_the_map() {
    let recording = Recording::decode(record().0).unwrap();
    let shifts = [300.0, 590.0].map(|tick| Playback::default().at(&recording, tick).later_shift);
    assert_eq!(shifts, [Pos::new(10, 0), Pos::ZERO]);
}

fn stage_on(map: Map) -> Stage {
    let mut recorder = Recorder::default();
    recorder.level(&level(map, ModeKind::Dungeon, ""), None);
    recorder.note(ANN, "here", Vec2::new(15.0, 10.0));
    Recording::decode(recorder.chunk().encode()).unwrap().stages.remove(0)
}

#[test]
fn a_recording_is_of_its_map_until_three_tenths_are_repainted() {
    let stage = stage_on(hall(18, 18));
    for (columns_of_20, shift) in [(0, Some(Pos::ZERO)), (5, Some(Pos::ZERO)), (7, None)] {
        let mut map = hall(18, 18);
        map.fill(Rect::new(Pos::new(1, 1), columns_of_20, 20), Tile::InnerWall);
        assert_eq!(stage.shift_onto(&map), shift, "{columns_of_20} columns");
    }
}

#[test]
fn a_recording_follows_a_map_that_has_grown_since() {
    let grown = three_rooms().reframed(Rect::new(Pos::new(-7, -3), 70, 30)).unwrap();
    let stage = stage_on(three_rooms());
    assert_eq!(stage.shift_onto(&grown), Some(Pos::new(7, 3)));
    assert_eq!(stage.laid_on(&grown).unwrap().notes[0].pos, Vec2::new(22.0, 13.0));
}

#[test]
fn a_recording_is_not_of_another_dungeon_of_the_same_size() {
    let dungeon =
        |seed| generate(&DungeonRequest { seed, size: Some((120, 90)), ..Default::default() }).unwrap();
    let stage = stage_on(dungeon(0));
    for seed in 1..12 {
        assert_eq!(stage.shift_onto(&dungeon(seed)), None, "seed {seed}");
    }
}
