//! Problems as workflow commands, which GitHub Actions shows as annotations.

use std::path::MAIN_SEPARATOR;

use authoring::validation::Severity;

use super::report::{Diagnostic, Report};
use crate::cli::output::printable;

pub(super) fn annotations(reports: &[Report]) -> String {
    let of_report = |report: &Report| {
        report.diagnostics.iter().map(|found| annotation(report, found)).collect::<String>()
    };
    reports.iter().map(of_report).collect()
}

fn annotation(report: &Report, diagnostic: &Diagnostic) -> String {
    let problem = &diagnostic.problem;
    let command = match problem.severity {
        Severity::Note => "notice",
        severity => severity.name(),
    };
    // GitHub finds the file only by its plain path from the repository's root.
    let path = report.path.strip_prefix(".").unwrap_or(&report.path);
    let path = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    let (place, place_in_words) =
        diagnostic.line_and_column.map_or_else(Default::default, |(line, column)| {
            (format!(",line={line},col={column}"), format!(":{line}:{column}"))
        });
    let story: String = problem.story().iter().map(|line| format!("\n{line}")).collect();
    let help = problem.help.as_ref().map_or(String::new(), |help| format!("\nhelp: {help}"));
    // GitHub annotates ten problems of a kind. Of the rest, its log shows the message and nothing else.
    let message = escape_data(&format!(
        "{path}{place_in_words}{}: {} [{}]{story}{help}",
        report.level_suffix(),
        problem.message,
        problem.rule.name
    ));
    let file = escape_property(&path);
    format!("::{command} file={file}{place},title={}::{message}\n", problem.rule.name)
}

fn escape_data(text: &str) -> String {
    printable(text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
}

fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}
