//! File > Publish.

use std::fs;

use super::web_player::{empty_player, game_in};
use super::*;

fn publish(window: &mut Window, name: &str) {
    window.click("File");
    window.0.get_by_label_contains("Publish for a browser…").click();
    window.frames();
    window.enter(name);
}

#[test]
fn the_map_is_published_as_it_is_drawn_and_in_the_chosen_mode_once_there_is_a_player() {
    let home = Home::new();
    let places = Places {
        config: home.path(""),
        data: home.path("data"),
        program: home.path("bin/editor"),
        assets: None,
    };
    let mut window = Window::open(places, &[&home.save("dungeon.npy", &DUNGEON)]);
    publish(&mut window, "game.html");
    window.wait_for("run `packaging/web`");
    window.key(Key::Escape);

    fs::create_dir(home.path("web")).unwrap();
    fs::write(home.path("web/web-player.html"), empty_player()).unwrap();
    fs::write(home.path("game.html"), "theirs").unwrap();
    window.drag(&[(6, 3)]);
    window.click("Game mode");
    window.click("Arena");
    publish(&mut window, "game");
    assert_eq!(fs::read_to_string(home.path("game.html")).unwrap(), "theirs");
    window.click("Replace");
    window.wait_for("Published ");
    let game = game_in(&home.path("game.html"));
    assert_eq!((game.title.as_str(), game.level.mode), ("dungeon", level::ModeKind::Arena));
    assert_eq!(game.level.map.tile(Pos::new(6, 3)), Tile::Wall);
}
