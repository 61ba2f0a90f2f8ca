//! How many times faster than real time one bot plays on one core. The target is 3,000.
//!
//! `MAP` names the map to play; the default is the bundled fortress.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use level::{Level, Setup};
use sim::bots::Persona;
use sim::trial::Trial;

const RUNS: u32 = 100;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bundled = concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps/fortress.npy");
    let map = formats::load(std::env::var_os("MAP").unwrap_or(bundled.into()))?.into_map();
    let level = Arc::new(Level::playable(map, &Setup::default())?);
    for persona in Persona::ALL {
        let started = Instant::now();
        let tally = Trial::new(Arc::clone(&level), persona)
            .tally(0..RUNS, &AtomicBool::new(false))
            .ok_or("cancelled")?;
        let (played, taken) = (tally.stats.seconds(), started.elapsed().as_secs_f64());
        let (cleared, speed) = (tally.cleared(), played / taken);
        println!(
            "{persona:8} cleared {cleared}/{RUNS}: {played:.0} s of play in {taken:.2} s, {speed:.0} times real time"
        );
    }
    Ok(())
}
