//! RON maps and rule overrides.

use formats::{EnemyKind, ErrorKind, Format, Pos, RoomDetails, RuleOverrides, SaveOptions};
use proptest::prelude::*;

use crate::{assert_refused, decode, encode, fixture, fixture_text, sample, seeded};

#[test]
fn version_1_opens_with_all_its_details_and_saves_unchanged() {
    let loaded = formats::load(fixture("version-1.ron")).unwrap();
    let details = loaded.map().details();
    assert_eq!(
        (details.name.as_deref(), details.mode.as_deref()),
        (Some("Fixture \"one\""), Some("dungeon"))
    );
    assert_eq!(details.rules.iter().collect::<Vec<_>>(), [("bow.interval", 0.25), ("player.health", 150.0)]);
    assert_eq!(details.rooms[&Pos::new(2, 2)].name.as_deref(), Some("Entrée"));
    let encounter = details.rooms[&Pos::new(7, 2)].encounter.unwrap();
    assert_eq!(EnemyKind::ALL.iter().map(|&kind| encounter.count(kind)).collect::<Vec<_>>(), [1, 2, 3, 4]);
    let saved = formats::encode(loaded.map(), Format::Ron, &loaded.save_options()).unwrap();
    assert_eq!(String::from_utf8(saved).unwrap(), fixture_text("version-1.ron"));
}

#[test]
fn the_ways_that_editors_save_text_all_read_alike() {
    let text = fixture_text("version-1.ron");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = decode(&text, Format::Ron).unwrap();
    for bytes in [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{text}").into(),
        utf16,
    ] {
        let loaded = decode(bytes, Format::Ron).unwrap();
        assert_eq!((loaded.map(), loaded.comments()), (expected.map(), expected.comments()));
        assert_eq!(loaded.line_and_column(Pos::new(3, 3)), Some((18, 13)));
    }
}

#[test]
fn comments_anywhere_survive_a_save() {
    let loaded =
        decode("(version: 1, /* two\nlines */ name: \"// no\", tiles: [\"#\", // wall\n])", Format::Ron)
            .unwrap();
    let saved = formats::encode(loaded.map(), Format::Ron, &loaded.save_options()).unwrap();
    assert!(saved.starts_with(b"// two\n//lines\n// wall\n(\n"));
}

