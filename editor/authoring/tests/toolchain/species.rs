//! Species that a kit adds, or lacks, in validation, diffs and merges.

use std::sync::Arc;

use authoring::enemies::{as_objects, count_by_species};
use authoring::merge::Side;
use authoring::naming::noun;
use authoring::validation::Validator;
use formats::{Encounter, Map, Pos};
use level::kit::{Kit, KitSource};
use level::{Level, Setup};

use crate::merge::merge;
use crate::validation::{mended, only, rules};
use crate::{holding, level, object, valid, with_room};

fn with_groups(map: Map, groups: &[(&str, u16)]) -> Map {
    let encounter =
        groups.iter().try_fold(Encounter::default(), |all, &(name, count)| all.with_species(name, count));
    with_room(map, (7, 3), |room| room.encounter = encounter.ok())
}

/// In an encounter, placed, and as the boss.
fn naming(species: &str) -> Map {
    let mut map = with_groups(valid(), &[(species, 2)]);
    map.details_mut().boss = Some(species.to_owned());
    holding(map, [("e", object("enemy", 9, 3).with("species", species))])
}

#[test]
fn a_misspelt_species_is_one_problem_whose_fix_corrects_every_use() {
    let problem = only(&naming("slim"), "unknown-species");
    assert_eq!(
        problem.message,
        "the kit has no enemy \"slim\": the boss; the encounter at (7, 3); the placed enemy at (9, 3)"
    );
    assert_eq!(problem.help.as_deref(), Some("did you mean `slime`?"));
    assert_eq!(mended(&naming("slim"), &problem), naming("slime"));

    let both = with_groups(valid(), &[("slim", 1), ("slime", 2)]);
    assert_eq!(mended(&both, &only(&both, "unknown-species")), with_groups(valid(), &[("slime", 3)]));
}

#[test]
fn a_kits_species_and_its_numbers_are_known_only_with_the_kit() {
    let mut map = naming("Giant Bat");
    map.details_mut().rules.set("giant_bat.health", 5.0);
    assert_eq!(rules(&map), ["bad-override", "unknown-species"]);
    let kit = Kit::read(KitSource::of_text(r#"(version: 1, enemies: {"giant bat": ()})"#)).unwrap();
    let (level, _) = Level::lenient(map, &Setup { kit: Arc::new(kit), ..Setup::default() });
    let problems = Validator::default().check(&level);
    assert!(problems.is_empty(), "{problems:?}");
}

#[test]
fn a_species_that_the_kit_lacks_keeps_its_name_when_counted_or_placed_by_hand() {
    let level = level(&with_groups(valid(), &[("wyrm", 2), ("slime", 1)]));
    let room = level.layout.room_at(Pos::new(7, 3)).unwrap();
    assert_eq!(count_by_species(&level, room, 1), [("slime".into(), 1), ("wyrm".into(), 2)].into());
    let mut placed: Vec<_> = as_objects(&level, room, 1).map(|enemy| noun(&enemy)).collect();
    placed.sort();
    assert_eq!(placed, ["slime", "wyrm", "wyrm"]);
}

#[test]
fn encounters_of_any_species_and_the_choice_of_boss_are_compared_and_merged() {
    let (ours, mut theirs) = (with_groups(valid(), &[("giant_bat", 2)]), valid());
    theirs.details_mut().boss = Some("wyrm".to_owned());
    let (merged, conflicts) = merge(&valid(), &ours, &theirs, Side::Ours);
    assert_eq!((&merged, conflicts), (&with_groups(theirs, &[("giant_bat", 2)]), vec![]));
    assert_eq!(crate::diff::diff(&valid(), &merged).details, [r#"choice of boss none → "wyrm""#]);
    assert!(crate::diff::rooms(&valid(), &merged)[0].ends_with("encounter none → 2 giant bats"));
}
