//! Invertible changes.

use formats::{ErrorKind, Map, Patch, Pos, Rect, Tile};
use proptest::prelude::*;

use crate::{any_map, fixture, sample, seeded};

#[test]
fn a_patch_leaves_a_map_that_it_was_not_made_for_untouched() {
    let patch = Patch::set_tiles(&sample(), [(Pos::new(0, 0), Tile::Wall), (Pos::new(3, 3), Tile::Floor)]);
    let mut other = sample();
    other.set(Pos::new(3, 3), Tile::Door);
    for original in [other, sample().transposed()] {
        let mut map = original.clone();
        assert_eq!(patch.apply(&mut map).unwrap_err().kind(), ErrorKind::Mismatch);
        assert_eq!(map, original);
    }
}

#[test]
fn setting_tiles_to_what_they_are_or_off_the_map_is_no_change() {
    assert!(
        Patch::set_tiles(&sample(), [(Pos::new(3, 3), Tile::Spawn), (Pos::new(-1, 99), Tile::Wall)])
            .is_empty()
    );
}

#[test]
fn a_long_change_down_a_column_is_one_run() {
    let (before, line) = (Map::new(2, 600).unwrap(), Rect::new(Pos::new(1, 100), 1, 499));
    let patch = Patch::set_tiles(&before, line.positions().map(|pos| (pos, Tile::Wall)));
    assert_eq!(patch.runs().map(|run| run.area()).collect::<Vec<_>>(), [line]);
}

#[test]
fn room_details_move_with_a_reframe_and_come_back() {
    let original = formats::load(fixture("version-1.ron")).unwrap().into_map();
    let patch = Patch::reframe(&original, Rect::new(Pos::new(-3, 2), 9, 2)).unwrap();
    let mut map = original.clone();
    patch.apply(&mut map).unwrap();
    assert_eq!(map.rows().collect::<Vec<_>>(), ["    #...#", "    #.S.+"]);
    assert_eq!(map.details().rooms[&Pos::new(5, 0)].name.as_deref(), Some("Entrée"));
    patch.inverse().apply(&mut map).unwrap();
    assert_eq!(map, original);
}

#[test]
fn a_patch_changes_only_its_own_details_and_knows_when_those_have_changed() {
    let original = formats::load(fixture("version-1.ron")).unwrap().into_map();
    let renamed = |map: &Map, at: Pos, name: &str| {
        let mut map = map.clone();
        map.details_mut().rooms.get_mut(&at).unwrap().name = Some(name.to_owned());
        map
    };
    let (porch, hall) = (Pos::new(2, 2), Pos::new(7, 2));
    let patch = Patch::between(&original, &renamed(&original, porch, "Porch"), Pos::ZERO);

    let mut edited_elsewhere = renamed(&original, hall, "Hall");
    let both = renamed(&edited_elsewhere, porch, "Porch");
    patch.apply(&mut edited_elsewhere).unwrap();
    assert_eq!(edited_elsewhere, both);

    let mut edited_there = renamed(&original, porch, "Gate");
    assert_eq!(patch.apply(&mut edited_there).unwrap_err().kind(), ErrorKind::Mismatch);
    assert_eq!(edited_there, renamed(&original, porch, "Gate"));
}

#[test]
fn a_patch_counts_the_details_that_it_changes_and_no_others() {
    let mut named = sample();
    named.details_mut().name = Some("n".repeat(100_000));
    assert!(Patch::between(&sample(), &named, Pos::ZERO).memory() > 100_000);
    assert!(Patch::reframe(&named, named.bounds().grown(1)).unwrap().memory() < 1_000);
}

#[test]
fn a_map_cannot_be_framed_to_nothing_or_past_the_limit() {
    assert!(sample().reframed(Rect::new(Pos::ZERO, 0, 5)).is_err());
    assert_eq!(Map::new(8193, 1).unwrap_err().kind(), ErrorKind::TooLarge);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_patch_leads_from_any_map_to_any_other_and_back(
        before in any_map(), after in any_map(), (x, y) in (-22..22, -22..22), is_shifted in any::<bool>(),
    ) {
        let patch = Patch::between(&before, &after, if is_shifted { Pos::new(x, y) } else { Pos::ZERO });
        let mut map = before.clone();
        patch.apply(&mut map).unwrap();
        prop_assert_eq!(&map, &after);
        patch.inverse().apply(&mut map).unwrap();
        prop_assert_eq!(map, before);
        prop_assert_eq!(patch.inverse().inverse(), patch);
    }
}

#[test]
fn a_patch_within_overlapping_areas_is_the_patch_between_the_maps() {
    let (before, mut after) = (Map::new(9, 9).unwrap(), Map::new(9, 9).unwrap());
    let areas = [(2, 3, 2, 5), (1, 1, 3, 4), (2, 4, 1, 1), (7, -2, 5, 4), (20, 0, 1, 1)]
        .map(|(x, y, width, height)| Rect::new(Pos::new(x, y), width, height));
    areas.iter().for_each(|&area| after.fill(area, Tile::Floor));
    assert_eq!(Patch::within(&before, &after, areas), Patch::between(&before, &after, Pos::ZERO));
}
