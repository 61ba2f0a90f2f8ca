//! Knowing when another program may have changed an open map's file or its project file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use authoring::open_map::OpenMap;
use authoring::project::Project;
use authoring::worker::Repaint;
use authoring::workspace::OpenMaps;

use crate::watch::Watch;

#[derive(Default)]
pub(super) struct FileWatch {
    watched_maps: Vec<PathBuf>,
    watch: Option<Watch>,
    has_changed: Arc<AtomicBool>,
}

impl FileWatch {
    /// Watches the files of these maps, and no others.
    pub(super) fn follow(&mut self, maps: &OpenMaps, repaint: &Repaint) -> anyhow::Result<()> {
        let paths = || maps.iter().filter_map(OpenMap::path);
        if paths().eq(self.watched_maps.iter().map(PathBuf::as_path)) {
            return Ok(());
        }
        self.watched_maps = paths().map(Path::to_owned).collect();
        let files = paths().map(Path::to_owned).chain(paths().filter_map(Project::file_for));
        let (has_changed, repaint) = (self.has_changed.clone(), repaint.clone());
        self.watch = Some(Watch::new(files, move || {
            has_changed.store(true, Ordering::Relaxed);
            repaint.request();
        })?);
        Ok(())
    }

    /// Whether a file has changed since this was last asked.
    pub(super) fn take_change(&mut self) -> bool {
        self.has_changed.swap(false, Ordering::Relaxed)
    }
}
