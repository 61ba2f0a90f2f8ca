//! Rooms' figures, targets and balancing in the editor.

use formats::{Encounter, EnemyKind, Rect, RoomDetails};

use super::*;

const NAVE: Pos = Pos::new(13, 2);

/// A start room, and a chamber with one skeleton.
fn open_nave(home: &Home) -> Window {
    let mut map = Map::new(25, 14).unwrap();
    map.fill(map.bounds().grown(-1), Tile::Wall);
    map.fill(Rect::new(Pos::new(2, 2), 10, 10), Tile::Floor);
    map.fill(Rect::new(NAVE, 10, 10), Tile::Floor);
    map.set(Pos::new(4, 6), Tile::Spawn);
    map.set(Pos::new(12, 6), Tile::Door);
    let nave = map.details_mut().rooms.entry(NAVE).or_default();
    (nave.name, nave.encounter) =
        (Some("Nave".to_owned()), Some(Encounter::default().with(EnemyKind::Skeleton, 1)));
    formats::save(&map, home.path("a.ron")).unwrap();
    home.open(&[&home.path("a.ron")])
}

fn nave(window: &Window) -> RoomDetails {
    window.bench().map().details().rooms[&NAVE].clone()
}

#[test]
fn the_inspector_says_what_a_room_costs_and_why_and_shows_its_worst_run() {
    let home = Home::new();
    let mut window = open_nave(&home);
    window.point_at((16, 6));
    window.key(Key::F2);
    window.key(Key::Enter);
    window.wait_for("Skeleton 100%");
    assert!(window.shows("% ±"));
    window.click("Target");
    assert!(nave(&window).target.is_some());
    window.click("The worst");
    window.wait_for("Back to editing");
}

#[test]
fn dragging_the_curve_sets_a_target_and_balancing_is_previewed_and_then_one_step() {
    let home = Home::new();
    let mut window = open_nave(&home);
    window.click("Play-test");
    window.wait_for("Drag across the curve");
    let curve = window.0.get_by_label("Difficulty curve").rect();
    window.0.hover_at(curve.center_bottom() - egui::vec2(0.0, 12.0));
    window.frames();
    window.0.drag_at(curve.center_bottom() - egui::vec2(0.0, 12.0));
    window.frames();
    window.0.hover_at(curve.center());
    window.frames();
    window.0.drop_at(curve.center());
    window.frames();
    let aimed = nave(&window);
    assert_eq!(aimed.target.unwrap().health_bars(), 0.5);
    assert_eq!(window.bench().document().history().applied(), 1);

    window.click("Rusher");
    window.click("Balance");
    window.wait_for("Use these encounters");
    assert_eq!(nave(&window), aimed);
    window.click("Use these encounters");
    window.wait_for("(+");
    assert!(nave(&window).encounter.unwrap().count(EnemyKind::Skeleton) > 1);
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(nave(&window), aimed);

    window.click("Balance");
    window.drag(&[(16, 4)]);
    window.wait_for("its balancing was dropped");
    assert!(!window.shows("Use these encounters"));
}
