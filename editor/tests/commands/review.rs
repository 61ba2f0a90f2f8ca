//! `diff` and `merge` on plain files.

use formats::Tile;
use insta::assert_snapshot;

use crate::{Folder, dungeon, leaky};

#[test]
fn a_diff_speaks_of_tiles_rooms_and_problems() {
    let folder = Folder::new();
    let split = dungeon(&[(8, 2, Tile::Wall), (8, 3, Tile::Wall), (8, 4, Tile::Wall)]);
    folder.save("a.npy", &leaky()).save("same.tmx", &leaky()).save("b.ron", &split);
    folder.editor("diff a.npy same.tmx").exits(0).says("no differences");
    assert_snapshot!("diff", folder.editor("diff a.npy b.ron --png d.png").exits(1).stdout);
    assert_snapshot!("diff_json", folder.editor("diff a.npy b.ron --format json").exits(1).stdout);
    assert!(image::open(folder.path("d.png")).unwrap().width() >= 17 * 16);
    folder.editor("diff a.npy gone.npy").exits(2);
    folder
        .save("b.png", &split)
        .editor("diff a.npy b.png --png b.png")
        .exits(2)
        .says("would replace the map");
}

#[test]
fn a_conflict_keeps_ours_until_a_side_is_chosen() {
    let folder = Folder::new();
    folder.save("base.npy", &dungeon(&[])).save("ours.npy", &dungeon(&[(7, 2, Tile::Wall)]));
    folder.save("theirs.npy", &dungeon(&[(7, 2, Tile::InnerWall), (9, 4, Tile::Wall)]));
    folder
        .editor("merge base.npy ours.npy theirs.npy")
        .exits(1)
        .says("conflict: ours.npy: the tile at (7, 2)");
    assert_eq!(folder.load("ours.npy"), dungeon(&[(7, 2, Tile::Wall), (9, 4, Tile::Wall)]));
    folder.editor("merge base.npy ours.npy theirs.npy --ours").exits(0).says("kept ours");
    folder.editor("merge base.npy ours.npy theirs.npy --theirs").exits(0).says("took theirs");
    assert_eq!(folder.read("ours.npy"), folder.read("theirs.npy"));
}

#[test]
fn two_valid_maps_that_merge_into_an_invalid_one_get_a_warning() {
    let folder = Folder::new();
    let (top, bottom) = ([(8, 2, Tile::Wall), (8, 3, Tile::Wall)], [(8, 4, Tile::Wall)]);
    // Named as git names the files of a merge driver.
    for (name, map) in [("base", dungeon(&[])), ("ours", dungeon(&top)), ("theirs", dungeon(&bottom))] {
        std::fs::rename(folder.save("map.npy", &map).path("map.npy"), folder.path(name)).unwrap();
    }
    folder.editor("merge base ours theirs").exits(0).says("both sides were valid").says("[boss-unreachable]");
}

#[test]
fn comments_from_both_sides_are_kept() {
    let folder = Folder::new();
    for (name, comments) in
        [("base", "// a\n// b\n"), ("ours", "// a\n// b\n// c\n"), ("theirs", "// b\n// d\n")]
    {
        folder.write(&format!("{name}.ron"), &format!("{comments}(version: 1, tiles: [\"#\"])"));
    }
    folder.editor("merge base.ron ours.ron theirs.ron").exits(0);
    assert!(folder.read("ours.ron").starts_with(b"// b\n// c\n// d\n("));
}
