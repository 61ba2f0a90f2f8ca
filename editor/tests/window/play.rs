//! Sessions, bots and recordings in the editor.

#[cfg(unix)]
use protocol::wire::ClientMessage;

use super::*;

#[test]
fn playing_a_map_with_no_spawn_says_what_is_missing() {
    let home = Home::new();
    let mut window = home.open(&[]);
    window.press(Modifiers::COMMAND, Key::N);
    window.key(Key::F5);
    window.wait_for("The map has no spawn, so players have nowhere to start");
}

#[test]
fn bots_replay_the_map_after_an_edit_and_a_run_can_be_watched() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.click("Play-test");
    window.wait_for("Cleared 16 of 16 runs");
    window.key(Key::F6);
    window.wait_for("Back to editing");
    window.drag(&[(9, 4)]);
    assert_eq!(window.tile(9, 4), Tile::Door, "the first click only leaves the replay");
    window.drag(&[(9, 4)]);
    window.wait_for("the boss cannot be reached");
}

#[test]
fn the_mode_beside_the_play_button_decides_which_rules_apply() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.key(Key::Num3);
    window.drag(&[(14, 4)]);
    window.wait_for("Go to no-boss");
    window.click("Game mode");
    window.click("Arena");
    window.wait_until(|window| !window.shows("Go to no-boss"));
}

/// In place of the game window, a script writes down its invite, and the test joins with it.
#[cfg(unix)]
#[test]
fn a_session_plays_the_unsaved_map_takes_live_edits_and_is_recorded_with_its_notes() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    fs::write(home.path("game"), "#!/bin/sh\nhead -n 1 >\"$0.new\"; mv \"$0.new\" \"$0.invite\"; exec cat\n")
        .unwrap();
    fs::set_permissions(home.path("game"), fs::Permissions::from_mode(0o700)).unwrap();
    let mut window = home.open_dungeon();
    window.drag(&[(8, 3)]);
    window.key(Key::F5);
    window.wait_until(|_| home.path("game.invite").exists());
    let player =
        playtest::Client::join(fs::read_to_string(home.path("game.invite")).unwrap().parse().unwrap(), "Ada");
    let has_the_map =
        |window: &Window| player.frame().is_some_and(|frame| frame.level.map == *window.bench().map());
    window.wait_until(has_the_map);
    window.wait_for("Ada");

    window.drag(&[(8, 5)]);
    window.wait_until(has_the_map);
    window.press(Modifiers::COMMAND, Key::Z);
    window.wait_until(has_the_map);
    window.click("Pause");
    window.wait_until(|_| player.frame().is_some_and(|frame| frame.is_paused));
    window.wait_for("Resume");
    window.click("Resume");
    let invite: protocol::invite::Invite =
        fs::read_to_string(home.path("game.invite")).unwrap().parse().unwrap();
    assert!(window.shows(&format!("On this machine at {}", invite.address())));
    player.send(ClientMessage::Note { text: "too <dark>".into(), at: glam::Vec2::new(5.5, 3.5) });
    window.wait_for("NOTES: 1 TO DO");

    window.click("Stop");
    window.key(Key::Minus);
    window.drag(&[(21, 4)]);
    window.click("Watch the last session");
    window.wait_for("Close the replay");
    assert!(window.bench().map().width() > 20 && window.bench().document().path().is_some());
    assert!(!window.shows("NOTES IN THE RECORDINGS"), "the map has that note already");
    window.click("Delete: too <dark>");
    window.click("Keep them with the map");
    let kept: Vec<_> =
        window.bench().details().notes.values().map(|note| (note.at, note.author.as_deref())).collect();
    assert_eq!(kept, [(Pos::new(5, 3), Some("Ada"))]);

    let recording = fs::read_dir(home.path("data/recordings")).unwrap().next().unwrap().unwrap().path();
    let mut replay = std::process::Command::new(env!("CARGO_BIN_EXE_editor"));
    let printed = replay.args(["replay", "--format", "json"]).arg(recording).output().unwrap().stdout;
    let file = &serde_json::from_slice::<serde_json::Value>(&printed).unwrap()["files"][0];
    assert_eq!(file["player_names"], serde_json::json!(["Ada"]));
    assert_eq!(file["stages"][0]["notes"][0]["text"], "too <dark>");
    assert_eq!(file["stages"][0]["notes"][0]["tile"], serde_json::json!([5, 3]));
}

#[test]
fn a_note_is_pinned_reworded_and_ticked_off_and_is_there_after_a_restart() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.point_at((12, 3));
    window.key(Key::N);
    window.enter("needs cover");
    window.click("Play-test");
    window.click("Reword: needs cover");
    window.enter("!");
    window.click("Done: needs cover!");
    window.press(Modifiers::COMMAND, Key::S);
    drop(window);

    let mut window = home.open(&[&home.path("dungeon.npy")]);
    let notes: Vec<_> = window.bench().details().notes.values().map(|note| (note.at, note.is_done)).collect();
    assert_eq!(notes, [(Pos::new(12, 3), true)]);
    window.click("Play-test");
    window.click("Delete 1 finished note");
    assert!(window.bench().details().notes.is_empty());
}

#[test]
fn a_click_on_the_timeline_that_takes_one_frame_seeks() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.key(Key::F6);
    window.wait_for("Back to editing");
    window.click("Pause the replay");
    let timeline = window.0.get_by_label("Timeline").rect();
    for share in [0.75, 0.25] {
        let pos = timeline.lerp_inside(egui::vec2(share, 0.5));
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        window.0.input_mut().events.extend([Event::PointerMoved(pos), button(true), button(false)]);
        window.frames();
        let replay = window.0.state().map().unwrap().playtests.replay.as_ref().unwrap();
        assert!((replay.tick / replay.recording().ticks as f32 - share).abs() < 0.02, "at {}", replay.tick);
    }
}

#[test]
fn the_timelines_controls_do_not_overlap_in_a_narrow_window() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.0.set_size(egui::vec2(640.0, 400.0));
    window.key(Key::F6);
    window.wait_for("Back to editing");
    let [option, button] = ["Time spent", "Back to editing"].map(|label| window.0.get_by_label(label).rect());
    assert!(option.right() < button.left(), "{option:?} {button:?}");
}
