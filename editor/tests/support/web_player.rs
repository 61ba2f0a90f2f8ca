//! A web player with no WebAssembly in it, and reading back the game of a page that was published with that.

use std::path::Path;

use base64::Engine;
use sim::published::PublishedGame;

pub(crate) fn empty_player() -> String {
    include_str!("../../../playtest/web/page/page.html").replace("@VERSION@", env!("CARGO_PKG_VERSION"))
}

/// The game's bytes. All the rest of the page must be the player's own.
pub(crate) fn bytes_in(page: &Path) -> Vec<u8> {
    let page = std::fs::read_to_string(page).unwrap();
    let (_, rest) = page.split_once(r#"<script id="game" type="text/plain">"#).unwrap();
    let (game, _) = rest.split_once("</script>").unwrap();
    assert!(page.replacen(game, "", 1) == empty_player());
    base64::engine::general_purpose::STANDARD.decode(game).unwrap()
}

pub(crate) fn game_in(page: &Path) -> PublishedGame {
    PublishedGame::decode(&bytes_in(page)).unwrap()
}
