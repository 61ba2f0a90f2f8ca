//! The editor's settings.
#![no_main]

use std::path::Path;

use authoring::stored_settings::StoredSettings;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(settings) = StoredSettings::from_ron(text) else { return };
    settings.exports.of(Path::new("a.ron"));
    let saved = settings.to_ron().unwrap();
    assert_eq!(StoredSettings::from_ron(&saved).unwrap().to_ron().unwrap(), saved);
});
