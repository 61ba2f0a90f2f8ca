//! Drawing and moving about on the map.

use egui::{MouseWheelSource, MouseWheelUnit, TouchPhase, vec2};

use super::*;

#[test]
fn a_stroke_that_arrives_in_one_frame_keeps_its_corners_and_undoes_as_one() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.key(Key::Num7);
    window.drag(&[(3, 3), (8, 3), (8, 5)]);
    assert_eq!(
        [window.tile(8, 3), window.tile(8, 5), window.tile(6, 4)],
        [Tile::InnerWall, Tile::InnerWall, Tile::Floor]
    );
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.bench().map(), &Map::from_rows(DUNGEON).unwrap());
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(window.tile(8, 5), Tile::InnerWall);
}

#[test]
fn escape_cancels_a_drag() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.0.drag_at(window.place_of((3, 3)));
    window.point_at((6, 3));
    assert_eq!(window.bench().drawn().map.tile(Pos::new(5, 3)), Tile::Wall);
    window.key(Key::Escape);
    window.0.drop_at(window.place_of((6, 3)));
    window.frames();
    assert!(!window.bench().document().is_modified());
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_a_trackpad_pans() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.point_at((4, 4));
    let scroll = |unit, source, delta| Event::MouseWheel {
        unit,
        delta,
        source,
        phase: TouchPhase::Move,
        modifiers: Modifiers::NONE,
    };
    let (held, far) = (window.place_of((4, 4)), window.place_of((14, 4)));
    window.0.event(scroll(MouseWheelUnit::Line, MouseWheelSource::Wheel, vec2(0.0, 1.0)));
    window.frames();
    assert!(window.place_of((4, 4)).distance(held) < 0.1 && window.place_of((14, 4)).x > far.x + 50.0);
    window.0.event(scroll(MouseWheelUnit::Point, MouseWheelSource::Trackpad, vec2(30.0, -20.0)));
    window.frames();
    assert!(window.place_of((4, 4)).distance(held + vec2(30.0, -20.0)) < 0.1);
}

#[test]
fn the_right_button_picks_with_a_click_and_pans_with_a_drag() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.drag_with(PointerButton::Secondary, &[(9, 4)]);
    let goal = window.place_of((6, 3));
    window.drag_with(PointerButton::Secondary, &[(4, 3), (6, 3)]);
    assert!(window.place_of((4, 3)).distance(goal) < 0.1);
    window.drag(&[(7, 5)]);
    assert_eq!(window.tile(7, 5), Tile::Door);
}

#[test]
fn the_status_bar_names_the_tile_and_the_room_under_the_pointer() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.point_at((11, 3));
    window.wait_for("11, 3  ·  floor (3)  ·  Boss 2  ·  20 tiles");
}

#[test]
fn a_leak_appears_as_it_is_drawn_and_its_fix_is_one_step() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.wait_for("No problems");
    window.key(Key::E);
    window.drag(&[(5, 2)]);
    window.wait_for("Go to leak");
    window.0.get_by_label("Go to leak").click_accesskit();
    window.frames();
    window.settle();
    assert!(window.place_of((5, 3)).distance(window.0.state().camera().unwrap().screen.center()) < 30.0);
    window.click("Wall it");
    window.wait_for("No problems");
    assert_eq!((window.tile(5, 2), window.bench().document().history().applied()), (Tile::Wall, 2));
}

#[test]
fn a_floor_fill_through_a_gap_asks_first() {
    let home = Home::new();
    let rows = ["", "", "", "   #####    ", "   #   #", "   #    ", "   #   #", "   #####", "", "", ""];
    let mut window = home.open(&[&home.save("gap.ron", &rows)]);
    window.point_at((4, 4));
    window.key(Key::P);
    assert!(window.shows("It gets out at (7, 5)") && window.tile(4, 4) == Tile::Void);
    window.key(Key::Enter);
    assert_eq!(
        [window.tile(4, 4), window.tile(7, 5), window.tile(8, 5)],
        [Tile::Floor, Tile::Wall, Tile::Void]
    );
}

