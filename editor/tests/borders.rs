//! Which crates may depend on which.

use std::collections::BTreeSet;
use std::process::Command;

const NETWORK: [&str; 4] = ["tokio", "quinn", "socket2", "doppelforge-playtest"];
const EDITOR: [&str; 2] = ["doppelforge", "doppelforge-authoring"];
const GUI: [&str; 3] = ["egui", "eframe", "doppelforge-player"];

/// Every package that goes into a build with these arguments.
fn packages_in(build: &str) -> BTreeSet<String> {
    let output = Command::new(env!("CARGO"))
        .args(["tree", "--offline", "--edges", "normal,build", "--prefix", "none"])
        .args(build.split(' '))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let tree = String::from_utf8(output.stdout).unwrap();
    tree.lines().filter_map(|line| line.split(' ').next()).map(str::to_owned).collect()
}

#[track_caller]
fn assert_free_of(build: &str, forbidden: &[&str]) {
    let (used, whole_program) = (packages_in(build), packages_in("-p doppelforge"));
    for &name in forbidden {
        assert!(whole_program.contains(name), "there is no package {name} to keep out");
        assert!(!used.contains(name), "`cargo tree {build} -i {name}` shows how {name} got in");
    }
}

#[test]
fn the_crates_that_a_browser_runs_need_no_sockets_and_no_editor() {
    for build in ["-p doppelforge-protocol", "-p doppelforge-player", "-p doppelforge-web"] {
        assert_free_of(build, &[NETWORK.as_slice(), &EDITOR].concat());
    }
}

#[test]
fn the_headless_build_needs_no_gui() {
    assert_free_of("-p doppelforge --no-default-features", &GUI);
}
