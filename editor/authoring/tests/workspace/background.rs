//! What workers do for an open map: analysis, fixes and comparisons.

use std::sync::Arc;

use authoring::editing::RoomKey;
use authoring::open_map::FixRequest;
use level::layout::RoomId;

use super::*;

#[test]
fn typing_a_name_analyses_nothing_until_it_is_finished_as_one_step() {
    let home = Home::new();
    let mut user = home.user_of("a.ron");
    user.settle();
    let before = user.map().analysis().unwrap().clone();
    let room = RoomKey::of(&before.level.layout, before.origin, RoomId(2));
    for name in ["L", "La", "Lair "] {
        user.map().bench.type_detail(DetailEdit::RoomName(room, name.to_owned()));
        user.settle();
        assert!(Arc::ptr_eq(user.map().analysis().unwrap(), &before));
    }
    user.map().bench.finish_typing();
    user.settle();
    assert_eq!(user.map().analysis().unwrap().level.layout.name(RoomId(2)), Some("Lair"));
    assert_eq!(user.map().bench.document().history().applied(), 1);
}

#[test]
fn a_form_made_from_an_old_analysis_still_edits_its_room() {
    let home = Home::new();
    let mut user = home.user_of("a.ron");
    user.settle();
    let old = user.map().analysis().unwrap().clone();
    user.paint(Tile::Wall, -3, 0);
    user.map().bench.type_detail(DetailEdit::RoomName(
        RoomKey::of(&old.level.layout, old.origin, RoomId(2)),
        "Lair".into(),
    ));
    user.map().bench.finish_typing();
    user.settle();
    assert_eq!(user.map().analysis().unwrap().level.layout.name(RoomId(2)), Some("Lair"));
}

#[test]
fn a_save_waits_for_the_fix_that_was_asked_for_before_it() {
    let home = Home::new();
    let mut user = home.user_of("a.ron");
    user.paint(Tile::Void, 4, 2);
    user.save();
    user.map().fix(FixRequest::AllSafe);
    assert!(user.map().is_unsaved());
    user.save();
    assert_eq!(home.load("a.ron"), Map::from_rows(DUNGEON).unwrap());
    user.settle();
    assert!(user.has_been_told("Applied the safe fixes"));
}

#[test]
fn a_fix_found_before_the_map_grew_is_not_applied_in_the_wrong_place() {
    let home = Home::new();
    let mut user = home.user_of("a.ron");
    user.paint(Tile::Void, 4, 2);
    user.settle();
    let fix = user.map().analysis().unwrap().problems[0].fix.clone().unwrap();
    user.paint(Tile::Wall, -3, 0);
    user.map().fix(FixRequest::One(fix));
    user.settle();
    assert!(user.has_been_told("The map has grown"));
    assert_eq!(user.map().bench.document().history().applied(), 2);
}

#[test]
fn each_of_several_recordings_opened_at_once_is_read() {
    let home = Home::new();
    let mut user = home.user();
    for name in ["a", "b"] {
        user.open(home.path(name).with_extension(sim::recording::EXTENSION));
    }
    user.settle();
    assert_eq!(user.questions.len(), 2);
}

#[test]
fn a_comparison_reads_the_layer_that_the_map_was_opened_on() {
    let home = Home::new();
    for (name, dungeon) in [("new.tmx", "4,4,4"), ("old.tmx", "4,2,4")] {
        let layer = |name, cells| {
            format!(
                r#"<layer name="{name}" width="3" height="1"><data encoding="csv">{cells}</data></layer>"#
            )
        };
        let layers = layer("decor", "8,8,8") + &layer("dungeon", dungeon);
        let tileset = r#"<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="8" columns="8"/>"#;
        fs::write(
            home.path(name),
            format!(r#"<map orientation="orthogonal" width="3" height="1">{tileset}{layers}</map>"#),
        )
        .unwrap();
    }
    let mut user = home.user();
    user.request(FileRequest::Open { path: home.path("new.tmx"), layer: Some("dungeon".into()) });
    user.map().compare_with_file(home.path("old.tmx"));
    user.settle();
    assert_eq!(user.map().analysis().unwrap().diff.as_ref().unwrap().tiles, [(Tile::Wall, Tile::Floor, 1)]);
}

#[test]
fn a_worker_that_panics_says_so_and_takes_the_next_job() {
    let home = Home::new();
    let mut user = home.user_of("a.ron");
    user.map().compare_with("nothing", || panic!("a slip"));
    user.settle();
    assert_eq!(
        user.questions[0].text,
        "Reading the other version failed, through a fault in Doppelforge: a slip"
    );
    user.map().compare_with_file(home.path("a.ron"));
    user.settle();
    assert!(user.map().analysis().unwrap().diff.as_ref().unwrap().is_empty());
}
