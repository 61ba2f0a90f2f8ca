//! A kit's text. One that is accepted is played.
#![no_main]

#[path = "../../playtest/art/tests/support/kit_trial.rs"]
mod kit_trial;

libfuzzer_sys::fuzz_target!(|text: &str| {
    kit_trial::try_kit(text, 60);
});
