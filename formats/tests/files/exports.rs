//! Whole maps in Tiled's, LDtk's and our own JSON files.

use formats::export::{ExportContext, FieldFacts, Holds, SurveyedDoor, SurveyedRoom, TilesetFacts};
use formats::{ArtLayer, ArtTile, Encounter, ErrorKind, Flips, Note, Object, Pos, Rect, RoomDetails, Value};
use serde_json::{Value as Json, json};

use super::*;

const WHOLE: [Format; 4] = [Format::Tmx, Format::Tmj, Format::Ldtk, Format::Json];

fn design() -> Map {
    formats::load(fixture("export-1.ron")).unwrap().into_map()
}

fn context() -> ExportContext {
    let mut context = ExportContext::default();
    let field = |holds, default| FieldFacts { holds, default };
    let lever = [("targets".to_owned(), field(Holds::Links, None))];
    let spikes = [("period".to_owned(), field(Holds::Number, Some(2.0.into())))];
    context.kit.kinds = [("lever".to_owned(), lever.into()), ("spikes".to_owned(), spikes.into())].into();
    let cave = TilesetFacts { image: Some("cave.png".to_owned()), columns: 4, rows: 4, ..Default::default() };
    context.kit.tilesets.insert("cave".to_owned(), cave);
    let room = |kind, left, neighbour| {
        let bounds = Rect::new(Pos::new(left, 2), 3, 2);
        SurveyedRoom { kind, bounds, area: 5, anchor: bounds.min, neighbours: vec![neighbour] }
    };
    context.survey.rooms = vec![room("start", 2, 2), room("boss", 6, 1)];
    let at = Pos::new(5, 3);
    context.survey.doors.push(SurveyedDoor {
        bounds: Rect::new(at, 1, 1),
        tiles: vec![at],
        rooms: vec![1, 2],
    });
    context
}

fn exported(map: &Map, format: Format) -> String {
    String::from_utf8(formats::encode(map, format, &SaveOptions::default().context(context())).unwrap())
        .unwrap()
}

#[track_caller]
fn with(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "{old} is not in {text}");
    text.replacen(old, new, 1)
}

fn named<'a>(list: &'a Json, key: &str, name: &str) -> &'a Json {
    list.as_array()
        .unwrap()
        .iter()
        .find(|item| item[key] == name)
        .unwrap_or_else(|| panic!("no {name} in {list}"))
}

/// Mostly from a few, so that names collide and links lead somewhere.
fn word() -> impl Strategy<Value = String> {
    let awkward = [
        "",
        "a",
        "b",
        "A",
        "name",
        "type",
        "door",
        "room",
        "tiles",
        "a b",
        "a_b",
        "a[0]",
        "7up",
        "doppelforge",
        "doppelforge_id",
        "targets",
        "lever",
        "spikes",
        "period",
        "<\"&'>",
        "%0041",
        "\\n\n\r\t\0",
        "é\u{ffff}",
    ];
    prop_oneof![9 => prop::sample::select(awkward.to_vec()).prop_map(str::to_owned), 1 => ".{0,6}"]
}

fn value() -> impl Strategy<Value = Value> {
    let numbers = prop_oneof![(-3..4).prop_map(f64::from), prop::num::f64::NORMAL, 0.0..1.0, Just(1e12)];
    let item = prop_oneof![
        any::<bool>().prop_map(Value::Bool),
        numbers.prop_map(Value::Number),
        word().prop_map(Value::Text)
    ]
    .boxed();
    prop_oneof![3 => item.clone(), 1 => prop::collection::vec(item, 0..3).prop_map(Value::List)]
}

fn place() -> impl Strategy<Value = Pos> {
    (-2..12, -2..8).prop_map(|(x, y)| Pos::new(x, y))
}

fn maybe_word() -> impl Strategy<Value = Option<String>> {
    prop::option::of(word())
}

prop_compose! {
    fn object()(kind in word(), at in place(), fields in prop::collection::btree_map(word(), value(), 0..4)) -> Object {
        let mut object = Object::new(kind, at);
        object.fields = fields;
        object
    }
}

prop_compose! {
    fn room()(
        (name, theme, pinned) in (maybe_word(), maybe_word(), any::<bool>()),
        target in prop::option::of(0.0..2.0),
        groups in prop::option::of(prop::collection::vec((word(), 0..3u16), 0..3)),
    ) -> RoomDetails {
        let mut room = RoomDetails::default();
        (room.name, room.theme, room.pinned) = (name, theme, pinned);
        room.target = target.map(formats::DifficultyTarget::rounded);
        let add = |all: Encounter, (species, count): (String, u16)| all.with_species(&species, count).unwrap();
        room.encounter = groups.map(|groups| groups.into_iter().fold(Encounter::default(), add));
        room
    }
}

