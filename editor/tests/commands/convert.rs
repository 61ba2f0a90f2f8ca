//! `convert`.

use formats::Tile;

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
