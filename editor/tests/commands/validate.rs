//! `validate`, `explain` and `info`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use formats::{Map, Tile};
use insta::assert_snapshot;

use crate::{EDITOR, Folder, dungeon, leaky};

fn flawed() -> Folder {
    let folder = Folder::new();
    folder.save("crypt.ron", &dungeon(&[(3, 1, Tile::Void), (8, 3, Tile::Door), (14, 2, Tile::Reserved)]));
    folder.write("table.csv", "1,1\n1,9\n").save("sound.npy", &dungeon(&[]));
    folder
}

fn paths(report: &serde_json::Value) -> Vec<String> {
    let files = report["files"].as_array().unwrap();
    files.iter().map(|file| file["path"].as_str().unwrap().replace('\\', "/")).collect()
}

#[test]
fn problems_are_printed_for_people_programs_and_github() {
    for format in ["human", "json", "github"] {
        let done = flawed().editor(&format!("validate table.csv crypt.ron sound.npy --format {format}"));
        assert_snapshot!(format, done.exits(1).stdout);
    }
}

#[test]
fn warnings_fail_only_when_denied_and_not_allowed() {
    let folder = Folder::new();
    folder.save("crypt.npy", &dungeon(&[(8, 3, Tile::Door)]));
    folder.editor("validate crypt.npy").exits(0);
    folder.editor("validate crypt.npy --deny-warnings").exits(1);
    folder.editor("validate crypt.npy --deny-warnings --allow leak,useless-door").exits(0);
    folder.editor("validate crypt.npy --allow laek").exits(2).says("the rules are");
    folder.editor("validate crypt.npy --mode chess").exits(2).says("the modes are");
}

#[test]
fn each_mode_asks_only_for_what_it_needs() {
    let is_floor = |pos: formats::Pos| (2..58).contains(&pos.x) && (2..58).contains(&pos.y);
    let mut field = Map::from_fn(60, 60, |pos| if is_floor(pos) { Tile::Floor } else { Tile::Wall }).unwrap();
    let folder = Folder::new();
    folder.save("field.npy", &field).editor("validate field.npy").exits(1).says("error[no-boss]");
    folder.editor("validate field.npy --mode arena").exits(0);
    field.details_mut().mode = Some("duel".to_owned());
    folder.save("field.ron", &field).editor("validate field.ron").exits(0);
    folder.editor("validate field.ron --mode dungeon").exits(1);
    folder
        .save("tiny.npy", &dungeon(&[]))
        .editor("validate tiny.npy --mode duel")
        .exits(1)
        .says("error[too-cramped]");
}

#[test]
fn folders_and_patterns_stand_for_their_maps_each_once() {
    let folder = Folder::new();
    for name in ["maps/b.NPY", "maps/a.tmx", "maps/deep/c.ron", "maps/.old/d.npy", "maps/e.png", "[x].npy"] {
        folder.save(name, &dungeon(&[]));
    }
    folder
        .write("maps/doppelforge.ron", "(version: 1)")
        .write("maps/hard.rules.ron", "()")
        .write("maps/notes.txt", "");
    let done = folder
        .editor("validate maps maps/*.png maps/**/*.ron [x].npy --format json")
        .exits(0)
        .says("1 PNG file");
    assert_eq!(paths(&done.json()), ["maps/a.tmx", "maps/b.NPY", "maps/deep/c.ron", "maps/e.png", "[x].npy"]);
    let done =
        folder.editor("validate *.tmj gone.npy maps/b.NPY --format json").exits(1).says("no map matches");
    assert_eq!(paths(&done.json()), ["*.tmj", "gone.npy", "maps/b.NPY"]);
}

#[test]
fn fixing_keeps_the_files_form_and_a_second_run_changes_nothing() {
    let folder = Folder::new();
    let bytes = formats::SaveOptions::default().dtype("u1".parse().unwrap());
    formats::save_with(&leaky(), folder.path("crypt.npy"), &bytes).unwrap();
    folder.editor("validate --fix crypt.npy").exits(0).says("changed 1 tile");
    assert_eq!(
        folder.read("crypt.npy"),
        formats::encode(&dungeon(&[]), formats::Format::Npy, &bytes).unwrap()
    );
    let modified = || folder.path("crypt.npy").metadata().unwrap().modified().unwrap();
    let before = modified();
    assert_eq!(
        folder.editor("validate --fix crypt.npy --format json").exits(0).json()["files"][0]["fixed_tiles"],
        0
    );
    assert_eq!(modified(), before);
}

