//! Finding a map's kit, and what commands say of a bad one.

use formats::{Map, Object, Pos};
use image::{Rgba, RgbaImage};
use serde_json::json;

use crate::{Folder, dungeon, leaky};

const GOOD: &str = "(version: 1)";
const MISSPELT: &str = "// Ours.\n(\n    version: 1,\n    verson: 1,\n)\n";

fn with_kit(mut map: Map, kit: &str) -> Map {
    map.details_mut().kit = Some(kit.to_owned());
    map
}

#[test]
fn the_maps_own_kit_wins_over_the_projects_and_each_is_named_from_its_own_file() {
    let folder = Folder::new();
    folder.write("doppelforge.ron", r#"(version: 1, kit: "kits/usual.ron")"#);
    folder.write("kits/usual.ron", GOOD).write("kits/own.ron", &format!("\u{feff}{GOOD}\r\n"));
    folder.save("maps/a.npy", &dungeon(&[])).save("maps/b.ron", &with_kit(dungeon(&[]), "..\\kits\\own.ron"));
    let kit_of =
        |map: &str| folder.editor(&format!("info {map} --format json")).exits(0).json()["kit"].clone();
    let kits = ["maps/a.npy", "maps/b.ron"].map(|map| kit_of(map).as_str().unwrap().replace('\\', "/"));
    assert_eq!(kits, ["kits/usual.ron", "kits/own.ron"]);
    folder.save("maps/c.ron", &with_kit(dungeon(&[]), "../Kits/OWN.ron"));
    folder.editor("validate maps").exits(0).says("3 maps passed");
}

#[test]
fn a_mistake_is_reported_once_at_its_place_in_every_format() {
    let folder = Folder::new();
    folder.write("ours.ron", MISSPELT);
    for name in ["a.ron", "b.ron"] {
        folder.save(name, &with_kit(dungeon(&[]), "ours.ron"));
    }
    for maps in ["a.ron b.ron", ".", "*.ron"] {
        let human = folder.editor(&format!("validate {maps}")).exits(1).says("ours.ron:4:5");
        assert_eq!(human.says("help: did you mean `version`?").stdout.matches("error[").count(), 1, "{maps}");
    }
    let github = folder.editor("validate . --format github").exits(1);
    github.says("::error file=ours.ron,line=4,col=5,title=bad-kit::");
    let files = folder.editor("validate a.ron --format json").exits(1).json()["files"].clone();
    assert_eq!(
        [&files[0]["kit"], &files[0]["passed"], &files[1]["path"]],
        [&json!("ours.ron"), &json!(false), &json!("ours.ron")]
    );
    let found = &files[1]["diagnostics"][0];
    assert_eq!([&found["rule"], &found["line"], &found["column"]], [&json!("bad-kit"), &json!(4), &json!(5)]);

    folder
        .editor("simulate a.ron --runs 1")
        .exits(2)
        .says("ours.ron:4:5: there is no field `verson`; did you");
    folder.editor("serve a.ron --bind 127.0.0.1:0 --seconds 0").exits(2).says("ours.ron:4:5");
    folder.editor("render a.ron a.png").exits(0).says("Going on with the built-in kit");
}

#[test]
fn a_kit_is_checked_as_a_kit_and_passed_over_where_only_maps_will_do() {
    let folder = Folder::new();
    folder.write("maps/kit.ron", GOOD).save("maps/toolkit.ron", &dungeon(&[]));
    folder.editor("validate maps").exits(0).says("1 map and 1 kit passed");
    folder.editor("convert maps out --to npy").exits(0);
    folder.editor("info maps/kit.ron").exits(2).says("this is a kit, not a map");
    folder.write("beasts.ron", "(version: 1, /* tiles: */ enemies: {\"tiles\": (");
    folder.editor("validate beasts.ron").exits(1).says("error[bad-kit]").says("1 of 1 kit failed");
}

#[test]
fn a_missing_kit_is_pointed_at_and_leaves_the_walls_checked_and_the_map_whole() {
    let folder = Folder::new();
    folder.save("a.ron", &with_kit(leaky(), "gone.ron"));
    let done = folder.editor("validate a.ron").exits(1).says("the kit `gone.ron` does not exist");
    done.says("a.ron:3:5").says("error[leak]");
    folder.editor("validate a.ron --fix").exits(1).says("fixed");
    assert_eq!(folder.load("a.ron"), with_kit(dungeon(&[]), "gone.ron"));

    folder.write("doppelforge.ron", "(\n  version: 2,\n  kit: \"gone.ron\",\n)").save("b.npy", &dungeon(&[]));
    folder.editor("validate b.npy").exits(1).says("--> doppelforge.ron:3:3");
}

#[test]
fn a_kit_outside_the_projects_folder_is_not_read() {
    let folder = Folder::new();
    folder.write("secret.ron", "(password: 1)").save("game/a.ron", &with_kit(dungeon(&[]), "../secret.ron"));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(folder.path("secret.ron"), folder.path("game/link.txt")).unwrap();
        folder.save("game/b.ron", &with_kit(dungeon(&[]), "link.txt"));
    }
    let done = folder.editor("validate game").exits(1);
    assert_eq!(
        done.stdout.matches("is outside the project's folder").count(),
        if cfg!(unix) { 2 } else { 1 }
    );
    assert!(!done.stdout.contains("password"));
}

