//! The game in a published page, altered.
#![no_main]

use std::sync::LazyLock;

use doppelforge_fuzz::{Splice, spliced};
use formats::{Format, LoadOptions};
use level::{Level, Setup};
use sim::Game;
use sim::published::PublishedGame;

static ORIGINAL: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let file = include_bytes!("../../maps/campaign/1-gatehouse.ron");
    let map = formats::decode(file, Format::Ron, &LoadOptions::default()).unwrap().into_map();
    PublishedGame::of("Gatehouse", Level::lenient(map, &Setup::default()).0).encode()
});

libfuzzer_sys::fuzz_target!(|splices: Vec<Splice>| {
    match PublishedGame::decode(&spliced(&ORIGINAL, 0, &splices)) {
        Ok(published) => Game::new(published.level, published.seed).step(),
        Err(_) => assert!(!splices.is_empty()),
    }
});
