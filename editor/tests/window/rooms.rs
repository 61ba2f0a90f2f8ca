//! Editing whole rooms in the window, by what can be seen there.

use super::*;

impl Home {
    /// The example dungeon, with the rooms tool in hand.
    fn open_crypt(&self) -> Window {
        let path = self.path("crypt.ron");
        std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/../maps/crypt.ron"), &path).unwrap();
        let mut window = self.open(&[&path]);
        window.settle();
        window.click("Edit rooms Q");
        window
    }
}

impl Window {
    fn steps(&self) -> Vec<&str> {
        let history = self.bench().document().history();
        history.labels().take(history.applied()).collect()
    }

    fn faults(&mut self) -> Vec<&'static str> {
        self.settle();
        let problems = &self.0.state().map().unwrap().analysis().unwrap().problems;
        let faults = problems.iter().filter(|it| it.severity != authoring::validation::Severity::Note);
        faults.map(|problem| problem.rule.name).collect()
    }
}

#[test]
fn a_room_with_two_corridors_moves_in_one_drag_and_leaves_no_problem() {
    let home = Home::new();
    let mut window = home.open_crypt();
    window.drag(&[(44, 17), (44, 15), (46, 14)]);
    assert_eq!((window.faults(), window.steps()), (vec![], vec!["Move Ossuary"]));
    window.drag(&[(20, 58), (17, 60)]);
    assert_eq!((window.faults(), window.steps().len()), (vec![], 2));
    assert!(!window.shows("Undo it"));
}

#[test]
fn the_buttons_above_the_map_split_merge_and_turn() {
    let home = Home::new();
    let mut window = home.open_crypt();
    window.click("Split");
    window.drag(&[(53, 36)]);
    window.click("Merge");
    window.drag(&[(45, 36), (55, 36)]);
    window.key(Key::Escape);
    window.drag(&[(20, 58)]);
    window.click("Flip upside down");
    window.click("Duplicate");
    assert_eq!(
        window.steps(),
        ["Split Nave", "Merge Nave", "Flip Embalmer's Room", "Duplicate Embalmer's Room"]
    );
    assert!(window.shows("The copy has no way in yet"));
}

#[test]
fn a_deletion_that_cuts_the_boss_off_says_so_and_connect_mends_it() {
    let home = Home::new();
    let mut window = home.open_crypt();
    window.drag(&[(79, 45)]);
    window.key(Key::Delete);
    assert!(window.shows("Players can no longer reach the Tomb of the Double"));
    window.click("Undo it");
    assert!(window.steps().is_empty() && !window.shows("no longer reach"));

    window.drag(&[(79, 45)]);
    window.click("Delete");
    assert_eq!(window.faults(), ["boss-unreachable"]);
    // Otherwise the tool has a button of the same name.
    window.key(Key::B);
    window.click("Connect");
    assert_eq!(
        (window.faults(), window.steps()),
        (vec![], vec!["Delete corridor", "Connect Tomb of the Double"])
    );
}

#[test]
fn a_long_corridor_is_kept_empty_with_one_click() {
    let home = Home::new();
    let mut map = Map::new(90, 20).unwrap();
    for left in [3, 75] {
        let floor = formats::Rect::new(Pos::new(left, 5), 10, 10);
        map.fill(floor.grown(1), Tile::Wall);
        map.fill(floor, Tile::Floor);
    }
    formats::save(&map, home.path("far.npy")).unwrap();
    let mut window = home.open(&[&home.path("far.npy")]);
    let enemies = |window: &Window| {
        let layout = level::layout::Layout::of(window.bench().map());
        layout.rooms().map(|(room, _)| layout.enemies(room)).sum::<u32>()
    };
    window.key(Key::C);
    window.drag(&[(8, 10), (80, 10)]);
    assert!(window.shows("A corridor this long is a chamber, and gets 1 enemy"));
    assert_eq!(enemies(&window), 1);
    window.click("Keep it empty");
    assert_eq!((enemies(&window), window.shows("is a chamber, and")), (0, false));
}
