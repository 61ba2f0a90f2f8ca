//! Merges of branches that have several merge bases, and of maps in Git LFS.

use formats::Tile;

use crate::{Done, Folder, dungeon};

const DISPUTED: (i32, i32) = (7, 2);

impl Folder {
    /// Each branch puts its own tile in one place, merges the other's, and settles that conflict with the tile
    /// given for it. Then `main` merges again.
    fn criss_cross(&self, name: &str, [ours, theirs]: [Tile; 2]) -> Done {
        let commit = |tile| _ = self.save(name, &dungeon(&[(DISPUTED.0, DISPUTED.1, tile)])).commit();
        commit(Tile::Floor);
        self.git("branch theirs").exits(0);
        for (branch, tile) in [("main", Tile::Wall), ("theirs", Tile::Reserved)] {
            self.git(&format!("checkout -q {branch}")).exits(0);
            commit(tile);
            self.git(&format!("tag first-{branch}")).exits(0);
        }
        for (branch, other, tile) in [("theirs", "main", theirs), ("main", "theirs", ours)] {
            self.git(&format!("checkout -q {branch}")).exits(0);
            self.git(&format!("merge first-{other}")).exits(1);
            commit(tile);
        }
        self.git("merge --no-edit theirs")
    }

    /// A repository whose `.npy` and `.wav` files go into Git LFS, before or after `git-setup`. None where Git
    /// LFS is not installed; CI installs it.
    fn with_lfs(is_tracked_first: bool) -> Option<Folder> {
        let folder = Folder::new();
        folder.git("init -q -b main").exits(0);
        if folder.git("lfs install --local").status != 0 {
            assert!(std::env::var_os("CI").is_none(), "these tests need Git LFS");
            return None;
        }
        if is_tracked_first {
            folder.git("lfs track *.npy *.wav").exits(0);
            folder.editor("git-setup").exits(0).says("Maps in Git LFS stay there");
        } else {
            folder.editor("git-setup").exits(0);
            folder.git("lfs track *.npy *.wav").exits(0);
        }
        Some(folder)
    }
}

#[test]
fn branches_that_settled_one_conflict_in_two_ways_conflict_again() {
    let choices = [[Tile::Wall, Tile::Reserved], [Tile::Reserved, Tile::Wall], [Tile::Wall, Tile::Floor]];
    for (name, settled) in ["a.npy", "a.ron", "a.tmx"].into_iter().zip(choices) {
        let folder = Folder::repository();
        folder.criss_cross(name, settled).exits(1).says("the tile at (7, 2)");
        assert_eq!(folder.load(name), dungeon(&[(DISPUTED.0, DISPUTED.1, settled[0])]));
        folder.editor(&format!("merge --theirs {name}")).exits(0);
        assert_eq!(folder.load(name), dungeon(&[(DISPUTED.0, DISPUTED.1, settled[1])]));
    }
}

#[test]
fn branches_that_settled_it_alike_merge_their_later_edits() {
    let folder = Folder::repository();
    folder.criss_cross("a.npy", [Tile::Wall; 2]).exits(0);
    folder.git("reset -q --hard HEAD~").exits(0);
    let (settled, ours, theirs) =
        ((DISPUTED.0, DISPUTED.1, Tile::Wall), (9, 2, Tile::Wall), (9, 4, Tile::Wall));
    for (branch, edit) in [("theirs", theirs), ("main", ours)] {
        folder.git(&format!("checkout -q {branch}")).exits(0);
        folder.save("a.npy", &dungeon(&[settled, edit])).commit();
    }
    folder.git("merge --no-edit theirs").exits(0);
    assert_eq!(folder.load("a.npy"), dungeon(&[settled, ours, theirs]));
}

#[test]
fn a_clone_set_up_without_the_driver_for_bases_stops_too_and_is_told_what_to_run() {
    let folder = Folder::repository();
    folder.git("config --unset merge.doppelforge.recursive").exits(0);
    folder.criss_cross("a.npy", [Tile::Wall, Tile::Reserved]).exits(1).says("git-setup` again");
    assert_eq!(folder.load("a.npy"), dungeon(&[(DISPUTED.0, DISPUTED.1, Tile::Wall)]));
}

#[test]
fn maps_in_lfs_merge_by_tile_and_stay_there_whichever_was_set_up_first() {
    for folder in [true, false].into_iter().filter_map(Folder::with_lfs) {
        let (ours, theirs) = ((7, 2, Tile::Wall), (9, 2, Tile::Reserved));
        let versions = [dungeon(&[]), dungeon(&[ours]), dungeon(&[theirs])];
        folder.merge_versions(versions, |map| _ = folder.save("maps/a.npy", &map)).exits(0);
        assert_eq!(folder.load("maps/a.npy"), dungeon(&[ours, theirs]));
        folder.git("cat-file blob HEAD:maps/a.npy").says("version https://git-lfs");
        assert_eq!(folder.git("status --porcelain").stdout, "");

        folder.editor("git-setup").exits(0);
        folder.git("diff HEAD~ HEAD").exits(0).says("1 floor → obstacle");
    }
}

#[test]
fn a_conflict_in_lfs_leaves_a_map_and_can_be_settled() {
    let Some(folder) = Folder::with_lfs(true) else { return };
    folder.criss_cross("a.npy", [Tile::Wall, Tile::Reserved]).exits(1).says("the tile at (7, 2)");
    folder.editor("merge --theirs a.npy").exits(0);
    assert_eq!(folder.load("a.npy"), dungeon(&[(DISPUTED.0, DISPUTED.1, Tile::Reserved)]));
}

#[test]
fn other_files_in_lfs_conflict_as_they_do_without_us() {
    let Some(folder) = Folder::with_lfs(false) else { return };
    folder.merge_versions(["base", "ours", "theirs"], |text| _ = folder.write("hit.wav", text)).exits(1);
    let left = String::from_utf8(folder.read("hit.wav")).unwrap();
    assert!(left.starts_with("version https://git-lfs") && left.contains("<<<<<<<"), "{left}");
}
