//! How soon an edited room has its figure, and how long balancing takes.
//!
//! The targets are 300 ms for a first figure and 2 s for one within ±0.05, 10 s to balance the bundled crypt and 60 s
//! for 50 rooms.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::Context;
use authoring::analysis::Extras;
use authoring::balancing::{Balance, Slope};
use authoring::difficulty::RoomDifficulty;
use authoring::open_map::OpenMap;
use authoring::worker::Repaint;
use authoring::workspace::Workspace;
use formats::{EnemyKind, Map, Pos};
use level::{Level, Setup};
use sim::bots::Persona;
use sim::generator::{DungeonRequest, generate};
use sim::rating::Lineup;

fn main() -> anyhow::Result<()> {
    let crypt = formats::load(Path::new(env!("CARGO_MANIFEST_DIR")).join("../maps/crypt.ron"))?.into_map();
    edit_each_room(&crypt)?;
    balance("the crypt", crypt)?;
    balance(
        "50 generated rooms",
        generate(&DungeonRequest { seed: 1, rooms: 50, ..DungeonRequest::default() })?,
    )
}

/// Adds a knight to each encounter in turn, in a workspace that is driven as the window drives it.
fn edit_each_room(map: &Map) -> anyhow::Result<()> {
    let (folder, (repaint, woken)) = (tempfile::tempdir()?, mpsc::channel());
    let mut workspace = Workspace::new(folder.path().to_owned(), &Repaint::new(move || _ = repaint.send(())));
    workspace.maps.add_untitled("crypt", map.clone());
    let wait = |workspace: &mut Workspace, is_done: &dyn Fn(&OpenMap) -> bool| loop {
        workspace.keep_up(Extras { difficulty: true, ..Extras::NONE });
        if workspace.maps.front().is_none_or(is_done) {
            break;
        }
        woken.recv_timeout(Duration::from_secs(1)).ok();
    };
    let (mut first, mut settled) = (Vec::new(), Vec::new());
    for (&anchor, encounter) in
        map.details().rooms.iter().filter_map(|(at, room)| Some((at, room.encounter?)))
    {
        wait(&mut workspace, &|map| !map.is_busy() && !map.are_bots_playing());
        let harder = encounter.with(EnemyKind::Knight, encounter.count(EnemyKind::Knight) + 1);
        let (bench, started) = (&mut workspace.maps.front_mut().context("no map")?.bench, Instant::now());
        bench.edit_details("Knight", |details| {
            details.rooms.entry(anchor).or_default().encounter = Some(harder)
        });
        wait(&mut workspace, &|map| {
            current_figure(map, anchor).is_some_and(|room| room.estimate().is_some())
        });
        first.push(started.elapsed());
        wait(&mut workspace, &|map| current_figure(map, anchor).is_some_and(|room| room.rating.is_settled()));
        settled.push(started.elapsed());
    }
    for (what, mut times) in [("a first figure", first), ("one within ±0.05", settled)] {
        times.sort();
        println!(
            "from an edit to {what}: median {:.0?}, slowest {:.0?}",
            times[times.len() / 2],
            times[times.len() - 1]
        );
    }
    Ok(())
}

fn current_figure(map: &OpenMap, tile: Pos) -> Option<&RoomDifficulty> {
    let figures = map.bots.difficulties().filter(|figures| figures.level.map == *map.bench.map())?;
    figures.at(figures.origin.document_pos(tile))
}

fn balance(name: &str, map: Map) -> anyhow::Result<()> {
    let (started, setup) = (Instant::now(), Setup::default());
    let slope: Slope = "0.15..0.7".parse().map_err(anyhow::Error::msg)?;
    let level = Level::playable(slope.laid_on(&Level::playable(map, &setup)?.into()), &setup)?;
    let found =
        Balance::find(&Arc::new(level), Lineup::one(Persona::Explorer), &AtomicBool::new(false), || ());
    let rooms = found.context("cancelled")?.rooms;
    let met = rooms.iter().filter(|room| room.shortfall.is_none()).count();
    println!("balancing {name}: {met} of {} targets met in {:.1?}", rooms.len(), started.elapsed());
    Ok(())
}
