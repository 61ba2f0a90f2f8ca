//! All that play has changed about a map's things, at one bit each.

use serde::{Deserialize, Serialize};

use super::behaviour::ThingIndex;

/// A thing's bit is set once its key is taken, lock opened, switch fired, crate broken, potion drunk or chest
/// opened; and while a gate or a lever is the other way from how it starts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ThingFlags {
    /// The last is never zero, so that equal sets are stored alike.
    words: Vec<u64>,
}

impl ThingFlags {
    pub const NONE: &ThingFlags = &ThingFlags { words: Vec::new() };

    #[inline]
    pub fn has(&self, ThingIndex(index): ThingIndex) -> bool {
        self.words.get(index as usize / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    pub fn set(&mut self, thing: ThingIndex, is_set: bool) {
        if self.has(thing) != is_set {
            self.flip(thing);
        }
    }

    pub fn flip(&mut self, ThingIndex(index): ThingIndex) {
        let word = index as usize / 64;
        self.words.resize(self.words.len().max(word + 1), 0);
        self.words[word] ^= 1 << (index % 64);
        while self.words.pop_if(|last| *last == 0).is_some() {}
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The things whose bits are set, in order. Flags from the network may name things that do not exist.
    pub fn iter(&self) -> impl Iterator<Item = ThingIndex> {
        let words = (0..).zip(&self.words).filter(|&(_, &word)| word != 0);
        words
            .flat_map(|(word, _)| (64 * word..64 * (word + 1)).map(ThingIndex))
            .filter(|&thing| self.has(thing))
    }
}

impl FromIterator<ThingIndex> for ThingFlags {
    fn from_iter<I: IntoIterator<Item = ThingIndex>>(things: I) -> ThingFlags {
        let mut flags = ThingFlags::default();
        things.into_iter().for_each(|thing| flags.set(thing, true));
        flags
    }
}
