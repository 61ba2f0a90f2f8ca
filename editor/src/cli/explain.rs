//! `editor explain`: why a validation rule exists, and how to satisfy it.

use std::process::ExitCode;

use authoring::validation::Rule;

use super::output::{BOLD, print};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The rule, such as `leak`; without it, all are listed
    #[arg(value_parser = Rule::named)]
    rule: Option<&'static Rule>,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.rule {
        Some(Rule { name, severity, summary, explanation, .. }) => {
            print(format_args!("{BOLD}{name}{BOLD:#} ({})\n\n{summary}\n\n{explanation}", severity.name()))?;
        }
        None => {
            for Rule { name, severity, summary, .. } in Rule::all() {
                print(format_args!("{BOLD}{name:20}{BOLD:#} {:8} {summary}", severity.name()))?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
