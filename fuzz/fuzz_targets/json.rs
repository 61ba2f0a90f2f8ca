//! A `.json` map: ours, or one that Tiled or LDtk wrote.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| doppelforge_fuzz::map(bytes, formats::Format::Json));
