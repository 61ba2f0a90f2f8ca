//! The art of a Tiled or LDtk file, added to the kit of its project.

use std::sync::Arc;

use level::kit::text_edit::with_value;
use level::kit::{Kit, KitError, KitSource, Tileset};

use super::fault::KitFault;
use super::loaded::LoadedKit;
use crate::import::Imported;

/// The kit also follows the files that the map was made of.
pub fn with_imported_art(base: Arc<LoadedKit>, imported: Option<&Imported>) -> Arc<LoadedKit> {
    let Some(imported) = imported else { return base };
    let mut loaded = LoadedKit::clone(&base);
    loaded.sources.extend(imported.sources.iter().cloned());
    if imported.art.tilesets.is_empty() {
        return Arc::new(loaded);
    }
    let mut source = base.kit.source().clone();
    let mut tilesets = Vec::new();
    for (tileset, png) in &imported.art.tilesets {
        let image = format!("imported-art/{}.png", tileset.name);
        source.images.insert(image.clone(), Arc::clone(png));
        tilesets.push(Tileset { image, ..tileset.clone() });
    }
    match with_tilesets(source.text, &tilesets)
        .and_then(|text| Kit::read(KitSource { text, images: source.images }))
    {
        Ok(kit) => {
            loaded.images = Arc::new(base.images.updated(&kit.source().images).cut_by(&kit));
            loaded.kit = Arc::new(kit);
        }
        Err(error) => {
            let message = format!("the map's own art cannot be added to the kit: {}", error.message);
            let fault = KitFault::new(&base.file.clone().unwrap_or_default(), message);
            loaded.image_faults.push(KitFault { is_error: false, ..fault });
        }
    }
    Arc::new(loaded)
}

pub(super) fn with_tilesets(text: String, tilesets: &[Tileset]) -> Result<String, KitError> {
    tilesets.iter().try_fold(text, |text, it| with_value(&text, &["tilesets", &it.name], &it.to_ron()))
}
