//! Copies of unsaved work, kept away from the map's own file, for after a crash.
//!
//! A copy is a RON map whose first line is a comment that says which file it belongs to. The editor that
//! writes it holds a lock beside it, so a copy whose lock is free was left by an editor that died.

use std::fs::{self, File};
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use formats::Map;
use serde::{Deserialize, Serialize};

use crate::editing::{Version, Workbench, piece};
use crate::notice::Notice;
use crate::worker::{Repaint, Worker};

const VERSION: u32 = 1;
const HEADING: &str = "// Unsaved work: ";
const MAX_HEADING_BYTES: u64 = 1 << 16;
/// Leaves four of the promised five seconds for writing the largest map twice.
const DELAY: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
struct StoredHeading {
    version: u32,
    file: Option<PathBuf>,
}

/// A copy's place, and the lock that says it is in use.
#[derive(Debug)]
struct Claim {
    copy: PathBuf,
    _lock: File,
}

impl Claim {
    fn on(copy: PathBuf) -> io::Result<Claim> {
        let lock = File::create(copy.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Claim { copy, _lock: lock })
    }

    fn fresh(folder: &Path) -> io::Result<Claim> {
        fs::create_dir_all(folder)?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        Claim::on(folder.join(format!("{now}-{}.ron", std::process::id())))
    }

    /// A copy that cannot be deleted is only offered once more, so failing here harms nothing.
    fn discard(&self) {
        fs::remove_file(&self.copy).ok();
        fs::remove_file(self.copy.with_extension("lock")).ok();
    }
}

/// Work that an editor left behind. No other editor offers it while this or a clone of it exists.
#[derive(Clone, Debug)]
pub struct AbandonedWork {
    claim: Arc<Claim>,
    /// The map's own file, unless it was untitled.
    pub file: Option<PathBuf>,
    pub written: SystemTime,
}

impl AbandonedWork {
    /// The copies in `folder` that no running editor is using, newest first.
    pub fn find_all(folder: &Path) -> Vec<AbandonedWork> {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let copies = paths.filter(|path| path.extension().is_some_and(|extension| extension == "ron"));
        let mut found: Vec<_> = copies.filter_map(AbandonedWork::at).collect();
        found.sort_by_key(|work| std::cmp::Reverse(work.written));
        found
    }

    fn at(copy: PathBuf) -> Option<AbandonedWork> {
        let mut line = String::new();
        io::BufReader::new(File::open(&copy).ok()?.take(MAX_HEADING_BYTES)).read_line(&mut line).ok()?;
        let heading: StoredHeading = ron::from_str(line.strip_prefix(HEADING)?).ok()?;
        let written = copy.metadata().ok()?.modified().ok()?;
        (heading.version == VERSION).then_some(())?;
        Some(AbandonedWork { claim: Arc::new(Claim::on(copy).ok()?), file: heading.file, written })
    }

    pub fn load(&self) -> Result<Map, formats::Error> {
        Ok(formats::load(&self.claim.copy)?.into_map())
    }

    pub fn discard(self) {
        self.claim.discard();
    }
}

/// The copy on disk, which the writing thread shares.
#[derive(Default)]
struct CopyOnDisk {
    claim: Option<Arc<Claim>>,
    /// Lets a write that was asked for before the copy was cleared see that it is too late.
    clearings: u64,
}

/// Tells one state of unsaved work from another.
#[derive(PartialEq)]
struct UnsavedWork {
    version: Version,
    typing: Option<u64>,
    file: Option<PathBuf>,
}

/// Keeps one open map's copy up to date, from a thread of its own. Dropping it leaves the copy.
pub(super) struct RecoveryWriter {
    folder: PathBuf,
    on_disk: Arc<Mutex<CopyOnDisk>>,
    clearings: u64,
    writer: Worker<Result<(), formats::Error>>,
    /// What was last handed to the writer.
    kept: Option<UnsavedWork>,
    is_failing: bool,
}

impl RecoveryWriter {
    pub(super) fn new(folder: PathBuf, repaint: &Repaint) -> RecoveryWriter {
        let writer = Worker::gathering("keeping a copy", DELAY, repaint);
        RecoveryWriter {
            folder,
            on_disk: Arc::default(),
            clearings: 0,
            writer,
            kept: None,
            is_failing: false,
        }
    }

    /// Carries on in a recovered copy, so that there is no moment without one.
    pub(super) fn adopt(&mut self, work: AbandonedWork, bench: &Workbench) {
        self.clear();
        self.on_disk.lock().unwrap_or_else(PoisonError::into_inner).claim = Some(work.claim);
        match unsaved_work(bench) {
            Some(work) => self.keep(bench, work),
            None => self.clear(),
        }
    }

    /// Keeps the unsaved work, with any stroke under way or name being typed. Warns once when that stops working.
    pub(super) fn follow(&mut self, bench: &Workbench) -> Option<Notice> {
        let warning = self.take_failure().map(|why| format!("Unsaved work would not survive a crash: {why}"));
        match unsaved_work(bench) {
            work if work == self.kept => {}
            // A stroke changes in every frame, and can wait for the frame that follows the next write.
            Some(work) if work.version.is_mid_gesture() && self.writer.is_busy() => {}
            Some(work) => self.keep(bench, work),
            None => self.clear(),
        }
        warning.map(Notice::warning)
    }

    fn take_failure(&mut self) -> Option<String> {
        let failure = match self.writer.take_newest()? {
            Ok(written) => written.err().map(|error| error.to_string()),
            Err(panic) => Some(panic.to_string()),
        };
        let was_failing = std::mem::replace(&mut self.is_failing, failure.is_some());
        failure.filter(|_| !was_failing)
    }

    fn keep(&mut self, bench: &Workbench, work: UnsavedWork) {
        let mut map = bench.drawn().map.clone();
        if work.typing.is_some() {
            map.details_mut().clone_from(bench.details());
        }
        // A name that is not Unicode cannot be stored; the work then comes back as an untitled map.
        let file = work.file.clone().filter(|file| file.to_str().is_some());
        self.kept = Some(work);
        let (folder, on_disk, clearings) = (self.folder.clone(), self.on_disk.clone(), self.clearings);
        self.writer.request(move || {
            let text = piece::to_text(&map)?;
            let mut on_disk = on_disk.lock().unwrap_or_else(PoisonError::into_inner);
            if on_disk.clearings != clearings {
                return Ok(());
            }
            let claim = on_disk.claim.take().map_or_else(|| Claim::fresh(&folder).map(Arc::new), Ok)?;
            formats::write_atomically(&on_disk.claim.insert(claim).copy, |out| {
                let heading =
                    ron::to_string(&StoredHeading { version: VERSION, file }).map_err(io::Error::other)?;
                write!(out, "{HEADING}{heading}\n{text}")
            })
        });
    }

    /// Deletes the copy, once the work is saved or given up.
    pub(super) fn clear(&mut self) {
        self.kept = None;
        self.clearings += 1;
        let mut on_disk = self.on_disk.lock().unwrap_or_else(PoisonError::into_inner);
        on_disk.clearings = self.clearings;
        if let Some(claim) = on_disk.claim.take() {
            claim.discard();
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.writer.is_busy()
    }
}

fn unsaved_work(bench: &Workbench) -> Option<UnsavedWork> {
    let (document, version, typing) = (bench.document(), bench.drawn().version, bench.typing());
    let is_unsaved = document.is_modified() || version.is_mid_gesture() || typing.is_some();
    is_unsaved.then(|| UnsavedWork { version, typing, file: document.path().map(PathBuf::from) })
}
