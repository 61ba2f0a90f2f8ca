//! Loading all the maps that a map's exits lead to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use level::{Level, Setup};
use sim::{Campaign, CampaignMap};

use crate::exits::{LinkError, MAX_MAPS, as_dungeon, exit_targets};
use crate::kits::{Kits, LoadedKit};
use crate::project::Project;
use crate::project_folder::PathError;

/// A map and all that its exits lead to.
#[derive(Default)]
pub struct LinkedMaps {
    pub campaign: Campaign,
    /// Of the campaign's maps, in their order.
    pub files: Vec<PathBuf>,
    /// The files whose change, or coming, would make it another campaign.
    pub sources: BTreeSet<PathBuf>,
    /// For each exit that leads nowhere, and so ends the game, a sentence that says why; and the faults of
    /// the other maps' kits.
    pub warnings: Vec<String>,
}

impl LinkedMaps {
    /// `first` stands for what is in `file`, which may have been edited since. Each other map has its own kit.
    pub fn starting_with(first: &Level, file: &Path, setup: &Setup, kits: &Kits) -> LinkedMaps {
        if exit_targets(first).is_empty() {
            return LinkedMaps::default();
        }
        let first = Arc::new(Level::new(first.map.clone(), first.mode, first.rules.clone()));
        let (mut files, mut levels) = (vec![file.to_owned()], vec![first]);
        let mut known = BTreeMap::from([(file.canonicalize().ok(), Ok(0))]);
        let (mut maps, mut warnings, mut sources) = (Vec::new(), Vec::new(), BTreeSet::new());
        while let Some(level) = levels.get(maps.len()).cloned() {
            let (from, mut exits) = (files[maps.len()].clone(), BTreeMap::new());
            let links = Project::exits(&from);
            for to in exit_targets(&level) {
                let next = links.file(to);
                if let Ok(file) | Err(LinkError::Path(PathError::Missing(file))) = &next {
                    sources.insert(file.clone());
                }
                let found = next.and_then(|next| {
                    let entry = known.entry(next.canonicalize().ok()).or_insert_with(|| {
                        if levels.len() == MAX_MAPS {
                            return Err(LinkError::TooMany);
                        }
                        let opened = links.read(&next, &kits.art_wanted())?;
                        let kit = kits.of_opened(&Project::kit_finder_for(&next), &opened);
                        let map = opened.loaded.into_map();
                        sources.extend(kit.sources.iter().cloned());
                        warn_of_faults(&kit, &mut warnings)?;
                        levels.push(Arc::new(as_dungeon(map, &kit.setup(setup))?));
                        files.push(next);
                        Ok(levels.len() - 1)
                    });
                    entry.clone()
                });
                match found {
                    Ok(index) => _ = exits.insert(to.to_owned(), index),
                    Err(error) => warnings
                        .push(format!("{}: an exit ends the game, because {to:?} {error}", from.display())),
                }
            }
            let name = from.canonicalize().unwrap_or(from).display().to_string();
            maps.push(CampaignMap { name, level, exits });
        }
        LinkedMaps { campaign: Campaign::new(maps), files, sources, warnings }
    }
}

fn warn_of_faults(kit: &LoadedKit, warnings: &mut Vec<String>) -> Result<(), LinkError> {
    if let Some(error) = kit.fatal_error() {
        return Err(LinkError::NoKit(error.to_string()));
    }
    for fault in kit.faults().map(ToString::to_string) {
        if !warnings.contains(&fault) {
            warnings.push(fault);
        }
    }
    Ok(())
}
