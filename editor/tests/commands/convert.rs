//! `convert`.

use formats::{Map, Pos, Rect, Tile};

use crate::{Folder, dungeon, leaky};

#[test]
fn a_map_passes_through_every_format_and_comes_back_byte_for_byte() {
    let folder = Folder::new();
    folder.save("a.npy", &leaky());
    for pair in ["a.npy", "b.RON", "c.tmx", "d.tmj", "e.csv", "f.png", "g.npy"].windows(2) {
        assert_eq!(folder.editor(&format!("convert {} {}", pair[0], pair[1])).exits(0).stderr, "");
    }
    assert_eq!(folder.read("g.npy"), folder.read("a.npy"));
}

#[test]
fn the_type_is_i8_unless_another_is_asked_for() {
    let folder = Folder::new();
    folder.save("a.npy", &leaky()).editor("convert a.npy b.npy --dtype uint8").exits(0);
    assert_eq!(folder.read("b.npy").len(), 128 + 17 * 7);
    folder.editor("convert b.npy b.npy").exits(0);
    assert_eq!(folder.read("b.npy"), folder.read("a.npy"));
    folder.editor("convert a.npy c.ron --dtype u1").exits(2).says("only for .npy");
}

#[test]
fn replacements_apply_at_once_and_transposing_swaps_the_axes() {
    let folder = Folder::new();
    folder.save("a.npy", &dungeon(&[(7, 2, Tile::Reserved), (9, 2, Tile::InnerWall)]));
    folder.editor("convert a.npy b.npy --replace 7=6 --replace 6=7 --transpose").exits(0);
    assert_eq!(
        folder.load("b.npy"),
        dungeon(&[(7, 2, Tile::InnerWall), (9, 2, Tile::Reserved)]).transposed()
    );
    folder.editor("convert a.npy b.npy --replace 7=8").exits(2);
    folder.editor("convert a.npy b.npy --replace 7=6,7=1").exits(2).says("two replacements");
}

#[test]
fn details_are_dropped_only_with_lossy_and_never_in_silence() {
    let (folder, mut map) = (Folder::new(), leaky());
    map.details_mut().name = Some("Crypt".to_owned());
    folder.save("a.ron", &map).write("b.npy", "old");
    folder.editor("convert a.ron b.npy").exits(2).says("the map's name; pass `--lossy`");
    assert_eq!(folder.read("b.npy"), b"old");
    folder.editor("convert a.ron b.npy --lossy").exits(0).says("the map's name; dropped");
    assert_eq!(folder.load("b.npy"), leaky());
}

#[test]
fn many_maps_go_into_a_folder_past_a_bad_one_but_never_over_each_other() {
    let folder = Folder::new();
    folder.write("maps/a.npy", "").save("maps/b.v2.csv", &leaky()).save("c.tmj", &dungeon(&[]));
    folder.editor("convert maps *.tmj out --to ron").exits(2).says("a.npy: the file is empty");
    assert_eq!((folder.load("out/b.v2.ron"), folder.load("out/c.ron")), (leaky(), dungeon(&[])));
    folder
        .save("c.npy", &leaky())
        .editor("convert c.npy c.tmj out --to ron")
        .exits(2)
        .says("would both become");
    folder.editor("convert c.npy maps/b.v2.csv c.tmj").exits(2).says("must be a folder");
    assert_eq!((folder.load("out/c.ron"), folder.load("c.tmj")), (dungeon(&[]), dungeon(&[])));
}

#[test]
fn flags_may_stand_between_the_two_files_and_one_file_is_not_enough() {
    let folder = Folder::new();
    folder.save("a.ron", &dungeon(&[])).editor("convert a.ron --dtype u1 a.npy").exits(0);
    assert_eq!(folder.load("a.npy"), dungeon(&[]));
    folder.editor("convert a.ron").exits(2).says("IN OUT");
}

