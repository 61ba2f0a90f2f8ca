//! A published game, and the recording that comes back from it.

use std::time::Duration;

use glam::Vec2;
use level::ModeKind;
use protocol::joining::ConnectionState;
use protocol::replica::Frame;
use protocol::wire::ClientMessage;
use sim::published::PublishedGame;
use sim::recording::Recording;
use web::SoloGame;

use crate::corridor::{corridor, dungeon, level, walk};
use crate::{FRAME, level_with_a_kit};

struct Page {
    game: SoloGame,
    now: Duration,
}

impl Page {
    fn open(game: &PublishedGame) -> Page {
        let (game, now) = (PublishedGame::decode(&game.encode()).unwrap(), Duration::from_secs(7));
        Page { game: SoloGame::new(&game, "", now), now }
    }

    fn draw(&mut self, frames: u32) -> Frame {
        for _ in 0..frames {
            self.now += FRAME;
            self.game.keep_up(self.now);
        }
        self.game.frame(self.now).unwrap()
    }
}

#[test]
fn every_mode_plays_with_its_teammates_and_with_no_cheats() {
    for &mode in ModeKind::ALL {
        let game = PublishedGame { teammates: 2, ..PublishedGame::of("", level(corridor(), mode, "")) };
        let mut page = Page::open(&game);
        let frame = page.draw(10);
        assert_eq!((frame.level.mode, frame.names.len(), frame.is_host), (mode, 3, false));
        assert_eq!(page.game.participant.state, ConnectionState::Playing);
    }
}

#[test]
fn the_kit_is_there_from_the_first_frame() {
    let game = PublishedGame::of("", level_with_a_kit());
    assert!(Page::open(&game).draw(6).level.kit == game.level.kit);
}

#[test]
fn the_game_stands_still_while_the_page_is_hidden_or_its_tester_writes() {
    let mut page = Page::open(&PublishedGame::of("", dungeon()));
    let before = page.draw(60).tick;
    assert!((56..=58).contains(&before), "{before}");
    page.now += Duration::from_secs(600);
    let after_hiding = page.draw(1).tick;
    assert!((14..=18).contains(&(after_hiding - before)), "{after_hiding}");
    for _ in 0..100 {
        page.now += FRAME;
        page.game.wait(page.now);
    }
    assert!(page.draw(1).tick <= after_hiding + 2);
}

#[test]
fn the_recording_has_the_run_and_the_notes_under_the_name_that_is_given_last() {
    let mut page = Page::open(&PublishedGame::of("", dungeon()));
    page.game.participant.hold(walk(1, 0));
    page.game.participant.send(ClientMessage::Note { text: "<b>dull</b>".into(), at: Vec2::new(9.5, 4.5) });
    let frame = page.draw(120);
    assert_eq!((page.game.notes_pinned(), frame.net.corrections), (1, 0));

    let first = Recording::decode(page.game.recording(" Ann\n")).unwrap();
    let (note, trail) = (&first.stages[0].notes[0], &first.stages[0].trails[&frame.me]);
    assert_eq!(
        (note.author.as_str(), note.text.as_str(), note.pos),
        ("Ann", "<b>dull</b>", Vec2::new(9.5, 4.5))
    );
    assert!(trail[trail.len() - 1].pos.x > trail[0].pos.x + 5.0 && !first.is_cut_short);

    page.draw(60);
    let second = Recording::decode(page.game.recording("")).unwrap();
    assert!(second.ticks > first.ticks && !second.is_cut_short);
    assert_eq!(second.names[&frame.me], "Tester");
}

#[test]
fn a_game_that_is_cut_short_is_refused() {
    let bytes = PublishedGame::of("Corridor", dungeon()).encode();
    assert!((0..bytes.len()).all(|length| PublishedGame::decode(&bytes[..length]).is_err()));
}
