//! Closing and quitting.

use super::*;

#[test]
fn quitting_asks_about_each_unsaved_map_and_stops_at_a_cancel() {
    let home = Home::new();
    let mut user = home.user_of("a.ron");
    user.paint(Tile::Wall, 4, 3);
    user.open(home.save("untouched.ron", &DUNGEON));
    user.open(home.save("b.ron", &DUNGEON));
    user.paint(Tile::Wall, 4, 3);

    user.request(FileRequest::Quit);
    user.answer("Save a.ron?", "Save");
    user.answer("Save b.ron?", "Cancel");
    assert!(!user.has_quit());
    user.request(FileRequest::Quit);
    user.answer("Save b.ron?", "Don't save");
    assert!(user.has_quit());
    assert_eq!(
        ["a.ron", "b.ron"].map(|name| home.load(name).tile(Pos::new(4, 3))),
        [Tile::Wall, Tile::Floor]
    );
}

#[test]
fn a_close_goes_on_through_every_question_that_its_save_raises() {
    let home = Home::new();
    home.save("a.ron", &["#"]);
    let mut user = home.user_of("a.npy");
    user.type_name(" Crypt ");
    user.request(FileRequest::Close(user.id()));
    user.answer("Save a.npy?", "Save");
    user.answer("This format would lose something", "Save as .ron");
    user.answer("Replace the file?", "Replace");
    assert!(user.workspace.maps.front().is_none());
    assert_eq!(home.load("a.ron").details().name.as_deref(), Some("Crypt"));
}

#[test]
fn a_map_whose_save_fails_stays_open_and_the_editor_does_not_quit() {
    let home = Home::new();
    let mut user = home.user();
    let map = user.workspace.maps.add_untitled("Untitled", Map::new(9, 9).unwrap());
    user.paint(Tile::Wall, 4, 3);
    user.request(FileRequest::Quit);
    user.answer("Save Untitled?", "Save");
    let Some(Effect::AskWhereToSave { then, .. }) = user.other_effects.pop() else {
        panic!("it did not ask where")
    };
    user.request(FileRequest::SaveTo { map, to: home.path("missing/a.ron").into(), then });
    user.answer("The map was not saved", "Close");
    assert!(user.map().is_unsaved() && !user.has_quit());
}

#[test]
fn closing_a_map_behind_leaves_the_front_one_in_front() {
    let home = Home::new();
    let mut user = home.user_of("a.ron");
    let behind = user.id();
    user.open(home.save("b.ron", &DUNGEON));
    user.open(home.save("c.ron", &DUNGEON));
    user.open(home.path("b.ron"));
    user.request(FileRequest::Close(behind));
    assert_eq!(user.map().name(), "b.ron");
}