#[test]
fn short_rows_are_filled_with_a_note() {
    let loaded = decode(r#"(version: 1, tiles: ["111", "s"])"#, Format::Ron).unwrap();
    assert_eq!(loaded.map().rows().collect::<Vec<_>>(), ["###", "S  "]);
    assert!(loaded.notes()[0].contains("y = 1"));
}

#[test]
fn a_character_that_is_no_tile_is_located_in_the_map_and_the_file() {
    let error =
        assert_refused(fixture_text("version-1.ron").replace(".B.", ".é."), Format::Ron, "'é' at (7, 3)");
    assert_eq!((error.tiles(), error.line_and_column()), (&[Pos::new(7, 3)][..], Some((18, 17))));
}

#[test]
fn mistakes_are_named() {
    for (fields, cause) in [
        ("version: 99, lights: []", "format version 99"),
        ("version: 1, nmae: \"x\"", "nmae"),
        ("name: \"x\"", "version"),
        ("version: 1, rooms: [(at: (1, 1)), (at: (1, 1))]", "both at (1, 1)"),
        ("version: 1, rooms: [(at: (1, 1), encounter: (bat: 1, bat: 2))]", "twice"),
        ("version: 1, rooms: [(at: (1, 1), encounter: slime)]", "an encounter such as"),
        ("version: 1, rooms: [(at: (1, 1), encounter: (slime: 65536))]", "bounds"),
        ("version: 1, rules: (player: (health: lots))", "player.health"),
        ("version: 1, rules: {\"a\": 1, \"a\": 2}", "twice"),
        ("version: 1, rules: {\"a\": inf}", "a number"),
    ] {
        assert_refused(format!("({fields}, tiles: [\"#\"])"), Format::Ron, cause);
    }
}

#[test]
fn limits_are_refused() {
    for fields in [
        format!("rules: {}", "(a: ".repeat(17)),
        format!("tiles: [{}]", "\"#\",".repeat(8193)),
        format!("tiles: [\"{}\"]", "#".repeat(8193)),
        format!("name: \"{}\"", "x".repeat(4 << 20)),
    ] {
        assert_eq!(
            decode(format!("(version: 1, {fields})"), Format::Ron).unwrap_err().kind(),
            ErrorKind::TooLarge
        );
    }
    let many: String = (0..1001).map(|index| format!("r{index}: 1,")).collect();
    for (text, cause) in
        [(format!("({many})"), "more than 1000"), (format!("({}: 1)", "r".repeat(101)), "100 bytes")]
    {
        assert!(RuleOverrides::from_ron(&text).unwrap_err().message().contains(cause));
    }
}

#[test]
fn no_format_of_tiles_alone_drops_details_unasked() {
    let map = formats::load(fixture("version-1.ron")).unwrap().into_map();
    for format in [Format::Npy, Format::Csv, Format::Png] {
        let error = formats::encode(&map, format, &SaveOptions::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Lossy);
        assert!(
            error
                .message()
                .ends_with("the map's name, the game mode, 1 room name, 1 encounter, 2 rule overrides")
        );
        assert_eq!(
            formats::encode(&map, format, &SaveOptions::default().lossy(true)).unwrap(),
            encode(&sample(), format)
        );
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_names_comments_and_numbers_come_back(
        text in r#"[\x00\n\r"\\/*#(\[ a-cé\u{202e}😀]{0,12}"#,
        value in prop::num::f64::NORMAL | prop::num::f64::ZERO,
        (x, y) in (-9000..9000, -9000..9000),
    ) {
        let (mut map, mut room) = (sample(), RoomDetails::default());
        room.name = Some(text.clone());
        map.details_mut().name = Some(text.clone());
        map.details_mut().rooms.insert(Pos::new(x, y), room);
        map.details_mut().rules.set(format!("a.{text}"), value);
        let bytes = formats::encode(&map, Format::Ron, &SaveOptions::default().comments([text])).unwrap();
        prop_assert_eq!(decode(bytes, Format::Ron).unwrap().into_map(), map);
    }
}

#[test]
fn a_name_in_another_encoding_is_located_rather_than_garbled() {
    let error = assert_refused(
        b"(version: 1,\n name: \"Caf\xe9\", tiles: [\"#\"])",
        Format::Ron,
        "save the file as UTF-8",
    );
    assert_eq!(error.line_and_column(), Some((2, 12)));
}

#[test]
fn a_pinned_room_is_stored_and_makes_a_map_version_2() {
    let text = include_str!("../fixtures/version-2-pinned.ron");
    let map = decode(text, Format::Ron).unwrap().into_map();
    assert!(map.details().rooms[&Pos::new(3, 2)].pinned);
    assert_eq!(formats::encode(&map, Format::Ron, &SaveOptions::default()).unwrap(), text.as_bytes());
    assert_eq!(map.contents(), ["1 room name", "1 room pin"]);
}

#[test]
fn a_rooms_target_is_stored_and_must_be_a_sensible_number() {
    let text = include_str!("../fixtures/version-2-target.ron");
    let with =
        |target: &str| decode(text.replace("0.35", target).as_str(), Format::Ron).map(|it| it.into_map());
    let map = with("0.35").unwrap();
    assert_eq!(formats::encode(&map, Format::Ron, &SaveOptions::default()).unwrap(), text.as_bytes());
    assert_eq!(map.contents(), ["1 room name", "1 difficulty target"]);
    for (written, meant) in [("0.35", 0.35), ("1", 1.0), ("0.125", 0.125), ("0", 0.0)] {
        let target = with(written).unwrap().details().rooms[&Pos::new(3, 2)].target;
        assert_eq!(target.unwrap().health_bars(), meant);
    }
    for written in ["35", "-0.1", "NaN", "inf"] {
        let error = with(written).unwrap_err().to_string();
        assert!(error.contains("the room at (3, 2): a target is from 0 to 10"), "{error}");
    }
}
