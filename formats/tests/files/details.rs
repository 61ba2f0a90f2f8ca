//! Placed details, which go where their tiles go, and encounters.

use formats::{Encounter, EnemyKind, ErrorKind, Format, Map, Pos, RoomDetails, SaveOptions, Transform};
use proptest::prelude::*;

use crate::{any_map, fixture, seeded};

const TURNS: [Transform; 5] = [
    Transform::FLIP_LEFT_RIGHT,
    Transform::FLIP_UP_DOWN,
    Transform::TRANSPOSE,
    Transform::CLOCKWISE,
    Transform::ANTICLOCKWISE,
];

#[test]
fn a_map_turns_as_it_would_on_the_screen() {
    let map = Map::from_rows(["#.S", "+  "]).unwrap();
    let turned = TURNS.map(|turn| map.turned(turn).rows().collect::<Vec<_>>().join("|"));
    assert_eq!(turned, ["S.#|  +", "+  |#.S", "#+|. |S ", "+#| .| S", "S |. |#+"]);
}

#[test]
fn a_moved_thing_keeps_its_identity_and_a_copy_gets_its_own() {
    let mut details = formats::load(fixture("version-1.ron")).unwrap().map().details().clone();
    let (id, at) = details.placed().next().unwrap();
    let taken = details.take_placed(|other, _| other == id);
    assert_eq!((details.rooms.len(), taken.rooms.len(), &taken.name), (1, 1, &None));

    for by in [Pos::new(0, 1), Pos::new(0, 2)] {
        details.add_placed(taken.clone().transformed(Transform::shift(by)));
    }
    let [moved, copy] = [1, 2].map(|y| &details.rooms[&(at + Pos::new(0, y))]);
    assert!(moved.id() == id && copy.id() != id && moved == copy);
}

#[test]
fn an_encounter_is_the_same_in_whatever_order_its_species_are_added() {
    let of = |species: &[(&str, u16)]| {
        species.iter().try_fold(Encounter::default(), |all, &(name, count)| all.with_species(name, count))
    };
    let encounter = of(&[("wisp", 1), ("knight", 2), ("rat", 9), ("bat", 3), ("rat", 0)]).unwrap();
    assert_eq!(encounter, of(&[("bat", 3), ("wisp", 1)]).unwrap().with(EnemyKind::Knight, 2));
    assert_eq!(encounter.iter().collect::<Vec<_>>(), [("knight", 2), ("bat", 3), ("wisp", 1)]);
    assert_eq!(encounter.total(), 6);

    let names: Vec<String> = (0..13).map(|number| format!("bat{number}")).collect();
    let too_many: Vec<_> = names.iter().map(|name| (name.as_str(), 1)).collect();
    for refused in [of(&too_many), of(&[(&"é".repeat(17), 1)])] {
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::TooLarge);
    }
}

#[test]
fn any_species_and_the_choice_of_boss_are_saved_and_read_back() {
    for (species, written) in [
        ("bat", "(slime: 2, bat: 1)"),
        ("true", "(slime: 2, true: 1)"),
        ("2 \"é\"", r#"{"slime": 2, "2 \"é\"": 1}"#),
    ] {
        let (mut map, mut room) = (crate::sample(), RoomDetails::default());
        room.encounter = Encounter::default().with(EnemyKind::Slime, 2).with_species(species, 1).ok();
        map.details_mut().rooms.insert(Pos::new(2, 2), room);
        for boss in [None, Some(species.to_owned())] {
            map.details_mut().boss = boss;
            let bytes = formats::encode(&map, Format::Ron, &SaveOptions::default()).unwrap();
            let text = String::from_utf8_lossy(&bytes);
            assert!(text.contains(written) && text.contains("version: 2"), "{text}");
            assert_eq!(formats::decode(&bytes, Format::Ron, &Default::default()).unwrap().into_map(), map);
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn details_stay_on_their_tiles_through_any_turns(mut map in any_map(), turns in prop::collection::vec(0..5usize, 1..5)) {
        for pos in map.bounds().positions() {
            let mut room = RoomDetails::default();
            room.name = Some(map.tile(pos).name().to_owned());
            map.details_mut().rooms.insert(pos, room);
        }
        let one_by_one = turns.iter().fold(map.clone(), |map, &turn| map.turned(TURNS[turn]));
        let at_once = map.turned(turns.iter().fold(Transform::IDENTITY, |all, &turn| all.then(TURNS[turn])));
        prop_assert_eq!(&one_by_one, &at_once);
        for pos in at_once.bounds().positions() {
            prop_assert_eq!(at_once.details().rooms[&pos].name.as_deref(), Some(at_once.tile(pos).name()));
        }
    }
}
