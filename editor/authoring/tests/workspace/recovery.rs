//! Copies of unsaved work.

use authoring::editing::Pattern;
use authoring::open_map::KitEdit;
use formats::{Note, Object, Rect};

use super::*;

const OFFER: FileRequest = FileRequest::OfferRecoveries { even_if_none: false };

impl User {
    fn wait_for_copy(&mut self) {
        self.wait_while(|workspace| workspace.maps.iter().any(OpenMap::is_keeping_a_copy));
    }
}

fn files_kept(home: &Home) -> usize {
    fs::read_dir(home.path("recovery")).into_iter().flatten().count()
}

#[test]
fn work_is_offered_only_after_its_editor_is_gone_with_what_was_being_typed() {
    let home = Home::new();
    let mut crashed = home.user_of("a b.npy");
    crashed.paint(Tile::Wall, 4, 3);
    crashed.type_name("Cry");
    crashed.wait_for_copy();
    let mut user = home.user();
    user.request(OFFER);
    assert!(user.questions.is_empty());

    drop(crashed);
    user.request(OFFER);
    user.answer("Recover unsaved work?", "Not now");
    user.open(home.path("a b.npy"));
    user.answer("Recover unsaved work?", "Recover");
    let map = user.map().bench.map();
    assert_eq!((map.tile(Pos::new(4, 3)), map.details().name.as_deref()), (Tile::Wall, Some("Cry")));
    assert!(user.questions.is_empty() && files_kept(&home) > 0);
    user.map().bench.undo();
    user.wait_for_copy();
    assert_eq!(files_kept(&home), 0);
}

#[test]
fn art_is_recovered_even_on_a_map_whose_own_format_cannot_hold_it() {
    let home = Home::new();
    let (mut crashed, mut toolbox) = (home.user_of("a.npy"), Toolbox::default());
    toolbox.choose_art(Pattern::of_tileset("cave", 4, Rect::new(Pos::ZERO, 2, 1)).unwrap());
    crashed.map().bench.press(&toolbox, Pos::new(4, 3), Keys::default());
    crashed.map().bench.release(&mut toolbox);
    crashed.wait_for_copy();
    let painted = crashed.map().bench.map().clone();
    drop(crashed);
    let mut user = home.user();
    user.request(OFFER);
    user.answer("Recover unsaved work?", "Recover");
    assert_eq!((user.map().bench.map(), painted.layers()[0].cells.count()), (&painted, 2));
}

#[test]
fn objects_notes_and_a_kit_that_the_saved_map_does_not_name_yet_are_recovered() {
    let home = Home::new();
    let mut crashed = home.user_of("a.ron");
    let path = ["enemies", "slime", "health"].map(str::to_owned).to_vec();
    crashed.map().edit_kit(KitEdit::Set { path, ron: Some("777".to_owned()) });
    crashed.map().edit_kit(KitEdit::Finish);
    let key = Object::new("key", Pos::new(4, 3));
    crashed.map().bench.edit_details("Place", |details| _ = details.objects.insert("key1".to_owned(), key));
    crashed.map().bench.receive_note(Note::new("Too dark", Pos::new(4, 3))).unwrap();
    crashed.wait_for_copy();
    let details = crashed.map().bench.details().clone();
    assert_eq!((details.objects.len(), details.notes.len(), details.kit.is_some()), (1, 1, true));
    drop(crashed);

    let mut user = home.user();
    user.request(OFFER);
    user.answer("Recover unsaved work?", "Recover");
    user.wait_while(|workspace| workspace.maps.iter().any(OpenMap::is_busy));
    assert_eq!(*user.map().bench.details(), details);
    assert!(user.map().game.setup.kit.source().text.contains("777"));
}

#[test]
fn a_copy_that_was_due_is_not_written_after_a_save() {
    let home = Home::new();
    let mut user = home.user_of("a.ron");
    user.paint(Tile::Wall, 4, 3);
    user.keep_up();
    user.save();
    user.wait_for_copy();
    assert_eq!(files_kept(&home), 0);
}

#[test]
fn a_copy_that_cannot_be_written_is_reported_once() {
    let home = Home::new();
    fs::write(home.path("recovery"), "a file, where the folder should be").unwrap();
    let mut user = home.user_of("a.ron");
    for x in [4, 5] {
        user.paint(Tile::Wall, x, 3);
        user.wait_for_copy();
    }
    assert!(
        matches!(&user.notices[..], [only] if only.starts_with("Unsaved work would not survive a crash"))
    );
}

#[test]
fn a_version_1_copy_is_recovered_or_discarded() {
    for (button, maps) in
        [("Recover", vec![Map::from_rows(["####", "#S.#", "####"]).unwrap()]), ("Discard it", vec![])]
    {
        let home = Home::new();
        fs::create_dir(home.path("recovery")).unwrap();
        fs::write(home.path("recovery/1-1.ron"), include_str!("../fixtures/recovery-v1.ron")).unwrap();
        let mut user = home.user();
        user.request(OFFER);
        assert!(user.questions[0].text.contains("/maps/crypt.npy"));
        user.answer("Recover unsaved work?", button);
        assert!(user.workspace.maps.iter().map(|open| open.bench.map()).eq(&maps));
        assert_eq!(home.path("recovery/1-1.ron").exists(), !maps.is_empty());
    }
}
