//! Tiled's maps.

use std::fs;

use formats::{ErrorKind, FilePos, Format, LoadOptions, Map, Pos, Rect, TILESET_FILE_NAME, Tile};

use crate::{assert_refused, decode, fixture_text, plain_fixtures, resaved, sample};

/// Two tile layers with the same cells, one of them in a group, and an object layer. The tileset starts
/// at id 11, and the floor is flipped.
const LAYERED_TMX: &str = r#"<map width="3" height="1">
 <tileset firstgid="1" source="props.tsx"/><tileset firstgid="11" source="dungeon.tsx"/>
 <layer name="Draft" width="3" height="1"><data encoding="csv">12,2147483662,0</data></layer>
 <group><layer name="Ground" width="3" height="1"><data encoding="csv">12,2147483662,0</data></layer></group>
 <objectgroup name="Lights"/>
</map>"#;
const LAYERED_TMJ: &str = r#"{"width": 3, "height": 1, "tilesets": [{"firstgid": 11}, {"firstgid": 1}], "layers": [
 {"type": "tilelayer", "name": "Draft", "width": 3, "height": 1, "data": [12,2147483662,0]},
 {"type": "group", "layers": [{"type": "tilelayer", "name": "Ground", "width": 3, "height": 1, "data": [12,2147483662,0]}]},
 {"type": "objectgroup", "name": "Lights"}]}"#;
const LAYERED: [(&str, Format); 2] = [(LAYERED_TMX, Format::Tmx), (LAYERED_TMJ, Format::Tmj)];

fn one_layer(attributes: &str, data: &str) -> String {
    let tilesets = r#"<tileset firstgid="1"/><tileset firstgid="5"/>"#;
    format!(
        r#"<map width="2" height="1" {attributes}>{tilesets}<layer width="2" height="1">{data}</layer></map>"#
    )
}

#[test]
fn one_of_several_layers_is_chosen_by_name_or_number() {
    for (text, format) in LAYERED {
        let error = assert_refused(text, format, r#"choose one from 1 "Draft", 2 "Ground""#);
        assert_eq!(error.kind(), ErrorKind::WhichLayer);
        let text = text.replacen("12,", "13,", 1);
        let read = |layer| formats::decode(text.as_bytes(), format, &LoadOptions::default().layer(layer));
        for (layer, row) in [("Draft", "S. "), ("ground", "#. "), ("2", "#. ")] {
            let loaded = read(layer).unwrap();
            assert_eq!(loaded.map(), &Map::from_rows([row]).unwrap());
            assert!(loaded.notes()[0].contains("flip bits"));
            assert_eq!(loaded.unread(), ["the 2 other layers"]);
        }
        assert!(read("Roof").unwrap_err().message().contains("no tile layer \"Roof\""));
    }
}

#[test]
fn saving_over_a_file_changes_only_the_changed_cells_and_asks_before_a_resize() {
    let folder = tempfile::tempdir().unwrap();
    for (text, format) in LAYERED {
        let path = folder.path().join("crypt").with_extension(format.extension());
        fs::write(&path, text).unwrap();
        let loaded = formats::load_with(&path, &LoadOptions::default().layer("Ground")).unwrap();
        let mut map = loaded.map().clone();
        map.set(Pos::ZERO, Tile::Door);
        formats::save_with(&map, &path, &loaded.save_options()).unwrap();
        let (start, end) = text.rsplit_once("12,").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), format!("{start}15,{end}"));

        let grown = map.reframed(Rect::new(Pos::ZERO, 4, 1)).unwrap();
        let error = formats::save_with(&grown, &path, &loaded.save_options()).unwrap_err();
        assert!(error.kind() == ErrorKind::Lossy && error.message().contains("2 other layers"));
        formats::save_with(&grown, &path, &loaded.save_options().lossy(true)).unwrap();
        assert_eq!(formats::load(&path).unwrap().into_map(), grown);
    }
}

#[test]
fn saving_over_a_file_keeps_its_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let mut edited = sample();
    edited.set(Pos::new(11, 5), Tile::Wall);
    for fixture in plain_fixtures().filter(|path| matches!(Format::of(path), Ok(Format::Tmx | Format::Tmj))) {
        let name = fixture.file_name().unwrap().to_str().unwrap();
        let path = folder.path().join(name);
        fs::copy(&fixture, &path).unwrap();
        let options = formats::load(&path).unwrap().save_options();
        formats::save_with(&edited, &path, &options).unwrap();
        assert_eq!(formats::load(&path).unwrap().into_map(), edited, "{name}");
        assert!(fs::read_to_string(&path).unwrap().contains("tiledversion"), "{name}");
    }
}

