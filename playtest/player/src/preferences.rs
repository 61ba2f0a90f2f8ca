//! What a player sets once, and finds again in the next game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::controls::{Action, Bindings, Button};

const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preferences {
    /// From 0 to 100.
    pub(crate) volume: u8,
    pub(crate) bindings: Bindings,
    /// Whether the player has been through the first lessons.
    pub(crate) knows_the_moves: bool,
}

impl Default for Preferences {
    fn default() -> Preferences {
        Preferences { volume: 60, bindings: Bindings::default(), knows_the_moves: false }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    volume: u8,
    knows_the_moves: bool,
    /// Two names for each action, of which an empty one is no button.
    buttons: BTreeMap<String, (String, String)>,
}

impl Preferences {
    /// Actions and buttons that a later version has added are passed over.
    pub fn from_ron(text: &str) -> Option<Preferences> {
        let stored: Stored = ron::from_str(text).ok()?;
        let mut bindings = Bindings::default();
        for action in Action::rebindable() {
            let Some((first, second)) = stored.buttons.get(<&str>::from(action)) else { continue };
            bindings.bind(action, 0, Button::named(first));
            bindings.bind(action, 1, Button::named(second));
        }
        Some(Preferences {
            volume: stored.volume.min(100),
            bindings,
            knows_the_moves: stored.knows_the_moves,
        })
    }

    pub fn to_ron(self) -> String {
        let names =
            |action| self.bindings.slots(action).map(|it| it.map(|it| it.to_string()).unwrap_or_default());
        let buttons =
            Action::rebindable().map(|action| (<&str>::from(action).to_owned(), names(action).into()));
        let Preferences { volume, knows_the_moves, .. } = self;
        let stored = Stored { version: VERSION, volume, knows_the_moves, buttons: buttons.collect() };
        ron::ser::to_string_pretty(&stored, Default::default()).expect("it is plain data")
    }
}

#[cfg(test)]
mod tests {
    use egui::{Key, PointerButton};
    use rand::seq::{IndexedRandom, IteratorRandom};
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_first_version_opens() {
        let mut bindings = Bindings::default();
        bindings.bind(Action::Use, 0, Some(Button::Key(Key::F)));
        bindings.bind(Action::Slide, 1, Some(Button::Mouse(PointerButton::Middle)));
        let expected = Preferences { volume: 25, bindings, knows_the_moves: true };
        assert_eq!(Preferences::from_ron(include_str!("tests/fixtures/preferences-1.ron")), Some(expected));
    }

    #[test]
    fn any_bindings_come_back_as_they_were_kept() {
        let (mut rng, mut preferences) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), Preferences::default());
        let mut buttons: Vec<_> = Key::ALL.iter().map(|&key| Some(Button::Key(key))).collect();
        buttons.extend(Action::rebindable().flat_map(|action| preferences.bindings.slots(action)));
        for _ in 0..2000 {
            let action = Action::rebindable().choose(&mut rng).unwrap();
            preferences.bindings.bind(action, rng.random_range(0..2), *buttons.choose(&mut rng).unwrap());
            assert_eq!(Preferences::from_ron(&preferences.to_ron()), Some(preferences));
        }
    }
}
