//! Names that the other editor keeps as they are, and that engines can load.

use std::collections::{BTreeMap, BTreeSet};

use crate::scene::Tool;

/// Gives out names, no two alike.
pub(super) struct Names {
    tool: Tool,
    taken: BTreeSet<String>,
    /// The number that each stem was last given.
    numbers: BTreeMap<String, u32>,
}

impl Names {
    pub(super) fn besides(tool: Tool, reserved: &[&str]) -> Names {
        Names {
            tool,
            taken: reserved.iter().map(|&name| name.to_owned()).collect(),
            numbers: BTreeMap::new(),
        }
    }

    /// A name for each. One that needs no change is not displaced by one that does.
    pub(super) fn for_all<'a>(
        &mut self,
        wanted: impl IntoIterator<Item = &'a str>,
    ) -> BTreeMap<&'a str, String> {
        let (fit, unfit): (Vec<_>, Vec<_>) =
            wanted.into_iter().partition(|&name| self.stem(name) == name && !self.taken.contains(name));
        fit.into_iter().chain(unfit).map(|name| (name, self.next(name))).collect()
    }

    pub(super) fn next(&mut self, wanted: &str) -> String {
        let stem = self.stem(wanted);
        let mut name = stem.clone();
        while !self.taken.insert(name.clone()) {
            let number = self.numbers.entry(stem.clone()).or_insert(1);
            *number += 1;
            name = format!("{}_{number}", stem.trim_end_matches('_'));
        }
        name
    }

    fn stem(&self, wanted: &str) -> String {
        let stem = match self.tool {
            // Brackets would pass for an item of a list.
            Tool::Tiled => wanted.replace(|letter| !is_plain(letter) || "[]".contains(letter), "_"),
            Tool::Ldtk => identifier(wanted),
        };
        if stem.is_empty() { "unnamed".to_owned() } else { stem }
    }
}

/// As LDtk would make it: ASCII letters, digits and single underscores, with no digit first.
fn identifier(wanted: &str) -> String {
    let words = wanted.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let joined = words.collect::<Vec<_>>().join("_");
    if joined.starts_with(|first: char| first.is_ascii_digit()) { format!("_{joined}") } else { joined }
}

/// Whether XML can hold it, and Tiled gives it back.
pub(super) fn is_plain(letter: char) -> bool {
    !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}')
}
