//! An image of a kit's.
#![no_main]

use art::{Art, resized, sprite_cell};
use level::kit::syntax::Node;
use level::kit::{Kit, SpriteDef, SpritePose};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let kit = Kit::default().with_images([("a.png".to_owned(), file.into())].into());
    let art = Art::built_in().with_kit(&kit);
    if let Ok(image) = art.kit_image("a.png") {
        assert_eq!(art::image_size(file), Ok(image.dimensions().into()));
    }
    for text in [r#""a.png""#, r#"(image: "a.png", size: (3, 2), at: (1, 0), walk: [0, 5, 4095])"#] {
        let sprite = SpriteDef::read(Node::root(text).unwrap()).unwrap();
        for seconds in [0.0, 0.2, 0.4] {
            resized(&art.cell(sprite_cell(&kit, &sprite, SpritePose::Walk, seconds).0), 20);
        }
    }
});
