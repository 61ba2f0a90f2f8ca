//! A player's volume and keys.
#![no_main]

use player::Preferences;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(preferences) = Preferences::from_ron(text) else { return };
    assert_eq!(Preferences::from_ron(&preferences.to_ron()), Some(preferences));
});