/// The sample dungeon with a name, a comment, and two named rooms.
fn write_named_dungeon(folder: &Folder) {
    let details =
        r#"version: 1, name: "Crypt", rooms: [(at: (2, 2), name: "Porch"), (at: (7, 2), name: "Hall")],"#;
    let text = String::from_utf8(folder.save("a.ron", &dungeon(&[])).read("a.ron")).unwrap();
    folder.write("a.ron", &format!("// Draft\n{}", text.replace("version: 1,", details)));
}

#[test]
fn converting_over_a_ron_map_keeps_the_details_that_still_apply_and_names_the_rest() {
    let folder = Folder::new();
    write_named_dungeon(&folder);
    let mut edited = dungeon(&[(2, 2, Tile::Wall)]);
    edited.fill(Rect::new(Pos::new(6, 2), 5, 3), Tile::Wall);
    folder.save("a.npy", &edited.reframed(Rect::new(Pos::new(-4, 0), 21, 7)).unwrap());
    folder
        .editor("convert a.npy a.ron")
        .exits(0)
        .says("kept the map's name, 1 room name")
        .says("without 1 room name");

    let map = folder.load("a.ron");
    let rooms: Vec<_> = map.details().rooms.iter().map(|(&at, room)| (at, room.name.as_deref())).collect();
    assert_eq!(
        (map.details().name.as_deref(), rooms),
        (Some("Crypt"), vec![(Pos::new(6, 3), Some("Porch"))])
    );
    assert!(folder.read("a.ron").starts_with(b"// Draft\n"));
}

#[test]
fn another_map_takes_nothing_from_the_file_that_it_replaces_and_says_so() {
    let folder = Folder::new();
    folder.save("other.npy", &Map::from_rows(["ooo"]).unwrap());
    for command in ["convert other.npy a.ron", "generate a.ron --seed 1"] {
        write_named_dungeon(&folder);
        folder.editor(command).exits(0).says("without the map's name, 2 room names, its comments");
        assert!(folder.load("a.ron").details().rooms.is_empty());
    }
}

#[test]
fn converting_over_a_tiled_map_keeps_its_other_layers_or_says_that_they_go() {
    let folder = Folder::new();
    let text = || String::from_utf8(folder.read("a.tmx")).unwrap();
    folder
        .save("a.tmx", &dungeon(&[]))
        .write("a.tmx", &text().replace("</map>", "<objectgroup name='Lights'/></map>"));
    assert_eq!(folder.save("a.npy", &leaky()).editor("convert a.npy a.tmx").exits(0).stderr, "");
    assert!(folder.load("a.tmx") == leaky() && text().contains("Lights"));

    folder.save("a.npy", &leaky().reframed(leaky().bounds().grown(1)).unwrap());
    folder.editor("convert a.npy a.tmx").exits(0).says("without the other layer");
    assert_eq!(folder.load("a.tmx"), folder.load("a.npy"));
}

#[test]
fn converted_and_generated_maps_can_be_made_to_suit_the_original_game() {
    let folder = Folder::new();
    folder.editor("generate plain.npy --seed 1").exits(0);
    folder.editor("validate plain.npy").exits(0).says("note[original-game]");
    folder.editor("validate plain.npy --game original").exits(1).says("error[original-inner-wall]");
    folder.editor("convert plain.npy converted.npy --game original").exits(0);
    folder.editor("generate generated.npy --seed 1 --game original").exits(0);
    folder
        .write("doppelforge.ron", r#"(version: 1, game: "original")"#)
        .editor("validate plain.npy")
        .exits(1);
    folder.editor("generate by-project.npy --seed 1").exits(0);
    folder.editor("validate plain.npy --fix").exits(0);
    for name in ["converted.npy", "generated.npy", "by-project.npy"] {
        assert_eq!(folder.load(name), folder.load("plain.npy"));
    }
    folder.save("no-boss.ron", &dungeon(&[(13, 3, Tile::Floor)]));
    folder.editor("convert no-boss.ron no-boss.npy --game original").exits(1).says("[no-boss]");
}
