//! `editor simulate` and `editor generate`.

use std::sync::Arc;

use formats::{Pos, Tile};
use level::{Level, Setup};
use sim::recording::Recorder;
use sim::{Game, GameCommand, PlayerId};

use crate::{Folder, dungeon};

const MARKUP: &str = "<script>alert(1)</script>";

#[test]
fn runs_are_shared_among_the_personas_and_repeat_with_their_seed() {
    let folder = Folder::new();
    let simulate = |seed| {
        let arguments = format!("simulate a.npy --persona all --runs 4 --seed {seed} --format json");
        folder.save("a.npy", &dungeon(&[])).editor(&arguments).exits(0).json()["files"][0].take()
    };
    let file = simulate(1);
    assert_eq!([&file["runs"], &file["cleared"], &file["stuck"]], [4, 4, 0]);
    assert_eq!([0, 1, 2].map(|persona| &file["personas"][persona]["runs"]), [2, 1, 1]);
    assert_eq!(file["rooms"][2]["damage"], file["damage"]);
    assert_eq!(simulate(1), file);
    assert_ne!(simulate(2)["ticks"], file["ticks"]);
}

#[test]
fn a_sealed_boss_fails_and_the_place_is_named() {
    let folder = Folder::new();
    folder.save("a.npy", &dungeon(&[(11, 3, Tile::Wall)]));
    folder
        .editor("simulate a.npy --runs 2")
        .exits(1)
        .says("2 runs got stuck at (")
        .says("the boss cannot be reached");
}

#[test]
fn a_limit_comes_from_the_project_file_unless_a_flag_gives_it() {
    let folder = Folder::new();
    folder
        .save("maps/a.npy", &dungeon(&[]))
        .write("doppelforge.ron", "(version: 1, simulate: (max_minutes: 0.01))");
    folder.editor("simulate maps --runs 1").exits(1).says("max-minutes is 0.01");
    folder.editor("simulate maps --runs 1 --max-minutes 60").exits(0);
    folder.write("frail.ron", "(player: (health: 10))");
    folder
        .editor("simulate maps --runs 1 --max-minutes 60 --max-deaths 0 --rules frail.ron")
        .exits(1)
        .says("max-deaths is 0");
}

#[test]
fn a_map_that_cannot_be_played_does_not_stop_the_others() {
    let folder = Folder::new();
    folder.save("a.npy", &dungeon(&[(3, 3, Tile::Floor)])).save("b.npy", &dungeon(&[]));
    folder
        .editor("simulate a.npy b.npy --runs 1")
        .exits(2)
        .says("a.npy: the map has no spawn")
        .says("passed");
    folder.editor("simulate a.npy --runs 1 --mode arena").exits(0).says("3:00");
}

#[test]
fn requests_past_the_limits_are_refused() {
    let folder = Folder::new();
    folder.save("a.ron", &dungeon(&[]));
    folder.editor("simulate a.ron --runs 100001").exits(2).says("100000");
    folder.editor("simulate a.ron --players 65").exits(2).says("64");
    folder.editor("simulate a.ron --max-deaths NaN").exits(2).says("a number from 0 up");
    folder.editor("simulate a.ron --report a.ron").exits(2).says("must end in .html");
    folder.editor("generate a.ron --rooms 20 --size 40x30").exits(2).says("do not fit");
    assert_eq!(folder.load("a.ron"), dungeon(&[]));
}

#[test]
fn the_report_holds_its_pictures_and_keeps_names_and_notes_as_text() {
    let (folder, mut map, mut recorder) = (Folder::new(), dungeon(&[]), Recorder::default());
    map.details_mut().name = Some(MARKUP.to_owned());
    map.details_mut().rooms.entry(Pos::new(13, 2)).or_default().name = Some(MARKUP.to_owned());
    let level = Arc::new(Level::playable(map.clone(), &Setup::default()).unwrap());
    let mut game = Game::new(Arc::clone(&level), 1);
    recorder.level(&level, None);
    recorder.joined(PlayerId(1), "<b>Ann</b>");
    game.apply(GameCommand::Join { player: PlayerId(1), is_human: true });
    for _ in 0..30 {
        game.step();
        recorder.observe(&game);
    }
    recorder.note(PlayerId(1), "\"><img src=x> too dark", [3.5, 3.5].into());
    std::fs::write(folder.path("a.dfrec"), recorder.chunk().encode()).unwrap();

    folder
        .save("a.ron", &map)
        .editor("simulate a.ron --runs 1 --report a.html --with-recording a.dfrec")
        .exits(0);
    let page = String::from_utf8(folder.read("a.html")).unwrap();
    for text in [
        "&lt;script&gt;alert",
        "&quot;&gt;&lt;img src=x&gt; too dark",
        "&lt;b&gt;Ann",
        "as recorded",
        "data:image/png",
    ] {
        assert!(page.contains(text), "{text}");
    }
    assert!(["<script", "<img", "<b>", "://"].iter().all(|markup| !page.contains(markup)));

    folder.editor("generate b.npy --rooms 2 --seed 1").exits(0);
    folder
        .editor("simulate b.npy --runs 1 --report b.html --with-recording a.dfrec")
        .exits(0)
        .says("of another map");
}

#[test]
fn a_generated_dungeon_passes_validation_and_has_the_size_asked_for() {
    let folder = Folder::new();
    for style in ["halls", "Caves", "mix"] {
        folder
            .editor(&format!("generate {style}.ron --seed 5 --size 90X60 --style {style}"))
            .exits(0)
            .says("90 × 60");
    }
    folder.editor("validate . --deny-warnings").exits(0).says("3 maps");
}

#[test]
fn names_are_no_commands_to_a_ci_runner_and_a_failed_map_is_in_every_result() {
    let (folder, mut map) = (Folder::new(), dungeon(&[]));
    map.details_mut().rooms.entry(Pos::new(12, 2)).or_default().name = Some("##[error]".to_owned());
    let done = folder.save("a.ron", &map).write("b.csv", "x").editor("simulate a.ron --runs 1").exits(0);
    assert!(done.stdout.contains(r"##\[error]") && !done.stdout.contains("##["));
    let results =
        folder.editor("simulate a.ron b.csv --runs 1 --report a.html --format json").exits(2).json();
    assert_eq!(
        (&results["files"][0]["passed"], &results["errors"][0]["path"]),
        (&true.into(), &"b.csv".into())
    );
    assert!(String::from_utf8(folder.read("a.html")).unwrap().contains("no table of tile ids"));
}
