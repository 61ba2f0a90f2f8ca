//! Notes in files, patches and transforms.

use formats::{Format, MAX_NOTES, Map, Note, Patch, Pos, Rect, Transform};
use proptest::prelude::*;

use crate::{assert_refused, decode, encode, fixture, fixture_text, seeded};

fn annotated_map() -> impl Strategy<Value = Map> {
    let note = ("(?s).{0,8}", 0..6, 0..4, prop::option::of(".{0,4}"), any::<bool>());
    prop::collection::btree_map("[ab\"é]{1,2}", note, 0..6).prop_map(|notes| {
        let mut map = Map::new(6, 4).unwrap();
        for (id, (text, x, y, author, is_done)) in notes {
            let mut note = Note::new(text, Pos::new(x, y));
            (note.author, note.is_done) = (author, is_done);
            map.details_mut().notes.insert(id, note);
        }
        map
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_notes_survive_a_map_and_a_file_of_their_own(map in annotated_map()) {
        prop_assert_eq!(&decode(encode(&map, Format::Ron), Format::Ron).unwrap().into_map(), &map);
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map.npy.notes");
        formats::save_notes(&map.details().notes, &path).unwrap();
        prop_assert_eq!(&formats::load_notes(&path).unwrap(), &map.details().notes);
    }

    #[test]
    fn a_patch_of_notes_applies_and_undoes_as_the_map_grows(before in annotated_map(), after in annotated_map()) {
        let after = after.reframed(Rect::new(Pos::new(-2, -1), 8, 5)).unwrap();
        let (patch, mut map) = (Patch::between(&before, &after, Pos::new(2, 1)), before.clone());
        patch.apply(&mut map).unwrap();
        prop_assert_eq!(&map, &after);
        patch.inverse().apply(&mut map).unwrap();
        prop_assert_eq!(map, before);
    }
}

#[test]
fn a_map_opens_with_its_notes_and_saves_unchanged() {
    let map = formats::load(fixture("version-2-notes.ron")).unwrap().into_map();
    let notes = &map.details().notes;
    assert_eq!((notes["a1"].text.as_str(), notes["a1"].author.as_deref()), ("Too \"dark\"", Some("Ann")));
    assert_eq!((notes["a1"].is_done, notes["b2"].is_done), (false, true));
    assert_eq!(String::from_utf8(encode(&map, Format::Ron)).unwrap(), fixture_text("version-2-notes.ron"));
    assert_eq!(Format::Npy.losses(&map), ["2 notes"]);
}

#[test]
fn a_note_turns_with_the_map_and_a_copy_of_it_is_another_note() {
    let mut map = Map::new(3, 2).unwrap();
    let id = map.details_mut().add_note(Note::new("here", Pos::ZERO));
    let turned = map.turned(Transform::CLOCKWISE);
    assert_eq!(turned.details().notes[&id].at, Pos::new(1, 0));
    map.details_mut().add_placed(turned.details().clone());
    let placed: Vec<_> = map.details().placed().collect();
    assert!(placed.len() == 2 && placed[0].0 != placed[1].0);
}

#[test]
fn two_notes_with_one_id_a_distant_note_and_too_many_notes_are_refused() {
    let file = |notes: String| format!("(version: 2, notes: [{notes}], tiles: [\".\"])");
    let note = |id: usize| format!("(id: \"{id}\", at: ({id}, 0), text: \"\"),");
    assert_refused(file(note(1).repeat(2)), Format::Ron, "two notes");
    assert_refused(file(note(1 << 30)), Format::Ron, "tiles from the map");
    assert_refused(file((0..=MAX_NOTES).map(note).collect()), Format::Ron, "10000");
}
