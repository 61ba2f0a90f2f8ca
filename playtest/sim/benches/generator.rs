//! How long a dungeon takes to generate. The targets are 20 ms for 20 rooms, 50 ms for 20 rooms with 4 locks, and
//! 2 s for 200 rooms with 30 locks, for every seed.

use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use sim::generator::{DungeonRequest, DungeonStyle, MissionRequest, Prefab, generate, generate_mission};

fn twenty_rooms(criterion: &mut Criterion) {
    for style in DungeonStyle::ALL {
        let mut request = DungeonRequest { rooms: 20, style, ..DungeonRequest::default() };
        criterion.bench_function(&format!("generate 20 rooms, {style}"), |bencher| {
            bencher.iter(|| {
                request.seed += 1;
                generate(&request).expect("an unbounded map has room")
            });
        });
    }
}

/// Each run has another seed. The targets hold for the slowest, which a mean would hide, so that is printed too.
fn with_locks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("generate");
    group.sample_size(10);
    for (rooms, locks) in [(20, 4), (200, 30)] {
        for (prefabs, suffix) in [(&[][..], ""), (Prefab::built_in(), " and prefabs")] {
            let dungeon = DungeonRequest { seed: 0, rooms, ..DungeonRequest::default() };
            let mut request =
                MissionRequest { dungeon, locks, prefabs: prefabs.into(), ..MissionRequest::default() };
            let (name, mut slowest) = (format!("{rooms} rooms with {locks} locks{suffix}"), Duration::ZERO);
            group.bench_function(&name, |bencher| {
                bencher.iter(|| {
                    request.dungeon.seed += 1;
                    let began = Instant::now();
                    let map = generate_mission(&request).expect("no seed fails");
                    slowest = slowest.max(began.elapsed());
                    map
                });
            });
            if request.dungeon.seed > 0 {
                println!("{name}: the slowest of {} seeds took {slowest:.1?}", request.dungeon.seed);
            }
        }
    }
}

criterion_group!(benches, twenty_rooms, with_locks);
criterion_main!(benches);
