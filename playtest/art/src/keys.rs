//! The colour and the symbol that a named key shares with its locks. The symbol alone tells a map's first
//! twelve names apart, so nothing rests on seeing colour.

use std::collections::HashSet;

use level::things::Things;

use crate::colors::{Color, rgb};
use crate::sprite::{KEY_SYMBOLS, Sprite};

/// Each colour, and the words that ask for it. All are light, because the symbol is dark.
const COLORS: [(u32, &[&str]); KEY_SYMBOLS] = [
    (0xff6058, &["red", "ruby", "crimson", "fire"]),
    (0x55a8ff, &["blue", "sapphire", "water"]),
    (0x6cd870, &["green", "emerald", "jade"]),
    (0xffd040, &["gold", "golden", "yellow"]),
    (0xb8c4dc, &["silver", "grey", "gray", "iron", "steel"]),
    (0xc080ff, &["boss", "purple", "violet"]),
    (0xff9838, &["orange", "amber", "copper"]),
    (0xff9cd0, &["pink", "rose"]),
    (0x60e8e0, &["cyan", "teal", "ice"]),
    (0xc8f060, &["lime"]),
    (0xc09060, &["brown", "bronze", "brass"]),
    (0xffffff, &["white", "bone", "pearl"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyLook {
    pub color: Color,
    /// White, to be tinted.
    pub symbol: Sprite,
}

/// The look of a name among the others on its map. A name that is not on the map gets what it would if it were.
pub fn key_look(things: &Things, name: &str) -> KeyLook {
    let name = name.trim().to_lowercase();
    let mut names = things.key_names();
    if let Err(place) = names.binary_search(&name.as_str()) {
        names.insert(place, &name);
    }
    // Names that ask for a colour choose first.
    names.sort_by_cached_key(|name| color_asked_by(name).is_none());
    let mut dealer = LookDealer::default();
    for earlier in names.into_iter().take_while(|&other| other != name) {
        dealer.deal(earlier);
    }
    let (color, symbol) = dealer.deal(&name);
    KeyLook { color: rgb(COLORS[color].0), symbol: Sprite::KeySymbol(symbol as u8) }
}

fn color_asked_by(name: &str) -> Option<usize> {
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    words.find_map(|word| COLORS.iter().position(|(_, words)| words.contains(&word)))
}

/// Gives each name the colour and the symbol that have been used least.
#[derive(Default)]
struct LookDealer {
    color_uses: [u32; KEY_SYMBOLS],
    symbol_uses: [u32; KEY_SYMBOLS],
    pairs: HashSet<(usize, usize)>,
}

impl LookDealer {
    fn deal(&mut self, name: &str) -> (usize, usize) {
        // Starting from the name's own number lets it keep its look when other names come and go.
        let favourite = name.bytes().map(usize::from).sum();
        let color =
            color_asked_by(name).unwrap_or_else(|| least_from(favourite, |color| self.color_uses[color]));
        let symbol =
            least_from(color, |symbol| (self.pairs.contains(&(color, symbol)), self.symbol_uses[symbol]));
        self.color_uses[color] += 1;
        self.symbol_uses[symbol] += 1;
        self.pairs.insert((color, symbol));
        (color, symbol)
    }
}

/// The first choice of least cost, counting round from `start`.
fn least_from<Cost: Ord>(start: usize, cost: impl Fn(usize) -> Cost) -> usize {
    let choices = (start..start + KEY_SYMBOLS).map(|choice| choice % KEY_SYMBOLS);
    choices.min_by_key(|&choice| cost(choice)).expect("there are choices")
}
