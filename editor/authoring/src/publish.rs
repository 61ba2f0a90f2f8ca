//! Writing a page that plays a game in a browser. The web player is a whole page already, with an empty place
//! for the game, which goes there as base64: so nothing that a user has written is ever read as markup.

use std::path::{Path, PathBuf};

use art::Art;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use formats::Map;
use level::Level;
use sim::published::PublishedGame;

use crate::disk::resolved;
use crate::png::write_png;

/// Names a web player to use in place of the one that is installed or built beside the program.
pub const PLAYER_VARIABLE: &str = "DOPPELFORGE_WEB_PLAYER";
const PLAYER_FILE: &str = "web-player.html";
/// From the folder above the program's: as a package lays it out, and as a checkout builds it.
const PLAYER_FOLDERS: [&str; 2] = ["share/doppelforge", "web"];
const MAX_PLAYER_BYTES: u64 = 64 << 20;
const PLACE_FOR_THE_GAME: &str = r#"<script id="game" type="text/plain">"#;
const THIS_RELEASE: &str = concat!(r#"content="Doppelforge "#, env!("CARGO_PKG_VERSION"), '"');

#[derive(Debug, thiserror::Error)]
pub enum PublishError {
    #[error(
        "the web player has not been built; run `packaging/web` in Doppelforge's checkout, and publish again"
    )]
    NoPlayer,
    #[error("{}: this is not the web player of this release; run `packaging/web` to build that", .0.display())]
    WrongPlayer(PathBuf),
    #[error("{}: a page's name must end in .html", .0.display())]
    NotAPage(PathBuf),
    #[error(transparent)]
    File(#[from] formats::Error),
}

pub struct WebPlayer {
    before_game: String,
    after_game: String,
}

impl WebPlayer {
    /// `program` is this program's own file.
    pub fn find(program: &Path) -> Result<WebPlayer, PublishError> {
        let program = resolved(program);
        let prefix = program.ancestors().nth(2);
        let beside = prefix.iter().flat_map(|prefix| PLAYER_FOLDERS.map(|folder| prefix.join(folder)));
        let beside = beside.map(|folder| folder.join(PLAYER_FILE)).find(|file| file.is_file());
        let named = std::env::var_os(PLAYER_VARIABLE).filter(|file| !file.is_empty()).map(PathBuf::from);
        let file = named.or(beside).ok_or(PublishError::NoPlayer)?;
        let text = formats::read_text(&file, MAX_PLAYER_BYTES)?;
        match text.split_once(PLACE_FOR_THE_GAME) {
            Some((before, after)) if before.contains(THIS_RELEASE) && after.starts_with("</script>") => {
                Ok(WebPlayer { before_game: before.to_owned(), after_game: after.to_owned() })
            }
            _ => Err(PublishError::WrongPlayer(file)),
        }
    }

    /// With no game, the page can only join sessions. Returns its size in bytes.
    pub fn write_page(&self, game: Option<&PublishedGame>, page: &Path) -> Result<usize, PublishError> {
        check_page_name(page)?;
        let game = game.map(|game| STANDARD.encode(game.encode())).unwrap_or_default();
        let parts = [self.before_game.as_str(), PLACE_FOR_THE_GAME, &game, &self.after_game];
        formats::write_atomically(page, |out| {
            parts.iter().try_for_each(|part| out.write_all(part.as_bytes()))
        })?;
        Ok(parts.iter().map(|part| part.len()).sum())
    }
}

/// It also keeps a slip of the hand from replacing a map.
pub fn check_page_name(page: &Path) -> Result<(), PublishError> {
    let is_named = |wanted: &&str| page.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    if ["html", "htm"].iter().any(is_named) { Ok(()) } else { Err(PublishError::NotAPage(page.to_owned())) }
}

/// What players see it called. A map with no name goes by that of its `file`.
pub fn title_of(map: &Map, file: &Path) -> String {
    let named = map.details().name.clone().filter(|name| !name.trim().is_empty());
    named.unwrap_or_else(|| file.file_stem().unwrap_or_default().display().to_string())
}

/// The level as a page plays it, drawn with `art`'s sheets.
pub fn game_of(level: Level, file: &Path, art: &Art) -> PublishedGame {
    let title = title_of(&level.map, file);
    let sheets = art.own_sheets().map(|sheet| {
        let mut png = Vec::new();
        write_png(art.sheet(sheet), &mut png).expect("writing to memory does not fail");
        (sheet.file_name().to_owned(), png)
    });
    PublishedGame { sheets: sheets.collect(), ..PublishedGame::of(&title, level) }
}

/// Such as "2.4 MB".
pub fn size_in_words(bytes: usize) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}
