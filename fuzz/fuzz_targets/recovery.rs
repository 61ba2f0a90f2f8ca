//! A copy of unsaved work.
#![no_main]

use authoring::open_map::AbandonedWork;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("copy.ron"), bytes).unwrap();
    for work in AbandonedWork::find_all(folder.path()) {
        drop(work.load());
    }
});
