//! Art layers and themes in diffs, merges, conversions and validation.

use std::sync::Arc;

use authoring::diff::Diff;
use authoring::merge::Side;
use authoring::overwrite::{dropped_details, inherit_details};
use authoring::validation::Validator;
use formats::{ArtLayer, ArtTile, Map, Pos};
use level::kit::{Kit, KitSource};
use level::{Level, Setup};
use proptest::prelude::*;

use crate::merge::merge;
use crate::{level, reframed, seeded, valid, with_room};

/// With tiles of `cave` on a layer, which is added if need be.
fn painted(mut map: Map, name: &str, cells: &[(i32, i32, u32)]) -> Map {
    let layers = map.layers_mut();
    if layers.iter().all(|layer| layer.name != name) {
        layers.push(ArtLayer::new(name));
    }
    let layer = layers.iter_mut().find(|layer| layer.name == name).unwrap();
    cells.iter().for_each(|&(x, y, number)| layer.cells.set(Pos::new(x, y), ArtTile::new("cave", number)));
    map
}

fn base() -> Map {
    let ground = painted(valid(), "Ground", &[(2, 2, 1), (3, 2, 1), (4, 2, 1), (6, 2, 1)]);
    painted(ground, "Props", &[(7, 3, 9)])
}

fn rearranged(mut map: Map, change: impl FnOnce(&mut Vec<ArtLayer>)) -> Map {
    change(map.layers_mut());
    map
}

fn themed(map: Map, theme: &str) -> Map {
    with_room(map, (7, 3), |room| room.theme = Some(theme.to_owned()))
}

#[test]
fn a_diff_tells_of_cells_names_order_and_themes() {
    let after = painted(themed(base(), "moss"), "Ground", &[(2, 2, 5), (8, 4, 5)]);
    let after = rearranged(painted(after, "Roof", &[(1, 1, 0)]), |layers| {
        (layers[1].name, layers[1].is_locked) = ("Things".to_owned(), true);
        layers.swap(0, 1);
    });
    let diff = Diff::between(&level(&base()), &level(&after), &Validator::default());
    assert_eq!(
        Vec::from_iter(diff.layers.iter().map(|layer| &layer.message)),
        [
            "layer \"Things\": was \"Props\"; locked",
            "layer \"Ground\": now above \"Things\"; 1 cell painted, 1 cell repainted, from (2, 2) to (8, 4)",
            "layer \"Roof\": added; 1 cell painted, at (1, 1)",
        ]
    );
    assert!(diff.rooms[0].message.ends_with("theme none → \"moss\""), "{}", diff.rooms[0].message);
    let grown =
        Diff::between(&level(&base()), &level(&reframed(&base(), -3, -1, 22, 9)), &Validator::default());
    assert!(grown.layers.is_empty());
}

#[test]
fn cells_merge_one_by_one_through_a_new_name_and_growth() {
    let renamed = |map| rearranged(map, |layers| layers[0].name = "Floor".to_owned());
    let grown = |map: &Map| reframed(map, -5, -2, 25, 9);
    let ours = themed(painted(base(), "Ground", &[(2, 2, 7), (0, 0, 7)]), "moss");
    let theirs = grown(&renamed(painted(base(), "Ground", &[(3, 2, 8)])));
    let expected = grown(&renamed(painted(ours.clone(), "Ground", &[(3, 2, 8)])));
    assert_eq!(merge(&base(), &ours, &theirs, Side::Ours), (expected.clone(), vec![]));
    assert_eq!(merge(&base(), &theirs, &ours, Side::Ours), (expected, vec![]));
}

#[test]
fn one_cell_painted_twice_and_a_layer_both_painted_and_removed_are_conflicts() {
    let ours = painted(painted(base(), "Ground", &[(2, 2, 7)]), "Props", &[(8, 3, 1)]);
    let theirs = rearranged(painted(base(), "Ground", &[(2, 2, 8)]), |layers| layers.truncate(1));
    let (map, conflicts) = merge(&base(), &ours, &theirs, Side::Ours);
    assert_eq!(
        conflicts,
        [
            "the art layer \"Props\": ours has changed it, theirs has none",
            "the cell of the art layer \"Ground\" at (2, 2): ours has cave: 7, theirs has cave: 8",
        ]
    );
    assert_eq!((map, merge(&base(), &ours, &theirs, Side::Theirs).0), (ours, theirs));
}

#[test]
fn a_new_order_and_new_layers_from_both_sides_are_all_kept() {
    let ours = rearranged(painted(base(), "Roof", &[(1, 1, 2)]), |layers| layers.swap(0, 1));
    let theirs = rearranged(painted(base(), "Rugs", &[(2, 3, 3)]), |layers| layers.swap(1, 2));
    let (map, conflicts) = merge(&base(), &ours, &theirs, Side::Theirs);
    assert_eq!(
        Vec::from_iter(map.layers().iter().map(|layer| &layer.name)),
        ["Props", "Ground", "Rugs", "Roof"]
    );
    assert!(conflicts.is_empty());
}

#[test]
fn tiles_written_over_a_map_keep_its_art_and_another_map_says_what_it_drops() {
    let (old, mut new) = (themed(base(), "moss"), reframed(&valid(), -2, 0, 19, 7));
    assert_eq!(dropped_details(&old, &new), ["1 room theme", "2 art layers"]);
    inherit_details(&mut new, &old);
    assert_eq!(new, reframed(&old, -2, 0, 19, 7));
}

#[test]
fn a_tileset_or_a_theme_that_the_kit_lacks_is_named() {
    let problems = |tileset: &str, theme: &str| {
        let text = format!(
            "(version: 1, tilesets: {{{tileset:?}: (image: \"a.png\", size: 8)}}, themes: {{{theme:?}: ()}})"
        );
        let setup = Setup { kit: Arc::new(Kit::read(KitSource::of_text(text)).unwrap()), ..Setup::default() };
        let problems = Validator::default().check(&Level::lenient(themed(base(), "moss"), &setup).0);
        let unknown = problems.into_iter().filter(|problem| problem.rule.name == "unknown-art");
        unknown.map(|problem| format!("{}; {}", problem.message, problem.help.unwrap())).collect::<Vec<_>>()
    };
    assert!(problems("Cave", "moss").is_empty());
    let found = problems("caves", "mass");
    assert_eq!(found.len(), 3);
    assert!(
        found[0].ends_with("tileset `cave` at (2, 2), which the kit lacks; did you mean `caves`?"),
        "{found:?}"
    );
    assert!(
        found[2].ends_with("has the theme `moss`, which the kit lacks; did you mean `mass`?"),
        "{found:?}"
    );
}

fn repainted() -> impl Strategy<Value = Map> {
    let stroke = (prop::sample::select(vec!["Ground", "Props", "Roof"]), (0..17, 0..7, 0..3u32));
    (prop::collection::vec(stroke, 0..8), 0..4usize, any::<bool>()).prop_map(
        |(strokes, removed, is_reversed)| {
            let map = strokes.into_iter().fold(base(), |map, (layer, cell)| painted(map, layer, &[cell]));
            rearranged(map, |layers| {
                layers.drain(removed.min(layers.len())..(removed + 1).min(layers.len()));
                if is_reversed {
                    layers.reverse();
                }
            })
        },
    )
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_only_one_side_did_to_the_art_is_the_merge(edited in repainted()) {
        for (ours, theirs) in [(&edited, &base()), (&base(), &edited), (&edited, &edited)] {
            prop_assert_eq!(merge(&base(), ours, theirs, Side::Ours), (edited.clone(), vec![]));
        }
    }
}
