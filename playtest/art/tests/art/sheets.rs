//! Loading and replacing sheets.

use std::fs::File;
use std::path::Path;

use art::{Art, Sheet, Sprite};
use image::{Rgb, RgbImage};

fn refusal(folder: &Path) -> String {
    Art::load(Some(folder)).err().expect("the folder is refused").to_string()
}

#[test]
fn every_built_in_sheet_is_a_whole_number_of_cells() {
    for sheet in Sheet::ALL {
        let (width, height) = Art::built_in().sheet(sheet).dimensions();
        assert_eq!((width % sheet.cell_pixels(), height % sheet.cell_pixels()), (0, 0), "{sheet:?}");
    }
}

#[test]
fn every_frame_of_the_animated_sprites_is_drawn() {
    use Sprite::*;
    let animated = [Player, Cloak, Skeleton, Slime, DarkSkeleton, Knight, Doppelganger, Boss, Food, BlobFace];
    let letters = ('!'..='~').chain(['é']).map(Glyph);
    for sprite in animated.into_iter().chain((0..6).map(Creature)).chain(letters) {
        for frame in 0..8 {
            let pixels = Art::built_in().cell(sprite.frame(frame));
            assert!(pixels.pixels().any(|pixel| pixel[3] > 0), "{sprite:?} {frame}");
        }
    }
}

#[test]
fn a_folder_replaces_only_the_sheets_it_holds_in_any_letter_case() {
    let (folder, built_in) = (tempfile::tempdir().unwrap(), Art::built_in());
    let (width, height) = built_in.sheet(Sheet::Boss).dimensions();
    RgbImage::from_pixel(width, height, Rgb([1, 2, 3])).save(folder.path().join("Boss.PNG")).unwrap();
    let art = Art::load(Some(folder.path())).unwrap();
    assert_eq!(art.cell(Sprite::Boss.frame(2))[(0, 0)].0, [1, 2, 3, 255]);
    assert!(art.sheet(Sheet::Tiles) == built_in.sheet(Sheet::Tiles));
}

#[test]
fn a_sheet_of_the_wrong_size_is_told_the_right_one() {
    let folder = tempfile::tempdir().unwrap();
    RgbImage::new(10, 20).save(folder.path().join("tiles.png")).unwrap();
    let expected = "tiles.png: is 10 × 20 pixels, but this sheet must be 256 × 160, in cells of 16 × 16";
    assert!(refusal(folder.path()).ends_with(expected));
}

#[test]
fn a_missing_folder_an_empty_one_and_a_damaged_sheet_are_each_named() {
    let folder = tempfile::tempdir().unwrap();
    assert!(refusal(&folder.path().join("absent")).contains("absent: cannot read the assets folder"));
    assert!(refusal(folder.path()).contains("holds no sprite sheet; their names are tiles.png, actors.png"));
    std::fs::write(folder.path().join("items.png"), "not a picture").unwrap();
    assert!(refusal(folder.path()).contains("items.png: cannot be read as a PNG"));
}

#[test]
fn a_sheet_with_part_of_a_colour_in_its_palette_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let mut encoder = png::Encoder::new(File::create(folder.path().join("tiles.png")).unwrap(), 256, 160);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(vec![0; 4]);
    encoder.write_header().unwrap().write_image_data(&[0; 256 * 160]).unwrap();
    assert!(refusal(folder.path()).ends_with("tiles.png: its palette ends in the middle of a colour"));
}
