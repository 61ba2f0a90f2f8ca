//! Lineup' recordings, dropped on the editor one after another.

use std::sync::Arc;

use glam::Vec2;
use level::{Level, Setup};
use sim::recording::Recorder;
use sim::{Game, GameCommand, PlayerId};

use super::*;

const LATER_MAP: [&str; 6] = ["", " #######", " #.....#", " #..S..#", " #######", "         "];

impl Home {
    /// A tester stands for a second on each map, and pins a note there.
    fn record(&self, tester: &str, maps: &[&[&str]]) -> PathBuf {
        let (mut recorder, player) = (Recorder::default(), PlayerId(1));
        for (number, rows) in maps.iter().enumerate() {
            let level = Level::playable(Map::from_rows(*rows).unwrap(), &Setup::default()).unwrap();
            let mut game = Game::new(Arc::new(level), 1);
            game.apply(GameCommand::Join { player, is_human: true });
            recorder.level(game.level(), None);
            recorder.joined(player, tester);
            recorder.note(player, &format!("on map {number}"), Vec2::new(3.5, 3.5));
            for _ in 0..60 {
                game.step();
                recorder.observe(&game);
            }
        }
        let file = self.path(tester).with_extension(sim::recording::EXTENSION);
        fs::write(&file, recorder.chunk().encode()).unwrap();
        file
    }
}

impl User {
    fn recorded_notes(&mut self) -> Vec<String> {
        self.settle();
        let map = self.map();
        let notes = map.playtests.recorded_notes(&map.bench.committed());
        let mut notes: Vec<_> =
            notes.into_iter().map(|note| format!("{} {}", note.author.unwrap(), note.text)).collect();
        notes.sort();
        notes
    }
}

#[test]
fn each_file_joins_those_before_it_once_and_a_damaged_one_spoils_nothing() {
    let home = Home::new();
    let mut user = home.user_of("a.npy");
    fs::write(home.path("torn.dfrec"), "Doppelforge recording\n\x02torn").unwrap();
    let [ann, ben] = ["Ann", "Ben"].map(|tester| home.record(tester, &[&DUNGEON]));
    for file in [&ann, &home.path("torn.dfrec"), &ben, &ann] {
        user.open(file.clone());
    }
    assert_eq!(user.recorded_notes(), ["Ann on map 0", "Ben on map 0"]);
    assert!(user.map().playtests.replay.as_ref().unwrap().layers.time_spent);
    user.answer("The recording cannot be opened", "Close");

    user.request(FileRequest::OpenRecordings(vec![ben]));
    assert_eq!(user.recorded_notes(), ["Ben on map 0"]);
}

#[test]
fn a_bots_run_is_not_counted_among_the_testers() {
    let home = Home::new();
    let mut user = home.user_of("a.npy");
    user.map().watch_bot();
    user.wait_while(|workspace| workspace.maps.front().unwrap().playtests.replay.is_none());
    user.open(home.record("Ann", &[&DUNGEON]));
    user.settle();
    assert_eq!(user.map().playtests.replay.as_ref().unwrap().recordings().len(), 1);
}

#[test]
fn a_run_through_a_campaign_is_laid_over_whichever_of_its_maps_is_in_front() {
    let home = Home::new();
    let mut user = home.user();
    user.open(home.save("later.npy", &LATER_MAP));
    user.open(home.record("Ann", &[&DUNGEON, &LATER_MAP]));
    assert_eq!(user.recorded_notes(), ["Ann on map 1"]);
    assert_eq!(user.workspace.maps.iter().count(), 1);
}
