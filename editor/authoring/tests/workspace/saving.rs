//! Saving, exporting, and files that change on disk.

use super::*;

#[test]
fn agreeing_to_a_loss_holds_until_the_details_change() {
    let home = Home::new();
    let mut user = home.user_of("a.npy");
    user.type_name("Crypt");
    user.save();
    user.answer("This format would lose something", "Save without them");
    user.paint(Tile::Wall, 4, 3);
    user.save();
    assert!(user.questions.is_empty() && !user.map().is_unsaved());
    user.type_name("Tomb");
    user.save();
    user.answer("This format would lose something", "Cancel");
}

#[test]
fn consent_to_replace_one_name_does_not_cover_that_name_with_an_extension() {
    let home = Home::new();
    home.save("b.ron", &["#"]);
    let mut user = home.user_of("a.ron");
    let to = authoring::workspace::Destination { path: home.path("b"), may_replace: true, may_lose: false };
    user.request(FileRequest::SaveTo { map: user.id(), to, then: AfterSaving::GoOn });
    user.answer("Replace the file?", "Cancel");
    assert_eq!(home.load("b.ron").width(), 1);
}

#[test]
fn an_export_asks_before_replacing_and_leaves_the_map_unsaved_at_its_own_file() {
    let home = Home::new();
    let mut user = home.user_of("a.ron");
    user.paint(Tile::Wall, 4, 3);
    user.request(FileRequest::Export {
        map: user.id(),
        to: home.save("a.csv", &["#"]).into(),
        kind: ExportKind::Copy,
    });
    user.answer("Replace the file?", "Replace");
    assert_eq!(&home.load("a.csv"), user.map().bench.map());
    assert!(user.map().is_unsaved() && user.map().name() == "a.ron");
}

#[test]
fn a_change_on_disk_is_taken_in_unless_there_are_edits_or_it_cannot_be_read() {
    let home = Home::new();
    let mut user = home.user_of("a.ron");
    home.save("a.ron", &["ooo"]);
    user.request(FileRequest::NoticeChangesOnDisk);
    assert_eq!(user.map().bench.map(), &home.load("a.ron"));

    fs::write(home.path("a.ron"), "<<<<<<< HEAD").unwrap();
    user.request(FileRequest::NoticeChangesOnDisk);
    assert!(user.has_been_told("Not reloaded"));
    user.save();
    user.answer("Replace the changed file?", "Replace it");

    user.type_name("Crypt");
    home.save("a.ron", &["%%%%"]);
    user.request(FileRequest::NoticeChangesOnDisk);
    user.answer("a.ron has changed on disk", "Keep my edits");
    assert_eq!(user.map().bench.details().name.as_deref(), Some("Crypt"));

    fs::remove_file(home.path("a.ron")).unwrap();
    user.request(FileRequest::NoticeChangesOnDisk);
    assert!(user.has_been_told("a.ron is no longer on disk"));
}

#[test]
fn a_new_map_is_saved_as_tiles_with_a_word_about_its_numbers_but_no_question() {
    let home = Home::new();
    let mut user = home.user();
    let map = authoring::new_map::with_starting_numbers(Map::new(8, 8).unwrap());
    let id = user.workspace.maps.add_untitled("Untitled", map);
    user.request(FileRequest::Export { map: id, to: home.path("a.csv").into(), kind: ExportKind::Copy });
    user.request(FileRequest::SaveTo { map: id, to: home.path("a.npy").into(), then: AfterSaving::GoOn });
    user.paint(Tile::Wall, 4, 3);
    user.save();
    assert!(user.questions.is_empty() && !user.map().is_unsaved() && home.path("a.csv").exists());
    assert!(user.has_been_told("will not scale with the party"));
    user.type_name("Crypt");
    user.save();
    user.answer("This format would lose something", "Cancel");
}
