//! A kit's enemies, as the commands take them.

use serde_json::json;

use crate::Folder;

const KIT: &str = r#"(version: 1, enemies: {
    "bat": (like: "skeleton", health: 30, speed: 5),
    "reaper": (attacks: {"blow": (reach: 20, damage: 60, when: "start", windup_seconds: 0)}),
})"#;

fn folder_with(fields: &str, encounter: &str) -> Folder {
    let rows = r#""                 ", " ############### ", " #...#.....#...# ", " #.S.+.....+.B.# ",
        " #...#.....#...# ", " ############### ", "                 ""#;
    let rooms = format!("[(at: (7, 3), encounter: {encounter})]");
    let folder = Folder::new();
    folder.write("kit.ron", KIT);
    folder
        .write("a.ron", &format!("(version: 2, kit: \"kit.ron\", {fields} rooms: {rooms}, tiles: [{rows}])"));
    folder
}

#[test]
fn a_kits_species_are_valid_counted_and_tuned_by_a_rules_file() {
    let folder = folder_with(r#"boss: "bat","#, r#"{"Bat": 2, "reaper": 1}"#);
    folder.editor("validate a.ron").exits(0);
    let info = folder.editor("info a.ron --format json").exits(0).json();
    assert_eq!(info["rooms"][1]["enemies_by_kind"], json!({"bat": 2, "reaper": 1}));

    folder.write("soft.rules.ron", "(bat: (arrow: (damage: 0)), reaper: (blow: (damage: 7)))");
    let report =
        folder.editor("simulate a.ron --runs 3 --rules soft.rules.ron --format json").exits(0).json();
    assert_eq!(report["files"][0]["damage"], json!(21.0), "{report}");
}

#[test]
fn a_species_that_the_kit_lacks_is_reported_stood_in_for_and_kept() {
    let folder = folder_with("", "(batt: 2)");
    folder.editor("validate a.ron").exits(1).says("unknown-species").says("did you mean `bat`?");
    let simulated = folder.editor("simulate a.ron --runs 3");
    assert!(simulated.stderr.contains("the kit has no enemy \"batt\""), "{}", simulated.stderr);
    folder.editor("convert a.ron b.ron").exits(0);
    assert_eq!(folder.load("b.ron"), folder.load("a.ron"));
}
