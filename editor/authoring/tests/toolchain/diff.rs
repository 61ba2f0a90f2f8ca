//! Differences in a designer's terms.

use art::Art;
use authoring::diff::Diff;
use authoring::validation::Validator;
use formats::{Encounter, EnemyKind, Map, Pos, Tile};
use proptest::prelude::*;

use crate::{any_map, level, named, reframed, seeded, valid, with, with_room};

pub(crate) fn diff(before: &Map, after: &Map) -> Diff {
    Diff::between(&level(before), &level(after), &Validator::default())
}

pub(crate) fn rooms(before: &Map, after: &Map) -> Vec<String> {
    diff(before, after).rooms.iter().map(|room| format!("{} {}", room.kind, room.message)).collect()
}

#[test]
fn a_new_room_does_not_make_the_renumbered_ones_look_changed() {
    let before = reframed(&valid(), 0, 0, 17, 10);
    let after = with(before.clone(), &[(3, 7, Tile::Floor)]);
    assert_eq!(rooms(&before, &after), ["added passage 2 at (3, 7): 1 tile"]);
    assert_eq!(rooms(&after, &before), ["removed passage 2 at (3, 7): 1 tile"]);
}

#[test]
fn splitting_and_joining_are_told_from_adding_and_removing() {
    let split = with(valid(), &[(8, 2, Tile::Wall), (8, 3, Tile::Door), (8, 4, Tile::Wall)]);
    assert_eq!(rooms(&valid(), &split), ["split passage 2 at (8, 3): now passage 2 and passage 3"]);
    assert_eq!(
        rooms(&split, &valid()),
        ["joined passage 2 at (8, 3): was passage 2 and passage 3; now 15 tiles"]
    );
    assert_eq!(diff(&valid(), &split).tiles, [(Tile::Floor, Tile::Wall, 2), (Tile::Floor, Tile::Door, 1)]);
}

#[test]
fn names_encounters_and_rules_are_compared() {
    let knights = Encounter::default().with(EnemyKind::Knight, 2);
    let mut after = with_room(named(valid(), (7, 3), "Hall"), (7, 3), |room| room.encounter = Some(knights));
    after.details_mut().rules.set("player.health", 150.0);
    let expected = r#"changed passage 2 ("Hall") at (8, 3): name none → "Hall"; enemies 0 → 2; encounter none → 2 knights"#;
    assert_eq!(rooms(&valid(), &after), [expected]);
    let diff = diff(&valid(), &after);
    assert_eq!((diff.details, diff.enemies), (vec!["rule player.health none → 150".to_owned()], [0, 2]));
}

#[test]
fn a_problem_that_stays_is_neither_new_nor_mended() {
    let before = with(valid(), &[(2, 1, Tile::Void), (8, 1, Tile::Void)]);
    let after = with(valid(), &[(8, 1, Tile::Void), (7, 1, Tile::Void), (13, 5, Tile::Void)]);
    let diff = diff(&before, &reframed(&after, -4, 0, 21, 7));
    assert_eq!(
        diff.new_problems.iter().map(|problem| problem.tiles[0]).collect::<Vec<_>>(),
        [Pos::new(17, 4)]
    );
    assert_eq!(
        diff.mended_problems.iter().map(|problem| problem.tiles[0]).collect::<Vec<_>>(),
        [Pos::new(2, 2)]
    );
}

#[test]
fn growing_a_map_changes_no_tile_and_cropping_counts_what_is_cut_off() {
    let grown = diff(&valid(), &reframed(&valid(), -3, -5, 30, 13));
    assert_eq!(grown.details, ["size 17 × 7 → 30 × 13", "everything moved by (3, 5)"]);
    assert_eq!((grown.changed_tiles(), grown.rooms.len()), (0, 0));
    assert_eq!(diff(&valid(), &reframed(&valid(), 2, 0, 15, 7)).tiles, [(Tile::Wall, Tile::Void, 5)]);
}

#[test]
fn the_picture_shows_each_version_on_its_own_side() {
    let (art, after) = (Art::built_in(), with(valid(), &[(8, 3, Tile::InnerWall)]));
    let changes = diff(&valid(), &after);
    let picture = authoring::diff::before_and_after(
        [&valid(), &after],
        changes.patch.shift(),
        changes.area,
        &changes.layers,
        &art,
    )
    .unwrap();
    let (panel_height, banner) = (picture.height() / 2 + 4, 32);
    let differs = |x: u32, y: u32| {
        picture[(x * 16 + 8, banner + y * 16 + 8)]
            != picture[(x * 16 + 8, panel_height + banner + y * 16 + 8)]
    };
    assert!(differs(8, 3) && !differs(3, 3));
}

#[test]
fn a_picture_of_changes_far_apart_is_scaled_down_and_still_marks_a_single_tile() {
    let before = Map::new(8192, 40).unwrap();
    let after = with(before.clone(), &[(1, 21, Tile::Wall), (8191, 21, Tile::Wall)]);
    let changes = diff(&before, &after);
    let picture = authoring::diff::before_and_after(
        [&before, &after],
        changes.patch.shift(),
        changes.area,
        &[],
        &Art::built_in(),
    )
    .unwrap();
    let marked = |x: u32| (0..picture.height()).filter(|&y| picture[(x, y)] != picture[(500, y)]).count();
    assert_eq!((picture.width(), [0, 1, 2047].map(marked)), (2048, [2, 0, 2]));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_two_maps_compare_and_a_map_equals_itself(before in any_map(), after in any_map()) {
        let same = diff(&before, &before);
        prop_assert!(same.is_empty() && same.rooms.is_empty() && same.new_problems.is_empty());
        let mut map = before.clone();
        diff(&before, &after).patch.apply(&mut map).unwrap();
        prop_assert_eq!(map, after);
    }
}