prop_compose! {
    fn note()(text in word(), at in place(), author in maybe_word(), is_done in any::<bool>()) -> Note {
        let mut note = Note::new(text, at);
        (note.author, note.is_done) = (author, is_done);
        note
    }
}

prop_compose! {
    fn layer()(
        (is_hidden, is_locked) in any::<(bool, bool)>(),
        cells in prop::collection::vec((0..12, 0..6, 0..4usize, 0..40u32, 0..8u32), 0..8),
    ) -> ArtLayer {
        let mut layer = ArtLayer::default();
        (layer.is_hidden, layer.is_locked) = (is_hidden, is_locked);
        for (x, y, tileset, number, flips) in cells {
            let tile = ArtTile::new(["cave", "cave.turned", "doppelforge", "é"][tileset], number).unwrap();
            layer.cells.set(Pos::new(x, y), Some(tile.with_flips(Flips::from_bits(flips))));
        }
        layer
    }
}

prop_compose! {
    fn any_design()(
        settings in [maybe_word(), maybe_word(), maybe_word(), maybe_word()],
        seed in any::<Option<u64>>(),
        rules in prop::collection::vec((word(), -1e3..1e3), 0..3),
        objects in prop::collection::btree_map(word(), object(), 0..8),
        rooms in prop::collection::btree_map(prop_oneof![place(), Just(Pos::new(2, 2))], room(), 0..3),
        notes in prop::collection::btree_map(word(), note(), 0..3),
        layers in prop::collection::btree_map(word(), layer(), 0..3),
    ) -> Map {
        let mut map = sample();
        let details = map.details_mut();
        [details.name, details.mode, details.kit, details.boss] = settings;
        (details.seed, details.objects, details.rooms, details.notes) = (seed, objects, rooms, notes);
        rules.into_iter().filter(|(name, _)| !name.is_empty()).for_each(|(name, value)| details.rules.set(name, value));
        for (name, mut layer) in layers.into_iter().filter(|(name, _)| !name.is_empty()) {
            layer.name = name;
            map.layers_mut().push(layer);
        }
        map
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, ..seeded() })]

    #[test]
    fn any_design_reads_back_as_it_was(map in any_design(), has_context in any::<bool>()) {
        let context = if has_context { context() } else { ExportContext::default() };
        // Unchecked, so that a failure shows the difference.
        let options = SaveOptions::default().context(context).lossy(true);
        for format in WHOLE {
            let loaded = decode(formats::encode(&map, format, &options).unwrap(), format).unwrap();
            prop_assert_eq!(loaded.map(), &map, "{:?}", format);
            prop_assert!(loaded.notes().is_empty(), "{:?}: {:?}", format, loaded.notes());
        }
    }

    #[test]
    fn an_export_with_a_wild_number_is_refused_or_can_be_saved_again(
        place in any::<prop::sample::Index>(),
        number in prop::sample::select(vec!["0", "-1", "0.5", "65536", "2147483647", "4294967295", "1e99"]),
    ) {
        for format in WHOLE {
            let mut text = fixture_text(&format!("export-1.{}", format.extension()));
            let digits: Vec<_> = text.match_indices(|it: char| it.is_ascii_digit()).map(|(at, _)| at).collect();
            let at = *place.get(&digits);
            text.replace_range(at..=at, number);
            if let Ok(loaded) = decode(&text, format) {
                let mut map = loaded.map().clone();
                map.details_mut().name = Some("Other".to_owned());
                let saved = formats::encode_over(text.as_bytes(), &map, format, &loaded.save_options().lossy(true));
                prop_assert_eq!(decode(saved.unwrap(), format).unwrap().into_map(), map);
            }
        }
    }
}

#[test]
fn the_first_version_of_each_export_and_what_tiled_made_of_it_hold_the_design() {
    let exports = ["export-1.tmx", "export-1.tmj", "export-1.ldtk", "export-1.json"];
    for name in exports.into_iter().chain(["export-1-by-tiled.tmx", "export-1-by-tiled.tmj"]) {
        let loaded = formats::load(fixture(name)).unwrap();
        assert_eq!((loaded.map(), loaded.notes()), (&design(), &[][..]), "{name}");
    }
}

