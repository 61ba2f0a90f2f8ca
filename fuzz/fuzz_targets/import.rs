//! A Tiled map or an LDtk project with its own art, beside the tileset and template of the tests.
#![no_main]

use std::path::Path;
use std::sync::{Arc, LazyLock};

use authoring::import::ArtWanted;
use authoring::mapping::Mapping;
use authoring::project::Project;
use authoring::reading::{MapReader, ReadChoices};
use authoring::validation::Validator;
use level::{Level, Setup};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../editor/tests/fixtures/import");
/// Larger maps take the same paths, only more slowly.
const MAX_CHECKED_TILES: i32 = 64 * 64;

static READER: LazyLock<(MapReader, Arc<Mapping>)> = LazyLock::new(|| {
    let reader = Project::reader(&Path::new(FOLDER).join("cellar.tmx"));
    let project =
        Project::from_ron(include_str!("../../editor/authoring/tests/fixtures/project-2-import.ron"));
    (reader, project.unwrap().usual_mapping().unwrap().clone())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (reader, mapping) = &*READER;
    let name = if bytes.starts_with(b"<") { "fuzzed.tmx" } else { "fuzzed.json" };
    let choices = ReadChoices { mapping: Some(mapping.clone()), ..ReadChoices::default() };
    let Ok(opened) = reader.open_version(bytes, &Path::new(FOLDER).join(name), &choices, &ArtWanted::Yes)
    else {
        return;
    };
    let map = opened.loaded.into_map();
    if map.width() * map.height() <= MAX_CHECKED_TILES {
        formats::encode(&map, formats::Format::Ron, &Default::default()).unwrap();
        Validator::default().check(&Level::lenient(map, &Setup::default()).0);
    }
});
