//! A sprite sheet, from `--assets` or from a published page.
#![no_main]

use art::Art;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("items.png"), file).unwrap();
    if Art::load(Some(folder.path())).is_ok() {
        assert!(Art::built_in().with_sheet("items.png", file).is_some());
    }
});
