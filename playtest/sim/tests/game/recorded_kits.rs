use std::sync::Arc;

use formats::Pos;
use level::kit::{Kit, KitSource};
use level::{Level, Setup};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sim::recording::{Playback, Recorder, Recording};
use sim::{Game, GameCommand};

use crate::table::{ANN, three_rooms};

const NOISE_BYTES: usize = 4000;

/// The kit at first, after a repaint of one image, after a change to its text, and when it has been taken away.
fn kits() -> [Arc<Kit>; 4] {
    let mut noise = vec![0u8; NOISE_BYTES];
    ChaCha8Rng::seed_from_u64(1).fill(noise.as_mut_slice());
    let kit = |text: &str, small: &[u8]| {
        let images =
            [("large.png".to_owned(), noise.as_slice().into()), ("small.png".to_owned(), small.into())];
        Arc::new(Kit::read(KitSource { text: text.to_owned(), images: images.into() }).unwrap())
    };
    [
        kit("(version: 1)", b"red"),
        kit("(version: 1)", b"blue"),
        kit("(version: 1,)", b"blue"),
        Kit::built_in(),
    ]
}

/// A second with each of the kits.
fn record() -> Vec<u8> {
    let levels =
        kits().map(|kit| Arc::new(Level::lenient(three_rooms(), &Setup { kit, ..Setup::default() }).0));
    let (mut game, mut recorder, mut file) =
        (Game::new(levels[0].clone(), 1), Recorder::default(), Vec::new());
    game.apply(GameCommand::Join { player: ANN, is_human: true });
    for level in levels {
        game.apply(GameCommand::Edit { level, shift: Pos::ZERO });
        recorder.level(game.level(), Some(Pos::ZERO));
        for _ in 0..60 {
            game.step();
            recorder.observe(&game);
        }
        file.extend(recorder.chunk().encode());
    }
    file
}

fn assert_shows_each_kit(file: Vec<u8>) {
    let (recording, mut playback, kits) = (Recording::decode(file).unwrap(), Playback::default(), kits());
    assert!(!recording.is_cut_short && recording.stages.len() == 1);
    for second in [2, 0, 3, 1] {
        assert!(playback.at(&recording, second as f32 * 60.0 + 30.0).level.kit == kits[second], "{second}");
    }
}

#[test]
fn each_moment_has_the_kit_that_it_was_played_with_and_an_image_is_stored_once() {
    let file = record();
    assert!((NOISE_BYTES..2 * NOISE_BYTES).contains(&file.len()), "{}", file.len());
    assert_shows_each_kit(file);
}

/// The fixture is what `record` gave when version 2 was new. It never changes.
#[test]
fn a_version_2_recording_with_kits_opens() {
    assert_shows_each_kit(include_bytes!("../fixtures/version-2-kits.dfrec").to_vec());
}
