//! How long a dungeon of 20 rooms takes to generate. The target is under 20 ms.

use criterion::{Criterion, criterion_group, criterion_main};
use sim::generator::{DungeonRequest, DungeonStyle, generate};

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

criterion_group!(benches, twenty_rooms);
criterion_main!(benches);
