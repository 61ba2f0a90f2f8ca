//! Tiled's maps.

use std::fs;

use formats::{ErrorKind, Format, LoadOptions, Map, Pos, Rect, TILESET_FILE_NAME, Tile};

use crate::{assert_refused, decode, fixture_text, fixtures, sample};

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
        let error = assert_refused(text, format, r#"choose one with `--layer` from 1 "Draft", 2 "Ground""#);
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
        assert_eq!(
            fs::read_to_string(&path).unwrap().replace('\n', ""),
            format!("{start}15,{end}").replace('\n', "")
        );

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
    for fixture in fixtures().filter(|path| matches!(Format::of(path), Ok(Format::Tmx | Format::Tmj))) {
        let name = fixture.file_name().unwrap().to_str().unwrap();
        let path = folder.path().join(name);
        fs::copy(&fixture, &path).unwrap();
        let options = formats::load(&path).unwrap().save_options();
        assert_eq!(
            formats::save_with(&edited, &path, &options).is_err(),
            name.contains("infinite"),
            "{name}"
        );
        formats::save_with(&edited, &path, &options.lossy(true)).unwrap();
        assert_eq!(formats::load(&path).unwrap().into_map(), edited, "{name}");
        assert_eq!(
            fs::read_to_string(&path).unwrap().contains("tiledversion"),
            !name.contains("infinite"),
            "{name}"
        );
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

#[test]
fn an_infinite_map_grows_to_hold_what_is_drawn() {
    let data = r#"<data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">0,2</chunk></data>"#;
    let loaded = decode(one_layer(r#"infinite="1""#, data), Format::Tmx).unwrap();
    assert_eq!(loaded.map().rows().collect::<Vec<_>>(), ["#  ", "   "]);
    assert!(loaded.notes().iter().any(|note| note.contains("(-1, -1)")));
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
    let layers = r#"<layer width="1" height="1"><data/></layer>"#.repeat(50_000);
    let text = format!(r#"{}<map width="1" height="1">{layers}</map>"#, "<!---->".repeat(200_000));
    assert_refused(text, Format::Tmx, "50000 tile layers");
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
        (infinite(chunk(9000, 1)), Format::Tmx),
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