#[test]
fn convert_to_another_folder_keeps_the_kits_path_true() {
    let folder = Folder::new();
    folder.write("game/doppelforge.ron", GOOD).write("game/kit.ron", GOOD);
    folder.save("game/a.ron", &with_kit(dungeon(&[]), "kit.ron"));
    folder.editor("convert game/a.ron game/act/1/").exits(0);
    assert_eq!(folder.load("game/act/1/a.ron").details().kit.as_deref(), Some("../../kit.ron"));
    folder.editor("validate game/act").exits(0);
    folder.editor("convert game/a.ron elsewhere/").exits(0).says("is outside the project's folder");

    folder.write("game/doppelforge.ron", r#"(version: 2, kit: "kit.ron")"#).save("game/b.ron", &dungeon(&[]));
    folder.editor("convert game/b.ron elsewhere/").exits(0).says("no longer has the kit");
    assert!(!folder.editor("convert game/b.ron game/act/").exits(0).stderr.contains("kit"));
}

const BATS: &str = r#"(version: 1,
    enemies: {"bat": (like: "skeleton", sprite: "art/bat.png", health: 30)},
    objects: {"gem": (icon: "gem.png")},
)"#;

fn with_a_bat_and_a_gem(kit: &str) -> Map {
    let mut map = with_kit(dungeon(&[]), kit);
    map.details_mut().add_object(Object::new("enemy", Pos::new(8, 3)).with("species", "bat"));
    map.details_mut().add_object(Object::new("gem", Pos::new(2, 2)));
    map.details_mut().rules.set("bat.health", 20.0);
    map
}

