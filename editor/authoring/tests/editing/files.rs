//! Saving, reloading and recovery.

use std::fs;
use std::path::Path;
use std::sync::mpsc;

use authoring::editing::recovery::{Journal, Orphan};
use formats::{Dtype, LoadOptions, SaveOptions};

use super::*;

fn open(path: &Path) -> Desk {
    let (document, _) = Document::open(path, LoadOptions::default()).unwrap();
    Desk { bench: Workbench::new(document), toolbox: Toolbox::default() }
}

#[test]
fn saving_keeps_the_integer_type_and_undoing_past_a_save_is_a_change() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.npy");
    let options = SaveOptions::default().dtype("u1".parse::<Dtype>().unwrap());
    formats::save_with(&Map::new(9, 5).unwrap(), &path, &options).unwrap();
    let first = fs::read(&path).unwrap();
    let mut desk = open(&path);
    desk.paint(Tile::Wall, &[(3, 3)]);
    desk.bench.save_as(&path, false).unwrap();
    assert!(!desk.bench.document().is_modified());
    desk.bench.undo();
    assert!(desk.bench.document().is_modified());
    desk.bench.save_as(&path, false).unwrap();
    assert_eq!(fs::read(&path).unwrap(), first);
}

#[test]
fn a_failed_save_leaves_the_map_unsaved_and_at_its_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.ron");
    formats::save(&Map::new(2, 1).unwrap(), &path).unwrap();
    let mut desk = open(&path);
    desk.paint(Tile::Wall, &[(0, 0)]);
    assert!(desk.bench.save_as(&folder.path().join("missing/map.ron"), false).is_err());
    assert!(desk.bench.document().is_modified() && desk.bench.document().is_at(&path));
    desk.looks_like(&["# "]);
}

#[test]
fn a_reload_can_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.ron");
    formats::save(&Map::from_rows(["#"]).unwrap(), &path).unwrap();
    let mut desk = open(&path);
    assert!(!desk.bench.notice_change_on_disk());
    formats::save(&Map::from_rows(["..."]).unwrap(), &path).unwrap();
    assert!(desk.bench.notice_change_on_disk());
    desk.bench.reload().unwrap();
    desk.looks_like(&["..."]);
    assert!(!desk.bench.document().is_modified());
    desk.bench.undo();
    desk.looks_like(&["#"]);
}

#[test]
fn a_copy_is_offered_only_after_its_editor_is_gone_and_until_it_is_discarded() {
    let folder = tempfile::tempdir().unwrap();
    let (written, wait) = mpsc::channel();
    let mut journal = Journal::new(folder.path().into(), move || written.send(()).unwrap());
    let (map, file) = (Map::from_rows(["#S.#"]).unwrap(), Path::new("maps/a \"b\"\n.npy"));
    journal.keep(map.clone(), Some(file));
    wait.recv().unwrap();
    assert!(Orphan::find_all(folder.path()).is_empty());

    drop(journal);
    let orphan = Orphan::find_all(folder.path()).pop().unwrap();
    assert_eq!((orphan.file.as_deref(), orphan.load().unwrap()), (Some(file), map));
    orphan.discard();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_copy_that_was_due_is_not_written_after_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let (written, wait) = mpsc::channel();
    let mut journal = Journal::new(folder.path().into(), move || written.send(()).unwrap());
    journal.keep(Map::new(1, 1).unwrap(), None);
    journal.clear();
    wait.recv().unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_version_1_copy_is_recovered() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("1-1.ron"), include_str!("../fixtures/recovery-v1.ron")).unwrap();
    let orphan = Orphan::find_all(folder.path()).pop().unwrap();
    assert_eq!(orphan.file.as_deref(), Some(Path::new("/maps/crypt.npy")));
    assert_eq!(orphan.load().unwrap(), Map::from_rows(["####", "#S.#", "####"]).unwrap());
}
