//! An open map and its kit's files.

use std::fs;

use authoring::export::ExportKind;
use authoring::kits::Kits;
use authoring::project::Project;
use authoring::workspace::{AfterSaving, FileRequest};
use formats::Map;

use crate::{DUNGEON, Home, User};

const FIRST: &str = "(version: 1) // first";
const SECOND: &str = "(version: 1) // second";

fn user_with_kit(home: &Home, kit: &str) -> User {
    let mut map = Map::from_rows(DUNGEON).unwrap();
    map.details_mut().kit = Some(kit.to_owned());
    formats::save(&map, home.path("a.ron")).unwrap();
    let mut user = home.user();
    user.open(home.path("a.ron"));
    user
}

impl User {
    /// The text of the kit that the map has been analysed with, and the messages of its `bad-kit` problems.
    fn analysed_kit(&mut self) -> (String, Vec<String>) {
        self.settle();
        let analysis = self.map().analysis().unwrap().clone();
        let of_kit = analysis.problems.iter().filter(|problem| problem.rule.name == "bad-kit");
        (analysis.level.kit.source().text.clone(), of_kit.map(|problem| problem.message.clone()).collect())
    }
}

#[test]
fn a_mistake_or_a_deleted_file_leaves_the_last_good_kit_until_it_is_mended() {
    let home = Home::new();
    fs::write(home.path("kit.ron"), FIRST).unwrap();
    let mut user = user_with_kit(&home, "kit.ron");
    assert_eq!(user.analysed_kit(), (FIRST.to_owned(), vec![]));

    fs::write(home.path("kit.ron"), "(version: 1,\n  verson: 2)").unwrap();
    user.request(FileRequest::NoticeChangesOnDisk);
    let mistake = "kit.ron:2:3: there is no field `verson`";
    assert_eq!(user.analysed_kit(), (FIRST.to_owned(), vec![mistake.to_owned()]));
    assert!(user.has_been_told("did you mean `version`?\nThe last good kit is still in use"));

    fs::remove_file(home.path("kit.ron")).unwrap();
    user.map().reload_kit();
    let missing = "a.ron: the kit `kit.ron` does not exist";
    assert_eq!(user.analysed_kit(), (FIRST.to_owned(), vec![missing.to_owned()]));

    fs::write(home.path("kit.ron"), SECOND).unwrap();
    user.map().reload_kit();
    assert_eq!(user.analysed_kit(), (SECOND.to_owned(), vec![]));
}

#[test]
fn the_kit_follows_an_edit_of_its_path_an_undo_and_the_project() {
    let home = Home::new();
    fs::write(home.path("first.ron"), FIRST).unwrap();
    fs::write(home.path("second.ron"), SECOND).unwrap();
    let mut user = user_with_kit(&home, "first.ron");
    user.map().bench.edit_details("Kit", |details| details.kit = Some("second.ron".to_owned()));
    assert_eq!(user.analysed_kit().0, SECOND);
    user.map().bench.undo();
    assert_eq!(user.analysed_kit().0, FIRST);
    user.map().bench.edit_details("Kit", |details| details.kit = None);
    user.settle();
    assert!(user.map().game.setup.kit.is_built_in());
    fs::write(home.path("doppelforge.ron"), r#"(version: 2, kit: "second.ron")"#).unwrap();
    user.request(FileRequest::NoticeChangesOnDisk);
    assert_eq!(user.analysed_kit().0, SECOND);
}

#[test]
fn a_map_whose_kit_is_missing_says_so_and_saves_whole() {
    let home = Home::new();
    let (mut user, before) = (user_with_kit(&home, "art/gone.ron"), home.load("a.ron"));
    user.settle();
    assert!(user.has_been_told("the kit `art/gone.ron` does not exist") && user.map().kit().is_stand_in);
    user.save();
    assert_eq!(home.load("a.ron"), before);
}

#[test]
fn saving_or_exporting_to_another_folder_keeps_the_kit() {
    let home = Home::new();
    fs::create_dir_all(home.path("act/one")).unwrap();
    fs::write(home.path("doppelforge.ron"), "(version: 1)").unwrap();
    fs::write(home.path("kit.ron"), FIRST).unwrap();
    let mut user = user_with_kit(&home, "kit.ron");
    let map = user.id();
    user.request(FileRequest::Export { map, to: home.path("act/b.ron").into(), kind: ExportKind::Copy });
    user.request(FileRequest::SaveTo { map, to: home.path("act/one/c.ron").into(), then: AfterSaving::GoOn });
    let kits =
        ["a.ron", "act/b.ron", "act/one/c.ron"].map(|name| home.load(name).details().kit.clone().unwrap());
    assert_eq!(kits, ["kit.ron", "../kit.ron", "../../kit.ron"]);
    assert_eq!(user.analysed_kit(), (FIRST.to_owned(), vec![]));
    assert!(!user.map().is_unsaved());
}

#[test]
fn maps_share_one_reading_of_their_kit_until_its_files_are_said_to_have_changed() {
    let (home, kits) = (Home::new(), Kits::without_images());
    fs::create_dir(home.path("act")).unwrap();
    fs::write(home.path("doppelforge.ron"), r#"(version: 2, kit: "kit.ron")"#).unwrap();
    let text_for = |map: &str, own| {
        kits.of_map(&Project::kit_finder_for(&home.path(map)), own).kit.source().text.clone()
    };
    fs::write(home.path("kit.ron"), FIRST).unwrap();
    assert_eq!(text_for("a.npy", None), FIRST);
    fs::write(home.path("kit.ron"), SECOND).unwrap();
    assert_eq!(text_for("act/b.ron", Some("../kit.ron")), FIRST);
    kits.files_have_changed();
    assert_eq!(text_for("a.npy", None), SECOND);
}
