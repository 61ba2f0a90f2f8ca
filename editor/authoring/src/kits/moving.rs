//! Keeping a map's `kit` true when the map is written to another folder.

use std::path::Path;

use formats::Map;

use crate::project_folder::{real_folder_of, tidied};

/// What a `kit` written in the file `from` must become in the file `to`. None if it is true as it is.
pub fn path_after_move(kit: &str, from: &Path, to: &Path) -> Option<String> {
    let (from, to) = (real_folder_of(from)?, real_folder_of(to)?);
    let target = tidied(&from.join(kit.replace('\\', "/")));
    if from == to || Path::new(kit).is_absolute() {
        return None;
    }
    // With no common ancestor they are on two drives, and only a whole path will do.
    let Some((ups, rest)) =
        (0..).zip(to.ancestors()).find_map(|(ups, above)| Some((ups, target.strip_prefix(above).ok()?)))
    else {
        return Some(target.display().to_string());
    };
    let downs: Vec<_> = rest.iter().map(|part| part.to_string_lossy()).collect();
    Some("../".repeat(ups) + &downs.join("/")).filter(|moved| moved != kit)
}

/// Whether two maps, each with its file, name one kit, however their folders make them spell it.
pub fn is_same_kit(maps: [(&Map, &Path); 2]) -> bool {
    let [first, second] = maps.map(|(map, file)| {
        Some(tidied(&real_folder_of(file)?.join(map.details().kit.as_ref()?.replace('\\', "/"))))
    });
    first.is_some() && first == second
}
