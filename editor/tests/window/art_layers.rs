//! The Art page, and a room's theme.

use egui::vec2;
use formats::ArtLayer;

use super::*;

/// The built-in sheet serves as a tileset of 8 × 5 tiles.
const TILESET: &[u8] = include_bytes!("../../../assets/tiles.png");

fn open_with_kit(home: &Home) -> Window {
    let kit =
        r#"(version: 1, tilesets: {"cave": (image: "cave.png", size: 32)}, themes: {"moss": (floor: 1)})"#;
    std::fs::write(home.path("kit.ron"), kit).unwrap();
    std::fs::write(home.path("cave.png"), TILESET).unwrap();
    let mut map = Map::from_rows(DUNGEON).unwrap();
    map.details_mut().kit = Some("kit.ron".to_owned());
    formats::save(&map, home.path("cave.ron")).unwrap();
    let mut window = home.open(&[&home.path("cave.ron")]);
    window.settle();
    window
}

impl Window {
    fn drag_over_tileset(&mut self, modifiers: Modifiers, from: (u8, u8), to: (u8, u8)) {
        let sheet = self.0.get_by_label("Tiles of the tileset").rect();
        let [from, to] = [from, to]
            .map(|(x, y)| sheet.min + vec2(f32::from(x) + 0.5, f32::from(y) + 0.5) * sheet.width() / 8.0);
        let button =
            |pos, pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers };
        for event in
            [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)]
        {
            self.0.event_modifiers(event, modifiers);
            self.0.step();
        }
        self.frames();
    }

    fn layers(&self) -> &[ArtLayer] {
        self.bench().map().layers()
    }

    fn art(&self, layer: usize) -> Vec<String> {
        self.layers()[layer].cells.tiles().map(|(pos, tile)| format!("{pos} {tile}")).collect()
    }
}

#[test]
fn art_stays_out_of_sight_until_it_is_asked_for_and_then_says_what_it_needs() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.settle();
    assert!(window.0.query_by_label("Art").is_none() && !window.shows("Paint art"));
    window.key(Key::Num8);
    assert!(window.shows("has none yet"));
    window.drag(&[(4, 3)]);
    assert_eq!(window.tile(4, 3), Tile::Wall, "with nothing to paint, the brush keeps its tile");
}

#[test]
fn a_tileset_is_added_from_an_image_to_a_map_that_had_no_kit() {
    let (home, elsewhere) = (Home::new(), Home::new());
    std::fs::write(elsewhere.path("old cave.png"), TILESET).unwrap();
    std::fs::write(elsewhere.path("text.png"), "no picture").unwrap();
    let mut window = home.open(&[&home.save("map.ron", &DUNGEON)]);
    window.settle();
    window.key(Key::Num8);
    window.click("Add tileset…");
    window.enter(&elsewhere.path("text.png").to_string_lossy());
    window.wait_for("is not a PNG file");
    window.click("Cancel");

    window.click("Add tileset…");
    window.enter(&elsewhere.path("old cave.png").to_string_lossy());
    window.wait_for("8 × 5 tiles");
    window.click("Add");
    window.wait_for("Tiles of the tileset");
    window.drag(&[(4, 3)]);
    assert_eq!(window.art(0), ["(4, 3) old-cave: 0"]);
    let kit = std::fs::read_to_string(home.path("kit.ron")).unwrap();
    assert!(kit.contains(r#""old-cave": (image: "old cave.png", size: 32, columns: 8)"#), "{kit}");
    assert_eq!(std::fs::read(home.path("old cave.png")).unwrap(), TILESET);
}

#[test]
fn a_block_from_the_tileset_is_flipped_painted_and_picked_up_again() {
    let home = Home::new();
    let mut window = open_with_kit(&home);
    window.click("Art");
    window.drag_over_tileset(Modifiers::NONE, (2, 1), (3, 1));
    window.click("Flip left to right");
    window.drag(&[(5, 3)]);
    assert_eq!(window.art(0), ["(4, 3) cave: 11h", "(5, 3) cave: 10h"]);
    assert_eq!(window.tile(5, 3), Tile::Floor);
    window.drag_with(PointerButton::Secondary, &[(4, 3)]);
    window.drag(&[(7, 5)]);
    assert_eq!(window.art(0)[2], "(7, 5) cave: 11h");
    window.key(Key::Num1);
    window.drag(&[(5, 3)]);
    assert_eq!(window.tile(5, 3), Tile::Wall);
}

#[test]
fn variants_are_gathered_with_control() {
    let home = Home::new();
    let mut window = open_with_kit(&home);
    window.key(Key::Num8);
    window.drag_over_tileset(Modifiers::COMMAND, (5, 2), (5, 2));
    window.drag(&[(0, 3), (19, 3)]);
    let numbers: std::collections::BTreeSet<_> =
        window.layers()[0].cells.tiles().map(|(_, tile)| tile.number()).collect();
    assert_eq!(numbers, [0, 21].into());
}

#[test]
fn layers_are_added_named_ordered_locked_hidden_and_deleted_a_step_each() {
    let home = Home::new();
    let mut window = open_with_kit(&home);
    window.key(Key::Num8);
    window.click("Add an art layer");
    window.click("Add an art layer");
    window.click("Rename the layer…");
    window.enter("Ground");
    window.click("Lower the layer");
    window.click("Lock Ground");
    window.drag(&[(4, 3)]);
    assert!(window.shows("Ground is locked") && window.art(0).is_empty() && window.art(1).is_empty());
    window.click("Hide Art");
    let headings =
        window.layers().iter().map(|layer| (layer.name.as_str(), layer.is_locked, layer.is_hidden));
    assert_eq!(Vec::from_iter(headings), [("Ground", true, false), ("Art", false, true)]);
    window.click("Delete the layer");
    assert_eq!((window.layers().len(), window.bench().document().history().applied()), (1, 7));
}

#[test]
fn a_room_is_given_a_theme_only_if_the_kit_has_one() {
    let inspect = |window: &mut Window| {
        window.settle();
        window.point_at((4, 3));
        window.key(Key::F2);
    };
    let home = Home::new();
    let mut plain = home.open_dungeon();
    inspect(&mut plain);
    assert!(plain.shows("ENCOUNTER") && !plain.shows("Theme"));

    let mut window = open_with_kit(&home);
    inspect(&mut window);
    window.0.get_by_role_and_label(egui::Role::ComboBox, "Theme").click();
    window.frames();
    window.click("moss");
    let themes = window.bench().map().details().rooms.values().map(|room| room.theme.as_deref());
    assert_eq!(Vec::from_iter(themes), [Some("moss")]);
}

#[test]
fn agreeing_to_save_without_details_is_not_agreeing_to_lose_art_painted_later() {
    let home = Home::new();
    let mut window = open_with_kit(&home);
    window.key(Key::Num8);
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    window.enter("cave.npy");
    window.click("Save without them");
    window.drag(&[(4, 3)]);
    window.press(Modifiers::COMMAND, Key::S);
    assert!(window.shows("1 art layer"));
}
