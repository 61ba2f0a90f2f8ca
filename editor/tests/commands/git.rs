//! The drivers, under real git.

use formats::Tile;

use crate::{Done, Folder, dungeon, leaky};

impl Folder {
    fn repository() -> Folder {
        let folder = Folder::new();
        folder.git("init -q -b main").exits(0);
        folder.editor("git-setup").exits(0).says("Commit");
        folder
    }

    fn git(&self, arguments: &str) -> Done {
        let arguments = format!("-c user.name=Test -c user.email=test@example.com {arguments}");
        self.command("git", &arguments).output().expect("these tests need git").into()
    }

    fn commit(&self) -> &Folder {
        self.git("add -A").exits(0);
        self.git("commit -q -m change").exits(0);
        self
    }

    /// Commits a base, their version on a branch and ours, and merges.
    fn merge_versions<T>(&self, [base, ours, theirs]: [T; 3], save: impl Fn(T)) -> Done {
        save(base);
        self.commit().git("checkout -q -b theirs").exits(0);
        save(theirs);
        self.commit().git("checkout -q main").exits(0);
        save(ours);
        self.commit().git("merge --no-edit theirs")
    }
}

#[test]
fn setting_up_twice_keeps_what_is_there_and_adds_nothing() {
    let folder = Folder::new();
    folder.git("init -q").exits(0);
    folder.write(".gitattributes", "*.wav binary").editor("git-setup --also maps/*.png").exits(0);
    let attributes = folder.read(".gitattributes");
    assert!(attributes.starts_with(b"*.wav binary\n*.npy "));
    folder.editor("git-setup").exits(0);
    assert_eq!(folder.read(".gitattributes"), attributes);
    folder
        .git("check-attr merge maps/a.png doppelforge.ron")
        .says("a.png: merge: doppelforge")
        .says("ron: merge: unspecified");
}

#[test]
fn git_diff_and_git_show_are_readable() {
    let folder = Folder::repository();
    folder.save("-maps/it's.npy", &dungeon(&[])).git("add -A").exits(0);
    folder.git("diff --cached").exits(0).says("added   the boss room");
    folder.commit().save("-maps/it's.npy", &leaky());
    folder.git("diff").exits(0).says("1 wall → void").says("error[leak]");
    folder.editor("diff ./-maps/it's.npy").exits(1).says("1 wall → void");
    folder.commit().git("show").exits(0).says("+        \" ## ############ \",");
    folder.git("mv -- -maps/it's.npy crypt.npy").exits(0);
    folder.git("diff HEAD").exits(0).says("b/crypt.npy");
    folder.git("diff HEAD --no-renames").exits(0).says("the map was deleted");
}

#[test]
fn edits_to_one_row_merge_in_every_format() {
    for name in ["it's $a.npy", "a.ron", "a.tmx", "a.tmj"] {
        let (folder, ours, theirs) = (Folder::repository(), (7, 2, Tile::Wall), (9, 2, Tile::InnerWall));
        let versions = [dungeon(&[]), dungeon(&[ours]), dungeon(&[theirs])];
        folder.merge_versions(versions, |map| _ = folder.save(name, &map)).exits(0);
        assert_eq!(folder.load(name), dungeon(&[ours, theirs]));
    }
}

#[test]
fn a_conflict_stops_git_and_is_settled_with_one_command() {
    let folder = Folder::repository();
    let (only_ours, theirs) = ((2, 2, Tile::Wall), (7, 2, Tile::InnerWall));
    let versions = [dungeon(&[]), dungeon(&[only_ours, (7, 2, Tile::Wall)]), dungeon(&[theirs])];
    folder
        .merge_versions(versions, |map| _ = folder.save("a.npy", &map))
        .exits(1)
        .says("a.npy: the tile at (7, 2)");
    folder.editor("merge --theirs a.npy").exits(0);
    assert_eq!(folder.commit().load("a.npy"), dungeon(&[only_ours, theirs]));
    folder.editor("merge --theirs a.npy").exits(2).says("git has no conflict");
}

#[test]
fn two_new_maps_of_one_name_conflict_as_a_whole() {
    let folder = Folder::repository();
    let save = |map: Option<_>| map.iter().for_each(|map| _ = folder.save("a.npy", map));
    folder.merge_versions([None, Some(leaky()), Some(dungeon(&[]))], save).exits(1).says("both sides added");
    folder.editor("merge --theirs a.npy").exits(0);
    assert_eq!(folder.load("a.npy"), dungeon(&[]));
}

#[test]
fn files_that_are_not_just_maps_are_diffed_and_merged_by_line() {
    let layered = "<map width='1' height='1'>\n<layer width='1' height='1'><data encoding='csv'>FIRST</data></layer>\n\n\n<objectgroup id='SECOND'/>\n</map>\n";
    for (name, template) in [("rules.ron", "(\na: FIRST,\n\n\nb: SECOND,\n)\n"), ("a.tmx", layered)] {
        let folder = Folder::repository();
        let text = |(first, second)| template.replace("FIRST", first).replace("SECOND", second);
        folder
            .merge_versions([("1", "1"), ("2", "1"), ("1", "3")], |values| {
                _ = folder.write(name, &text(values))
            })
            .exits(0);
        assert_eq!(folder.read(name), text(("2", "3")).as_bytes());
        folder.git("diff HEAD~").exits(0).says(&format!("+{}", text(("2", "3")).lines().nth(4).unwrap()));
    }
}
