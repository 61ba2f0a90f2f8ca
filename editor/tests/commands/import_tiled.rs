//! Tiled maps that have their own art, in every command.

use formats::{Pos, Tile, Value};

use crate::{Folder, dungeon};

const CELLAR: [(&str, &[u8]); 5] = [
    ("cellar.tmx", include_bytes!("../fixtures/import/cellar.tmx")),
    ("cellar.tmj", include_bytes!("../fixtures/import/cellar.tmj")),
    ("stone.tsx", include_bytes!("../fixtures/import/stone.tsx")),
    ("stone.png", include_bytes!("../fixtures/import/stone.png")),
    ("key.tx", include_bytes!("../fixtures/import/key.tx")),
];

impl Folder {
    pub(crate) fn with_cellar() -> Folder {
        let folder = Folder::new();
        CELLAR.iter().for_each(|(name, bytes)| std::fs::write(folder.path(name), bytes).unwrap());
        folder
    }

    #[track_caller]
    fn change(&self, name: &str, old: &str, new: &str) -> &Folder {
        let text = String::from_utf8(self.read(name)).unwrap();
        assert!(text.contains(old), "{text}");
        self.write(name, &text.replace(old, new))
    }

    fn map_by(&self, import: &str) -> &Folder {
        self.write("doppelforge.ron", &format!("(version: 2, import: ({import}))"))
    }

    /// Of `cellar.tmx`.
    #[track_caller]
    fn rows(&self) -> Vec<String> {
        self.editor("convert cellar.tmx rows.npy --lossy").exits(0);
        self.load("rows.npy").rows().collect()
    }
}

fn set_up() -> Folder {
    let folder = Folder::with_cellar();
    folder.editor("import-setup cellar.tmx").exits(0);
    folder
}

#[test]
fn without_a_mapping_the_error_names_the_command_that_makes_one() {
    let folder = Folder::with_cellar();
    folder.editor("validate cellar.tmx").exits(1).says("run `editor import-setup cellar.tmx`");
    folder.editor("import-setup cellar.tmx --dry-run").exits(0).says("layer: \"Walls\"");
    folder.editor("info cellar.tmx").exits(2).says("import-setup");
    folder.editor("import-setup cellar.tmx").exits(0);
    folder.editor("validate cellar.tmx cellar.tmj").exits(0).says("2 maps passed: no problems");
    folder.editor("simulate cellar.tmx --runs 2").exits(0);
}

#[test]
fn objects_come_with_their_templates_classes_offsets_properties_and_references() {
    let folder = set_up();
    folder.editor("convert cellar.tmx cellar.ron").exits(0);
    let map = folder.load("cellar.ron");
    // The wall round the edge takes two tiles.
    let at = |x: i32, y: i32| Pos::new(x + 2, y + 2);
    let object = |id: &str| &map.details().objects[id];
    assert_eq!(map.tile(at(2, 2)), Tile::Spawn);
    assert_eq!((object("2").kind.as_str(), object("2").at), ("key", at(3, 1)));
    assert_eq!([object("2").field("name"), object("3").field("name")], [Some(&"gold".into()); 2]);
    assert_eq!((object("4").kind.as_str(), map.tile(at(10, 3))), ("gate", Tile::Door));
    assert_eq!(object("5").field("targets"), Some(&"4".into()));
    let fields: Vec<_> =
        object("7").fields.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
    let expected = [
        ("age", 90.0.into()),
        ("kind", true.into()),
        ("name", "Old Tom".into()),
        ("stats.fear", Value::from(0.5)),
    ];
    assert_eq!((object("7").kind.as_str(), fields), ("Ghost", expected.into()));
}

#[test]
fn objects_have_the_defaults_that_only_the_tiled_project_holds() {
    let folder = set_up();
    let project = r#"{"propertyTypes": [
        {"type": "enum", "name": "Mood", "values": ["calm"]},
        {"type": "class", "name": "Ghost", "members": [
            {"name": "age", "type": "int", "value": 1},
            {"name": "mood", "type": "string", "propertyType": "Mood", "value": "calm"},
            {"name": "haunts", "type": "object", "value": 0}
        ]}
    ]}"#;
    folder.write("game.tiled-project", project).editor("convert cellar.tmx cellar.ron").exits(0);
    let map = folder.load("cellar.ron");
    let fields = ["age", "mood", "haunts"].map(|name| map.details().objects["7"].field(name).cloned());
    assert_eq!(fields, [Some(90.0.into()), Some("calm".into()), None]);

    folder.write("game.tiled-project", "<<<<<<<");
    folder.editor("validate cellar.tmx").exits(0).says("the classes of \"game.tiled-project\" are left out");
}

