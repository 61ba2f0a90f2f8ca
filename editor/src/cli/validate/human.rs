//! Problems as a person reads them, with the tiles around each.

use authoring::validation::{Problem, Severity};
use authoring::words::counted;
use clap::builder::styling::Style;
use formats::Places;

use super::report::{Diagnostic, Excerpt, Report};
use crate::cli::output::{BOLD, CYAN, GREEN, RED, YELLOW, printable, program};

/// Of one rule in one map. More would push the other rules off the screen.
const MAX_SHOWN: usize = 5;

/// Each fix and each problem ends in an empty line.
pub(super) fn problems(reports: &[Report]) -> String {
    let mut lines = Vec::new();
    for report in reports {
        let path = printable(format!("{}{}", report.path.display(), report.level_suffix()));
        let changed =
            (report.fixed_tiles > 0).then(|| format!("changed {}", counted(report.fixed_tiles, "tile")));
        let grew = report.grown_to.map(|(width, height)| format!("grew the map to {width} × {height}"));
        if let Some(fixes) =
            changed.into_iter().chain(grew).reduce(|first, second| format!("{first}, and {second}"))
        {
            lines.push(format!("{GREEN}fixed{GREEN:#}: {path}: {fixes}\n"));
        }
        for of_one_rule in report.diagnostics.chunk_by(|a, b| a.problem.rule == b.problem.rule) {
            let (shown, rest) = of_one_rule.split_at(of_one_rule.len().min(MAX_SHOWN));
            for diagnostic in shown.iter() {
                describe(diagnostic, report, &mut lines);
            }
            if let Some(Diagnostic { problem, .. }) = rest.first() {
                let more =
                    counted(rest.iter().map(|diagnostic| diagnostic.problem.count).sum(), "more problem");
                lines.push(heading(problem, &format!("{more} of this kind, not shown")));
                lines.push(format!("  {CYAN}-->{CYAN:#} {path}\n"));
            }
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

pub(super) fn summary(reports: &[Report]) -> String {
    let totals = [Severity::Error, Severity::Warning, Severity::Note]
        .map(|severity| (reports.iter().map(|report| report.count(severity)).sum(), severity.name()));
    let found: Vec<_> = totals
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, noun)| counted(count, noun))
        .collect();
    let found = if found.is_empty() { "no problems".to_owned() } else { found.join(", ") };
    let maps = match reports.iter().filter(|report| report.is_kit).count() {
        0 => counted(reports.len(), "map"),
        kits if kits == reports.len() => counted(kits, "kit"),
        kits => format!("{} and {}", counted(reports.len() - kits, "map"), counted(kits, "kit")),
    };
    let has_both = reports.iter().any(|report| report.is_kit) && reports.iter().any(|report| !report.is_kit);
    match reports.iter().filter(|report| report.fails()).count() {
        0 => format!("{GREEN}{maps} passed{GREEN:#}: {found}"),
        failed if has_both => {
            format!("{RED}{failed} of {} failed{RED:#} ({maps}): {found}", counted(reports.len(), "file"))
        }
        failed => format!("{RED}{failed} of {maps} failed{RED:#}: {found}"),
    }
}

fn style(problem: &Problem) -> Style {
    match problem.severity {
        Severity::Error => RED,
        Severity::Warning => YELLOW,
        Severity::Note => CYAN,
    }
}

fn heading(problem: &Problem, message: &str) -> String {
    let (style, severity, rule) = (style(problem), problem.severity.name(), problem.rule.name);
    format!("{style}{severity}[{rule}]{style:#}{BOLD}: {}{BOLD:#}", printable(message))
}

fn describe(diagnostic: &Diagnostic, report: &Report, lines: &mut Vec<String>) {
    let path = printable(format!("{}{}", report.path.display(), report.level_suffix()));
    let Diagnostic { problem, line_and_column, excerpt } = diagnostic;
    lines.push(heading(problem, &problem.message));
    let place = line_and_column.map_or(String::new(), |(line, column)| format!(":{line}:{column}"));
    lines.push(format!("  {CYAN}-->{CYAN:#} {path}{place}"));
    if let Some(excerpt) = excerpt.as_ref().filter(|_| problem.steps.is_empty()) {
        draw(excerpt, problem, &report.places, lines);
    }
    lines.extend(problem.story().iter().map(|line| format!("  {}", printable(line))));
    let help = match problem.fix.as_ref().filter(|fix| fix.is_safe) {
        Some(fix) => {
            let game = if problem.rule.name.starts_with("original-") { " --game original" } else { "" };
            Some(format!("`{} validate{game} --fix` will {}", program(), fix.label.to_lowercase()))
        }
        None => problem.help.as_ref().map(printable),
    };
    lines.extend(help.map(|help| format!("  {BOLD}help{BOLD:#}: {help}")));
    lines.push(String::new());
}

fn draw(excerpt: &Excerpt, problem: &Problem, places: &Places, lines: &mut Vec<String>) {
    let (first, style) = (problem.tiles[0], style(problem));
    for (y, row) in (excerpt.corner.y..).zip(&excerpt.rows) {
        let number = places.of(first).cell.y + y - first.y;
        lines.push(format!("{CYAN}{number:>4} |{CYAN:#}{}", format!(" {row}").trim_end()));
        if y == first.y {
            let indent = " ".repeat((first.x - excerpt.corner.x) as usize);
            let label = problem.label.map_or(String::new(), |label| format!(" {label}"));
            lines.push(format!("{CYAN}     |{CYAN:#} {indent}{style}^{label}{style:#}"));
        }
    }
}
