//! `editor generate` with locks and prefabs.

use formats::{Map, Object, Pos, Tile};

use crate::Folder;

/// A walled room with a sign in it.
fn cell() -> Map {
    let floor = formats::Rect::new(Pos::new(1, 1), 13, 11);
    let mut map =
        Map::from_fn(15, 13, |pos| if floor.contains(pos) { Tile::Floor } else { Tile::Wall }).unwrap();
    map.details_mut().add_object(Object::new("sign", Pos::new(2, 2)).with("text", "Mind the step"));
    map
}

fn count(map: &Map, kinds: &[&str]) -> usize {
    map.details().objects.values().filter(|object| kinds.contains(&object.kind.as_str())).count()
}

#[test]
fn a_dungeon_with_locks_and_built_in_prefabs_has_no_problem() {
    let folder = Folder::new();
    for seed in 0..6 {
        let prefabs = if seed % 2 == 0 { " --prefabs built-in" } else { "" };
        folder
            .editor(&format!("generate {seed}.ron --seed {seed} --locks 4{prefabs}"))
            .exits(0)
            .says("16 rooms, 4 locks");
        assert_eq!(count(&folder.load(&format!("{seed}.ron")), &["lock", "gate"]), 4);
    }
    folder.editor("validate . --deny-warnings").exits(0);
}

#[test]
fn generating_again_leaves_nothing_of_the_last_dungeon() {
    let folder = Folder::new();
    for arguments in ["a.ron --seed 1 --locks 3", "a.ron --seed 1 --locks 2", "b.ron --seed 1 --locks 2"] {
        folder.editor(&format!("generate {arguments}")).exits(0);
    }
    assert_eq!(folder.read("a.ron"), folder.read("b.ron"));
}

#[test]
fn locks_that_cannot_be_had_are_refused_and_nothing_is_written() {
    let folder = Folder::new();
    folder.editor("generate a.npy --locks 2").exits(2).says("write a .ron file");
    folder.editor("generate a.ron --locks 9 --rooms 10").exits(2).says("10 rooms hold at most 8");
    folder.editor("generate a.ron --locks 4294967295").exits(2).says("200 rooms hold at most 198");
    assert!(!folder.path("a.npy").exists() && !folder.path("a.ron").exists());
}

#[test]
fn a_folder_of_prefabs_is_built_with_and_its_faults_are_named() {
    let folder = Folder::new();
    folder.save("rooms/cell.prefab.ron", &cell()).write("rooms/torn.ron", "(").write("rooms/notes.txt", "");
    folder.save("rooms/solid.npy", &Map::from_rows(["##"]).unwrap());
    let done = folder.editor("generate a.ron --seed 1 --prefabs rooms").exits(0);
    done.says("torn.ron").says("solid.npy: it is no prefab, because it has no floor");
    assert!(count(&folder.load("a.ron"), &["sign"]) > 0);
    folder.editor("generate a.ron --prefabs missing").exits(2).says("missing: cannot read this folder");
    folder
        .write("bare/notes.txt", "")
        .editor("generate a.ron --prefabs bare")
        .exits(2)
        .says("there is no prefab");
}

#[test]
fn a_search_for_maps_passes_over_prefabs() {
    let folder = Folder::new();
    folder.save("prefabs/cell.prefab.ron", &cell()).save("crypt.ron", &crate::dungeon(&[]));
    folder.editor("validate .").exits(0);
    folder.editor("validate prefabs/cell.prefab.ron").exits(1).says("no-spawn");
}
