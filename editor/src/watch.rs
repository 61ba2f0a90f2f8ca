//! Being told when files change on disk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use authoring::reading::is_json_map;
use formats::Format;
use notify::event::{CreateKind, ModifyKind, RemoveKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

/// One save is several events, so a change is reported once they pause for this long.
const QUIET: Duration = Duration::from_millis(30);
/// A file that is written without pause is still reported.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_READING: Duration = Duration::from_secs(2);

/// Watches until it is dropped.
pub(crate) struct Watch {
    _watcher: RecommendedWatcher,
}

impl Watch {
    /// Calls `changed`, on a thread of its own, after one of the files is written, replaced, created or
    /// removed. A folder stands for all the maps in and below it.
    pub(crate) fn new(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        mut changed: impl FnMut() + Send + 'static,
    ) -> anyhow::Result<Watch> {
        let (mut files, mut folders) = (Vec::new(), Vec::new());
        for path in paths {
            let path = path.as_ref();
            let resolved = resolve(path).with_context(|| format!("cannot watch {}", path.display()))?;
            if resolved.is_dir() { &mut folders } else { &mut files }.push(resolved);
        }
        // An atomic save replaces the file, so it is the file's folder that has to be watched. Watching
        // a folder again replaces the first watch, so the recursive ones go last.
        let parents =
            files.iter().filter_map(|file| file.parent()).filter(|parent| !is_within(parent, &folders));
        let watched: Vec<_> = parents
            .map(|parent| (parent.to_owned(), RecursiveMode::NonRecursive))
            .chain(folders.iter().map(|folder| (folder.clone(), RecursiveMode::Recursive)))
            .collect();
        let (sender, events) = mpsc::sync_channel(1);
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| matters(&event, &files, &folders)) {
                // When the channel is full, a report is already on its way.
                sender.try_send(()).ok();
            }
        })?;
        for (folder, mode) in watched {
            watcher.watch(&folder, mode).with_context(|| format!("cannot watch {}", folder.display()))?;
        }
        thread::spawn(move || {
            while events.recv().is_ok() {
                let first = Instant::now();
                while events.recv_timeout(QUIET).is_ok() && first.elapsed() < LONGEST_WAIT {}
                changed();
            }
        });
        Ok(Watch { _watcher: watcher })
    }
}

/// A watch on a set of files that changes, as those that a map names do.
pub(crate) struct MovingWatch {
    files: BTreeSet<PathBuf>,
    watch: Option<Watch>,
    changed: Arc<dyn Fn() + Send + Sync>,
}

impl MovingWatch {
    pub(crate) fn new(changed: impl Fn() + Send + Sync + 'static) -> MovingWatch {
        MovingWatch { files: BTreeSet::new(), watch: None, changed: Arc::new(changed) }
    }

    /// Watches these files and no others. Call it again after each change, because a file whose folder is
    /// missing is waited for by way of that folder.
    pub(crate) fn follow<'a>(&mut self, files: impl IntoIterator<Item = &'a PathBuf>) -> anyhow::Result<()> {
        let watchable = |file: &PathBuf| file.ancestors().find_map(|path| resolve(path).ok());
        let files: BTreeSet<_> = files.into_iter().filter_map(watchable).filter(|it| !it.is_dir()).collect();
        if files == self.files {
            return Ok(());
        }
        let earlier = std::mem::replace(&mut self.files, files);
        let changed = Arc::clone(&self.changed);
        self.watch = Some(Watch::new(&self.files, move || changed())?);
        // A file is read before it is known to need watching, and may have been written in between.
        let is_fresh = |file: &PathBuf| {
            let age = file.metadata().ok().and_then(|about| about.modified().ok()?.elapsed().ok());
            age.is_some_and(|age| age < LONGEST_READING)
        };
        if self.files.difference(&earlier).any(is_fresh) {
            (self.changed)();
        }
        Ok(())
    }
}

/// The path without links, as events will name it. Only its folder has to exist.
fn resolve(path: &Path) -> std::io::Result<PathBuf> {
    path.canonicalize().or_else(|error| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(error)?;
        Ok(folder.canonicalize()?.join(name))
    })
}

fn is_within(path: &Path, folders: &[PathBuf]) -> bool {
    folders.iter().any(|folder| path.starts_with(folder))
}

fn matters(event: &Event, files: &[PathBuf], folders: &[PathBuf]) -> bool {
    let may_move_a_folder = matches!(
        event.kind,
        EventKind::Create(CreateKind::Folder)
            | EventKind::Remove(RemoveKind::Folder)
            | EventKind::Modify(ModifyKind::Name(_))
    );
    let is_watched = |path: &PathBuf| {
        // A report that is being written into the folder must not set off the next.
        let is_map = |format| format != Format::Json || !path.exists() || is_json_map(path);
        let holds_maps =
            Format::of(path).is_ok_and(is_map) || may_move_a_folder && path.extension().is_none();
        files.contains(path) || holds_maps && is_within(path, folders)
    };
    event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(is_watched)
}
