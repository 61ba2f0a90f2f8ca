//! The drivers, under real git.

use formats::{Pos, Rect, Tile};

use crate::{Done, Folder, dungeon, infinite_tmx, leaky};

impl Folder {
    pub(crate) fn repository() -> Folder {
        let folder = Folder::new();
        folder.git("init -q -b main").exits(0);
        folder.editor("git-setup").exits(0).says("Commit");
        folder
    }

    pub(crate) fn git(&self, arguments: &str) -> Done {
        let arguments = format!("-c user.name=Test -c user.email=test@example.com {arguments}");
        self.command("git", &arguments).output().expect("these tests need git").into()
    }

    pub(crate) fn commit(&self) -> &Folder {
        self.git("add -A").exits(0);
        self.git("commit -q -m change").exits(0);
        self
    }

    /// Commits a base, their version on a branch and ours, and merges.
    pub(crate) fn merge_versions<T>(&self, [base, ours, theirs]: [T; 3], save: impl Fn(T)) -> Done {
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

#[test]
fn a_file_that_is_no_map_is_diffed_under_its_own_name() {
    let folder = Folder::repository();
    folder.write("data/rules.ron", "(a: 1)\n").write("data/weights.npy", "\0\x01").commit();
    folder.write("data/rules.ron", "(a: 2)\n").write("data/weights.npy", "\0\x02");
    assert_eq!(
        folder.git("diff").exits(0).stdout,
        "diff a/data/rules.ron b/data/rules.ron\n--- a/data/rules.ron\n+++ b/data/rules.ron\n\
         @@ -1 +1 @@\n-(a: 1)\n+(a: 2)\n\
         diff a/data/weights.npy b/data/weights.npy\nBinary files a/data/weights.npy and b/data/weights.npy differ\n"
    );
}

#[test]
fn merging_a_resized_tiled_map_leaves_no_file_behind() {
    let folder = Folder::repository();
    let wider = |map: formats::Map| map.reframed(Rect::new(Pos::ZERO, 20, 7)).unwrap();
    folder
        .merge_versions([dungeon(&[]), leaky(), wider(dungeon(&[]))], |map| {
            _ = folder.save("maps/a.tmx", &map)
        })
        .exits(0);
    assert_eq!(folder.load("maps/a.tmx"), wider(leaky()));
    assert_eq!(folder.git("status --porcelain").stdout, "");
}

#[test]
fn an_infinite_map_merges_by_tile_wherever_each_side_has_drawn() {
    let folder = Folder::repository();
    let (ours, theirs) = ((7, 2, Tile::Wall), (9, 2, Tile::Reserved));
    let mut grown = dungeon(&[theirs]).reframed(Rect::new(Pos::new(-40, 0), 57, 7)).unwrap();
    grown.set(Pos::ZERO, Tile::Wall);
    let versions = [
        infinite_tmx(&dungeon(&[]), 9008, 16),
        infinite_tmx(&dungeon(&[ours]), 9008, 16),
        infinite_tmx(&grown, 8968, 16),
    ];
    folder.merge_versions(versions, |text| _ = folder.write("a.tmx", &text)).exits(0);
    grown.set(Pos::new(47, 2), Tile::Wall);
    folder.write("expected.tmx", &infinite_tmx(&grown, 8968, 16)).editor("diff a.tmx expected.tmx").exits(0);
    folder.git("diff HEAD~2 HEAD~").says("1 tile changed, at (9015, 18)");
}

#[test]
fn a_second_array_survives_a_merge_from_the_side_that_changed_it() {
    let folder = Folder::repository();
    let versions = [(dungeon(&[]), "old"), (leaky(), "old"), (dungeon(&[]), "new")];
    let save = |(map, second): (formats::Map, &str)| {
        let bytes = [folder.save("a.npy", &map).read("a.npy"), second.into()].concat();
        std::fs::write(folder.path("a.npy"), bytes).unwrap();
    };
    folder.merge_versions(versions, save).exits(0);
    assert!(folder.load("a.npy") == leaky() && folder.read("a.npy").ends_with(b"new"));
}

#[test]
fn settling_a_conflict_leaves_the_edits_made_since_git_stopped() {
    let (only_theirs, by_hand) = ((9, 4, Tile::Wall), (8, 2, Tile::Door));
    for (side, settled) in [("ours", Tile::Wall), ("theirs", Tile::Reserved)] {
        let folder = Folder::repository();
        let ours = [(7, 2, Tile::Wall), (8, 2, Tile::Wall)];
        let theirs = [(7, 2, Tile::Reserved), (8, 2, Tile::Reserved), only_theirs];
        let versions = [dungeon(&[]), dungeon(&ours), dungeon(&theirs)];
        folder.merge_versions(versions, |map| _ = folder.save("a.npy", &map)).exits(1);
        // Takes their change back, and settles one of the two tiles.
        folder.save("a.npy", &dungeon(&[ours[0], by_hand]));
        folder.editor(&format!("merge --{side} a.npy")).exits(0).says("stays as you made it");
        assert_eq!(folder.load("a.npy"), dungeon(&[(7, 2, settled), by_hand]));
    }
}

#[test]
fn a_conflict_that_git_left_without_the_driver_is_merged_when_it_is_settled() {
    let folder = Folder::new();
    folder.git("init -q -b main").exits(0);
    let (ours, theirs) = ((7, 2, Tile::Wall), (9, 4, Tile::Wall));
    folder
        .merge_versions([dungeon(&[]), dungeon(&[ours]), dungeon(&[theirs])], |map| {
            _ = folder.save("a.npy", &map)
        })
        .exits(1);
    folder.editor("git-setup").exits(0);
    folder.editor("merge --ours a.npy").exits(0);
    assert_eq!(folder.load("a.npy"), dungeon(&[ours, theirs]));
}
