//! The enemy that the kit editor shows, and the commands that change it.

use std::sync::Arc;

use authoring::open_map::KitEdit;
use level::Rules;
use level::kit::Kit;
use level::kit::enemies::{EditableValue, Species, SpeciesId};

use crate::window::command::MapCommand;
use crate::window::context::Context;

pub(super) struct Subject {
    /// The kit's own, with no map's numbers over them.
    pub(super) rules: Arc<Rules>,
    /// What was asked for, which the kit may not have yet.
    asked: Option<String>,
    id: SpeciesId,
    pub(super) values: Vec<EditableValue>,
}

impl Subject {
    /// With no such enemy, the last that the kit has added, or else the first.
    pub(super) fn new(kit: Arc<Kit>, name: Option<&str>) -> Subject {
        let rules = Rules::of(kit);
        let all = &rules.species;
        let newest = || all.iter().filter(|species| all.is_written(species.id)).last();
        let id =
            name.and_then(|name| all.named(name)).or_else(newest).map_or(SpeciesId(0), |species| species.id);
        Subject {
            values: all.editable_values(id),
            asked: name.map(str::to_owned),
            id,
            rules: Arc::new(rules),
        }
    }

    pub(super) fn is_of(&self, kit: &Arc<Kit>, name: Option<&str>) -> bool {
        Arc::ptr_eq(self.rules.kit(), kit) && self.asked.as_deref() == name
    }

    pub(super) fn species(&self) -> &Species {
        &self.rules.species[self.id]
    }

    /// The path in the kit's text of something of the enemy's own.
    pub(super) fn path_to(&self, steps: &[&str]) -> Vec<String> {
        let mut path = self.values[0].path.clone();
        path.truncate(2);
        path.extend(steps.iter().map(|&step| step.to_owned()));
        path
    }
}

/// With no RON, what is at the path is removed.
pub(super) fn set(cx: &Context, path: Vec<String>, ron: Option<String>) {
    cx.send(MapCommand::EditKit(KitEdit::Set { path, ron }));
}