#[test]
fn an_export_gets_a_tileset_but_never_replaces_one() {
    let folder = tempfile::tempdir().unwrap();
    let tileset = folder.path().join(TILESET_FILE_NAME);
    formats::save(&sample(), folder.path().join("a.tmx")).unwrap();
    assert_eq!(image::image_dimensions(&tileset).unwrap(), (128, 16));
    let as_tiled_saves_it = fixture_text("tiled-csv.tmx").replace(r#" tiledversion="1.8.2""#, "");
    assert_eq!(fs::read_to_string(folder.path().join("a.tmx")).unwrap(), as_tiled_saves_it);
    fs::write(&tileset, "repainted").unwrap();
    formats::save(&sample(), folder.path().join("b.tmj")).unwrap();
    assert_eq!(fs::read(&tileset).unwrap(), b"repainted");
}

/// A wall, floor and a wall in a row, from `(x, y)` on, in both syntaxes.
fn infinite_maps(x: i32, y: i32) -> [(String, Format); 2] {
    let xml = format!(
        r#"<map width="2" height="1" infinite="1"><tileset firstgid="1"/><layer width="2" height="1">
<data encoding="csv"><chunk x="{x}" y="{y}" width="4" height="1">2,4,2,0</chunk></data></layer></map>"#
    );
    let json = format!(
        r#"{{"width": 2, "height": 1, "infinite": true, "layers": [{{"type": "tilelayer", "height": 1,
"chunks": [{{"x": {x}, "y": {y}, "width": 4, "height": 1, "data": [2,4,2,0]}}],
"startx": {x}, "starty": {y}, "width": 4}}]}}"#
    );
    [(xml, Format::Tmx), (json, Format::Tmj)]
}

#[test]
fn an_infinite_map_has_a_margin_round_its_floor_wherever_it_is_drawn() {
    for (x, y) in [(9008, 16), (-20_000, -7)] {
        for (text, format) in infinite_maps(x, y) {
            let map = decode(text, format).unwrap().into_map();
            assert_eq!(map.rows().collect::<Vec<_>>(), ["     ", "     ", " #.# ", "     ", "     "]);
            assert_eq!(map.file_pos(Pos::new(1, 2)), FilePos::new(x, y));
        }
    }
}

#[test]
fn an_infinite_map_drawn_near_the_origin_is_read_from_there() {
    for (text, format) in infinite_maps(40, 30) {
        assert_eq!(decode(text, format).unwrap().map().tile(Pos::new(41, 30)), Tile::Floor);
    }
}

#[test]
fn an_infinite_map_that_has_grown_is_saved_with_new_chunks() {
    for (text, format) in infinite_maps(9008, 16) {
        let saved = resaved(text, format, |map| {
            *map = map.reframed(Rect::new(Pos::new(-30, -30), 60, 60)).unwrap();
            map.set(Pos::new(31, 32), Tile::Void);
            map.set(Pos::new(35, 32), Tile::Reserved);
            map.set(Pos::ZERO, Tile::InnerWall);
        });
        let saved = saved.unwrap();
        let map = decode(&saved, format).unwrap().into_map();
        let drawn = map.bounds().positions().filter(|&pos| map.tile(pos) != Tile::Void);
        let drawn: Vec<_> =
            drawn.map(|pos| (map.file_pos(pos).x, map.file_pos(pos).y, map.tile(pos))).collect();
        assert_eq!(
            drawn,
            [
                (8977, -16, Tile::InnerWall),
                (9009, 16, Tile::Floor),
                (9010, 16, Tile::Wall),
                (9012, 16, Tile::Reserved)
            ]
        );
        let stated_bounds = r#""startx": 8976, "starty": -16, "width": 48"#;
        assert!(format == Format::Tmx || String::from_utf8(saved).unwrap().contains(stated_bounds));
    }
}

