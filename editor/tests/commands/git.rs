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
    assert!(attributes.starts_with(b"*.wav binary\n*."));
    folder.editor("git-setup").exits(0);
    assert_eq!(folder.read(".gitattributes"), attributes);
    folder
        .git("check-attr merge maps/a.png B.NPY doppelforge.ron")
        .says("B.NPY: merge: doppelforge")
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
fn what_is_not_map_is_diffed_by_line_and_survives_a_merge() {
    let layered = "<map width='1' height='1'>\n<layer width='1' height='1'><data encoding='csv'>FIRST</data></layer>\n\n\n<objectgroup id='SECOND'/>\n</map>\n";
    for (name, template) in [("rules.ron", "(\na: FIRST,\n\n\nb: SECOND,\n)\n"), ("a.tmx", layered)] {
        let folder = Folder::repository();
        let text = |(first, second)| template.replace("FIRST", first).replace("SECOND", second);
        folder
            .merge_versions([("1", "1"), ("2", "1"), ("1", "3")], |values| {
                _ = folder.write(name, &text(values))
            })
            .exits(0);
        let unwrapped = |text: String| text.replace('\n', "");
        assert_eq!(unwrapped(String::from_utf8(folder.read(name)).unwrap()), unwrapped(text(("2", "3"))));
        folder.git("diff HEAD~").exits(0).says(&format!("+{}", text(("2", "3")).lines().nth(4).unwrap()));
    }
}

#[test]
fn a_new_tileset_from_either_side_survives_a_merge_and_two_conflict() {
    let (our_tile, their_tile) = ((7, 2, Tile::Wall), (9, 2, Tile::InnerWall));
    for (our_art, their_art, merged_art) in [
        ("old.png", "new.png", Some("new.png")),
        ("new.png", "old.png", Some("new.png")),
        ("a.png", "b.png", None),
    ] {
        let folder = Folder::repository();
        let text = || String::from_utf8(folder.read("a.tmx")).unwrap();
        let versions =
            [(dungeon(&[]), "old.png"), (dungeon(&[our_tile]), our_art), (dungeon(&[their_tile]), their_art)];
        let done = folder.merge_versions(versions, |(map, art)| {
            folder.save("a.tmx", &map).write("a.tmx", &text().replace(formats::TILESET_FILE_NAME, art));
        });
        let Some(art) = merged_art else {
            done.exits(1);
            folder.editor("merge --ours a.tmx").exits(2).says("conflict markers");
            continue;
        };
        done.exits(0);
        assert!(folder.load("a.tmx") == dungeon(&[our_tile, their_tile]) && text().contains(art));
        folder.git("diff HEAD~2").exits(0).says("2 tiles changed").says(art);
    }
}

#[test]
fn the_project_file_names_the_layer_of_maps_that_have_several() {
    let layer = |name, cell| {
        format!("<layer name='{name}' width='1' height='1'><data encoding='csv'>{cell}</data></layer>")
    };
    let folder = Folder::new();
    folder.write(
        "two.tmx",
        &format!("<map width='1' height='1'>{}{}</map>", layer("Roof", 2), layer("Ground", 3)),
    );
    folder.save("one.tmx", &dungeon(&[])).editor("info two.tmx").exits(2).says("--layer");
    folder.write("doppelforge.ron", r#"(version: 1, layer: "Ground")"#);
    assert_eq!(
        folder.editor("info two.tmx --format JSON").exits(0).json()["spawn"],
        serde_json::json!([0, 0])
    );
    folder.editor("validate one.tmx").exits(0);
}
