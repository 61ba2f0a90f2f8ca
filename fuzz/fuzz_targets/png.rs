//! A `.png` map.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| doppelforge_fuzz::map(bytes, formats::Format::Png));
