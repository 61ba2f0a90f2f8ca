//! Objects in files, patches and transforms.

use formats::{Format, MAX_OBJECTS, Map, Object, Patch, Pos, Transform, Value};
use proptest::prelude::*;

use crate::{assert_refused, decode, encode, fixture, fixture_text, seeded};

fn value() -> impl Strategy<Value = Value> {
    let number = prop::num::f64::NORMAL | prop::num::f64::ZERO;
    let item = prop_oneof![
        any::<bool>().prop_map(Value::Bool),
        number.prop_map(Value::Number),
        "(?s).{0,6}".prop_map(Value::Text)
    ];
    prop_oneof![item.clone(), prop::collection::vec(item, 0..3).prop_map(Value::List)]
}

fn furnished_map() -> impl Strategy<Value = Map> {
    let object = (".{1,5}", 0..6, 0..4, prop::collection::btree_map(".{1,4}", value(), 0..3));
    prop::collection::btree_map("[ab\"/é]{1,2}", object, 0..6).prop_map(|objects| {
        let mut map = Map::new(6, 4).unwrap();
        for (id, (kind, x, y, fields)) in objects {
            let mut object = Object::new(kind, Pos::new(x, y));
            object.fields = fields;
            map.details_mut().objects.insert(id, object);
        }
        map
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_objects_survive_a_file(map in furnished_map()) {
        prop_assert_eq!(decode(encode(&map, Format::Ron), Format::Ron).unwrap().into_map(), map);
    }

    #[test]
    fn a_patch_of_objects_applies_and_undoes(before in furnished_map(), after in furnished_map()) {
        let (patch, mut map) = (Patch::between(&before, &after, Pos::ZERO), before.clone());
        patch.apply(&mut map).unwrap();
        prop_assert_eq!(&map, &after);
        patch.inverse().apply(&mut map).unwrap();
        prop_assert_eq!(map, before);
    }
}

#[test]
fn version_2_opens_with_its_objects_and_saves_unchanged() {
    let loaded = formats::load(fixture("version-2.ron")).unwrap();
    let details = loaded.map().details();
    assert_eq!((details.seed, details.objects.len()), (Some(7), 4));
    assert_eq!(
        details.objects["k3f9"],
        Object::new("key", Pos::new(2, 2)).with("name", "red").with("on_clear", true)
    );
    let saved = formats::encode(loaded.map(), Format::Ron, &loaded.save_options()).unwrap();
    assert_eq!(String::from_utf8(saved).unwrap(), fixture_text("version-2.ron"));
}

#[test]
fn a_map_that_loses_its_objects_is_version_1_again() {
    let mut map = formats::load(fixture("version-2.ron")).unwrap().into_map();
    map.details_mut().objects.clear();
    map.details_mut().seed = None;
    assert!(String::from_utf8(encode(&map, Format::Ron)).unwrap().contains("version: 1,"));
}

#[test]
fn two_objects_with_one_id_and_too_many_objects_are_refused() {
    let file = |objects: String| format!("(version: 2, objects: [{objects}], tiles: [\".\"])");
    let pit = |id: usize| format!("(id: \"{id}\", kind: \"pit\", at: (0, 0)),");
    assert_refused(file(pit(1).repeat(2)), Format::Ron, "\"1\"");
    assert_refused(file((0..=MAX_OBJECTS).map(pit).collect()), Format::Ron, "100000");
}

#[test]
fn a_direction_turns_with_the_map() {
    let mut map = Map::new(3, 2).unwrap();
    let id = map.details_mut().add_object(Object::new("one-way", Pos::ZERO));
    let turned = map.turned(Transform::CLOCKWISE);
    assert_eq!(
        turned.details().objects[&id],
        Object::new("one-way", Pos::new(1, 0)).with("towards", "south")
    );
}
