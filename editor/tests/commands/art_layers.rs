//! Art layers through the commands.

use formats::{ArtLayer, ArtTile};
use image::{Rgba, RgbaImage};

use super::*;

/// The kit's one tile has pixels that say where they are, and lies at (2, 3) of `painted.ron`.
fn folder_with_art() -> Folder {
    let folder = Folder::new();
    folder.write("kit.ron", r#"(version: 1, tilesets: {"cave": (image: "cave.png", size: 32)})"#);
    RgbaImage::from_fn(32, 32, |x, y| Rgba([x as u8, y as u8, 7, 255]))
        .save(folder.path("cave.png"))
        .unwrap();
    let (mut map, mut layer) = (dungeon(&[]), ArtLayer::new("Ground"));
    map.details_mut().kit = Some("kit.ron".to_owned());
    folder.save("bare.ron", &map);
    layer.cells.set(Pos::new(2, 3), ArtTile::new("cave", 0));
    map.layers_mut().push(layer);
    folder.save("painted.ron", &map);
    folder
}

#[test]
fn a_picture_shows_art_at_its_own_resolution() {
    let folder = folder_with_art();
    folder.editor("render painted.ron out.png").exits(0);
    let picture = image::open(folder.path("out.png")).unwrap().into_rgba8();
    assert_eq!((picture.width(), picture[(64 + 31, 96 + 5)]), (17 * 32, Rgba([31, 5, 7, 255])));
}

#[test]
fn convert_keeps_art_or_says_that_it_would_not() {
    let folder = folder_with_art();
    folder.editor("convert painted.ron turned.ron --transpose --replace 7=6").exits(0);
    let turned = folder.load("turned.ron");
    assert_eq!(turned.layers()[0].cells.get(Pos::new(3, 2)).unwrap().to_string(), "cave: 0d");
    folder.editor("convert painted.ron out.npy").exits(2).says("1 art layer");
    folder.editor("convert bare.ron painted.ron").exits(0).says("without 1 art layer");
}

#[test]
fn a_diff_lists_a_layer_as_json() {
    let changes = folder_with_art().editor("diff bare.ron painted.ron --format json").exits(1).json();
    let layer = &changes["layers"][0];
    assert_eq!((&layer["change"], &layer["cells"]), (&"added".into(), &1.into()));
}
