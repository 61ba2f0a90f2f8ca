//! Loading a map's kit for a command, and saying what is wrong with it.

use std::path::Path;
use std::sync::Arc;

use authoring::kits::{KitFault, Kits, LoadedKit};
use authoring::project::Project;
use authoring::reading::Opened;
use formats::Map;
use level::Setup;

use super::output;

/// It says nothing of faults.
pub(super) fn kit_of(opened: &Opened, path: &Path, kits: &Kits) -> Arc<LoadedKit> {
    kits.of_opened(&Project::kit_finder_for(path), opened)
}

/// The same for a map that has no art but its kit's.
pub(super) fn named_kit(map: &Map, path: &Path, kits: &Kits) -> Arc<LoadedKit> {
    kits.of_map(&Project::kit_finder_for(path), map.details().kit.as_deref())
}

/// For a command that checks a map in passing, and has nothing to say of its kit.
pub(super) fn quiet_setup(map: &Map, path: &Path) -> Setup {
    named_kit(map, path, &Kits::without_images()).setup(&Setup::default())
}

/// For a command that only shows a map: a broken kit gives way to the built-in one, with a warning.
pub(super) fn kit_to_show(opened: &Opened, path: &Path, kits: &Kits) -> Arc<LoadedKit> {
    let loaded = kit_of(opened, path, kits);
    if let Some(error) = &loaded.error {
        output::warning(and_then(error, "Going on with the built-in kit"));
    }
    loaded.image_faults.iter().for_each(output::warning);
    loaded
}

/// For a command that plays a map: a broken kit is an error, unless there is a last good one.
pub(super) fn check_playable(loaded: &LoadedKit) -> anyhow::Result<()> {
    if let Some(error) = loaded.fatal_error() {
        return Err(error.clone().into());
    }
    if let Some(error) = &loaded.error {
        output::warning(and_then(error, "Playing on with the last good kit"));
    }
    loaded.image_faults.iter().for_each(output::warning);
    Ok(())
}

/// A fault's help may be a question.
fn and_then(fault: &KitFault, sentence: &str) -> String {
    let fault = fault.to_string();
    format!("{fault}{} {sentence}", if fault.ends_with('?') { "" } else { "." })
}
