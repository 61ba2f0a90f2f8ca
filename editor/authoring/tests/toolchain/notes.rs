//! Notes in a diff, in a merge and on the map.

use authoring::diff::Diff;
use authoring::drawing::Drawing;
use authoring::merge::{Merge, Side, Versions};
use authoring::overlays::{Extent, Medium, notes};
use authoring::validation::Validator;
use formats::{Map, Note, Pos};

use crate::{level, valid};

/// Each note is its id, its words and whether it is done.
fn annotated(notes: &[(&str, &str, bool)]) -> Map {
    let mut map = valid();
    for &(id, text, is_done) in notes {
        let mut note = Note::new(text, Pos::new(3, 3));
        note.is_done = is_done;
        map.details_mut().notes.insert(id.to_owned(), note);
    }
    map
}

#[test]
fn one_side_may_tick_off_a_note_that_the_other_rewords_and_both_may_pin_their_own() {
    let base = annotated(&[("a", "dark", false), ("b", "dull", false)]);
    let ours = annotated(&[("a", "dark", true), ("b", "dull", true), ("c", "ours", false)]);
    let theirs = annotated(&[("a", "too dark", false), ("d", "theirs", false)]);
    let merge =
        Merge::of(&Versions { bases: vec![&base], ours: &ours, theirs: &theirs }, Side::Ours).unwrap();
    assert_eq!(
        merge.map,
        annotated(&[("a", "too dark", true), ("c", "ours", false), ("d", "theirs", false)])
    );
    assert!(merge.conflicts.is_empty());
}

#[test]
fn a_diff_says_what_became_of_each_note() {
    let before = annotated(&[("a", "dark", false), ("b", "dull", false)]);
    let after = annotated(&[("a", "dark", true), ("c", "new", false)]);
    assert_eq!(
        Diff::between(&level(&before), &level(&after), &Validator::default()).details,
        [
            "the note \"dark\" at (3, 3) is done",
            "the note \"new\" at (3, 3) was pinned",
            "the note \"dull\" at (3, 3) was deleted"
        ]
    );
}

#[test]
fn notes_at_one_place_share_a_label_and_those_that_are_done_are_not_drawn() {
    let map = annotated(&[("a", "dark", false), ("b", "dull", false), ("c", "mended", true)]);
    let extent = Extent { area: map.bounds(), points_per_tile: 16.0, medium: Medium::Window };
    let mut drawing = Drawing::default();
    notes::draw(map.details().notes.values(), None, extent, &mut drawing);
    let [label] = &drawing.labels[..] else { panic!("{:?}", drawing.labels) };
    assert_eq!(label.lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>(), ["dark", "dull"]);
}
