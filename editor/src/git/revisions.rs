//! A file as a commit or the index has it.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Context;
use authoring::import::ArtWanted;
use authoring::project::Project;
use authoring::reading::{Opened, ReadChoices};
use formats::{Format, LoadOptions, Map};

use super::process::run;

/// What git stores for a file in `revision`: a commit, or a stage of a merge such as `:2`. For a file in Git
/// LFS that is a pointer.
pub(crate) fn blob(path: &Path, revision: &str) -> anyhow::Result<Vec<u8>> {
    cat_file("blob", path, revision)
}

/// The map at `path` in `revision`, as it would be checked out.
pub(crate) fn map_in(revision: &str, path: &Path, options: &LoadOptions) -> anyhow::Result<Map> {
    Ok(formats::decode(&cat_file("--filters", path, revision)?, Format::of(path)?, options)?.into_map())
}

/// The map at `path` as it was last committed. The files that it names are read as they are now.
pub(crate) fn committed_map(path: &Path, choices: &ReadChoices, art: &ArtWanted) -> anyhow::Result<Opened> {
    let read = || -> anyhow::Result<Opened> {
        Ok(Project::reader(path).open_version(&cat_file("--filters", path, "HEAD")?, path, choices, art)?)
    };
    read().with_context(|| format!("cannot read {} from the last commit", path.display()))
}

fn cat_file(how: &str, path: &Path, revision: &str) -> anyhow::Result<Vec<u8>> {
    let path = std::path::absolute(path)?;
    let (folder, name) = path.parent().zip(path.file_name()).context("it is not a file")?;
    let mut object = OsString::from(format!("{revision}:./"));
    object.push(name);
    run(folder, ["cat-file".as_ref(), how.as_ref(), object.as_os_str()])
}
