//! How many times faster than real time one bot plays on one core. The targets are 10,000 on a map of a dozen rooms,
//! and 3,000 on a labyrinth of 16,129. A small labyrinth shows what its size costs, and a potion makes bots find their
//! way as they do among objects.
//!
//! `MAP` names the first map; the default is the bundled fortress.

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use formats::{Map, Object, Pos, Rect, Tile};
use level::{Level, Setup};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sim::bots::Persona;
use sim::time::TICKS_PER_SECOND;
use sim::trial::Trial;

/// Each persona plays run after run for this long. Exploring the whole labyrinth would take over a week.
const SECONDS_OF_PLAY: u32 = 4 * 60 * 60;
const ROOM_PITCH: i32 = 32;

fn main() -> Result<(), Box<dyn Error>> {
    let bundled = concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps/fortress.npy");
    play("the map", formats::load(std::env::var_os("MAP").unwrap_or(bundled.into()))?.into_map())?;
    play("a labyrinth of 256 × 256", labyrinth(256)?)?;
    let mut huge = labyrinth(4096)?;
    play("a labyrinth of 4096 × 4096", huge.clone())?;
    huge.details_mut().add_object(Object::new("potion", Pos::new(19, 18)));
    play("the same with a potion", huge)
}

fn play(name: &str, map: Map) -> Result<(), Box<dyn Error>> {
    let level = Arc::new(Level::playable(map, &Setup::default())?);
    for persona in Persona::ALL {
        let (trial, is_over) = (Trial::new(Arc::clone(&level), persona), AtomicBool::new(false));
        let (started, mut ticks) = (Instant::now(), 0);
        let runs = (0..).map_while(|run| {
            trial.watch(run, &is_over, |_| {
                ticks += 1;
                is_over.store(ticks >= SECONDS_OF_PLAY * TICKS_PER_SECOND, Ordering::Relaxed);
            })
        });
        let (finished, cleared) =
            runs.fold((0, 0), |(finished, cleared), run| (finished + 1, cleared + run.cleared()));
        let speed = f64::from(ticks / TICKS_PER_SECOND) / started.elapsed().as_secs_f64();
        println!(
            "{name}, {persona:8}: {speed:.0} times real time; cleared {cleared} of {finished} finished runs"
        );
    }
    Ok(())
}

/// A grid of pillared chambers that are all joined by doors, with the spawn and the boss in opposite corners.
fn labyrinth(side: i32) -> Result<Map, Box<dyn Error>> {
    let (mut map, mut rng) = (Map::new(side, side)?, ChaCha8Rng::seed_from_u64(1));
    let cells = (side - 5) / ROOM_PITCH;
    map.fill(Rect::new(Pos::new(2, 2), cells * ROOM_PITCH + 1, cells * ROOM_PITCH + 1), Tile::Wall);
    for cell in Rect::new(Pos::ZERO, cells, cells).positions() {
        let corner = Pos::new(3 + cell.x * ROOM_PITCH, 3 + cell.y * ROOM_PITCH);
        map.fill(Rect::new(corner, ROOM_PITCH - 1, ROOM_PITCH - 1), Tile::Floor);
        for pillar in Rect::new(Pos::ZERO, 8, 8).positions().filter(|_| rng.random_bool(0.15)) {
            map.set(corner + Pos::new(1 + 4 * pillar.x, 1 + 4 * pillar.y), Tile::InnerWall);
        }
        if cell.x > 0 {
            map.fill(Rect::new(corner + Pos::new(-1, 14), 1, 3), Tile::Door);
        }
        if cell.y > 0 {
            map.fill(Rect::new(corner + Pos::new(14, -1), 3, 1), Tile::Door);
        }
    }
    let far = 18 + (cells - 1) * ROOM_PITCH;
    map.set(Pos::new(18, 18), Tile::Spawn);
    map.set(Pos::new(far, far), Tile::Boss);
    Ok(map)
}
