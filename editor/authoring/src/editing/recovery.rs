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

use super::{Worker, piece};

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
    lock: File,
}

impl Claim {
    fn on(copy: PathBuf) -> io::Result<Claim> {
        let lock = File::create(copy.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Claim { copy, lock })
    }

    fn fresh(folder: &Path) -> io::Result<Claim> {
        fs::create_dir_all(folder)?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        Claim::on(folder.join(format!("{now}-{}.ron", std::process::id())))
    }

    /// A copy that cannot be deleted is only offered once more, so failing here harms nothing.
    fn discard(self) {
        fs::remove_file(&self.copy).ok();
        drop(self.lock);
        fs::remove_file(self.copy.with_extension("lock")).ok();
    }
}

/// Work that an editor left behind.
#[derive(Debug)]
pub struct Orphan {
    claim: Claim,
    /// The map's own file, unless it was untitled.
    pub file: Option<PathBuf>,
    pub written: SystemTime,
}

impl Orphan {
    /// The copies in `folder` that no running editor is using, newest first.
    pub fn find_all(folder: &Path) -> Vec<Orphan> {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let copies = paths.filter(|path| path.extension().is_some_and(|extension| extension == "ron"));
        let mut orphans: Vec<_> = copies.filter_map(Orphan::at).collect();
        orphans.sort_by_key(|orphan| std::cmp::Reverse(orphan.written));
        orphans
    }

    fn at(copy: PathBuf) -> Option<Orphan> {
        let mut line = String::new();
        io::BufReader::new(File::open(&copy).ok()?.take(MAX_HEADING_BYTES)).read_line(&mut line).ok()?;
        let heading: StoredHeading = ron::from_str(line.strip_prefix(HEADING)?).ok()?;
        let written = copy.metadata().ok()?.modified().ok()?;
        (heading.version == VERSION).then_some(())?;
        Some(Orphan { claim: Claim::on(copy).ok()?, file: heading.file, written })
    }

    pub fn load(&self) -> Result<Map, formats::Error> {
        Ok(formats::load(&self.claim.copy)?.into_map())
    }

    pub fn discard(self) {
        self.claim.discard();
    }
}

#[derive(Default)]
struct Shelf {
    claim: Option<Claim>,
    /// Lets a write that was asked for before the copy was cleared see that it is too late.
    clearings: u64,
}

/// Keeps one open map's copy up to date, from a thread of its own. Dropping it leaves the copy.
pub struct Journal {
    folder: PathBuf,
    shelf: Arc<Mutex<Shelf>>,
    clearings: u64,
    writer: Worker<Result<(), formats::Error>>,
}

impl Journal {
    /// `written` is called after each attempt to write.
    pub fn new(folder: PathBuf, written: impl Fn() + Send + 'static) -> Journal {
        Journal { folder, shelf: Arc::default(), clearings: 0, writer: Worker::new(DELAY, written) }
    }

    /// Carries on in a recovered copy, so that there is no moment without one.
    pub fn adopt(&mut self, orphan: Orphan) {
        self.clear();
        self.shelf.lock().unwrap_or_else(PoisonError::into_inner).claim = Some(orphan.claim);
    }

    pub fn keep(&mut self, map: Map, file: Option<&Path>) {
        // A name that is not Unicode cannot be stored; the work then comes back as an untitled map.
        let file = file.filter(|file| file.to_str().is_some()).map(Path::to_owned);
        let (folder, shelf, clearings) = (self.folder.clone(), self.shelf.clone(), self.clearings);
        self.writer.request(move || {
            let text = piece::to_text(&map);
            let mut shelf = shelf.lock().unwrap_or_else(PoisonError::into_inner);
            if shelf.clearings != clearings {
                return Ok(());
            }
            let claim = shelf.claim.take().map_or_else(|| Claim::fresh(&folder), Ok)?;
            formats::write_atomically(&shelf.claim.insert(claim).copy, |out| {
                let heading =
                    ron::to_string(&StoredHeading { version: VERSION, file }).map_err(io::Error::other)?;
                write!(out, "{HEADING}{heading}\n{text}")
            })
        });
    }

    /// Deletes the copy, once the work is saved or given up.
    pub fn clear(&mut self) {
        self.clearings += 1;
        let mut shelf = self.shelf.lock().unwrap_or_else(PoisonError::into_inner);
        shelf.clearings = self.clearings;
        if let Some(claim) = shelf.claim.take() {
            claim.discard();
        }
    }

    /// Whether a write is still to come, or its outcome to be taken.
    pub fn is_busy(&self) -> bool {
        self.writer.is_busy()
    }

    /// How the last write went, if one has ended since this was last asked.
    pub fn take_outcome(&mut self) -> Option<Result<(), formats::Error>> {
        self.writer.take()
    }
}
