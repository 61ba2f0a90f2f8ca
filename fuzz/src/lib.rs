//! What the fuzz targets share.

mod exchange;

use authoring::validation::Validator;
use formats::{Format, LoadOptions, SaveOptions};
use level::{Level, Setup};

pub use exchange::{Channel, Exchange, Splice, spliced};

/// Larger maps take the same paths, only more slowly.
const MAX_CHECKED_TILES: i32 = 64 * 64;

/// Whatever loads must save and load again unchanged, and survive validation and every fix.
pub fn map(bytes: &[u8], format: Format) {
    let options = LoadOptions::default().layer("1");
    let Ok(loaded) = formats::decode(bytes, format, &options) else { return };
    let map = loaded.map();
    if map.width() * map.height() > MAX_CHECKED_TILES {
        return;
    }
    let saved = formats::encode(map, format, &SaveOptions::default().comments(loaded.comments())).unwrap();
    assert_eq!(formats::decode(&saved, format, &options).unwrap().map(), map);
    let (level, _) = Level::lenient(map.clone(), &Setup::default());
    let problems = Validator::default().check(&level);
    for patch in problems.iter().filter_map(|problem| problem.fix.as_ref()?.patch(map, &level.layout)) {
        patch.apply(&mut map.clone()).unwrap();
    }
}
