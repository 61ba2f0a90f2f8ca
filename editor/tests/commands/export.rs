//! Whole designs through `convert`, for Tiled, LDtk and engines.

use formats::{ArtLayer, ArtTile, Encounter, EnemyKind, Flips, Object};
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use super::*;

fn bundled(name: &str) -> String {
    format!("{}/../maps/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn json_in(folder: &Folder, name: &str) -> Value {
    serde_json::from_slice(&folder.read(name)).unwrap()
}

fn picture(folder: &Folder, name: &str) -> RgbaImage {
    image::open(folder.path(name)).unwrap().into_rgba8()
}

/// `a.ron` has an encounter, a key, and art from tilesets of two sizes, whose pixels say where they are.
fn project() -> Folder {
    let folder = Folder::new();
    let tilesets = r#""big": (image: "art/big.png", size: 32), "small": (image: "art/small.png", size: 16)"#;
    folder.write("kit.ron", &format!("(version: 1, tilesets: {{{tilesets}}})"));
    for name in ["art/big.png", "art/small.png"] {
        RgbaImage::from_fn(32, 32, |x, y| Rgba([x as u8, y as u8, 7, 255])).save(folder.path(name)).unwrap();
    }
    let (mut map, mut layer) = (dungeon(&[]), ArtLayer::new("Ground"));
    let turned =
        ArtTile::new("big", 0).map(|tile| tile.with_flips(Flips { diagonal: true, ..Flips::default() }));
    layer.cells.set(Pos::new(2, 3), turned);
    layer.cells.set(Pos::new(3, 3), ArtTile::new("small", 3));
    map.layers_mut().push(layer);
    let details = map.details_mut();
    details.kit = Some("kit.ron".to_owned());
    details.objects.insert("k".to_owned(), Object::new("key", Pos::new(2, 2)));
    details.rooms.entry(Pos::new(8, 3)).or_default().encounter =
        Some(Encounter::default().with(EnemyKind::Slime, 3));
    folder.save("a.ron", &map);
    folder
}

#[test]
fn bundled_maps_come_back_the_same_from_another_folder() {
    let folder = Folder::new();
    for map in ["hollow/hollow.ron", "campaign/2-undercroft.ron"].map(bundled) {
        for export in ["a.tmx", "a.tmj", "a.ldtk", "a.json"] {
            let run =
                |command| Done::from(folder.command(EDITOR, command).args([&map, export]).output().unwrap());
            run("convert").exits(0);
            run("diff").exits(0).says("no differences");
        }
    }
}

#[test]
fn json_lists_rooms_with_their_neighbours_and_doors() {
    let folder = project();
    assert_eq!(folder.editor("convert a.ron a.json").exits(0).stderr, "");
    let map = json_in(&folder, "a.json");
    let (start, hall) = (&map["rooms"][0], &map["rooms"][1]);
    assert_eq!([&start["kind"], &start["neighbours"]], [&json!("start"), &json!([2])]);
    assert_eq!([&hall["encounter"], &hall["at"]], [&json!({"slime": 3}), &json!([8, 3])]);
    assert_eq!([&map["doors"][0]["rooms"], &map["objects"][0]["room"]], [&json!([1, 2]), &json!(1)]);
    assert_eq!(map["kinds"]["key"]["on_clear"], json!({"type": "boolean", "default": false}));
}

#[test]
fn images_are_named_where_they_lie_or_else_copied_and_brought_to_one_size() {
    let folder = project();
    folder.editor("convert a.ron a.json").exits(0);
    assert_eq!(json_in(&folder, "a.json")["tilesets"][0]["image"], "art/big.png");
    folder.editor("convert a.ron game/ --to ldtk").exits(0);
    assert_eq!(folder.read("game/a.ldtk.art/big.png"), folder.read("art/big.png"));
    assert_eq!(picture(&folder, "game/a.ldtk.art/big-turned.png")[(3, 20)], Rgba([20, 3, 7, 255]));
    assert_eq!(picture(&folder, "game/a.ldtk.art/small-32.png")[(41, 62)], Rgba([20, 31, 7, 255]));
    std::fs::remove_file(folder.path("art/small.png")).unwrap();
    folder.editor("convert a.ron b.tmx").exits(0).says("no usable image for the tileset");
    folder.editor("diff a.ron b.tmx").exits(0);
    assert_eq!(picture(&folder, "doppelforge-tiles-32.png").dimensions(), (256, 32));
}

#[test]
fn a_baked_map_looks_the_same_and_has_its_enemies_as_objects() {
    let folder = project();
    folder.editor("convert a.ron game/ --to tmx --bake").exits(0);
    let mut baked = folder.load("game/a.tmx");
    let enemies = baked.details().objects.values().filter(|it| it.field("species") == Some(&"slime".into()));
    assert_eq!((enemies.count(), baked.details().rooms.len()), (3, 0));

    // With no tiles left, the picture can only come from the layer.
    baked.fill(baked.bounds(), Tile::Void);
    let mut original = folder.load("a.ron");
    for (name, map) in [("game/b.ron", &mut baked), ("b.ron", &mut original)] {
        map.details_mut().objects.clear();
        folder.save(name, map).editor(&format!("render {name} {name}.png --scale 32")).exits(0);
    }
    assert!(picture(&folder, "game/b.ron.png") == picture(&folder, "b.ron.png"));
}

#[test]
fn baking_repeats_follows_the_seed_and_can_be_done_again() {
    let folder = project();
    let baked = |flags: &str| {
        folder.editor(format!("convert a.ron b.ron --bake {flags}").trim()).exits(0);
        folder.load("b.ron")
    };
    assert!(baked("--seed 2") != baked("") && baked("--seed 1") == baked(""));
    folder.editor("convert b.ron c.ron --bake").exits(0);
    assert_eq!(folder.load("c.ron").layers(), folder.load("b.ron").layers());
    folder.editor("convert a.ron b.npy --bake --lossy").exits(2).says("holds only tiles");
}

#[test]
fn an_export_over_an_earlier_one_keeps_or_names_what_only_that_has() {
    let folder = project();
    folder.save("a.npy", &leaky()).editor("convert a.ron a.tmx").exits(0);
    folder.editor("convert a.npy a.tmx").exits(0).says("kept");
    let kept = folder.load("a.tmx");
    assert_eq!((kept.to_array(), kept.details()), (leaky().to_array(), folder.load("a.ron").details()));
    let text = String::from_utf8(folder.read("a.tmx")).unwrap();
    folder.write(
        "a.tmx",
        &text.replace("</map>", "<objectgroup><object id='90' type='lamp'/></objectgroup></map>"),
    );
    folder.editor("convert a.ron a.tmx").exits(0).says("without 1 object");
}

#[test]
fn exports_merge_object_by_object() {
    let folder = project();
    for extension in ["tmx", "ldtk", "json"] {
        for (name, x) in [("base", None), ("ours", Some(4)), ("theirs", Some(5))] {
            let mut map = folder.load("a.ron");
            map.details_mut()
                .objects
                .extend(x.map(|x| (name.to_owned(), Object::new("potion", Pos::new(x, 3)))));
            folder.save("next.ron", &map).editor(&format!("convert next.ron m.{extension}")).exits(0);
            std::fs::copy(
                folder.path(&format!("m.{extension}")),
                folder.path(&format!("{name}.{extension}")),
            )
            .unwrap();
        }
        folder.editor(&format!("merge base.{extension} ours.{extension} theirs.{extension}")).exits(0);
        assert_eq!(folder.load(&format!("ours.{extension}")).details().objects.len(), 3);
        let text = String::from_utf8(folder.read(&format!("ours.{extension}"))).unwrap();
        assert!(text.contains("art/big.png") && text.contains("start"));
    }
}

#[test]
fn in_a_folder_our_json_is_a_map_and_other_json_is_passed_over() {
    let folder = Folder::new();
    folder.save("maps/a.json", &leaky());
    let strays =
        [r#"{"name": "game"}"#, r#"["doppelforge-map"]"#, r#"{"format": ["doppelforge-map"]}"#, "{", ""];
    for (index, stray) in
        strays.into_iter().chain([include_str!("../../../docs/map.schema.json")]).enumerate()
    {
        folder.write(&format!("maps/stray-{index}.json"), stray);
    }
    let done = folder.editor("validate maps").exits(1);
    assert!(done.stdout.contains("a.json") && !done.stdout.contains("stray"), "{}", done.stdout);
}
