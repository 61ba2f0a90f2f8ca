//! Kits with small random changes: each is refused with a place, or can be played and drawn.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::kit_trial::try_kit;

const ORIGINAL: &str = include_str!("../fixtures/varied-kit.ron");
const THREE_SECONDS: u32 = 180;
const NUMBERS: &[&str] = &[
    "0", "1", "-1", "0.001", "0.05", "0.3", "6", "16", "30", "60", "64", "360", "1000", "1e6", "1e39", "NaN",
];

fn mutant(rng: &mut ChaCha8Rng) -> String {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.\"".contains(byte);
    let words = ORIGINAL.as_bytes().chunk_by(|a, b| is_in_word(a) && is_in_word(b));
    let mut tokens: Vec<_> = words.map(|bytes| str::from_utf8(bytes).unwrap()).collect();
    let places = |is_wanted: fn(&str) -> bool| {
        Vec::from_iter((0..tokens.len()).filter(|&place| is_wanted(tokens[place])))
    };
    let (numbers, texts) =
        (places(|token| token.parse::<f64>().is_ok()), places(|token| token.starts_with('"')));
    for _ in 0..rng.random_range(1..=3) {
        match rng.random_range(0..10) {
            0..7 => tokens[*numbers.choose(rng).unwrap()] = NUMBERS.choose(rng).unwrap(),
            7..9 => tokens[*texts.choose(rng).unwrap()] = tokens[*texts.choose(rng).unwrap()],
            _ => {
                let [from, to] = [(); 2].map(|()| rng.random_range(0..tokens.len()));
                tokens[to] = tokens[from];
            }
        }
    }
    tokens.concat()
}

#[test]
fn every_mutant_that_is_accepted_can_be_played_reloaded_and_drawn() {
    assert!(try_kit(ORIGINAL, THREE_SECONDS));
    let is_accepted = |&seed: &u64| {
        let text = mutant(&mut ChaCha8Rng::seed_from_u64(seed));
        std::panic::catch_unwind(|| try_kit(&text, THREE_SECONDS))
            .unwrap_or_else(|_| panic!("seed {seed}: {text}"))
    };
    let mutants: u64 = std::env::var("MUTANTS").map_or(400, |count| count.parse().unwrap());
    let accepted = (0..mutants).filter(is_accepted).count() as u64;
    assert!((mutants / 10..mutants * 9 / 10).contains(&accepted), "{accepted} were accepted");
}