#[test]
fn tiled_is_shown_typed_properties_references_and_defaults() {
    let map: Json = serde_json::from_str(&exported(&design(), Format::Tmj)).unwrap();
    let of_type = |layer, class| named(&named(&map["layers"], "name", layer)["objects"], "type", class);
    let property = |class, name| named(&of_type("objects", class)["properties"], "name", name).clone();
    let gate = &of_type("objects", "gate")["id"];
    assert_eq!(
        property("lever", "targets[0]"),
        json!({"name": "targets[0]", "type": "object", "value": gate})
    );
    assert_eq!(property("spikes", "period"), json!({"name": "period", "type": "float", "value": 2}));
    assert_eq!(property("one-way", "type_2")["type"], "bool");
    assert_eq!(of_type("objects", "key")["name"], "red");
    let room = of_type("rooms", "room");
    assert_eq!([&room["name"], &room["x"], &room["width"]], [&json!("Porch"), &json!(32), &json!(48)]);
}

#[test]
fn ldtk_is_shown_references_with_their_values_for_the_editor() {
    let project: Json = serde_json::from_str(&exported(&design(), Format::Ldtk)).unwrap();
    let layer = named(&project["levels"][0]["layerInstances"], "__identifier", "objects");
    let entity = |class| named(&layer["entityInstances"], "__identifier", class);
    let targets = named(&entity("lever")["fieldInstances"], "__identifier", "targets");
    let gate = &entity("gate")["iid"];
    assert_eq!(
        [&targets["__value"][0]["entityIid"], &targets["__value"][0]["layerIid"]],
        [gate, &layer["iid"]]
    );
    assert_eq!(targets["realEditorValues"], json!([{"id": "V_String", "params": [gate]}]));
    assert_eq!(entity("one_way")["__grid"], json!([7, 2]));
}

