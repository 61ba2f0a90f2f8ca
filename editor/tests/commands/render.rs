//! `editor render`.

use super::*;

#[test]
fn a_picture_has_the_maps_shape_at_the_chosen_scale() {
    let folder = Folder::new();
    folder.save("crypt.npy", &leaky());
    for (options, size) in [
        ("--overlay", (17 * 16, 7 * 16)),
        ("--scale 3 --flat", (17 * 3, 7 * 3)),
        ("--scale 5 --overlay grid,distance,path,enemies,Rooms,problems", (17 * 5, 7 * 5)),
    ] {
        folder.editor(&format!("render crypt.npy out.png {options}")).exits(0);
        assert_eq!(image::image_dimensions(folder.path("out.png")).unwrap(), size);
    }
}

#[test]
fn a_bare_overlay_flag_may_stand_anywhere() {
    let folder = Folder::new();
    folder.save("crypt.npy", &leaky()).editor("render --overlay rooms crypt.npy named.png").exits(0);
    for arguments in ["--overlay crypt.npy bare.png", "crypt.npy --overlay bare.png"] {
        folder.editor(&format!("render {arguments}")).exits(0);
        assert_eq!(folder.read("bare.png"), folder.read("named.png"));
    }
}

#[test]
fn replaced_art_shows_in_the_picture() {
    let (folder, red) = (Folder::new(), image::Rgba([200, 0, 0, 255]));
    image::RgbaImage::from_pixel(256, 160, red).save(folder.path("art/tiles.png")).unwrap();
    folder.save("crypt.npy", &dungeon(&[])).editor("render crypt.npy out.png --assets art").exits(0);
    assert!(image::open(folder.path("out.png")).unwrap().into_rgba8().pixels().all(|&pixel| pixel == red));
}

#[test]
fn a_png_map_is_not_replaced_by_its_own_picture() {
    let folder = Folder::new();
    folder.save("crypt.png", &dungeon(&[]));
    folder.editor("render crypt.png ./crypt.png").exits(2).says("would replace the map");
    assert_eq!(folder.load("crypt.png"), dungeon(&[]));
}
