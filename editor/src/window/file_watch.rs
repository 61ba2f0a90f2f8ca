//! Knowing when another program may have changed an open map's file, its project file, its kit, or a map that
//! a session's exits lead to.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use authoring::open_map::OpenMap;
use authoring::project::Project;
use authoring::worker::Repaint;
use authoring::workspace::OpenMaps;

use super::host::Host;
use crate::watch::MovingWatch;

pub(super) struct FileWatch {
    /// Looking at the disk is too slow for every frame, so it waits until this list is another.
    wanted: Vec<PathBuf>,
    watch: MovingWatch,
    has_changed: Arc<AtomicBool>,
}

impl FileWatch {
    pub(super) fn new(repaint: &Repaint) -> FileWatch {
        let has_changed = Arc::<AtomicBool>::default();
        let (flag, repaint) = (has_changed.clone(), repaint.clone());
        let watch = MovingWatch::new(move || {
            flag.store(true, Ordering::Relaxed);
            repaint.request();
        });
        FileWatch { wanted: Vec::new(), watch, has_changed }
    }

    /// Watches the files of these maps and this session, and no others.
    pub(super) fn follow(&mut self, maps: &OpenMaps, host: &Host) -> anyhow::Result<()> {
        let map_files = || maps.iter().filter_map(OpenMap::path);
        let wanted = || {
            let named = maps.iter().flat_map(|map| &map.kit().sources).chain(host.linked_files());
            map_files().chain(named.map(PathBuf::as_path))
        };
        if wanted().map(Path::as_os_str).eq(self.wanted.iter().map(|path| path.as_os_str())) {
            return Ok(());
        }
        self.wanted = wanted().map(Path::to_owned).collect();
        let project_files: Vec<_> = map_files().filter_map(Project::file_for).collect();
        self.watch.follow(self.wanted.iter().chain(&project_files))
    }

    /// Whether a file has changed since this was last asked.
    pub(super) fn take_change(&mut self) -> bool {
        let has_changed = self.has_changed.swap(false, Ordering::Relaxed);
        if has_changed {
            // A folder that was missing may have come.
            self.wanted.clear();
        }
        has_changed
    }
}