#[test]
fn an_empty_infinite_map_can_be_drawn_on() {
    let xml = |data| {
        format!(r#"<map width="2" height="1" infinite="1"><layer width="2" height="1">{data}</layer></map>"#)
    };
    let json =
        r#"{"width": 2, "height": 1, "infinite": true, "layers": [{"type": "tilelayer", "chunks": [ ]}]}"#;
    for (text, format) in [
        (xml(r#"<data encoding="base64" compression="zlib"/>"#), Format::Tmx),
        (xml("<data>\n</data>"), Format::Tmx),
        (json.to_owned(), Format::Tmj),
    ] {
        let saved = resaved(text, format, |map| map.set(Pos::new(1, 0), Tile::Wall)).unwrap();
        assert_eq!(decode(saved, format).unwrap().map().rows().collect::<Vec<_>>(), [" #"]);
    }
}

#[test]
fn a_tile_that_the_tileset_is_too_short_for_is_not_written() {
    let before_another = one_layer("", r#"<data encoding="csv">2,4</data>"#);
    let counted = before_another.replace(r#"/><tileset firstgid="5"/>"#, r#" tilecount="4" columns="2"/>"#);
    for text in [before_another, counted] {
        let error = resaved(&text, Format::Tmx, |map| map.set(Pos::ZERO, Tile::Door)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Lossy);
        assert!(
            error.message().contains("only 4 of the 8 tiles, and none for the door at (0, 0)"),
            "{error}"
        );
        let saved = resaved(&text, Format::Tmx, |map| map.set(Pos::ZERO, Tile::Spawn)).unwrap();
        assert_eq!(saved, text.replace("2,4", "3,4").into_bytes());
    }
}

#[test]
fn a_tile_from_elsewhere_is_located() {
    for (cells, cause) in [("5,2", "id 2"), ("1,5", "id 5"), ("5,13", "id 13"), ("1,x", "\"x\"")] {
        let text = one_layer("", &format!(r#"<data encoding="csv">{cells}</data>"#));
        assert_eq!(assert_refused(text, Format::Tmx, cause).tiles(), [Pos::new(1, 0)]);
    }
}

#[test]
fn damaged_layers_are_named() {
    for (attributes, data, cause) in [
        ("", r#"<data encoding="csv">1</data>"#, "too few cells"),
        ("", r#"<data encoding="csv">1,1,1</data>"#, "too many cells"),
        ("", r#"<data encoding="base64">?</data>"#, "damaged"),
        ("", r#"<data encoding="base64" compression="zlib">AAAA</data>"#, "damaged"),
        ("", r#"<data encoding="base64" compression="lzma">AAAA</data>"#, "\"lzma\""),
        ("", "", "no <data>"),
        (r#"orientation="hexagonal""#, "<data/>", "square tiles"),
    ] {
        assert_refused(one_layer(attributes, data), Format::Tmx, cause);
    }
    assert_refused("<tileset/>", Format::Tmx, "not a Tiled map");
    assert_refused("{}", Format::Tmj, "not a Tiled map");
    assert_refused(r#"<!DOCTYPE map [<!ENTITY a "b">]><map/>"#, Format::Tmx, "entities");
}

#[test]
fn many_layers_after_many_comments_do_not_take_quadratic_time() {
    // This thread's own processor time, which other work on the machine does not add to.
    let work = |count: usize| {
        let layers = r#"<layer width="1" height="1"><data/></layer>"#.repeat(count);
        let text = format!(r#"{}<map width="1" height="1">{layers}</map>"#, "<!---->".repeat(4 * count));
        let start = cpu_time::ThreadTime::now();
        assert_refused(text, Format::Tmx, &format!("{count} tile layers"));
        start.elapsed().as_secs_f64()
    };
    let in_small_files: f64 = (0..32).map(|_| work(1_000)).sum();
    let in_one_file = work(32_000);
    // The two are alike if reading is linear, and 32 times apart if it is quadratic.
    assert!(in_one_file < 6.0 * in_small_files, "{in_one_file} s against {in_small_files} s");
}

#[test]
fn limits_are_refused() {
    let chunk =
        |x: i64, side: u32| format!(r#"<chunk x="{x}" y="0" width="{side}" height="{side}">1</chunk>"#);
    let infinite =
        |chunks: String| one_layer(r#"infinite="1""#, &format!(r#"<data encoding="csv">{chunks}</data>"#));
    let attributes: String = (0..101).map(|index| format!(" a{index}='>'")).collect();
    for (text, format) in [
        (fixture_text("tiled-csv.tmx").replace("\"12\"", "\"8193\""), Format::Tmx),
        (fixture_text("tiled-zlib.tmj").replace(":12", ":8193"), Format::Tmj),
        (infinite(chunk(0, 1) + &chunk(9000, 1)), Format::Tmx),
        (infinite(chunk(i64::MIN, 1)), Format::Tmx),
        (infinite(chunk(0, 8192).repeat(2)), Format::Tmx),
        (one_layer(&attributes, ""), Format::Tmx),
        ("<a xmlns:n='u'>".repeat(101), Format::Tmx),
        ("<".repeat(2_000_001), Format::Tmx),
        ("[".repeat(1_000_001), Format::Tmj),
    ] {
        assert_eq!(decode(&text, format).unwrap_err().kind(), ErrorKind::TooLarge, "{text:.200}");
    }
    assert_refused(r#"{"layers": ["#.repeat(200), Format::Tmj, "recursion limit");
    assert_refused("<group>".repeat(50_000), Format::Tmx, "XML");
}

#[test]
fn files_differ_besides_their_maps_by_art_layers_and_flips_but_not_by_tiles_size_or_encoding() {
    let differ = |a: &str, b: &str, format| {
        formats::differ_besides_maps(
            [a, b].map(str::as_bytes),
            format,
            &LoadOptions::default().usual_layer("Ground"),
        )
        .unwrap()
    };
    for (text, format) in LAYERED {
        let (start, end) = text.rsplit_once("12,").unwrap();
        assert!(!differ(text, &format!("{start}13,{end}"), format));
        assert!(differ(text, &format!("{start}2147483660,{end}"), format));
        assert!(differ(text, &text.replacen("12,", "13,", 1), format));
        assert!(differ(text, &text.replace("Lights", "Lamps"), format));

        let ours = formats::encode(&Map::new(2, 2).unwrap(), format, &Default::default()).unwrap();
        let (ours, by_tiled) =
            (String::from_utf8(ours).unwrap(), fixture_text(&format!("tiled-zlib.{}", format.extension())));
        assert!(!differ(&ours, &by_tiled, format));
        assert!(differ(&ours, &by_tiled.replace(TILESET_FILE_NAME, "art.png"), format));
    }
}
