//! `editor git-setup`: make a repository diff and merge maps with this program.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use authoring::project;
use formats::Format;

use super::output::{print, printable};
use crate::git;

const DRIVER: &str = "doppelforge";
/// Merges the merge bases of two branches that have several.
const BASES_DRIVER: &str = "doppelforge-bases";
pub(super) const RECURSIVE_SETTING: &str = "merge.doppelforge.recursive";
/// Most files of the other formats are no maps.
pub(super) const USUAL_FORMATS: [Format; 4] = [Format::Npy, Format::Ron, Format::Tmx, Format::Tmj];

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
    let in_lfs = maps_in_lfs(root, &args.also)?;
    let added = add_attributes(&attributes, &args.also, in_lfs.are_left_to_lfs)?;
    let program = command_for_shell()?;
    for (name, value) in settings(root, &program) {
        git::run(root, ["config", "--local", &name, &value])?;
    }
    print(format_args!("This clone now diffs and merges maps with {}.", printable(&program)))?;
    if in_lfs.exist {
        print(
            "Maps in Git LFS stay there, and are diffed and merged by tile, in place of its `diff=lfs merge=lfs`.",
        )?;
    }
    if added {
        print(format_args!(
            "Commit {}, and run this command once in every other clone.",
            printable(attributes.display())
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn settings(root: &Path, program: &str) -> Vec<(String, String)> {
    let merge =
        |flags: &str| format!("{} git-driver merge{flags} -- %O %A %B %P", program.replace('%', "%%"));
    let mut settings = vec![
        (format!("diff.{DRIVER}.command"), format!("{program} git-driver diff --")),
        (format!("diff.{DRIVER}.textconv"), format!("{program} git-driver text --")),
        (format!("merge.{DRIVER}.name"), "Doppelforge maps, tile by tile".to_owned()),
        (format!("merge.{DRIVER}.driver"), merge("")),
        (RECURSIVE_SETTING.to_owned(), BASES_DRIVER.to_owned()),
        (format!("merge.{BASES_DRIVER}.driver"), merge(" --of-bases")),
    ];
    // A later `git lfs track` gives maps the driver `lfs`. Git LFS defines none of that name, so git would
    // merge their pointers by line. Other files in LFS still get just that from us.
    if git::setting(root, "merge.lfs.driver").is_none_or(|driver| driver.contains(" git-driver merge ")) {
        settings.extend([
            ("merge.lfs.driver".to_owned(), merge(" --any-file")),
            ("merge.lfs.recursive".to_owned(), format!("{BASES_DRIVER}-lfs")),
            (format!("merge.{BASES_DRIVER}-lfs.driver"), merge(" --any-file --of-bases")),
        ]);
    }
    settings
}

/// Git's patterns for the maps. Extensions count in any letter case.
fn patterns(more: &[String]) -> impl Iterator<Item = String> {
    let either_case = |letter: char| format!("[{letter}{}]", letter.to_ascii_uppercase());
    let usual = USUAL_FORMATS
        .map(|format| format!("*.{}", format.extension().chars().map(either_case).collect::<String>()));
    usual.into_iter().chain(more.iter().cloned())
}

struct MapsInLfs {
    exist: bool,
    /// Whether some have LFS's attributes for diffing or merging, and not ours.
    are_left_to_lfs: bool,
}

/// Asks git about the maps that are there, and about names that stand for those to come.
fn maps_in_lfs(root: &Path, more_patterns: &[String]) -> anyhow::Result<MapsInLfs> {
    let list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"].map(String::from);
    let mut names = git::run(root, list.into_iter().chain(patterns(more_patterns)))?;
    for format in USUAL_FORMATS {
        names.extend(format!("map.{}\0", format.extension()).bytes());
    }
    let answer =
        git::run_with_input(root, ["check-attr", "-z", "--stdin", "filter", "diff", "merge"], &names)?;
    let words: Vec<&[u8]> = answer.split(|&byte| byte == 0).collect();
    let is_lfs = |wanted: &[u8]| {
        words.as_chunks().0.iter().any(|&[_name, attribute, value]| attribute == wanted && value == b"lfs")
    };
    Ok(MapsInLfs { exist: is_lfs(b"filter"), are_left_to_lfs: is_lfs(b"diff") || is_lfs(b"merge") })
}

/// Appends the lines that are missing, and says whether the file changed. A later line overrides an earlier
/// one, so with `move_to_end` those that are there move below the rest.
fn add_attributes(path: &Path, more_patterns: &[String], move_to_end: bool) -> anyhow::Result<bool> {
    let old = if path.exists() { std::fs::read(path)? } else { Vec::new() };
    let maps = patterns(more_patterns).map(|pattern| format!("{pattern} diff={DRIVER} merge={DRIVER}"));
    let wanted: Vec<String> = maps.chain([format!("{} !diff !merge", project::FILE_NAME)]).collect();
    let is_wanted = |line: &[u8]| wanted.iter().any(|wanted| wanted.as_bytes() == line.trim_ascii());
    let kept: Vec<&[u8]> =
        old.split_inclusive(|&byte| byte == b'\n').filter(|line| !(move_to_end && is_wanted(line))).collect();
    let line_end: &[u8] =
        if kept.first().is_some_and(|line| line.ends_with(b"\r\n")) { b"\r\n" } else { b"\n" };

    let mut new = kept.concat();
    for missing in
        wanted.iter().filter(|wanted| !kept.iter().any(|line| line.trim_ascii() == wanted.as_bytes()))
    {
        if !new.is_empty() && !new.ends_with(b"\n") {
            new.extend(line_end);
        }
        new.extend([missing.as_bytes(), line_end].concat());
    }
    if new != old {
        formats::write_atomically(path, |out| out.write_all(&new))?;
    }
    Ok(new != old)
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
