//! A `doppelforge.ron`.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| drop(authoring::project::Project::from_ron(text)));
