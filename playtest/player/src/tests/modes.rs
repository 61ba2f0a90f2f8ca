//! Each mode's own screens.

use sim::creature::Creature;
use sim::modes::duel::{order_attacks, pick_creature};

use super::*;

fn join_rival(window: &mut Window) {
    window.state_mut().game.apply(GameCommand::Join { player: RIVAL, is_human: true });
}

#[test]
fn the_boss_has_a_bar_and_its_death_shows_the_results() {
    let mut window = window(ModeKind::Dungeon, |_| {});
    assert!(!shows(&window, "Boss's health"));
    window.key_down(Key::D);
    play_until(&mut window, "Boss's health");
    assert!(shows(&window, "1 enemy left"));
    press(&mut window, Key::K);
    play_until(&mut window, "Victory");
    assert!(shows(&window, "with 0 deaths"));
}

#[test]
fn a_fallen_player_is_told_when_it_returns() {
    let mut window = window(ModeKind::Dungeon, |rules| rules.player.health = 1.0);
    teleport(&mut window, ME, 13, 4);
    play_until(&mut window, "Back in 3 s");
}

#[test]
fn endless_names_whom_the_boss_copied_and_counts_the_depth() {
    let mut window = window(ModeKind::Endless, |rules| rules.dungeon.results_seconds = 0.5);
    teleport(&mut window, ME, 13, 4);
    play_until(&mut window, "It has copied Ada");
    press(&mut window, Key::K);
    play_until(&mut window, "Depth 2");
}

#[test]
fn an_eaten_player_is_told_by_whom() {
    let mut window = window(ModeKind::Arena, |rules| rules.arena.obstacles_per_1000_tiles = 0.0);
    join_rival(&mut window);
    let frame = window.state().frame();
    let food = level::grid::tile_at(
        frame.entities.iter().find(|entity| entity.role == sim::Role::Pickup).unwrap().pos,
    );
    teleport(&mut window, RIVAL, food.x, food.y);
    window.step();
    let me = level::grid::tile_at(frame.pos);
    teleport(&mut window, RIVAL, me.x, me.y);
    play_until(&mut window, "Bo got you");
}

/// The player is a Tidewing, in a battle with a Cinderpup.
fn battle() -> Window {
    let mut window =
        window(ModeKind::Duel, |rules| (rules.duel.opponents, rules.duel.choosing_seconds) = (0, 5.0));
    window.get_by_label("Tidewing").click();
    window.step();
    join_rival(&mut window);
    window.state_mut().game.apply(GameCommand::Choose(RIVAL, pick_creature(Creature::Cinderpup)));
    teleport(&mut window, ME, 3, 3);
    teleport(&mut window, RIVAL, 4, 3);
    play_until(&mut window, "Against a player");
    window.state_mut().game.apply(GameCommand::Choose(RIVAL, order_attacks([0, 1, 2, 3, 4])));
    window.run_steps(2);
    window
}

#[test]
fn a_battle_is_ordered_by_keys_and_clicks_and_revealed_round_by_round() {
    let mut window = battle();
    [Key::Num5, Key::Backspace, Key::Num1, Key::Num1, Key::Num2, Key::Num3]
        .into_iter()
        .for_each(|key| press(&mut window, key));
    for attack in ["4 earth", "5 fire"] {
        window.get_by_label(attack).click();
        window.step();
    }
    press(&mut window, Key::Enter);
    assert_eq!(window.state().requests.last(), Some(&PlayerRequest::Choose(order_attacks([0, 1, 2, 3, 4]))));
    play_until(&mut window, "2 to 0");
    assert!(!shows(&window, "You win!"));
    play_until(&mut window, "You win!");
    assert!(shows(&window, "5 to 0"));
}

#[test]
fn a_full_order_is_sent_when_time_runs_out_and_a_short_one_forfeits() {
    let (mut full, mut short) = (battle(), battle());
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5].into_iter().for_each(|key| press(&mut full, key));
    play_until(&mut full, "Round 1");
    press(&mut short, Key::Num1);
    play_until(&mut short, "You did not choose in time");
}

#[test]
fn keys_that_arrive_in_one_slow_frame_all_count_in_their_order() {
    let mut window = battle();
    for key in [Key::Num5, Key::Num1, Key::Num3, Key::Num2, Key::Num4, Key::Enter] {
        let event = |pressed| egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Default::default(),
        };
        window.input_mut().events.extend([event(true), event(false)]);
    }
    window.run_steps(2);
    assert_eq!(window.state().requests.last(), Some(&PlayerRequest::Choose(order_attacks([4, 0, 2, 1, 3]))));
}

#[test]
fn a_note_begun_while_dead_or_just_back_is_pinned_where_the_player_fell() {
    let mut window = window(ModeKind::Dungeon, |rules| rules.player.health = 1.0);
    let pin = |window: &mut Window, place: &str| {
        press(window, Key::N);
        assert!(shows(window, place));
        window.event(egui::Event::Text("unfair".into()));
        press(window, Key::Enter);
        let Some(&PlayerRequest::Note(_, at)) = window.state().requests.last() else { panic!("no note") };
        at
    };
    let is_dead = |window: &Window| matches!(window.state().frame().status, sim::Status::Dungeon(status) if status.returns_at.is_some());
    let run_until = |window: &mut Window, dead: bool| {
        assert!((0..600).any(|_| {
            window.step();
            is_dead(window) == dead
        }));
        window.step();
    };
    teleport(&mut window, ME, 14, 4);
    run_until(&mut window, true);
    let fell_at = window.state().frame().pos;
    assert_eq!(pin(&mut window, "where you died"), fell_at);
    run_until(&mut window, false);
    assert!(window.state().frame().pos.distance(fell_at) > 5.0);
    assert_eq!(pin(&mut window, "where you died"), fell_at);
    teleport(&mut window, ME, 8, 2);
    window.run_steps(2);
    assert_eq!(pin(&mut window, "where you stand"), window.state().frame().pos);
}

#[test]
fn the_help_keeps_off_a_duels_cards_and_battles_unless_it_is_asked_for() {
    const HELP: &str = "Start a battle";
    let mut picking = window(ModeKind::Duel, |rules| rules.duel.opponents = 0);
    assert!(!shows(&picking, HELP));
    picking.get_by_label("Tidewing").click();
    play_until(&mut picking, HELP);
    let mut fighting = battle();
    assert!(!shows(&fighting, HELP));
    press(&mut fighting, Key::H);
    assert!(shows(&fighting, HELP));
}
