//! Problems as JSON. Fields may be added, but never renamed or taken away.

use std::borrow::Cow;

use authoring::validation::MAX_LISTED;
use serde::Serialize;

use super::report::{self, Report};
use crate::cli::output::json_place;

#[derive(Serialize)]
pub(super) struct Files<'a> {
    files: Vec<File<'a>>,
}

#[derive(Serialize)]
struct File<'a> {
    path: Cow<'a, str>,
    /// Which of the file's maps this is, if it holds several.
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'a str>,
    /// The file of a map's kit. If that fails, so does the map.
    #[serde(skip_serializing_if = "Option::is_none")]
    kit: Option<Cow<'a, str>>,
    passed: bool,
    fixed_tiles: usize,
    diagnostics: Vec<Diagnostic<'a>>,
}

#[derive(Serialize)]
struct Diagnostic<'a> {
    rule: &'a str,
    severity: &'a str,
    message: String,
    tiles: Vec<[i32; 2]>,
    /// In an LDtk project, the level of the first tile, and its cell there.
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<[i32; 2]>,
    count: usize,
    line: Option<usize>,
    column: Option<usize>,
    help: Option<&'a str>,
    fixable: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    steps: Vec<&'a str>,
}

pub(super) fn of(reports: &[Report]) -> Files<'_> {
    let files = reports.iter().map(|report| File {
        path: report.path.to_string_lossy(),
        level: report.level.as_deref(),
        kit: report
            .kit
            .as_ref()
            .filter(|_| !report.is_kit)
            .and_then(|kit| Some(kit.file.as_ref()?.to_string_lossy())),
        passed: !report.fails(),
        fixed_tiles: report.fixed_tiles,
        diagnostics: report.diagnostics.iter().map(|found| diagnostic(found, report)).collect(),
    });
    Files { files: files.collect() }
}

fn diagnostic<'a>(diagnostic: &'a report::Diagnostic, report: &Report) -> Diagnostic<'a> {
    let (problem, (line, column)) = (&diagnostic.problem, diagnostic.line_and_column.unzip());
    let place = problem.tiles.first().map(|&pos| report.places.of(pos)).filter(|place| place.level.is_some());
    Diagnostic {
        rule: problem.rule.name,
        severity: problem.severity.name(),
        message: match problem.has_unlisted_tiles {
            true => format!("{} (only the first {MAX_LISTED} tiles are listed)", problem.message),
            false => problem.message.clone(),
        },
        tiles: problem.tiles.iter().map(|&pos| json_place(report.places.file_pos(pos))).collect(),
        cell: place.as_ref().map(|place| json_place(place.cell)),
        level: place.and_then(|place| place.level),
        count: problem.count,
        line,
        column,
        help: problem.help.as_deref(),
        fixable: problem.fix.as_ref().is_some_and(|fix| fix.is_safe),
        steps: problem.steps.iter().map(|step| step.object.as_str()).collect(),
    }
}
