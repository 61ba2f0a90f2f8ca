//! What commands share for printing: results to standard output, everything else to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::LazyLock;

use anyhow::{Context, ensure};
use clap::ValueEnum;
use clap::builder::styling::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const RED: Style = AnsiColor::Red.on_default().bold();
pub(super) const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub(super) const GREEN: Style = AnsiColor::Green.on_default().bold();
pub(super) const CYAN: Style = AnsiColor::Cyan.on_default().bold();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Human,
    Json,
}

/// Users' text as one line that cannot steer a terminal or a CI runner, or reorder what follows it.
pub(super) fn printable(text: impl Display) -> String {
    let mut safe = String::new();
    for c in text.to_string().chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    // GitHub Actions obeys `::` at the start of a line of the log, and `##[` anywhere in one.
    let safe = safe.replace("##[", r"##\[");
    if safe.trim_start().starts_with("::") { safe.replacen("::", r"\::", 1) } else { safe }
}

/// A path as one word of a command that the user may paste into a shell.
pub(super) fn shell_word(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "._-/".contains(c) || cfg!(windows) && "\\:".contains(c);
    let text = if text.starts_with('-') { &format!("./{text}") } else { text };
    if text.chars().all(is_plain) { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// Prints a result and a line end. Colours are taken out unless a terminal is reading.
pub(super) fn print(text: impl Display) -> anyhow::Result<()> {
    print_lines(&format!("{text}\n"))
}

/// As [`print`], for lines that have their line ends.
pub(super) fn print_lines(lines: &str) -> anyhow::Result<()> {
    // Taking the colours out leaves many small pieces, each of whose lines would be a write of its own.
    if anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never {
        return print_with(|out| write!(out, "{}", anstream::adapter::strip_str(lines)));
    }
    allow_closed_pipe(anstream::stdout().write_all(lines.as_bytes()))
}

pub(super) fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    print_with(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}

/// A tile's place in JSON: `[x, y]`, as its file counts.
pub(super) fn json_place(place: formats::FilePos) -> [i32; 2] {
    [place.x, place.y]
}

/// Streams a result that has no colours.
pub(super) fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    allow_closed_pipe(write(&mut out).and_then(|()| out.flush()))
}

/// A reader such as `head` may leave early, and the exit status should still tell the result.
fn allow_closed_pipe(written: io::Result<()>) -> anyhow::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// On standard error, if that is a terminal. `unit` is what its `steps` count.
pub(super) fn progress_bar(map: &Path, steps: u64, unit: &str) -> anyhow::Result<ProgressBar> {
    let style =
        ProgressStyle::with_template(&format!("{{msg}} {{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left"))?;
    let bar = ProgressBar::new(steps).with_style(style).with_message(printable(map.display()));
    bar.tick();
    Ok(bar)
}

pub(super) fn note(text: impl Display) {
    log(CYAN, "note", text);
}

pub(super) fn warning(text: impl Display) {
    log(YELLOW, "warning", text);
}

pub(super) fn error(error: &anyhow::Error) {
    log(RED, "error", format_args!("{error:#}"));
}

fn log(style: Style, label: &str, text: impl Display) {
    // If standard error fails there is nowhere left to say so.
    writeln!(anstream::stderr(), "{style}{label}{style:#}: {}", printable(text)).ok();
}

/// Refuses to draw into a file that is no PNG, or that is one of the maps being drawn.
pub(super) fn check_picture_name(picture: &Path, maps: &[&Path]) -> anyhow::Result<()> {
    let (name, existing) = (picture.display(), picture.canonicalize().ok());
    let is_png = formats::Format::of(picture).is_ok_and(|format| format == formats::Format::Png);
    ensure!(is_png, "{name}: pictures are PNG files, so the name must end in .png");
    let is_a_map = existing.is_some() && maps.iter().any(|map| map.canonicalize().ok() == existing);
    ensure!(!is_a_map, "{name}: the picture would replace the map; give it another name");
    Ok(())
}

/// Exit 1 for a finding, such as an invalid map or a difference, and otherwise 0.
pub(super) fn exit_code(has_finding: bool) -> ExitCode {
    ExitCode::from(u8::from(has_finding))
}

/// The name that the program was run by: `editor`, or `doppelforge` as packages install it.
pub(super) fn program() -> &'static str {
    static NAME: LazyLock<String> = LazyLock::new(|| {
        let path = std::env::args_os().next().unwrap_or_default();
        Path::new(&path).file_stem().map_or("editor".to_owned(), |name| printable(name.display()))
    });
    &NAME
}