#[test]
fn a_project_file_sets_levels_and_a_broken_one_stops_fixes() {
    let folder = Folder::new();
    folder.save("maps/crypt.npy", &leaky());
    folder.write("doppelforge.ron", r#"(version: 1, validate: (levels: {"leak": warning}))"#);
    folder.editor("validate maps").exits(0).says("warning[leak]");
    folder.write(
        "doppelforge.ron",
        r#"(version: 1, validate: (levels: {"leak": warning}, deny_warnings: true))"#,
    );
    folder.editor("validate maps").exits(1);
    folder.write("doppelforge.ron", "(version: 1, validat: ())");
    folder.editor("validate maps --fix").exits(2).says("doppelforge.ron: line 1");
    assert_eq!(folder.load("maps/crypt.npy"), leaky());
}

#[cfg(unix)]
#[test]
fn names_stay_text_in_a_terminal_and_in_annotations() {
    let (folder, mut map) = (Folder::new(), leaky());
    let name = "50%\n::error::\x1b[2J";
    map.details_mut().name = Some(name.to_owned());
    map.details_mut().rooms.entry(formats::Pos::new(2, 2)).or_default().name = Some(name.to_owned());
    folder.save("a,b:\n\x1b%.ron", &map);
    let github = folder.editor("validate . --format github").stdout;
    assert!(
        github.starts_with(r"::error file=a%2Cb%3A%0A\u{1b}%25.ron,line=10,col=13,title=leak::"),
        "{github}"
    );
    assert!(github.lines().count() == 2 && github.contains("50%25"));
    for arguments in ["validate .", "info a,b:\n\x1b%.ron"] {
        let text =
            folder.editor(arguments).says(r"a,b:\n\u{1b}%.ron").says(r"50%\n::error::\u{1b}[2J").stdout;
        assert!(!text.contains("\n::"));
    }
}

#[test]
fn a_map_of_nothing_but_problems_gets_a_short_report() {
    let folder = Folder::new();
    let stripes = Map::from_fn(1000, 40, |pos| if pos.x % 2 == 0 { Tile::Floor } else { Tile::Void });
    let done = folder.save("stripes.npy", &stripes.unwrap()).editor("validate stripes.npy").exits(1);
    assert!(done.says("495 more problems").stdout.lines().count() < 100);
}

#[test]
fn watching_sees_each_atomic_save_and_a_new_project_file() {
    let folder = Folder::new();
    folder.save("crypt.npy", &leaky());
    let mut command = folder.command(EDITOR, "validate --watch crypt.npy");
    let mut watcher = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (stdout, (sender, lines)) = (BufReader::new(watcher.stdout.take().unwrap()), mpsc::channel());
    std::thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let prints = |text| {
        std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(20)).ok())
            .any(|line| line.contains(text))
    };
    let mut seen = vec![prints("1 error")];
    folder.save("crypt.npy", &dungeon(&[]));
    seen.push(prints("no problems"));
    folder.save("crypt.npy", &leaky());
    seen.push(prints("1 error"));
    folder.write("doppelforge.ron", r#"(version: 1, validate: (levels: {"leak": note}))"#);
    seen.push(prints("1 note"));
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    assert_eq!(seen, [true; 4]);
}

#[test]
fn a_rule_is_explained() {
    Folder::new().editor("explain leak").exits(0).says("diagonal gap");
    Folder::new().editor("explain").exits(0).says("late-wake");
}

#[test]
fn info_lists_the_rooms() {
    let folder = flawed();
    assert_snapshot!("info", folder.editor("info sound.npy").exits(0).stdout);
    assert_snapshot!("info_json", folder.editor("info sound.npy --format json").exits(0).stdout);
    folder.editor("info table.csv").exits(2).says("table.csv:2:3");
}

#[test]
fn places_in_an_infinite_map_are_given_as_tiled_shows_them() {
    let folder = Folder::new();
    let tight = leaky().reframed(leaky().bounds().grown(-1)).unwrap();
    for (x, y) in [(0, 0), (-64, -32), (9008, 16)] {
        folder.write("a.tmx", &crate::infinite_tmx(&tight, x, y));
        let found = folder.editor("validate a.tmx --format json").exits(1).json();
        let [leak] = found["files"][0]["diagnostics"].as_array().unwrap().as_slice() else {
            panic!("{found}")
        };
        assert_eq!(leak["tiles"], serde_json::json!([[x + 2, y + 1]]));
        assert!(leak["message"].as_str().unwrap().ends_with(&format!("({}, {})", x + 2, y + 1)));
        let spawn = &folder.editor("info a.tmx --format json").exits(0).json()["spawn"];
        assert_eq!(*spawn, serde_json::json!([x + 2, y + 2]));

        folder.editor("validate a.tmx --fix").exits(0);
        let mended = dungeon(&[]).reframed(leaky().bounds().grown(-1)).unwrap();
        assert_eq!(folder.read("a.tmx"), crate::infinite_tmx(&mended, x, y).into_bytes());
    }
}

#[test]
fn a_fix_that_cannot_be_saved_is_an_error_of_its_own_above_the_summary() {
    let folder = Folder::new();
    let path = folder.save("a.npy", &leaky()).path("a.npy");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    let log = std::fs::File::create(folder.path("log")).unwrap();
    let mut validate = folder.command(crate::EDITOR, "validate a.npy --fix");
    assert_eq!(validate.stdout(log.try_clone().unwrap()).stderr(log).status().unwrap().code(), Some(2));
    let log = String::from_utf8(folder.read("log")).unwrap();
    assert!(
        log.ends_with("\n\nerror: a.npy: cannot save: the file is read-only\n\n1 of 1 map failed: 1 error\n"),
        "{log}"
    );
}
