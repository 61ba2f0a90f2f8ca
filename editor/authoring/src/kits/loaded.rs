//! A kit as its files gave it, with all that was wrong with them.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use art::DecodedImages;
use level::Setup;
use level::kit::Kit;

use super::fault::KitFault;

/// The default is that of a map which names no kit.
#[derive(Clone)]
pub struct LoadedKit {
    /// Where its file is, or would be if it were not missing.
    pub file: Option<PathBuf>,
    /// After an error, the last good one, or without one the built-in kit.
    pub kit: Arc<Kit>,
    pub images: Arc<DecodedImages>,
    /// Why `kit` is not what the file holds now.
    pub error: Option<KitFault>,
    /// Whether `kit` is the built-in one only for want of the real one.
    pub is_stand_in: bool,
    pub image_faults: Vec<KitFault>,
    /// The files whose change, or coming, would make it another kit.
    pub sources: BTreeSet<PathBuf>,
}

impl Default for LoadedKit {
    fn default() -> LoadedKit {
        let (file, images, error, image_faults, sources) = Default::default();
        LoadedKit { file, kit: Kit::built_in(), images, error, is_stand_in: false, image_faults, sources }
    }
}

impl LoadedKit {
    /// A kit that has no files, such as a recording's. It decodes the images.
    pub(crate) fn without_files(kit: Arc<Kit>) -> LoadedKit {
        let images = Arc::new(DecodedImages::default().updated(&kit.source().images).cut_by(&kit));
        LoadedKit { kit, images, ..LoadedKit::default() }
    }

    /// The error first.
    pub fn faults(&self) -> impl Iterator<Item = &KitFault> {
        self.error.iter().chain(&self.image_faults)
    }

    /// The error, unless there is a last good kit to play on with.
    pub fn fatal_error(&self) -> Option<&KitFault> {
        self.error.as_ref().filter(|_| self.is_stand_in)
    }

    /// `choices` with this kit.
    pub fn setup(&self, choices: &Setup) -> Setup {
        Setup { kit: Arc::clone(&self.kit), ..choices.clone() }
    }

    /// What is left when the file cannot be used.
    pub(super) fn failed(error: KitFault, earlier: Option<&LoadedKit>) -> LoadedKit {
        let last_good = earlier.cloned().unwrap_or(LoadedKit { is_stand_in: true, ..LoadedKit::default() });
        LoadedKit { error: Some(error), ..last_good }
    }
}
