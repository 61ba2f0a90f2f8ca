//! The window following a kit's files as other programs write them.

use std::fs;

use art::KitImageId;
use image::RgbaImage;

use crate::{Home, Window};

fn width_of_gem(window: &Window) -> Option<u32> {
    Some(window.0.state().map()?.kit().images.get(KitImageId::of("gem.png")).ok()?.width())
}

#[test]
fn a_repaint_is_taken_in_and_a_mistake_is_listed_until_it_is_mended() {
    let home = Home::new();
    let kit = r#"(version: 1, objects: {"gem": (icon: "gem.png")})"#;
    fs::write(home.path("doppelforge.ron"), r#"(version: 2, kit: "kit.ron")"#).unwrap();
    fs::write(home.path("kit.ron"), kit).unwrap();
    let mut window = home.open_dungeon();
    window.wait_for("the image `gem.png` does not exist");
    for width in [8, 16] {
        RgbaImage::new(width, 8).save(home.path("gem.png")).unwrap();
        window.wait_until(|window| width_of_gem(window) == Some(width));
    }
    fs::write(home.path("kit.ron"), kit.replace("icon", "ikon")).unwrap();
    window.wait_for("Did you mean `icon`?");
    assert_eq!(width_of_gem(&window), Some(16));
    fs::write(home.path("kit.ron"), kit).unwrap();
    window.wait_until(|window| !window.shows("bad-kit"));
}
