//! The command line: one file a command.

mod balance;
mod balancing;
mod console;
mod convert;
mod diff;
mod explain;
mod game_options;
mod generate;
mod git_driver;
mod git_setup;
mod host_options;
mod import_setup;
mod info;
mod input;
mod join;
mod kit_input;
mod merge;
mod merging;
mod output;
mod packaging;
mod party_options;
mod play;
mod publish;
mod reflexes;
mod render;
mod replay;
mod saving;
mod serve;
mod simulate;
mod target_game;
mod validate;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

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
    /// Check maps against the rules, and apply the safe fixes
    Validate(validate::Args),
    /// Say why a validation rule exists and how to satisfy it
    Explain(explain::Args),
    /// Print a map's size, rooms and enemies
    Info(info::Args),
    /// Write maps in another format
    Convert(convert::Args),
    /// Write a first mapping for a Tiled or LDtk file into doppelforge.ron
    ImportSetup(import_setup::Args),
    /// Draw a map as a PNG picture
    Render(render::Args),
    /// Play a map in a game window, on a private server
    Play(play::Args),
    /// Host a map for players to join, with no window
    Serve(serve::Args),
    /// Join a session, or send bots into one
    Join(join::Args),
    /// Write one page that plays a map in a browser, with nothing to install
    Publish(publish::Args),
    /// Let bots play maps, and report time, deaths and difficulty
    Simulate(simulate::Args),
    /// Choose encounters so that each room meets its target difficulty
    Balance(balance::Args),
    /// Watch recordings of play, or print their statistics
    Replay(replay::Args),
    /// Make a dungeon from a seed
    Generate(generate::Args),
    /// Say what changed between two maps
    Diff(diff::Args),
    /// Merge two versions of a map tile by tile, and write the result over OURS
    Merge(merge::Args),
    /// Make git diff and merge the maps of a repository with this program
    GitSetup(git_setup::Args),
    /// What git runs after git-setup
    #[command(subcommand, hide = true)]
    GitDriver(git_driver::Driver),
    /// Print a script that makes a shell complete these commands
    Completions(packaging::CompletionArgs),
    /// Write the man pages
    Manual(packaging::ManualArgs),
}

/// The whole command line, under the name that the program was run by.
pub fn command() -> clap::Command {
    Cli::command().name(output::program())
}

/// Exit 0 is success, 1 is a finding, and 2 is any other failure.
pub fn run() -> ExitCode {
    let arguments = render::with_bare_overlay_spelt_out(std::env::args_os().collect());
    let cli =
        Cli::from_arg_matches(&command().get_matches_from(arguments)).unwrap_or_else(|error| error.exit());
    refuse_mistyped_command(&cli);
    dispatch(cli).unwrap_or_else(|error| {
        output::error(&error);
        ExitCode::from(2)
    })
}

/// A word that names no file and has no extension was meant as a command, and must not open a window.
fn refuse_mistyped_command(cli: &Cli) {
    if let Some(word) = cli.maps.first().filter(|word| word.extension().is_none() && !word.exists()) {
        let commands_only = Command::augment_subcommands(clap::Command::new(output::program()));
        commands_only.get_matches_from([output::program().as_ref(), word.as_os_str()]);
    }
}

fn dispatch(cli: Cli) -> anyhow::Result<ExitCode> {
    let Some(command) = cli.command else { return open_editor(&cli) };
    match command {
        Command::Validate(args) => validate::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Info(args) => info::run(args),
        Command::Convert(args) => convert::run(args, cli.assets.as_deref()),
        Command::ImportSetup(args) => import_setup::run(args),
        Command::Render(args) => render::run(args, cli.assets.as_deref()),
        Command::Play(args) => play::run(args, cli.assets.as_deref()),
        Command::Serve(args) => serve::run(args),
        Command::Join(args) => join::run(args, cli.assets.as_deref()),
        Command::Publish(args) => publish::run(args, cli.assets.as_deref()),
        Command::Simulate(args) => simulate::run(args, cli.assets.as_deref()),
        Command::Balance(args) => balance::run(args),
        Command::Replay(args) => replay::run(args, cli.assets.as_deref()),
        Command::Generate(args) => generate::run(args),
        Command::Diff(args) => diff::run(args, cli.assets.as_deref()),
        Command::Merge(args) => merge::run(args),
        Command::GitSetup(args) => git_setup::run(args),
        Command::GitDriver(driver) => git_driver::run(driver),
        Command::Completions(args) => packaging::completions(args, self::command()),
        Command::Manual(args) => packaging::manual(args, self::command()),
    }
}

#[cfg(feature = "gui")]
fn open_editor(cli: &Cli) -> anyhow::Result<ExitCode> {
    crate::window::run(cli.assets.as_deref(), |editor| editor.start_with(&cli.maps))?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(not(feature = "gui"))]
fn open_editor(_: &Cli) -> anyhow::Result<ExitCode> {
    anyhow::bail!("this build has no windows; `{} --help` lists its commands", output::program())
}