#[test]
fn tiles_copied_in_one_tab_are_flipped_and_pasted_in_another() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.key(Key::R);
    window.drag(&[(2, 4), (4, 4)]);
    window.0.event(Event::Copy);
    window.0.step();
    let [egui::OutputCommand::CopyText(text)] = &window.0.output().platform_output.commands[..] else {
        panic!("nothing was copied")
    };
    let paste = Event::Paste(text.clone());
    window.press(Modifiers::COMMAND, Key::N);
    window.0.event(paste);
    window.key(Key::X);
    window.drag(&[(50, 50)]);
    assert_eq!([49, 50, 51].map(|x| window.tile(x, 50)), [Tile::Spawn, Tile::Floor, Tile::Wall]);
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.point_at((5, 5));
    window.settle();
    // A worker asks for a frame after it has handed in its result, which on a busy machine can be much later.
    let quiet_frames = std::cell::Cell::new(0);
    window.wait_until(|window| {
        let delay = window.0.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
        quiet_frames.set(if delay == Duration::MAX { quiet_frames.get() + 1 } else { 0 });
        quiet_frames.get() == 20
    });
}

#[test]
fn typing_in_a_rooms_name_does_not_analyse_the_map_again() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.settle();
    window.point_at((11, 3));
    window.key(Key::F2);
    let analysis = |window: &Window| window.0.state().map().unwrap().analysis().unwrap().clone();
    let before = analysis(&window);
    for letter in ["L", "a", "i", "r"] {
        window.0.event(Event::Text(letter.to_owned()));
        window.frames();
        window.settle();
    }
    assert!(std::sync::Arc::ptr_eq(&before, &analysis(&window)));
    window.key(Key::Enter);
    window.settle();
    assert_eq!(analysis(&window).level.layout.name(level::layout::RoomId(2)), Some("Lair"));
}

#[test]
fn seeded_random_input_never_panics_and_all_of_it_undoes() {
    use Key::*;
    let keys = [
        A,
        B,
        C,
        D,
        E,
        F,
        G,
        I,
        L,
        M,
        O,
        P,
        R,
        S,
        T,
        U,
        V,
        W,
        X,
        Y,
        Z,
        Num0,
        Num2,
        Num3,
        Num4,
        Num5,
        Num7,
        Delete,
        Escape,
        Enter,
        ArrowLeft,
        ArrowDown,
        CloseBracket,
        Equals,
        Home,
        F8,
    ];
    let home = super::Home::new();
    let mut window = home.open_dungeon();
    let mut state = 1_u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % limit
    };
    for _ in 0..150 {
        let screen = window.0.state().camera().unwrap().screen;
        for _ in 0..6 {
            let pos = screen.lerp_inside([below(100), below(100)].map(|share| share as f32 / 100.0));
            let modifiers = if below(6) == 0 { Modifiers::SHIFT } else { Modifiers::NONE };
            window.0.input_mut().events.push(match below(8) {
                0..3 => Event::PointerMoved(pos),
                3..6 => Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: below(2) == 0,
                    modifiers,
                },
                _ => Event::Key {
                    key: keys[below(keys.len())],
                    physical_key: None,
                    pressed: true,
                    repeat: false,
                    modifiers,
                },
            });
        }
        window.0.step();
    }
    (0..4).for_each(|_| window.key(Escape));
    let steps = window.bench().document().history().applied();
    assert!(steps > 20, "only {steps} edits were made");
    let undo = Event::Key {
        key: Z,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    window.0.input_mut().events.extend(vec![undo; steps]);
    window.frames();
    assert_eq!(window.bench().map(), &Map::from_rows(DUNGEON).unwrap());
}

#[test]
fn scrolling_can_be_set_to_pan_for_a_trackpad_that_passes_for_a_wheel() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.key(Key::F1);
    window.click("Pans");
    drop(window);

    let mut window = home.open_dungeon();
    window.point_at((4, 4));
    let mut scroll = |modifiers| {
        let (unit, source, phase) = (MouseWheelUnit::Line, MouseWheelSource::Wheel, TouchPhase::Move);
        let before = window.0.state().camera().unwrap();
        window.0.event(Event::MouseWheel { unit, delta: vec2(0.0, 1.0), source, phase, modifiers });
        window.frames();
        (before, window.0.state().camera().unwrap())
    };
    let (before, after) = scroll(Modifiers::NONE);
    assert!(after.zoom == before.zoom && after.center.y < before.center.y);
    let (before, after) = scroll(Modifiers::COMMAND);
    assert!(after.zoom > before.zoom);
}

#[test]
fn tile_6_is_called_an_obstacle() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    assert!(window.shows("Obstacle") && !window.shows("Reserved"));
    window.key(Key::Num6);
    window.drag(&[(6, 3)]);
    window.wait_for("1 obstacle");
    assert!(window.tile(6, 3) == Tile::Reserved && window.shows("obstacle (6)"));
}
