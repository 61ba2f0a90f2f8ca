//! Pictures with one pixel for each tile.

use formats::{ErrorKind, Format, Pos};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use crate::{assert_refused, decode};

fn one_row(width: u32, color: ExtendedColorType, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes).write_image(pixels, width, 1, color).unwrap();
    bytes
}

#[test]
fn grey_and_transparent_pictures_are_read() {
    let wide: Vec<u8> = [0xc800u16, 0x6464, 0].into_iter().flat_map(u16::to_ne_bytes).collect();
    for picture in [
        one_row(3, ExtendedColorType::L8, &[200, 100, 0]),
        one_row(3, ExtendedColorType::L16, &wide),
        one_row(3, ExtendedColorType::La8, &[200, 255, 100, 255, 77, 0]),
    ] {
        assert_eq!(decode(picture, Format::Png).unwrap().map().rows().collect::<Vec<_>>(), ["#. "]);
    }
}

#[test]
fn a_colour_that_is_nearly_right_is_located_and_not_guessed() {
    for (pixel, cause) in
        [([201, 200, 200, 255], "the nearest is wall"), ([200, 200, 200, 254], "partly transparent")]
    {
        let picture = one_row(2, ExtendedColorType::Rgba8, [[0, 0, 0, 255], pixel].as_flattened());
        assert_eq!(assert_refused(picture, Format::Png, cause).tiles(), [Pos::new(1, 0)]);
    }
}

#[test]
fn a_picture_past_the_limit_is_refused() {
    let picture = one_row(8193, ExtendedColorType::L8, &[0; 8193]);
    assert_eq!(assert_refused(picture, Format::Png, "8193 × 1").kind(), ErrorKind::TooLarge);
}

fn indexed_row(palette: &[u8], depth: png::BitDepth, width: u32, indices: &[u8]) -> Vec<u8> {
    let mut picture = Vec::new();
    let mut encoder = png::Encoder::new(&mut picture, width, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(palette);
    encoder.write_header().unwrap().write_image_data(indices).unwrap();
    picture
}

#[test]
fn a_palette_with_part_of_a_colour_is_refused() {
    for length in [4, 5, 25, 767] {
        let picture = indexed_row(&vec![0; length], png::BitDepth::Eight, 1, &[0]);
        assert_eq!(assert_refused(picture, Format::Png, "middle of a colour").kind(), ErrorKind::Damaged);
    }
}

#[test]
fn an_index_past_the_palette_is_located() {
    let wall_and_floor = [200, 200, 200, 100, 100, 100];
    for (depth, indices) in [(png::BitDepth::Eight, &[0, 1, 2][..]), (png::BitDepth::Two, &[0b0001_1000])] {
        let error =
            assert_refused(indexed_row(&wall_and_floor, depth, 3, indices), Format::Png, "only 2 colours");
        assert_eq!(error.tiles(), [Pos::new(2, 0)]);
    }
    let one_bit = indexed_row(&wall_and_floor, png::BitDepth::One, 3, &[0b0101_1111]);
    assert_eq!(decode(one_bit, Format::Png).unwrap().map().rows().collect::<Vec<_>>(), ["#.#"]);
}
