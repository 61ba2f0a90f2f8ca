//! The command line: one file a command.

mod generate;
mod render;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A dungeon editor and content toolchain with an embedded play-test server
#[derive(Parser)]
#[command(name = "editor", version)]
struct Cli {
    /// Maps to open in the editor window
    #[arg(value_name = "MAP")]
    maps: Vec<PathBuf>,

    /// A folder of sprite sheets that replace the built-in ones
    #[arg(long, global = true, value_name = "DIR")]
    assets: Option<PathBuf>,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Draw a map as a PNG picture
    Render(render::Args),
    /// Make a dungeon from a seed
    Generate(generate::Args),
}

/// Exit 0 is success, 1 is a finding, and 2 is any other failure.
pub fn run() -> ExitCode {
    dispatch(Cli::parse()).unwrap_or_else(|error| {
        anstream::eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

fn dispatch(cli: Cli) -> anyhow::Result<ExitCode> {
    let Some(command) = cli.command else { anyhow::bail!("this build has no windows") };
    match command {
        Command::Render(args) => render::run(args, cli.assets.as_deref()),
        Command::Generate(args) => generate::run(args),
    }
}
