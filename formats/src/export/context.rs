//! All that a writer is told besides the map.

use super::kit_facts::KitFacts;
use super::survey::Survey;

/// A file that is written with none still reads back as the same map.
#[derive(Clone, Debug, Default)]
pub struct ExportContext {
    /// The file's name without its extension, for a map that has no name.
    pub title: String,
    pub kit: KitFacts,
    pub survey: Survey,
}
