//! What a page runs, on a virtual clock and with no browser.

#[path = "../../../protocol/tests/support/corridor.rs"]
mod corridor;
#[path = "../../../protocol/tests/support/kits.rs"]
mod kits;
mod remote;
mod solo;

use std::time::Duration;

use level::{Level, Setup};

const FRAME: Duration = Duration::from_millis(16);

/// With a kit that takes several pieces to send.
fn level_with_a_kit() -> Level {
    let setup = Setup { kit: kits::kit("one", &[("a.png", 1, 100_000)]), ..Setup::default() };
    Level::playable(corridor::corridor(), &setup).unwrap()
}
