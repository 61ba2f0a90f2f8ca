//! A kit's images and sprites.

use std::io::Cursor;
use std::sync::Arc;

use art::{Art, Cell, ImageFault, icon_cell, placeholder, sprite_cell};
use image::{ImageFormat, Rgba, RgbaImage};
use level::kit::syntax::Node;
use level::kit::{BuiltInSprite, Kit, MAX_IMAGES, SpriteDef, SpritePose};

/// Each pixel's red and green say where it is.
pub(crate) fn png(width: u32, height: u32) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let image = RgbaImage::from_fn(width, height, |x, y| Rgba([x as u8, y as u8, 0, 255]));
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

/// A header that claims this size, on a file that does not hold it.
fn claiming(width: u32, height: u32) -> Vec<u8> {
    let mut file = png(1, 1);
    file[16..24].copy_from_slice(&[width.to_be_bytes(), height.to_be_bytes()].concat());
    file
}

fn kit_of<Name: ToString>(images: impl IntoIterator<Item = (Name, Vec<u8>)>) -> Kit {
    Kit::default()
        .with_images(images.into_iter().map(|(name, file)| (name.to_string(), file.into())).collect())
}

fn sprite(text: &str) -> SpriteDef {
    SpriteDef::read(Node::root(text).unwrap()).unwrap()
}

#[test]
fn each_bad_image_has_its_reason_and_spoils_no_other() {
    let whole = png(40, 40);
    let art = Art::built_in().with_kit(&kit_of([
        ("cut", whole[..whole.len() / 2].to_vec()),
        ("empty", Vec::new()),
        ("huge", claiming(100_000, 3)),
        ("jpeg", b"\xff\xd8\xff\xe0".to_vec()),
        ("whole", whole),
    ]));
    let faults = ["absent", "cut", "empty", "huge", "jpeg"].map(|name| art.kit_image(name).unwrap_err());
    use ImageFault::*;
    assert_eq!(faults, [Missing, Damaged, Damaged, TooLarge([100_000, 3]), NotPng]);
    assert_eq!(art.kit_image("whole").unwrap().dimensions(), (40, 40));
}

#[test]
fn the_limits_on_a_whole_kit_are_judged_from_headers() {
    let fault = |kit: Kit, name: &str| Art::built_in().with_kit(&kit).kit_image(name).err();
    let many = || kit_of((0..=MAX_IMAGES).map(|number| (format!("{number:03}"), png(1, 1))));
    assert_eq!((fault(many(), "511"), fault(many(), "512")), (None, Some(ImageFault::TooMany)));
    let wide = kit_of([("a", claiming(4096, 4096)), ("b", claiming(4096, 4096)), ("c", png(1, 1))]);
    assert_eq!(fault(wide, "c"), Some(ImageFault::TooManyPixels));
    let heavy = kit_of([("a", [png(1, 1), vec![0; 16 << 20]].concat())]);
    assert_eq!(fault(heavy, "a"), Some(ImageFault::TooManyBytes));
}

#[test]
fn a_repaint_decodes_only_the_image_that_changed() {
    let before = Art::built_in().with_kit(&kit_of([("a", png(2, 2)), ("b", png(2, 2))]));
    assert!(before == before.with_kit(&kit_of([("a", png(2, 2)), ("b", png(2, 2))])));
    let after = before.with_kit(&kit_of([("a", png(2, 2)), ("b", png(3, 3))]));
    assert!(after != before && Arc::ptr_eq(before.kit_image("a").unwrap(), after.kit_image("a").unwrap()));
    assert_eq!(after.kit_image("b").unwrap().width(), 3);
}

#[test]
fn a_sprite_shows_its_frame_at_its_size_or_else_the_placeholder() {
    let kit = kit_of([("bat.png", png(64, 96))]);
    let art = Art::built_in().with_kit(&kit);
    let bat = sprite(r##"(image: "bat.png", size: (32, 48), walk: [1, 2, 9], scale: 2, tint: "#ff0080")"##);
    let (cell, tint) = sprite_cell(&kit, &bat, SpritePose::Walk, 0.2);
    assert_eq!((art.cell(cell)[(0, 0)].0, tint.0), ([0, 48, 0, 255], [255, 0, 128, 255]));
    assert_eq!(cell.fitted(cell.tiles()), [2.0, 3.0]);

    let beyond_the_sheet = sprite_cell(&kit, &bat, SpritePose::Walk, 0.4).0;
    assert!(art.cell(beyond_the_sheet) == **placeholder());
    assert_eq!(icon_cell(&kit, &sprite("\"absent.png\"")).0, Cell::PLACEHOLDER);
    assert!(Art::built_in().cell(cell) == **placeholder());
}

#[test]
fn every_built_in_sprite_is_drawn_in_every_pose() {
    for (&built_in, pose) in BuiltInSprite::ALL.iter().flat_map(|it| SpritePose::ALL.map(|pose| (it, pose))) {
        let pixels = Art::built_in().cell(sprite_cell(&Kit::default(), &built_in.into(), pose, 0.7).0);
        assert!(pixels != **placeholder() && pixels.pixels().any(|pixel| pixel[3] > 0), "{built_in:?}");
    }
}
