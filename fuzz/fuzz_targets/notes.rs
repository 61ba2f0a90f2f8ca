//! The notes beside a map whose format has no place for them.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let Ok(notes) = formats::load_notes(&file) else { return };
    formats::save_notes(&notes, &file).unwrap();
    assert_eq!(formats::load_notes(&file).unwrap_or_default(), notes);
});
