//! Three-way merges.

use authoring::merge::{Merge, Side, Versions};
use formats::{Encounter, EnemyKind, Map, Pos, Tile};
use proptest::prelude::*;

use crate::{any_map, named, noise, reframed, seeded, valid, with, with_room};

pub(crate) fn merge(base: &Map, ours: &Map, theirs: &Map, winner: Side) -> (Map, Vec<String>) {
    let Merge { map, conflicts, .. } =
        Merge::of(&Versions { bases: vec![base], ours, theirs }, winner).unwrap();
    (map, conflicts.into_iter().map(|conflict| conflict.message).collect())
}

#[test]
fn conflicts_are_listed_by_place_and_the_rest_is_merged() {
    let ours =
        with(valid(), &[(7, 2, Tile::Wall), (8, 3, Tile::Wall), (2, 2, Tile::Wall), (14, 4, Tile::Door)]);
    let theirs =
        with(valid(), &[(7, 2, Tile::Door), (8, 3, Tile::Void), (4, 4, Tile::Wall), (14, 4, Tile::Wall)]);
    let (map, conflicts) = merge(&valid(), &ours, &theirs, Side::Theirs);
    assert_eq!(map, with(theirs, &[(2, 2, Tile::Wall)]));
    assert_eq!(
        conflicts,
        [
            "2 tiles from (7, 2) to (8, 3): at (7, 2) ours has wall, theirs has door",
            "the tile at (14, 4): ours has door, theirs has wall"
        ]
    );
}

#[test]
fn edits_follow_a_map_that_the_other_side_grew() {
    let ours = named(with(valid(), &[(8, 2, Tile::InnerWall)]), (7, 3), "Hall");
    let theirs = with(reframed(&valid(), -5, -2, 25, 9), &[(0, 0, Tile::Wall)]);
    let expected = with(reframed(&ours, -5, -2, 25, 9), &[(0, 0, Tile::Wall)]);
    assert_eq!(merge(&valid(), &ours, &theirs, Side::Ours), (expected.clone(), vec![]));
    assert_eq!(merge(&valid(), &theirs, &ours, Side::Ours), (expected, vec![]));
}

#[test]
fn a_crop_does_not_cut_off_what_the_other_side_drew() {
    let base = reframed(&valid(), 0, 0, 30, 7);
    let (map, _) = merge(&base, &valid(), &with(base.clone(), &[(20, 3, Tile::Wall)]), Side::Ours);
    assert_eq!((map.width(), map.tile(Pos::new(20, 3))), (21, Tile::Wall));
}

#[test]
fn a_rooms_name_and_encounter_merge_whatever_tile_they_are_stored_under() {
    let slimes = Some(Encounter::default().with(EnemyKind::Slime, 3));
    let base = named(valid(), (7, 3), "Hall");
    let ours = named(with(valid(), &[(7, 3, Tile::InnerWall)]), (9, 4), "Nave");
    let theirs = with_room(base.clone(), (7, 3), |room| room.encounter = slimes);
    let expected = with_room(ours.clone(), (9, 4), |room| room.encounter = slimes);
    assert_eq!(merge(&base, &ours, &theirs, Side::Ours), (expected, vec![]));

    let (map, conflicts) = merge(&base, &ours, &named(valid(), (10, 2), "Crypt"), Side::Theirs);
    assert_eq!(conflicts, [r#"the name of the room at (10, 2): ours has "Nave", theirs has "Crypt""#]);
    assert_eq!(map.details(), named(valid(), (10, 2), "Crypt").details());
}

#[test]
fn a_target_merges_with_the_other_sides_name_and_two_targets_conflict() {
    let aimed =
        |map, bars| with_room(map, (7, 3), |room| room.target = formats::DifficultyTarget::new(bars).ok());
    let hall = named(valid(), (7, 3), "Hall");
    assert_eq!(merge(&valid(), &aimed(valid(), 0.4), &hall, Side::Theirs), (aimed(hall, 0.4), vec![]));
    let (map, conflicts) = merge(&valid(), &aimed(valid(), 0.4), &aimed(valid(), 0.6), Side::Theirs);
    assert_eq!((map, conflicts.len()), (aimed(valid(), 0.6), 1));
}

#[test]
fn a_pin_merges_with_the_other_sides_name() {
    let pinned = |map| with_room(map, (7, 3), |room| room.pinned = true);
    let hall = named(valid(), (7, 3), "Hall");
    assert_eq!(merge(&valid(), &pinned(valid()), &hall, Side::Theirs), (pinned(hall.clone()), vec![]));
    assert_eq!(merge(&pinned(valid()), &valid(), &pinned(hall.clone()), Side::Theirs), (hall, vec![]));
}

#[test]
fn where_the_bases_disagree_the_sides_must_agree() {
    let version = |tile, name| named(with(valid(), &[(7, 2, tile)]), (9, 3), name);
    let bases = [version(Tile::Wall, "Hall"), version(Tile::Door, "Nave")];
    let conflicts = |ours: &Map, theirs: &Map| {
        Merge::of(&Versions { bases: bases.iter().collect(), ours, theirs }, Side::Ours)
            .unwrap()
            .conflicts
            .len()
    };
    assert_eq!(conflicts(&bases[0], &bases[1]), 2);
    assert_eq!(conflicts(&bases[0], &version(Tile::Floor, "Hall")), 1);
    assert_eq!(conflicts(&bases[1], &with(bases[1].clone(), &[(8, 4, Tile::Wall)])), 0);
}

#[test]
fn rules_merge_one_by_one() {
    let tuned = |rules: &[(&str, f64)]| {
        let mut map = valid();
        rules.iter().for_each(|&(name, value)| map.details_mut().rules.set(name, value));
        map
    };
    let base = tuned(&[("a", 1.0), ("b", 1.0)]);
    let merged = merge(&base, &tuned(&[("a", 2.0), ("b", 1.0)]), &tuned(&[("c", 3.0)]), Side::Ours);
    assert_eq!(
        merged,
        (tuned(&[("a", 2.0), ("c", 3.0)]), vec!["the rule a: ours has 2, theirs has none".to_owned()])
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_change_on_one_side_or_the_same_on_both_is_the_result(base in any_map(), changed in any_map(), at in (0..16, 0..16)) {
        let changed = named(changed, at, "Hall");
        for [ours, theirs] in [[&changed, &base], [&base, &changed], [&changed, &changed]] {
            prop_assert_eq!(merge(&base, ours, theirs, Side::Ours), (changed.clone(), vec![]));
        }
    }

    #[test]
    fn swapping_the_sides_and_the_winner_gives_the_same_map(base in noise(9, 7), ours in noise(9, 7), theirs in any_map()) {
        let (one, other) = (merge(&base, &ours, &theirs, Side::Ours), merge(&base, &theirs, &ours, Side::Theirs));
        prop_assert_eq!((one.0, one.1.len()), (other.0, other.1.len()));
    }
}