#[test]
fn json_reads_as_xml_does_under_either_extension() {
    let folder = set_up();
    std::fs::copy(folder.path("cellar.tmj"), folder.path("cellar.json")).unwrap();
    folder.editor("diff cellar.tmx cellar.tmj").exits(0);
    folder.editor("diff cellar.tmx cellar.json").exits(0);
}

#[test]
fn a_folder_gives_the_json_files_that_are_maps_and_no_others() {
    let folder = set_up();
    std::fs::rename(folder.path("cellar.tmj"), folder.path("cellar.json")).unwrap();
    folder
        .write("package.json", r#"{"name": "game", "layers": 3}"#)
        .write("list.json", "[1]")
        .write("bad.json", "{");
    folder.save("own.tmx", &dungeon(&[])).write("keep/backups/old.ldtk", "{}");
    folder.editor("validate .").exits(0).says("3 maps passed");
}

#[test]
fn a_later_layer_covers_an_earlier_one_where_it_gives_a_tile() {
    let folder = Folder::with_cellar();
    folder.change("cellar.tmx", "<objectgroup name=\"Actors\"", "<!--").change(
        "cellar.tmx",
        "</objectgroup>",
        "-->",
    );
    let row = |import: &str| folder.map_by(import).rows()[2].clone();
    let ground = r#"(layer: "ground", any: Floor)"#;
    assert_eq!(row(&format!(r#"layers: [{ground}, (layer: "Walls", any: "wall")]"#)), "#....+....#....#");
    assert_eq!(row(&format!(r#"layers: [(layer: "Walls", any: "wall"), {ground}]"#)), "................");
    assert_eq!(
        row(r#"layers: [(layer: "Building/Walls", tiles: {[1, 2]: "inner_wall"})]"#),
        "%    %    %    %"
    );
    assert_eq!(
        row(r#"layers: [(layer: "Walls", empty: "floor", tiles: {"door": "void"})]"#),
        " .... .... .... "
    );
    folder.change("cellar.tmx", "<layer name=\"Walls\"", "<layer name=\"Walls\" offsetx=\"8\"");
    assert_eq!(row(&format!(r#"layers: [{ground}, (layer: "Walls", any: "wall")]"#)), ".#....+....#....");
}

#[test]
fn shapes_give_the_tiles_that_they_cover() {
    let folder = Folder::with_cellar();
    let triangle =
        r#"<object id="9" type="Pond" x="40" y="0"><polygon points="0,0 33,0 0,33"/></object></objectgroup>"#;
    folder.change("cellar.tmx", "</objectgroup>", triangle);
    folder.map_by(r#"layers: [(layer: "Ground", any: "floor")], objects: [(object: "Pond", tile: "void")]"#);
    let rows: Vec<_> = folder.rows().iter().map(|row| row[6..10].to_owned()).collect();
    assert_eq!(rows, ["....", "    ", "   .", "  ..", " ...", "...."]);
}

#[test]
fn a_level_with_no_spawn_edge_or_doors_is_given_them() {
    let folder = Folder::with_cellar();
    folder.change("cellar.tmx", "name=\"Player\"", "").change("cellar.tmx", "=\"Door\"", "=\"Mat\"");
    folder.change("cellar.tmx", "type=\"object\"", "");
    let layers = r#"layers: [(layer: "Walls", empty: "floor", tiles: {1: "wall", 2: "floor"})]"#;
    let rows = folder.map_by(&format!(r#"{layers}, objects: [(object: "Mat", kind: "none")], edge: "wall", spawn: "auto", doors: "auto""#)).rows();
    assert_eq!(rows.concat().matches('S').count(), 1);
    assert_eq!([&rows[4][7..8], &rows[5][12..13]], ["+", "+"]);
    assert_eq!(rows.concat().matches('+').count(), 2);
}

#[test]
fn art_is_drawn_as_tiled_draws_it_and_a_copy_keeps_it() {
    let folder = set_up();
    let coin = r#"<object id="9" gid="14" type="Coin" x="20" y="32" width="8" height="8"/></objectgroup>"#;
    folder.change("cellar.tmx", "</objectgroup>", coin);
    folder.change("doppelforge.ron", "objects: [", r#"objects: [(object: "Coin", kind: "none"),"#);
    folder.editor("render cellar.tmx cellar.png --scale 8").exits(0);
    let picture = formats::decode_png(&folder.read("cellar.png")).unwrap();
    let pixel = |x: u32, y: u32| picture[(x + 16, y + 16)].0;
    let (floor, moss) = ([90, 80, 60, 255], [0, 160, 0, 255]);
    assert_eq!([pixel(8, 16), pixel(15, 16)], [moss, floor]);
    assert_eq!([pixel(8, 8), pixel(15, 8)], [floor, moss], "this tile is flipped");
    assert_eq!(pixel(28, 39), floor, "magenta is see-through");

    folder.editor("convert cellar.tmx copy --to ron").exits(0);
    folder.editor("diff cellar.tmx copy/cellar.ron").exits(0);
    folder.editor("render copy/cellar.ron copy.png --scale 8").exits(0);
    assert_eq!(folder.read("copy.png"), folder.read("cellar.png"));
    let map = folder.load("copy/cellar.ron");
    let coin: Vec<_> = map.layers()[2].cells.tiles().map(|(pos, tile)| (pos.x, tile.tileset())).collect();
    assert_eq!(coin, [(5, "composed"), (6, "composed")], "it lies across two cells");
}

#[test]
fn the_file_is_never_written_over() {
    let folder = set_up();
    folder.change("doppelforge.ron", "any: \"wall\"", "any: \"void\"").save("other.ron", &dungeon(&[]));
    folder.editor("validate --fix cellar.tmx").exits(1).says("error[leak]");
    folder.editor("convert cellar.tmx cellar.tmx --lossy").exits(2).says("never written over");
    folder.editor("convert other.ron cellar.tmx --lossy").exits(2).says("never written over");
    assert_eq!(folder.read("cellar.tmx"), CELLAR[0].1);
}

#[test]
fn nothing_outside_the_project_is_read_unless_that_is_allowed() {
    let folder = set_up();
    for name in ["cellar.tmx", "doppelforge.ron"] {
        std::fs::rename(folder.path(name), folder.path(&format!("maps/{name}"))).unwrap();
    }
    folder.change("maps/cellar.tmx", "\"stone.tsx", "\"../stone.tsx").change(
        "maps/cellar.tmx",
        "\"key",
        "\"../key",
    );
    folder.editor("validate maps").exits(1).says("is outside the project's folder").says("--allow-outside");
    folder.editor("validate maps --allow-outside").exits(0);

    std::fs::remove_file(folder.path("maps/doppelforge.ron")).unwrap();
    folder.editor("import-setup maps/cellar.tmx").exits(0).says("wrote this to doppelforge.ron");
    folder.editor("validate maps").exits(0);
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let changes = [
        ("cellar.tmx", "orthogonal", "isometric", "the map is isometric"),
        ("cellar.tmx", "orthogonal", "hexagonal", "the map is hexagonal"),
        ("cellar.tmx", "key.tx", "gone.tx", "the template \"gone.tx\" does not exist"),
        ("key.tx", "<object ", "<object template=\"key.tx\" ", "is itself made from a template"),
        ("stone.tsx", "tilewidth=\"8\"", "tilewidth=\"x\"", "in the tileset \"stone.tsx\", line 2"),
        ("doppelforge.ron", "any: \"wall\"", "any: \"wal\"", "did you mean `wall`?"),
        ("doppelforge.ron", "\"unknown-object\"", "\"unknown-objekt\"", "unknown-objekt"),
    ];
    for (file, old, new, cause) in changes {
        set_up().change(file, old, new).editor("info cellar.tmx").exits(2).says(cause);
    }
}

#[test]
fn a_misspelt_layer_is_pointed_out() {
    set_up()
        .change("doppelforge.ron", "\"Walls\"", "\"Wals\"")
        .editor("info cellar.tmx")
        .says("did you mean \"walls\"?");
}

#[test]
fn setting_up_keeps_the_rest_of_the_project_file_and_other_files_mappings() {
    let folder = Folder::with_cellar();
    folder.write("doppelforge.ron", "// Ours.\n(version: 1, validate: (deny_warnings: true))");
    folder.editor("import-setup cellar.tmx").exits(0);
    let first = folder.read("doppelforge.ron");
    folder.editor("import-setup cellar.tmx").exits(0).says("was kept");
    assert_eq!(folder.read("doppelforge.ron"), first);
    folder.change("cellar.tmj", "Ground", "Floor").change("cellar.tmj", "Walls", "Solid");
    folder.editor("validate cellar.tmj").exits(1).says("is for other layers or tilesets");
    folder.editor("import-setup cellar.tmj").exits(0);
    folder.editor("validate cellar.tmx cellar.tmj").exits(0);
    let text = String::from_utf8(folder.read("doppelforge.ron")).unwrap();
    assert!(
        ["// Ours.", "deny_warnings: true", "\"cellar.tmj\": ("].iter().all(|part| text.contains(part)),
        "{text}"
    );
}

#[test]
fn tiles_whose_classes_are_our_names_need_no_mapping() {
    let folder = Folder::with_cellar();
    folder.change(
        "stone.tsx",
        "<tile id=\"1\">",
        "<tile id=\"0\" type=\"floor\"/><tile id=\"1\" class=\"Wall\">",
    );
    assert_eq!(folder.rows()[2], "#....+....#....#");
}