#[test]
fn edits_in_tiled_reach_the_map() {
    let text = exported(&design(), Format::Tmx);
    let text =
        with(&text, r#"name="red" type="key" x="48" y="32""#, r#"name="blue" type="key" x="61.5" y="50""#);
    let text =
        with(&text, r#"name="period" type="float" value="2""#, r#"name="period" type="float" value="3""#);
    let text = with(&text, r#"value="0.30000000000000004""#, r#"value="0.5""#);
    let text = with(&text, r#"type="room" x="96""#, r#"name="Hall" type="room" x="96""#);
    let text = with(&text, "1,2,4,4,4,2,", "1,2,4,4,8,2,");
    let copy = r#"<property name="doppelforge_id" value="gate"/>"#;
    let link = r#"<property name="targets" type="object" value="90"/>"#;
    let added = format!(
        r#"<object id="90" type="gate" x="88" y="40"><properties>{copy}</properties><point/></object>
           <object id="91" type="switch" x="32" y="32"><properties>{link}</properties></object></objectgroup>"#
    );
    let edited = decode(with(&text, "</objectgroup>", &added), Format::Tmx).unwrap().into_map();

    let mut expected = design();
    expected.set(Pos::new(4, 2), Tile::InnerWall);
    let details = expected.details_mut();
    details.rooms.get_mut(&Pos::new(6, 2)).unwrap().name = Some("Hall".to_owned());
    let spikes = details.objects["spikes"].clone().with("period", 3.0).with("phase", 0.5);
    details.objects.extend([
        ("key".to_owned(), Object::new("key", Pos::new(4, 3)).with("name", "blue")),
        ("spikes".to_owned(), spikes),
        ("new-90".to_owned(), Object::new("gate", Pos::new(5, 2))),
        ("new-91".to_owned(), Object::new("switch", Pos::new(2, 2)).with("targets", "new-90")),
    ]);
    assert_eq!(edited, expected);
}

#[test]
fn a_link_to_an_object_that_was_deleted_in_tiled_stays_as_a_broken_one() {
    let text = exported(&design(), Format::Tmx);
    let edited = decode(with(&text, r#" type="gate""#, ""), Format::Tmx).unwrap();
    let objects = &edited.map().details().objects;
    assert!(objects["lever"].fields["targets"].items()[0].as_text().unwrap().starts_with("deleted-"));
    assert_eq!(edited.unread(), ["objects that have no type"]);
}

#[test]
fn a_changed_tile_is_saved_in_place_and_what_tiled_added_is_not_dropped_in_silence() {
    let sky = r#"<imagelayer id="9" name="Sky"><image source="sky.png"/></imagelayer></map>"#;
    let text = with(&fixture_text("export-1-by-tiled.tmx"), "</map>", sky);
    let saved = resaved(&text, Format::Tmx, |map| map.set(Pos::new(4, 2), Tile::InnerWall)).unwrap();
    assert_eq!(String::from_utf8(saved).unwrap(), with(&text, "1,2,4,4,4,2,", "1,2,4,4,8,2,"));
    let refusal = resaved(&text, Format::Tmx, |map| map.details_mut().objects.clear()).unwrap_err();
    assert!(refusal.kind() == ErrorKind::Lossy && refusal.message().ends_with("image layers"), "{refusal}");
}

#[test]
fn a_file_saved_again_with_no_kit_at_hand_keeps_its_images_and_defaults() {
    for format in WHOLE {
        let rename = |map: &mut Map| map.details_mut().name = Some("Other".to_owned());
        let saved = String::from_utf8(resaved(exported(&design(), format), format, rename).unwrap()).unwrap();
        assert!(["Other", "cave.png", "period"].iter().all(|word| saved.contains(word)), "{saved}");
    }
}

#[test]
fn a_plain_tiled_map_takes_on_objects_and_one_with_layers_of_its_own_asks() {
    let add_key = |map: &mut Map| _ = map.details_mut().add_object(Object::new("key", Pos::new(3, 2)));
    let plain = String::from_utf8(encode(&sample(), Format::Tmx)).unwrap();
    let saved = decode(resaved(&plain, Format::Tmx, add_key).unwrap(), Format::Tmx).unwrap();
    assert_eq!(saved.map().details().objects.len(), 1);
    let layered = with(&plain, "</map>", "<objectgroup name='Lights'/></map>");
    assert!(resaved(layered, Format::Tmx, add_key).unwrap_err().message().ends_with("cannot hold 1 object"));
}

#[test]
fn json_that_tiled_wrote_is_read_and_saved_as_tileds() {
    let text = fixture_text("tiled-csv.tmj");
    assert_eq!(decode(&text, Format::Json).unwrap().map(), &sample());
    let paint = |map: &mut Map| map.set(Pos::new(3, 2), Tile::Door);
    assert_eq!(resaved(&text, Format::Json, paint).unwrap(), resaved(&text, Format::Tmj, paint).unwrap());
    assert_eq!(decode(fixture_text("export-1-by-tiled.tmj"), Format::Json).unwrap().map(), &design());
}

#[test]
fn another_ldtk_project_needs_a_mapping_and_is_not_written_over() {
    let theirs = exported(&sample(), Format::Ldtk).replace("doppelforge", "other");
    assert_eq!(decode(&theirs, Format::Ldtk).unwrap_err().kind(), ErrorKind::NeedsMapping);
    let file = tempfile::Builder::new().suffix(".ldtk").tempfile().unwrap();
    std::fs::write(&file, &theirs).unwrap();
    assert!(formats::save_with(&sample(), &file, &SaveOptions::default().lossy(true)).is_err());
    assert_eq!(std::fs::read_to_string(&file).unwrap(), theirs);
}

#[test]
fn what_could_not_be_read_back_is_not_saved_unasked() {
    let mut map = sample();
    map.details_mut().add_object(Object::new("key", Pos::new(1 << 22, 0)));
    for format in WHOLE {
        let refusal = formats::encode(&map, format, &SaveOptions::default()).unwrap_err();
        assert!(
            refusal.kind() == ErrorKind::Lossy && refusal.message().contains("the limit is"),
            "{refusal}"
        );
    }
}

#[test]
fn faults_in_our_json_are_named() {
    let text = exported(&design(), Format::Json);
    for (old, new, cause) in [
        (r#""version": 1"#, r#""version": 2, "new": 1"#, "format version 2"),
        (r#""format": "doppelforge-map","#, "", "this is no map"),
        (r#""notes":"#, r#""nots":"#, "unknown field `nots`"),
        (r#""width": 12"#, r#""width": 9000000000"#, "the limit is 8192"),
        (r#""height": 6"#, r#""height": 7"#, "has 6 rows"),
        ("[0,1,3,3,3,1,", "[0,1,3,3,1,", "row 2 of `tiles`"),
        ("[0,1,3,3,3,1,", "[0,1,3,9,3,1,", "9 at (3, 2) is not a tile"),
        (r#""first_id":1,"#, r#""first_id":9,"#, "in none of the tilesets"),
        (r#""id":"key""#, r#""id":"gate""#, "two objects have the id"),
        (r#"{"name":"red"}"#, r#"{"name":[[1]]}"#, "a list of those"),
        (r#"{"name":"red"}"#, r#"{"name":1,"name":2}"#, "given twice"),
    ] {
        assert_refused(with(&text, old, new), Format::Json, cause);
    }
}
