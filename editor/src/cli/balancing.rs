//! Balancing a map for a command, and saying what came of it.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, anyhow, ensure};
use authoring::balancing::{Balance, BalancedRoom, CannotBalance, DepthCost, DepthCosts, Slope};
use authoring::words::room_name;
use formats::{Format, Map};
use level::Level;
use sim::rating::Lineup;

use super::output::{self, BOLD, RED, printable};

/// The level's map with the slope's targets and the new encounters. `path` is where it is to be saved.
pub(super) fn balanced(
    level: Level,
    slope: Option<Slope>,
    lineup: Lineup,
    path: &Path,
) -> anyhow::Result<(Map, Balance)> {
    let (mut level, name) = (Arc::new(level), path.display());
    if let Some(slope) = slope.filter(|_| level.mode.needs().chambers) {
        level = Arc::new(Level::new(slope.laid_on(&level), level.mode, level.rules.clone()));
    }
    let steps = Balance::steps(&level).map_err(|why| match why {
        CannotBalance::NoTargets if slope.is_some() => {
            anyhow!("{name}: there is no chamber to give a target to")
        }
        CannotBalance::NoTargets => anyhow!("{name}: {why}; `--curve 0.2..0.7` gives the chambers some"),
        CannotBalance::NoFights(_) => anyhow!("{name}: {why}"),
    })?;
    ensure!(
        Format::of(path)?.holds_details(),
        "{name}: this format cannot hold targets and encounters; use a .ron file, which `convert` can make"
    );
    let bar = output::progress_bar(path, steps as u64, "fights")?;
    let balance = Balance::find(&level, lineup, &AtomicBool::new(false), || bar.inc(1));
    bar.finish_and_clear();
    let (balance, mut map) = (balance.context("the balancing was cancelled")?, level.map.clone());
    balance.apply(map.details_mut());
    Ok((map, balance))
}

/// Prints what came of it. It fails if a target is not met.
pub(super) fn report(balance: &Balance) -> anyhow::Result<ExitCode> {
    let shortfalls = shortfalls(balance);
    output::print(table(balance) + &shortfalls)?;
    Ok(output::exit_code(!shortfalls.is_empty()))
}

/// A line for each room, in the order of play.
fn table(balance: &Balance) -> String {
    let name =
        |room: &BalancedRoom| printable(format_args!("{:.40}", room_name(&balance.level.layout, room.room)));
    let width = balance.rooms.iter().map(|room| name(room).chars().count()).max().unwrap_or(0);
    let line = |room: &BalancedRoom| {
        let figure = room.estimate().map(|estimate| estimate.to_string()).unwrap_or_default();
        let (target, change) = (room.target.health_bars(), printable(room.change_in_words()));
        format!("  {:>4}  {:width$}  {target:>6.2}  {figure:10}  {change}\n", room.room.0, name(room))
    };
    let lines: String = balance.rooms.iter().map(line).collect();
    let rooms = format!("{BOLD}  room  {:width$}  target  difficulty  encounter{BOLD:#}\n{lines}", "");
    let rooms = (!lines.is_empty()).then_some(rooms);
    let depths = balance.depths.as_ref().filter(|depths| !depths.are_stuck).map(depth_costs);
    rooms.into_iter().chain(depths).collect::<Vec<_>>().join("\n")
}

fn depth_costs(depths: &DepthCosts) -> String {
    let line = |DepthCost { name, before, measured }: &DepthCost| {
        format!("  {name:25}  {before:>6.2}  {measured}\n")
    };
    let lines: String = depths.costs.iter().map(line).collect();
    format!(
        "{BOLD}  {:25}     was  measured{BOLD:#}\n{lines}  the depths {}\n",
        "game number",
        depths.verdict()
    )
}

/// A line for each target that is not met.
fn shortfalls(balance: &Balance) -> String {
    let line = |&BalancedRoom { room, target, ref shortfall, .. }: &BalancedRoom| {
        let name = printable(format_args!("{:.40}", room_name(&balance.level.layout, room)));
        Some(format!(
            "  {RED}failed{RED:#}: room {room} ({name}) cannot meet its target of {target}: {}\n",
            printable(shortfall.as_ref()?)
        ))
    };
    let depths = balance.depths.iter().filter(|depths| depths.are_stuck);
    let depths = depths.map(|depths| format!("  {RED}failed{RED:#}: the depths {}\n", depths.verdict()));
    balance.rooms.iter().filter_map(line).chain(depths).collect()
}
