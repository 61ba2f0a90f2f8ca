//! `publish`, with a player that holds no WebAssembly. `playtest/web/browser/test.py` opens real pages.

use authoring::publish::PLAYER_VARIABLE;
use formats::Note;

use super::web_player::{bytes_in, empty_player, game_in};
use super::*;

const MAPS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../maps");

impl Folder {
    fn publish(&self, arguments: &[&str]) -> Done {
        self.write("player.html", &empty_player());
        let mut command = self.command(EDITOR, "publish");
        command.args(arguments).env(PLAYER_VARIABLE, "player.html").output().unwrap().into()
    }
}

#[test]
fn a_page_plays_each_bundled_game_exactly_as_its_files_do() {
    let folder = Folder::new();
    let mut hashes = std::collections::BTreeSet::new();
    let games = ["campaign/1-gatehouse", "hollow/hollow", "descent", "orchard", "tourney"];
    for game in games {
        let done =
            folder.publish(&[&format!("{MAPS}/{game}.ron"), "a.html", "--hash", "--format=json"]).exits(0);
        let hash = sim::run_hash(&game_in(&folder.path("a.html")));
        assert_eq!(done.json()["hash"], hash, "{game}");
        hashes.insert(hash);
    }
    assert_eq!(hashes.len(), games.len());
}

#[test]
fn a_campaign_goes_whole_into_the_page_and_its_paths_stay_out() {
    let folder = Folder::new();
    let first = format!("{MAPS}/campaign/1-gatehouse.ron");
    folder.publish(&[&first, "a.html"]).exits(0).says("plays The Gatehouse (3 maps, dungeon)");
    let game = game_in(&folder.path("a.html"));
    assert_eq!(game.campaign.maps()[1].exits["3-throne.ron"], 2);
    assert!(!String::from_utf8_lossy(&bytes_in(&folder.path("a.html"))).contains("campaign/"));
}

#[test]
fn a_name_stays_text_and_the_designers_notes_stay_at_home() {
    let (folder, mut map) = (Folder::new(), dungeon(&[]));
    let name = "</script><img src=x onerror=alert(1)>";
    map.details_mut().name = Some(name.to_owned());
    map.details_mut().notes.insert("n1".to_owned(), Note::new("the twist", Pos::new(3, 3)));
    folder.save("a.ron", &map).publish(&["a.ron", "a.html"]).exits(0);
    assert_eq!(game_in(&folder.path("a.html")).title, name);
    assert!(!String::from_utf8_lossy(&bytes_in(&folder.path("a.html"))).contains("the twist"));
}

#[test]
fn the_flags_of_a_session_and_the_users_sheets_reach_the_page() {
    let folder = Folder::new();
    let font = image::load_from_memory(include_bytes!("../../../assets/font.png")).unwrap().flipv();
    font.save(folder.path("art/font.png")).unwrap();
    folder.save("keep.npy", &dungeon(&[]));
    let flags = ["--mode=arena", "--seed=9", "--bots=2", "--reveal-map", "--assets=art"];
    folder.publish(&[&["keep.npy", "a.HTML"][..], &flags].concat()).exits(0);
    let game = game_in(&folder.path("a.HTML"));
    assert_eq!((game.title.as_str(), game.level.mode), ("keep", level::ModeKind::Arena));
    assert_eq!((game.seed, game.teammates, game.reveals_map, game.sheets.len()), (9, 2, true, 1));
    let art = art::Art::built_in().with_sheet(&game.sheets[0].0, &game.sheets[0].1).unwrap();
    assert!(*art.sheet(art::Sheet::Font) == font.into_rgba8());
}

#[test]
fn a_page_for_joining_has_no_map() {
    let folder = Folder::new();
    folder.publish(&["--join-only", "join.html"]).exits(0).says("joins sessions");
    assert!(bytes_in(&folder.path("join.html")).is_empty());
    folder.publish(&["a.npy", "--join-only", "join.html"]).exits(2).says("cannot be used with");
}

#[test]
fn nothing_is_written_over_a_map_or_for_one_that_cannot_be_played() {
    let folder = Folder::new();
    folder.save("a.npy", &dungeon(&[])).save("b.npy", &dungeon(&[(3, 3, Tile::Floor)]));
    folder.publish(&["a.npy", "b.npy"]).exits(2).says("must end in .html");
    folder.publish(&["b.npy", "b.html"]).exits(2).says("has no spawn");
    assert!(!folder.path("b.html").exists());
}

#[test]
fn the_player_is_found_beside_the_program_and_without_it_the_command_that_builds_it_is_named() {
    let folder = Folder(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let program = folder.path("bin/editor").with_extension(std::env::consts::EXE_EXTENSION);
    std::fs::hard_link(EDITOR, &program).unwrap();
    let publish = || {
        let mut command = folder.command(program.to_str().unwrap(), "publish --join-only a.html");
        Done::from(command.env_remove(PLAYER_VARIABLE).output().unwrap())
    };
    publish().exits(2).says("run `packaging/web`");
    folder.write("web/web-player.html", &empty_player().replace(env!("CARGO_PKG_VERSION"), "0.0.0"));
    publish().exits(2).says("not the web player of this release");
    folder.write("share/doppelforge/web-player.html", &empty_player());
    publish().exits(0);
}
