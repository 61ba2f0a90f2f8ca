//! A `.ldtk` project that is marked as ours.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| doppelforge_fuzz::map(bytes, formats::Format::Ldtk));
