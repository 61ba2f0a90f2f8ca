//! Saving over a text file changes only what was edited, however the file was stored.

use formats::{Format, Pos, Tile};

use crate::{decode, plain_fixtures, resaved};

/// The ways in which editors store a text.
fn stored_forms(text: &str) -> [Vec<u8>; 5] {
    let windows = text.replace('\n', "\r\n");
    let utf16 = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    [text.into(), text.replace('\n', "\r").into(), format!("\u{feff}{windows}").into(), windows.into(), utf16]
}

fn lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split_inclusive(|byte| b"\r\n".contains(byte)).collect()
}

#[test]
fn mending_one_tile_changes_one_line_in_every_text_format() {
    let texts = plain_fixtures().filter(|path| !matches!(Format::of(path), Ok(Format::Npy | Format::Png)));
    for path in texts {
        let format = Format::of(&path).unwrap();
        for old in stored_forms(&std::fs::read_to_string(&path).unwrap()) {
            assert_eq!(resaved(&old, format, |_| {}).unwrap(), old, "{}", path.display());

            let new = resaved(&old, format, |map| map.set(Pos::new(3, 2), Tile::Wall)).unwrap();
            assert_eq!(decode(&new, format).unwrap().map().tile(Pos::new(3, 2)), Tile::Wall);
            let (old, new) = (lines(&old), lines(&new));
            assert_eq!(old.len(), new.len(), "{}", path.display());
            assert_eq!(old.iter().zip(&new).filter(|(old, new)| old != new).count(), 1, "{}", path.display());
        }
    }
}

#[test]
fn a_file_that_is_written_anew_keeps_its_line_ends() {
    for format in [Format::Ron, Format::Csv, Format::Tmx, Format::Tmj] {
        let written = |map: &formats::Map| String::from_utf8(crate::encode(map, format)).unwrap();
        let wider = formats::Map::new(20, 2).unwrap();
        for (old, expected) in
            stored_forms(&written(&crate::sample())).iter().zip(stored_forms(&written(&wider)))
        {
            assert_eq!(resaved(old, format, |map| *map = wider.clone()).unwrap(), expected, "{format:?}");
        }
    }
}

#[test]
fn a_ron_map_laid_out_by_hand_stays_so_when_only_tiles_change() {
    let old = "(version: 1, tiles: [\n  \"111\", // north\n  \"#.#\", // hall\n])";
    let new = resaved(old, Format::Ron, |map| map.set(Pos::new(1, 1), Tile::Spawn)).unwrap();
    assert_eq!(String::from_utf8(new).unwrap(), old.replace("#.#", "#S#"));
}