#[test]
fn render_draws_a_kits_sprites_or_placeholders_and_validate_needs_no_images() {
    let folder = Folder::new();
    folder.write("kit.ron", BATS).save("a.ron", &with_a_bat_and_a_gem("kit.ron"));
    assert_eq!(folder.editor("validate a.ron").exits(0).stderr, "");
    let green = Rgba([0, 255, 0, 255]);
    RgbaImage::from_pixel(64, 32, green).save(folder.path("art/bat.png")).unwrap();
    folder
        .editor("render a.ron a.png --scale 16")
        .exits(0)
        .says("kit.ron:3:29: the image `gem.png` does not exist");
    let picture = image::open(folder.path("a.png")).unwrap().into_rgba8();
    assert_eq!(picture[(8 * 16 + 8, 3 * 16 + 8)], green);
    assert_eq!(picture[(2 * 16, 2 * 16)], art::placeholder()[(0, 0)]);

    folder.write("kit.ron", &BATS.replace(r#""gem.png""#, r#"(image: "art/bat.png", idle: [1, 2])"#));
    folder.editor("render a.ron a.png").says("is 64 × 32 pixels, which in frames of 32 × 32 has no frame 2");
}

#[test]
fn an_image_outside_the_projects_folder_is_an_error_and_is_not_drawn() {
    let folder = Folder::new();
    let green = Rgba([0, 255, 0, 255]);
    RgbaImage::from_pixel(8, 8, green).save(folder.path("private.png")).unwrap();
    folder.write("game/kit.ron", &BATS.replace("gem.png", "../private.png"));
    folder.save("game/a.ron", &with_a_bat_and_a_gem("kit.ron"));
    folder
        .editor("validate game/a.ron")
        .exits(1)
        .says("the image `../private.png` is outside")
        .says("kit.ron:3:29");
    folder.editor("render game/a.ron a.png").exits(0);
    assert!(image::open(folder.path("a.png")).unwrap().into_rgba8().pixels().all(|&pixel| pixel != green));
}

#[test]
fn each_map_of_a_campaign_has_its_own_kit_and_a_rules_file_may_tune_it() {
    let (folder, mut first) = (Folder::new(), dungeon(&[]));
    first.details_mut().add_object(Object::new("exit", Pos::new(14, 2)).with("to", "b.ron"));
    folder.save("a.ron", &first).save("b.ron", &with_a_bat_and_a_gem("kit.ron")).write("kit.ron", BATS);
    folder.editor("validate a.ron").exits(0).says("2 maps passed");
    let played = folder.editor("simulate a.ron --campaign --runs 1 --format json").exits(0);
    assert!(played.stdout.contains("b.ron") && !played.stderr.contains("warning"), "{}", played.stderr);
    folder.write("easy.rules.ron", "(bat: (speed: 1))");
    folder.editor("simulate b.ron --runs 1 --rules easy.rules.ron").exits(0);
    folder
        .editor("simulate a.ron --runs 1 --rules easy.rules.ron")
        .exits(2)
        .says("easy.rules.ron: there is no rule");
}

#[cfg(unix)]
#[test]
fn the_commit_hook_checks_maps_with_their_staged_kit() {
    let folder = Folder::new();
    let hook = |status: i32| {
        assert!(folder.command("git", "add .").status().unwrap().success());
        let mut hook = folder.command("bash", "hook");
        let done = crate::Done::from(hook.env("DOPPELFORGE", crate::EDITOR).output().unwrap()).exits(status);
        let commit = "-c user.name=Ann -c user.email=ann@example.com commit -qm next";
        assert!(folder.command("git", commit).status().unwrap().success());
        done
    };
    assert!(folder.command("git", "init -q").status().unwrap().success());
    folder.write("hook", include_str!("../../../packaging/map-repository/pre-commit"));
    folder.write("doppelforge.ron", GOOD).write("kit/kit.ron", BATS).save("maps/plain.ron", &dungeon(&[]));
    hook(0);
    folder.save("maps/a.ron", &with_a_bat_and_a_gem("../kit/kit.ron"));
    hook(0).says("1 map passed");
    folder.write("kit/kit.ron", GOOD);
    hook(1).says("1 of 2 maps failed");
}

#[test]
fn the_bundled_kit_has_all_its_images_and_bots_finish_its_map() {
    let (folder, bundled) = (Folder::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../maps/hollow"));
    for file in std::fs::read_dir(bundled).unwrap().flatten() {
        std::fs::copy(file.path(), folder.path(file.file_name().to_str().unwrap())).unwrap();
    }
    folder.editor("validate --deny-warnings hollow.ron").exits(0);
    assert!(!folder.editor("render hollow.ron out.png --scale 4").exits(0).stderr.contains("image"));
    let played = folder.editor("simulate hollow.ron --runs 3 --format json").exits(0).json();
    assert_eq!(played["files"][0]["cleared"], 3);
}
