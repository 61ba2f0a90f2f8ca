//! Reading the images that a kit names.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use art::{ImageFault, KitImageId, image_size};
use formats::ErrorKind;
use level::kit::{Kit, KitError, KitImages, MAX_IMAGE_BYTES, MAX_IMAGES, Picture, SpriteDef, quoted};

use super::fault::KitFault;
use super::loaded::LoadedKit;
use crate::project_folder::{PathError, ProjectFolder};

/// Finds the images of the kit in `file`, and reads them if it `is_to_read`. A kit keeps only files that
/// decode, so a session never sends anything else that a kit names.
pub(super) fn add_images(
    loaded: &mut LoadedKit,
    file: &Path,
    folder: &ProjectFolder,
    is_to_read: bool,
    earlier: &LoadedKit,
) {
    let (mut files, mut faults, mut room) = (KitImages::new(), Vec::new(), MAX_IMAGE_BYTES);
    for name in loaded.kit.image_names() {
        let found = folder.file(file, name);
        if let Ok(path) | Err(PathError::Missing(path)) = &found {
            loaded.sources.insert(path.clone());
        }
        let words = match found {
            Err(outside @ PathError::Outside) => {
                faults.push(KitFault { is_error: true, ..fault(&loaded.kit, file, name, outside) });
                continue;
            }
            _ if !is_to_read => continue,
            Err(missing) => missing.to_string(),
            Ok(_) if files.len() == MAX_IMAGES => ImageFault::TooMany.to_string(),
            Ok(path) => match formats::read_file(path, room as u64) {
                Ok(bytes) => {
                    room -= bytes.len();
                    files.insert(name.to_owned(), bytes.into());
                    continue;
                }
                Err(error) if error.kind() == ErrorKind::TooLarge => ImageFault::TooManyBytes.to_string(),
                Err(error) => format!("cannot be read: {}", error.message()),
            },
        };
        faults.push(fault(&loaded.kit, file, name, words));
    }

    let mut decoded = earlier.images.updated(&files);
    for name in files.keys().cloned().collect::<Vec<_>>() {
        let (Err(why), last_good) =
            (decoded.get(KitImageId::of(&name)), earlier.kit.source().images.get(&name))
        else {
            continue;
        };
        // A paint program may be halfway through writing it.
        let last_good = last_good.filter(|_| matches!(why, ImageFault::Damaged | ImageFault::NotPng));
        faults.push(fault(&loaded.kit, file, &name, why));
        match last_good {
            Some(bytes) => files.insert(name, Arc::clone(bytes)),
            None => files.remove(&name),
        };
    }
    if !faults.is_empty() {
        decoded = decoded.updated(&files);
        files.retain(|name, _| decoded.get(KitImageId::of(name)).is_ok());
    }

    faults.extend(missing_frames(&loaded.kit, file, &files));
    loaded.image_faults = faults;
    if loaded.kit.source().text == earlier.kit.source().text && files == earlier.kit.source().images {
        (loaded.kit, loaded.images) = (Arc::clone(&earlier.kit), Arc::clone(&earlier.images));
    } else {
        let has_same_images =
            files == earlier.kit.source().images && loaded.kit.tile_art() == earlier.images.tile_art();
        loaded.images =
            if has_same_images { Arc::clone(&earlier.images) } else { Arc::new(decoded.cut_by(&loaded.kit)) };
        loaded.kit = Arc::new(Kit::clone(&loaded.kit).with_images(files));
    }
}

/// One for each image at most, because many species may be like one.
fn missing_frames(kit: &Kit, file: &Path, files: &KitImages) -> impl Iterator<Item = KitFault> {
    let lack = |sprite: &SpriteDef| {
        let Picture::Sheet(sheet) = &sprite.picture else { return None };
        let size @ [width, height] = image_size(files.get(&sheet.image)?).ok()?;
        let (frame, [frame_width, frame_height]) = (sheet.missing_frame(size)?, sheet.frame_size(size));
        let words = format!(
            "is {width} × {height} pixels, which in frames of {frame_width} × {frame_height} has no frame {frame}"
        );
        Some((sheet.image.clone(), words))
    };
    let lacks: BTreeMap<_, _> = kit.sprites().filter_map(lack).collect();
    lacks.into_iter().map(move |(name, words)| fault(kit, file, &name, words))
}

/// At the place where the kit first names the image.
fn fault(kit: &Kit, file: &Path, name: &str, words: impl std::fmt::Display) -> KitFault {
    let (text, message) = (&kit.source().text, format!("the image {} {words}", quoted(name)));
    let fault = match text.find(&format!("\"{name}\"")) {
        Some(offset) => KitFault::in_text(file, KitError::at(text, offset, message)),
        None => KitFault::new(file, message),
    };
    KitFault { is_error: false, ..fault }
}
