//! What a cell of another editor's layer becomes.

use formats::Tile;
use level::kit::Kit;

const NOTHING: &str = "none";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Meaning {
    /// It leaves what the layers before it gave.
    #[default]
    Nothing,
    Tile(Tile),
    /// A built-in kind of object, with floor or a door under it.
    Object(String),
}

impl Meaning {
    pub fn named(name: &str) -> Option<Meaning> {
        let object = || Some(Meaning::Object(Kit::built_in().kinds().named(name)?.name.clone()));
        let nothing = name.trim().eq_ignore_ascii_case(NOTHING).then_some(Meaning::Nothing);
        nothing.or_else(|| tile_named(name).map(Meaning::Tile)).or_else(object)
    }

    pub fn name(&self) -> &str {
        match self {
            Meaning::Nothing => NOTHING,
            Meaning::Tile(Tile::Boss) => "boss",
            Meaning::Tile(tile) => tile.name(),
            Meaning::Object(kind) => kind,
        }
    }

    pub fn all() -> Vec<Meaning> {
        let kit = Kit::built_in();
        let objects = kit.kinds().names().map(|kind| Meaning::Object(kind.to_owned()));
        [Meaning::Nothing].into_iter().chain(Tile::ALL.map(Meaning::Tile)).chain(objects).collect()
    }
}

/// Letter case, spaces, hyphens and underscores make no difference.
pub(crate) fn tile_named(name: &str) -> Option<Tile> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    match plain(name).as_str() {
        "boss" => Some(Tile::Boss),
        "obstacle" => Some(Tile::Reserved),
        name => Tile::ALL.into_iter().find(|tile| plain(tile.name()) == name),
    }
}
