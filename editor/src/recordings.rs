//! Reading recordings from files, and adding up what happened in them.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};
use sim::grid::tile_at;
use sim::layout::Layout;
use sim::recording::{MAX_FILE_BYTES, Recording, Stage};
use sim::trial::{Tally, Toll};

pub(crate) fn load(path: &Path) -> anyhow::Result<Recording> {
    let read = || {
        let metadata = path.metadata()?;
        ensure!(metadata.is_file(), "it is not a file");
        ensure!(
            metadata.len() <= MAX_FILE_BYTES,
            "it has {} bytes; the limit is {MAX_FILE_BYTES}",
            metadata.len()
        );
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Ok(Recording::decode(bytes)?)
    };
    read().with_context(|| path.display().to_string())
}

/// Time, damage and deaths, by tile and by room of `layout`.
pub(crate) fn tally(stage: &Stage, layout: &Layout) -> Tally {
    let times = stage.trails.values().flatten().map(|mark| (mark, Toll::of_time(Stage::TICKS_PER_MARK)));
    let wounds = stage.wounds.iter().map(|(mark, damage)| (mark, Toll::of_damage(*damage)));
    let mut tally = Tally::default();
    for (mark, toll) in times.chain(wounds).chain(stage.deaths.iter().map(|mark| (mark, Toll::of_a_death())))
    {
        tally.add(tile_at(mark.pos), layout.room_at(tile_at(mark.pos)), toll);
    }
    tally
}

/// "2:05".
pub(crate) fn clock(seconds: f32) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}
