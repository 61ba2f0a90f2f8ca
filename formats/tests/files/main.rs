//! The formats as another program uses them. Every fixture holds the same tiles, as NumPy, Tiled 1.8,
//! Pillow and ImageMagick write them.

mod art;
mod csv;
mod details;
mod exports;
mod notes;
mod npy;
mod objects;
mod patches;
mod png;
mod resaving;
mod ron;
mod saving;
mod tiled;

use std::path::{Path, PathBuf};

use formats::{Error, Format, LoadOptions, Loaded, Map, SaveOptions, Tile};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ROWS: [&str; 6] =
    ["            ", " ########## ", " #...#...o# ", " #.S.+.B.%# ", " ########## ", "            "];

fn sample() -> Map {
    Map::from_rows(ROWS).unwrap()
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn fixture_text(name: &str) -> String {
    std::fs::read_to_string(fixture(name)).unwrap()
}

fn fixtures() -> impl Iterator<Item = PathBuf> {
    std::fs::read_dir(fixture("")).unwrap().map(|entry| entry.unwrap().path())
}

/// Without the exports, which list rooms that a changed tile changes too.
fn plain_fixtures() -> impl Iterator<Item = PathBuf> {
    fixtures().filter(|path| !path.file_name().unwrap().to_str().unwrap().starts_with("export-"))
}

fn decode(bytes: impl AsRef<[u8]>, format: Format) -> Result<Loaded, Error> {
    formats::decode(bytes.as_ref(), format, &LoadOptions::default())
}

fn encode(map: &Map, format: Format) -> Vec<u8> {
    formats::encode(map, format, &SaveOptions::default()).unwrap()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, format: Format, cause: &str) -> Error {
    let error = decode(bytes, format).unwrap_err();
    assert!(error.message().contains(cause), "{error}");
    error
}

/// Saves an edited map over the file `bytes`, and gives what the file then holds.
fn resaved(bytes: impl AsRef<[u8]>, format: Format, edit: impl FnOnce(&mut Map)) -> Result<Vec<u8>, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map").with_extension(format.extension());
    std::fs::write(&path, bytes).unwrap();
    let loaded = formats::load(&path).unwrap();
    let mut map = loaded.map().clone();
    edit(&mut map);
    formats::save_with(&map, &path, &loaded.save_options())?;
    Ok(std::fs::read(&path).unwrap())
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn any_map() -> impl Strategy<Value = Map> {
    (1..20, 1..20, prop::collection::vec(0..Tile::ALL.len(), 400)).prop_map(|(width, height, ids)| {
        Map::from_fn(width, height, |pos| Tile::ALL[ids[(pos.x * 20 + pos.y) as usize]]).unwrap()
    })
}

#[test]
fn rows_and_transposing_agree_with_the_tiles_at_any_height() {
    for height in [1, 63, 64, 65, 200] {
        let tile = |x: i32, y: i32| Tile::ALL[((x * 5 + y + y / 7) % 8) as usize];
        let map = Map::from_fn(3, height, |pos| tile(pos.x, pos.y)).unwrap();
        assert_eq!(Map::from_rows(map.rows()).unwrap(), map);
        assert_eq!(map.transposed(), Map::from_fn(height, 3, |pos| tile(pos.y, pos.x)).unwrap());
    }
}

#[test]
fn cloning_into_a_map_of_any_size_makes_it_equal() {
    let mut edited = sample();
    let mut copy = edited.clone();
    edited.fill(edited.bounds().grown(-2), Tile::Door);
    edited.details_mut().name = Some("Doors".to_owned());
    for source in [edited, Map::new(1, 50).unwrap(), Map::new(50, 1).unwrap()] {
        copy.clone_from(&source);
        assert_eq!(copy, source);
    }
}

#[test]
fn every_fixture_holds_the_sample() {
    for path in fixtures() {
        let map = formats::load(&path).unwrap().into_map();
        assert_eq!(map.rows().collect::<Vec<_>>(), ROWS, "{}", path.display());
        assert_eq!(Format::of_contents(&path).unwrap(), Format::of(&path).unwrap());
    }
    assert!(fixtures().count() >= 25);
}

#[test]
fn a_file_cut_short_is_never_read_as_another_map() {
    for path in fixtures() {
        let (bytes, format) = (std::fs::read(&path).unwrap(), Format::of(&path).unwrap());
        // The first rows of a table are a table.
        for length in (0..bytes.len()).step_by(7).filter(|_| format != Format::Csv) {
            let cut = decode(&bytes[..length], format).map(|loaded| loaded.map().to_array());
            assert!(
                cut.ok().is_none_or(|tiles| tiles == sample().to_array()),
                "{} at {length}",
                path.display()
            );
        }
    }
}

#[test]
fn empty_files_and_lfs_pointers_are_named_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    for format in Format::ALL {
        for (bytes, cause) in
            [("", "is empty"), ("version https://git-lfs.github.com/spec/v1\n", "git lfs pull")]
        {
            let path = folder.path().join("crypt").with_extension(format.extension().to_uppercase());
            std::fs::write(&path, bytes).unwrap();
            let message = formats::load(&path).unwrap_err().to_string();
            assert!(message.contains("crypt.") && message.contains(cause), "{message}");
        }
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let file = tempfile::Builder::new().suffix(".csv").tempfile().unwrap();
    file.as_file().set_len((512 << 20) + 1).unwrap();
    assert_eq!(formats::load(file.path()).unwrap_err().kind(), formats::ErrorKind::TooLarge);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_format_gives_back_the_tiles(map in any_map()) {
        for &format in Format::ALL {
            let loaded = decode(encode(&map, format), format).unwrap();
            prop_assert_eq!(loaded.map(), &map, "{:?}", format);
            prop_assert!(loaded.notes().is_empty(), "{:?}", loaded.notes());
        }
    }

    #[test]
    fn arrays_and_transposing_give_back_the_tiles(map in any_map()) {
        prop_assert_eq!(&Map::from_array(map.to_array().view()).unwrap(), &map);
        prop_assert_eq!(map.transposed().to_array(), map.to_array().reversed_axes());
    }
}
