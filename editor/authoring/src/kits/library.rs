//! The kits that have been read, so that many maps share one reading, and a mistake leaves the last good kit.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use level::kit::syntax::MAX_TEXT_BYTES;
use level::kit::{Kit, KitSource, quoted};

use super::fault::KitFault;
use super::finder::{KitFinder, NamedKit};
use super::images::add_images;
use super::imported::with_imported_art;
use super::loaded::LoadedKit;
use crate::import::ArtWanted;
use crate::project_folder::{PathError, ProjectFolder};
use crate::reading::Opened;

/// The same file may reach other images from another project.
type KitKey = (PathBuf, ProjectFolder);
/// With the count of changes when it was read.
type Reading = (u64, Arc<LoadedKit>);

/// Clones share what has been read, on any thread.
#[derive(Clone, Default)]
pub struct Kits {
    reads_images: bool,
    /// How often the files have been said to have changed.
    changes: Arc<AtomicU64>,
    read: Arc<Mutex<HashMap<KitKey, Reading>>>,
}

impl Kits {
    pub fn with_images() -> Kits {
        Kits { reads_images: true, ..Kits::default() }
    }

    /// For whatever draws nothing. A missing image is then no fault.
    pub fn without_images() -> Kits {
        Kits::default()
    }

    /// Each kit is read again when it is next asked for. One that is unchanged keeps its `Arc<Kit>`.
    pub fn files_have_changed(&self) {
        self.changes.fetch_add(1, Ordering::Relaxed);
    }

    pub fn changes(&self) -> u64 {
        self.changes.load(Ordering::Relaxed)
    }

    /// Frees the kits that nothing else holds, unless one is being read just now.
    pub(crate) fn forget_unused(&self) {
        if let Ok(mut read) = self.read.try_lock() {
            read.retain(|_, (_, loaded)| Arc::strong_count(&loaded.kit) > 1);
        }
    }

    /// Whether a file of another editor should be read with its art, for these kits.
    pub fn art_wanted(&self) -> ArtWanted {
        if self.reads_images { ArtWanted::Yes } else { ArtWanted::No }
    }

    /// The kit of a map, with the art that came with it.
    pub fn of_opened(&self, finder: &KitFinder, opened: &Opened) -> Arc<LoadedKit> {
        let kit = self.of_map(finder, opened.loaded.map().details().kit.as_deref());
        with_imported_art(kit, opened.imported.as_ref())
    }

    /// The kit of a map whose own `kit` is `own`.
    pub fn of_map(&self, finder: &KitFinder, own: Option<&str>) -> Arc<LoadedKit> {
        let Some(NamedKit { named_in, name, file }) = finder.find(own) else { return Arc::default() };
        let why = match file {
            Ok(file) => return self.in_file(&file, finder),
            Err(why) => why,
        };
        let (file, help) = match &why {
            PathError::Missing(file) => (Some(file.clone()), "`kit` is a path from this file's folder"),
            PathError::Outside => {
                (None, "move the kit, or put a doppelforge.ron in a folder that holds both")
            }
        };
        let message = format!("the kit {} {why}", quoted(name));
        let error = KitFault { help: Some(help.to_owned()), ..KitFault::new(named_in, message) };
        let read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = file.clone().and_then(|file| read.get(&(file, finder.folder.clone())));
        let mut loaded = LoadedKit::failed(error, earlier.map(|(_, loaded)| loaded.as_ref()));
        loaded.sources.extend(file.clone());
        Arc::new(LoadedKit { file, ..loaded })
    }

    /// The kit in this file, which is in the project of `finder`.
    pub fn in_file(&self, file: &Path, finder: &KitFinder) -> Arc<LoadedKit> {
        let key = (file.canonicalize().unwrap_or_else(|_| file.to_owned()), finder.folder.clone());
        // Held throughout, so that maps on other threads wait for this reading rather than repeat it.
        let mut read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        let changes = self.changes();
        let loaded = match read.get(&key) {
            Some((read_at, loaded)) if *read_at == changes => return Arc::clone(loaded),
            earlier => Arc::new(self.load(file, &finder.folder, earlier.map(|(_, loaded)| loaded.as_ref()))),
        };
        read.insert(key, (changes, Arc::clone(&loaded)));
        loaded
    }

    fn load(&self, file: &Path, folder: &ProjectFolder, earlier: Option<&LoadedKit>) -> LoadedKit {
        let mut loaded = match read_text(file, earlier) {
            Ok(kit) => LoadedKit { kit, ..LoadedKit::default() },
            Err(error) => LoadedKit::failed(error, earlier),
        };
        (loaded.file, loaded.sources) = (Some(file.to_owned()), BTreeSet::from([file.to_owned()]));
        add_images(&mut loaded, file, folder, self.reads_images, earlier.unwrap_or(&LoadedKit::default()));
        loaded
    }
}

fn read_text(file: &Path, earlier: Option<&LoadedKit>) -> Result<Arc<Kit>, KitFault> {
    let text = formats::read_text(file, MAX_TEXT_BYTES as u64)
        .map_err(|error| KitFault::new(file, format!("the kit cannot be read: {}", error.message())))?;
    match earlier.filter(|earlier| earlier.kit.source().text == text) {
        Some(earlier) => Ok(Arc::clone(&earlier.kit)),
        None => {
            Kit::read(KitSource::of_text(text)).map(Arc::new).map_err(|error| KitFault::in_text(file, error))
        }
    }
}
