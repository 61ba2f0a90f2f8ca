//! What `validate` says of kits: one report for each, however many maps use it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use authoring::kits::{KitFault, Kits, LoadedKit, place_of_kit_field};
use authoring::project::Project;
use authoring::validation::Problem;

use super::report::{Diagnostic, Report};

/// For a kit's file that was named, or found in a folder.
pub(super) fn check(path: &Path, kits: &Kits) -> Report {
    let loaded = kits.in_file(path, &Project::kit_finder_for(path));
    report(path, &loaded, loaded.faults())
}

/// Gives each fault to the report of the file that has it, and adds that report if there is none.
pub(super) fn add_faults(reports: &mut Vec<Report>) {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let (mut seen, mut added) = (HashSet::<PathBuf>::new(), Vec::new());
    for of_map in reports.iter_mut().filter(|report| !report.is_kit) {
        let Some(loaded) = of_map.kit.clone() else { continue };
        let Some(file) = loaded.faults().next().map(|fault| &fault.file).or(loaded.file.as_ref()) else {
            continue;
        };
        if *file == of_map.path {
            of_map.diagnostics.splice(..0, loaded.error.iter().map(|fault| diagnostic(fault, &loaded)));
        } else if seen.insert(real(file)) {
            added.push(report(file, &loaded, loaded.faults().filter(|fault| fault.file == *file)));
        }
    }
    // A kit that is too broken to be told from a map has been reported as an unreadable one.
    for of_kit in added {
        let file = real(&of_kit.path);
        match reports
            .iter_mut()
            .find(|report| report.path.extension() == file.extension() && real(&report.path) == file)
        {
            Some(named) if named.is_kit || named.kit.is_none() => {
                *named = Report { path: named.path.clone(), ..of_kit }
            }
            _ if of_kit.diagnostics.is_empty() => {}
            _ => reports.push(of_kit),
        }
    }
}

fn report<'a>(path: &Path, loaded: &Arc<LoadedKit>, faults: impl Iterator<Item = &'a KitFault>) -> Report {
    let diagnostics = faults.map(|fault| diagnostic(fault, loaded)).collect();
    Report {
        path: path.to_owned(),
        diagnostics,
        is_kit: true,
        kit: Some(loaded.clone()),
        ..Report::default()
    }
}

fn diagnostic(fault: &KitFault, loaded: &LoadedKit) -> Diagnostic {
    let is_in_kit = loaded.file.as_ref() == Some(&fault.file);
    let line_and_column = if is_in_kit { fault.line_and_column } else { place_of_kit_field(&fault.file) };
    Diagnostic { problem: Problem::of_kit(fault), line_and_column, excerpt: None }
}
