//! Saving and reloading.

use std::fs;
use std::path::Path;

use formats::{Dtype, SaveOptions};

use super::*;

fn open(path: &Path) -> Desk {
    let (document, _) = Document::open(path, Default::default()).unwrap();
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
fn reloading_a_map_that_grew_at_its_left_keeps_the_view_and_the_selection_on_their_tiles() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.ron");
    formats::save(&Map::from_rows(["#S.o#"]).unwrap(), &path).unwrap();
    let mut desk = open(&path);
    desk.drag_with(SHIFT, Tool::Select, &[(1, 0)]);
    formats::save(&Map::from_rows(["   #S.o#"]).unwrap(), &path).unwrap();
    desk.bench.reload().unwrap();
    assert_eq!((desk.shift(), desk.bench.selection().bounds().min), (at(3, 0), at(4, 0)));
}
