//! `editor import-setup`: a first mapping for a Tiled or LDtk file.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::anyhow;
use authoring::import_setup::ImportDraft;
use authoring::reading::ReadChoices;

use super::input::print_notes;
use super::output::{self, program, shell_word};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A Tiled map or an LDtk project, which is only read
    file: PathBuf,

    /// Print the mapping, and write nothing
    #[arg(long)]
    dry_run: bool,

    /// Replace the mapping that the file has already
    #[arg(long)]
    force: bool,

    /// Let the file name tilesets, images and levels outside its project's folder
    #[arg(long)]
    allow_outside: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let choices = ReadChoices { allows_outside: args.allow_outside, ..ReadChoices::default() };
    let draft = ImportDraft::suggest(&args.file, &choices)?;
    print_notes(&args.file, &draft.source.scene.notes);
    let (project, file) = (draft.project_file.display(), shell_word(&args.file.to_string_lossy()));
    if draft.existing.is_some() && !args.force && !args.dry_run {
        output::note(format_args!(
            "{project} has a mapping for this file, which was kept; `--force` replaces it"
        ));
        return Ok(ExitCode::SUCCESS);
    }
    if !args.dry_run {
        draft.write().map_err(|why| anyhow!("{why}; `--dry-run` prints the mapping"))?;
    }
    for line in format!("import: {},", draft.mapping.to_ron()).lines() {
        output::print(output::printable(line))?;
    }
    if draft.is_by_colors {
        output::note(
            "nothing in the file says what is solid, so the walls are a guess from the tiles' colours",
        );
    }
    if draft.mapping.lacks_a_goal() {
        output::note(
            "nothing is mapped to a boss or an exit, so soft-locks cannot be found and bots have nothing to finish. \
             Give what ends the level `kind: \"exit\"`",
        );
    }
    if !args.dry_run {
        let editor = program();
        output::note(format_args!("wrote this to {project}. Next:"));
        anstream::eprintln!("  {editor} validate {}", output::printable(&file));
        anstream::eprintln!("  {editor} play {}", output::printable(&file));
        if cfg!(feature = "gui") {
            anstream::eprintln!("  {editor} {}, then File > Change the mapping", output::printable(&file));
        }
    }
    Ok(ExitCode::SUCCESS)
}
