//! `doppelforge.ron`.

use std::fs;

use authoring::project::{FILE_NAME, Limits, Project};
use authoring::validation::{Rule, Severity, Validator};

const VERSION_1: &str = include_str!("../fixtures/project-version-1.ron");

#[test]
fn version_1_opens() {
    let project = Project::from_ron(VERSION_1).unwrap();
    let mut expected = Validator::default();
    let names = ["useless-door", "no-boss", "unreachable-room", "reserved-tile"];
    for (name, level) in
        names.into_iter().zip([Some(Severity::Error), Some(Severity::Warning), Some(Severity::Note), None])
    {
        expected.set_level(Rule::named(name).unwrap(), level);
    }
    assert_eq!((project.validator(), project.denies_warnings()), (expected, true));
    assert_eq!(
        project.limits(),
        Limits { max_deaths: Some(2.5), max_minutes: Some(12.0), target_tolerance: None }
    );
}

#[test]
fn version_2_opens_with_its_kit() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join(FILE_NAME), include_str!("../fixtures/project-version-2.ron")).unwrap();
    let project = Project::for_map(&root.path().join("crypt.ron")).unwrap();
    assert!(project.kit_finder().unwrap().has_kit(None) && project.denies_warnings());
}

#[test]
fn the_nearest_file_above_the_map_applies() {
    let root = tempfile::tempdir().unwrap();
    let deep = root.path().join("maps/act 1");
    fs::create_dir_all(&deep).unwrap();
    fs::write(root.path().join(FILE_NAME), format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))).unwrap();
    assert!(Project::for_map(&deep.join("crypt.npy")).unwrap().denies_warnings());
    fs::write(root.path().join("maps").join(FILE_NAME), "(version: 1)").unwrap();
    assert!(!Project::for_map(&deep.join("crypt.ron")).unwrap().denies_warnings());
    fs::write(deep.join(FILE_NAME), " ".repeat(65_537)).unwrap();
    assert!(
        Project::for_map(&deep.join("crypt.npy")).unwrap_err().to_string().contains("the limit is 65536")
    );
}

#[test]
fn mistakes_are_named() {
    for (text, cause) in [
        ("(version: 3, lights: 1)", "has version 3"),
        ("(version: 1,\n  simulate: (max_death: 1))", "line 2, column 14"),
        (r#"(version: 1, validate: (levels: {"laek": allow}))"#, "no rule \"laek\""),
        (r#"(version: 1, validate: (levels: {"leak": off}))"#, "allow"),
        (r#"(version: 1, validate: (levels: {"unreadable": allow}))"#, "always an error"),
        (r#"(version: 1, validate: (levels: {"leak": allow, "leak": error}))"#, "duplicate key"),
        (r#"(version: 1, game: "doom")"#, "no game \"doom\""),
        ("(version: 1, simulate: (max_minutes: NaN))", "from 0 up"),
        (&format!("(version: 1, x: {}", "[".repeat(60_000)), "`x`"),
    ] {
        let message = Project::from_ron(text).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_mapping_is_written_as_text_that_reads_the_same() {
    let project = Project::from_ron(include_str!("../fixtures/project-2-import.ron")).unwrap();
    let mapping = project.usual_mapping().unwrap();
    assert_eq!((mapping.layers.len(), mapping.layers[1].tiles.len(), mapping.objects.len()), (3, 4, 7));
    let again = Project::from_ron(&format!("(version: 2, import: {})", mapping.to_ron())).unwrap();
    assert_eq!(again.usual_mapping(), Some(mapping));
}
