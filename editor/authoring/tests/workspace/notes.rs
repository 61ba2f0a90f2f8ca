//! Where notes are saved: in a RON map, and beside any other.

use authoring::editing::NoteEdit;
use formats::Note;

use super::*;

const RELEASED: &str = include_str!("../fixtures/version-1.notes");

impl User {
    fn pin(&mut self, text: &str) {
        self.map().bench.receive_note(Note::new(text, Pos::new(4, 3))).unwrap();
    }

    fn note_texts(&mut self) -> Vec<String> {
        let mut texts: Vec<_> = self.map().bench.details().notes.values().map(|it| it.text.clone()).collect();
        texts.sort();
        texts
    }
}

fn reopened(home: &Home, name: &str) -> User {
    let mut user = home.user();
    user.open(home.path(name));
    user
}

#[test]
fn notes_come_back_in_every_format_and_saving_asks_nothing() {
    for name in ["a.ron", "a.npy", "a.csv", "a.png", "a.tmx", "a.tmj"] {
        let home = Home::new();
        let mut user = home.user_of(name);
        user.pin("too dark");
        user.save();
        assert!(user.questions.is_empty() && !user.map().is_unsaved(), "{name}");
        assert_eq!(reopened(&home, name).note_texts(), ["too dark"], "{name}");
        let id = user.map().bench.details().notes.keys().next().unwrap().clone();
        user.map().bench.edit_notes(NoteEdit::Delete(id)).unwrap();
        user.save();
        assert!(reopened(&home, name).note_texts().is_empty(), "{name}");
        assert!(!home.path(&format!("{name}.notes")).exists());
    }
}

#[test]
fn an_array_stays_byte_for_byte_as_it_was_and_a_teammates_notes_beside_it_are_kept() {
    let home = Home::new();
    let mut user = home.user_of("a.npy");
    let array = fs::read(home.path("a.npy")).unwrap();
    fs::write(home.path("a.npy.notes"), RELEASED).unwrap();
    user.pin("mine");
    user.save();
    user.save();
    assert_eq!(fs::read(home.path("a.npy")).unwrap(), array);
    assert_eq!(reopened(&home, "a.npy").note_texts(), ["Add cover", "Too \"dark\"", "mine"]);
}

#[test]
fn notes_go_into_a_ron_map_that_the_array_is_saved_as() {
    let home = Home::new();
    fs::write(home.path("a.npy.notes"), RELEASED).unwrap();
    let mut user = home.user_of("a.npy");
    let to = home.path("a.ron").into();
    user.request(FileRequest::SaveTo { map: user.id(), to, then: AfterSaving::GoOn });
    assert_eq!(home.load("a.ron").details().notes.len(), 2);
    assert!(!home.path("a.ron.notes").exists());
}

#[test]
fn damaged_notes_are_reported_keep_no_map_shut_and_are_never_replaced() {
    let home = Home::new();
    fs::write(home.path("a.npy.notes"), "<<<<<<< ours").unwrap();
    let mut user = home.user_of("a.npy");
    assert!(user.has_been_told("notes cannot be read"));
    user.paint(Tile::Wall, 4, 3);
    user.save();
    assert!(user.questions.is_empty());
    user.pin("mine");
    user.save();
    assert!(user.questions[0].text.contains("a.npy.notes") && user.map().is_unsaved());
    assert_eq!(fs::read(home.path("a.npy.notes")).unwrap(), b"<<<<<<< ours");
}
