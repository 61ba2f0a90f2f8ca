//! Settling a merge that real git has stopped.

use std::process::Command;

use super::*;

const FILE: &str = "level[1].npy";

impl Home {
    fn run(&self, program: &str, arguments: &str) -> String {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).args(arguments.split(' '));
        command.env("GIT_CONFIG_GLOBAL", self.path("no-config")).env("GIT_CONFIG_NOSYSTEM", "1");
        String::from_utf8(command.output().expect("these tests need git").stdout).unwrap()
    }

    fn git(&self, arguments: &str) -> String {
        self.run("git", &format!("-c user.name=Ann -c user.email=ann@example.com {arguments}"))
    }

    fn commit(&self, message: &str, changes: &[(i32, i32, Tile)]) {
        let mut map = Map::from_rows(DUNGEON).unwrap();
        changes.iter().for_each(|&(x, y, tile)| map.set(Pos::new(x, y), tile));
        formats::save(&map, self.path(FILE)).unwrap();
        self.git("add -A");
        self.git(&format!("commit -q -m {message}"));
    }

    /// Both branches change (6, 3) and (16, 5), and only theirs (11, 3).
    fn with_two_branches(has_driver: bool) -> Home {
        let home = Home::new();
        home.git("init -q -b main");
        if has_driver {
            home.run(env!("CARGO_BIN_EXE_editor"), "git-setup");
        }
        home.commit("base", &[]);
        home.git("checkout -q -b theirs");
        home.commit(
            "pillars",
            &[(6, 3, Tile::InnerWall), (16, 5, Tile::InnerWall), (11, 3, Tile::InnerWall)],
        );
        home.git("checkout -q main");
        home.commit("walls", &[(6, 3, Tile::Wall), (16, 5, Tile::Wall)]);
        home
    }
}

#[test]
fn conflicts_are_picked_by_place_and_the_result_is_staged_with_or_without_the_driver() {
    for has_driver in [true, false] {
        let home = Home::with_two_branches(has_driver);
        home.git("merge theirs");
        let mut window = home.open(&[&home.path(FILE)]);
        window.wait_for("2 of 2 conflicts to settle");
        assert!(window.shows("Theirs is Ann: pillars"));
        window.click("Take theirs here");
        window.click("Save and mark as settled");
        assert!(window.bench().document().is_modified(), "one conflict is still open");
        window.click("Go to conflict 2");
        window.settle();
        window.click("Take ours here");
        window.click("Save and mark as settled");
        window.wait_for("settled and staged");

        let saved = formats::load(home.path(FILE)).unwrap().into_map();
        let tiles = [(6, 3), (16, 5), (11, 3)].map(|(x, y)| saved.tile(Pos::new(x, y)));
        assert_eq!(tiles, [Tile::InnerWall, Tile::Wall, Tile::InnerWall]);
        assert_eq!(home.git("ls-files --unmerged"), "");
        assert!(!window.shows("Merge"));
    }
}

#[test]
fn a_merge_that_stops_or_is_given_up_while_the_map_is_open_is_noticed() {
    let home = Home::with_two_branches(true);
    let mut window = home.open(&[&home.path(FILE)]);
    window.settle();
    assert!(!window.shows("Merge"));
    home.git("merge theirs");
    window.0.event(Event::WindowFocused(true));
    window.wait_for("2 of 2 conflicts to settle");
    window.wait_until(|window| window.tile(11, 3) == Tile::InnerWall);
    home.git("merge --abort");
    window.0.event(Event::WindowFocused(true));
    window.wait_until(|window| !window.shows("conflicts to settle") && window.tile(11, 3) == Tile::Floor);
}
