//! `editor join`: a game window, or bots, in someone's session.

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use playtest::{Hosting, Swarm};
use protocol::invite::Invite;
use serde_json::json;

use super::host_options::parse_seconds;
use super::output::{self, Format};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The host's invite, or the address of a server on this machine [default: ask]
    #[arg(value_name = "ADDRESS|INVITE")]
    invite: Option<String>,

    #[command(flatten)]
    player: NameOption,

    /// Open no window: this many bots play, each over a connection of its own
    #[arg(long, value_name = "N", requires = "invite", value_parser = clap::value_parser!(u16).range(1..=i64::from(Hosting::MAX_PLAYERS)))]
    bots: Option<u16>,

    /// How long the bots play
    #[arg(long, value_name = "S", requires = "bots", default_value = "60", value_parser = parse_seconds)]
    seconds: Duration,

    /// How to print what the bots measured
    #[arg(long, value_enum, ignore_case = true, requires = "bots", default_value_t)]
    format: Format,

    /// Read the invite from standard input and exit when that closes, so that no game outlives its editor
    #[arg(long, hide = true, conflicts_with = "invite")]
    from_editor: bool,
}

#[derive(clap::Args)]
pub(super) struct NameOption {
    /// The name that other players see
    #[arg(long)]
    name: Option<String>,
}

pub(super) fn run(args: Args, assets: Option<&Path>) -> anyhow::Result<ExitCode> {
    let pasted = if args.from_editor { std::io::stdin().lines().next().transpose()? } else { args.invite };
    // Not parsed by clap, whose message would repeat the secret of a nearly right invite.
    let invite: Option<Invite> = pasted.map(|pasted| pasted.parse()).transpose()?;
    if args.from_editor {
        std::thread::spawn(|| {
            let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
            std::process::exit(0);
        });
    }
    match (invite, args.bots) {
        (Some(invite), Some(bots)) => {
            let name = args.player.name.unwrap_or_else(|| "Bot".to_owned());
            run_bots(&Swarm { invite, name, bots, duration: args.seconds }, args.format)
        }
        (invite, _) => open_game_window(invite, args.player, assets),
    }
}

/// Exit 1 if some bots were refused or dropped; it is an error if none got in.
fn run_bots(swarm: &Swarm, format: Format) -> anyhow::Result<ExitCode> {
    let report = swarm.run()?;
    let (joined, dropped, rate, bytes) =
        (report.joined, report.dropped, report.snapshots_per_second, report.bytes_per_second);
    match format {
        Format::Json => output::print_json(&json!({
            "joined": joined,
            "dropped": dropped,
            "snapshots_per_second": rate,
            "bytes_per_second": bytes,
        }))?,
        Format::Human if joined == 0 => {}
        Format::Human => output::print(format_args!(
            "{joined} of {} joined, {dropped} dropped; each got {rate:.1} snapshots and {:.1} kB a second",
            swarm.bots,
            bytes / 1000.0
        ))?,
    }
    match report.failure {
        Some(failure) if joined == 0 => return Err(failure.into()),
        Some(failure) => output::warning(failure),
        None => {}
    }
    Ok(output::exit_code(joined < swarm.bots.into() || dropped > 0))
}

#[cfg(feature = "gui")]
pub(super) fn open_game_window(
    invite: Option<Invite>,
    player: NameOption,
    assets: Option<&Path>,
) -> anyhow::Result<ExitCode> {
    crate::game_window::run(invite, player.name.unwrap_or_default(), assets)?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(not(feature = "gui"))]
pub(super) fn open_game_window(
    _: Option<Invite>,
    _: NameOption,
    _: Option<&Path>,
) -> anyhow::Result<ExitCode> {
    anyhow::bail!("this build has no windows; `serve` and `join --bots` work without one")
}
