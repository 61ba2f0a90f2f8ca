//! `editor git-setup`: make a repository diff and merge maps with this program.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use authoring::project;

use super::output::{print, printable};
use crate::git;

const DRIVER: &str = "doppelforge";
/// Extensions count in any letter case.
const MAP_PATTERNS: [&str; 4] = ["*.[nN][pP][yY]", "*.[rR][oO][nN]", "*.[tT][mM][xX]", "*.[tT][mM][jJ]"];
const MAX_ATTRIBUTES_BYTES: u64 = 16 << 20;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A folder in the repository
    #[arg(default_value = ".")]
    folder: PathBuf,

    /// More files that are maps, besides .npy, .ron, .tmx and .tmj, such as 'maps/*.png'; may be repeated
    #[arg(long, value_name = "PATTERN")]
    also: Vec<String>,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    ensure!(args.folder.is_dir(), "{} is not a folder", args.folder.display());
    let has_space = args.also.iter().any(|pattern| pattern.contains(char::is_whitespace));
    ensure!(!has_space, "git's patterns cannot hold white space; write [[:space:]] in its place");
    let root = String::from_utf8(git::run(&args.folder, ["rev-parse", "--show-toplevel"])?)?;
    let root = Path::new(root.trim_end_matches('\n'));
    let attributes = root.join(".gitattributes");
    let added = add_attributes(&attributes, &args.also)?;
    let program = command_for_shell()?;
    let settings = [
        ("diff", "command", format!("{program} git-driver diff --")),
        ("diff", "textconv", format!("{program} git-driver text --")),
        ("merge", "name", "Doppelforge maps, tile by tile".to_owned()),
        ("merge", "driver", format!("{} git-driver merge -- %O %A %B %P", program.replace('%', "%%"))),
    ];
    for (section, key, value) in settings {
        git::run(root, ["config", "--local", &format!("{section}.{DRIVER}.{key}"), &value])?;
    }
    print(format_args!("This clone now diffs and merges maps with {}.", printable(&program)))?;
    if added {
        print(format_args!(
            "Commit {}, and run this command once in every other clone.",
            printable(attributes.display())
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Appends the lines that are missing, and says whether there were any.
fn add_attributes(path: &Path, more_patterns: &[String]) -> anyhow::Result<bool> {
    let text = if path.exists() { formats::read_text(path, MAX_ATTRIBUTES_BYTES)? } else { String::new() };
    let patterns = MAP_PATTERNS.into_iter().chain(more_patterns.iter().map(String::as_str));
    let maps = patterns.map(|pattern| format!("{pattern} diff={DRIVER} merge={DRIVER}"));
    let wanted = maps.chain([format!("{} !diff !merge", project::FILE_NAME)]);
    let missing: Vec<_> = wanted.filter(|wanted| !text.lines().any(|line| line.trim() == wanted)).collect();
    if !missing.is_empty() {
        let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        let mut file = std::fs::File::options().create(true).append(true).open(path)?;
        writeln!(file, "{line_end}{}", missing.join("\n"))?;
    }
    Ok(!missing.is_empty())
}

/// The name that the program was found by, or else its full path. On many systems `editor` is a text
/// editor, so git is never left to look that name up.
fn command_for_shell() -> anyhow::Result<String> {
    let name = std::env::args_os().next().and_then(|name| name.into_string().ok()).unwrap_or_default();
    if !name.is_empty() && name != "editor" && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') {
        return Ok(name);
    }
    let path = std::env::current_exe().context("cannot find this program's path")?;
    let path = path.to_str().context("this program's path is not Unicode")?;
    Ok(format!("'{}'", path.replace(std::path::MAIN_SEPARATOR, "/").replace('\'', r"'\''")))
}
