//! The `enemies` and the `boss` of a kit, on top of those of the built-in kit.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::build::Builder;
use super::definition::Definition;
use super::filled::Common;
use super::limits::{MAX_NAME_BYTES, MAX_OWN_SPECIES, MAX_SHOT_SPRITES, MAX_SHOTS_A_SECOND};
use super::property::{ANY_SPECIES, PropertyValue, read_species};
use super::read::{SpeciesReader, named_entries};
use super::species::SpeciesId;
use super::tables::IDENTITY;
use crate::kit::error::KitError;
use crate::kit::sprite::SpriteDef;
use crate::kit::syntax::{Entry, Node};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Enemies {
    /// By id, as are the names.
    pub(crate) definitions: Vec<Arc<Definition>>,
    pub(super) names: Vec<String>,
    pub(super) boss: SpeciesId,
    pub(super) shot_sprites: Vec<SpriteDef>,
}

impl Enemies {
    /// Takes in a kit's two fields.
    pub(crate) fn add(&mut self, enemies: Option<Node<'_>>, boss: Option<Node<'_>>) -> Result<(), KitError> {
        enemies.map(|enemies| self.add_species(enemies)).transpose()?;
        if let Some(boss) = boss {
            self.boss = SpeciesId(read_species(boss, &self.names)? as u8);
        }
        Ok(())
    }

    fn add_species(&mut self, node: Node<'_>) -> Result<(), KitError> {
        let most = self.names.len() + MAX_OWN_SPECIES;
        // By id. A species may be like one that is written after it, so all are named before any is read.
        let mut unread = BTreeMap::new();
        for (name, entry) in named_entries(node, MAX_NAME_BYTES)? {
            if name == ANY_SPECIES {
                return Err(entry.key.error("`any` stands for any enemy, so none can have it as its name"));
            }
            let id = self.names.iter().position(|known| *known == name).unwrap_or(self.names.len());
            if id == most {
                return Err(entry.key.error(format!("a kit can add at most {MAX_OWN_SPECIES} enemies")));
            } else if id == self.names.len() {
                self.definitions.push(Arc::new(Definition::blank(&name)));
                self.names.push(name);
            }
            unread.insert(id, entry);
        }
        let first_new = most - MAX_OWN_SPECIES;
        while let Some(&first) = unread.keys().next() {
            for (id, like) in self.lineage(first, first_new, &unread)?.into_iter().rev() {
                let entry = unread.remove(&id).expect("a lineage has each species once");
                self.read_one(id, like, &entry)?;
            }
        }
        Ok(())
    }

    /// A species and those that must be read before it, each with the one that it is like.
    fn lineage(
        &self,
        mut id: usize,
        first_new: usize,
        unread: &BTreeMap<usize, Entry<'_>>,
    ) -> Result<Vec<(usize, Option<usize>)>, KitError> {
        let mut lineage = Vec::new();
        while let Some(entry) = unread.get(&id) {
            let fields = entry.value.any_fields()?;
            let Some(like) = fields.iter().find(|field| field.name.eq_ignore_ascii_case("like")) else {
                lineage.push((id, None));
                break;
            };
            let parent = read_species(like.value, &self.names)?;
            lineage.push((id, Some(parent)));
            if parent == id && id < first_new {
                break;
            } else if lineage.iter().any(|&(child, _)| child == parent) {
                let error = like.value.error(format!("`{}` is in the end like itself", self.names[parent]));
                return Err(error.with_help("make one of these like a built-in enemy, or remove its `like`"));
            }
            id = parent;
        }
        Ok(lineage)
    }

    fn read_one(&mut self, id: usize, like: Option<usize>, entry: &Entry<'_>) -> Result<(), KitError> {
        let inherited = inherit(&self.definitions[id], &self.definitions[like.unwrap_or(id)]);
        let mut definition = Definition { inherited: Some(Arc::new(inherited.clone())), ..inherited };
        definition.parts[0].key.clone_from(&entry.name);
        SpeciesReader { definition: &mut definition, species: &self.names }.read(entry.value)?;
        for sprite in definition.sprites("shot") {
            if !self.shot_sprites.contains(sprite) {
                self.shot_sprites.push(sprite.clone());
            }
        }
        if self.shot_sprites.len() > MAX_SHOT_SPRITES {
            return Err(entry
                .key
                .error(format!("a kit can have at most {MAX_SHOT_SPRITES} pictures of shots")));
        }
        self.check_rate_of_fire(&definition, entry.key)?;
        self.definitions[id] = Arc::new(definition);
        Ok(())
    }

    fn check_rate_of_fire(&self, definition: &Definition, key: Node<'_>) -> Result<(), KitError> {
        let species = self.builder(&Common::default()).species(definition);
        let Some(phase) = species.phases.iter().find(|phase| phase.shots_a_second() > MAX_SHOTS_A_SECOND)
        else {
            return Ok(());
        };
        let when = phase.name.as_ref().map(|name| format!(" in its phase `{name}`")).unwrap_or_default();
        let message = format!(
            "`{}` fires {:.0} shots a second{when}, and the most is {MAX_SHOTS_A_SECOND}",
            species.name,
            phase.shots_a_second().ceil()
        );
        Err(key.error(message).with_help("give it fewer `shots`, or a longer `interval`"))
    }

    pub(super) fn builder<'a>(&'a self, common: &'a Common) -> Builder<'a> {
        Builder { common, names: &self.names, shot_sprites: &self.shot_sprites }
    }

    /// Notes that the text that has been read is not that of the user's kit.
    pub(crate) fn take_as_given(&mut self) {
        for definition in &mut self.definitions {
            *definition = Arc::new(inherit(definition, definition));
        }
    }

    /// Those that are not hidden.
    pub(crate) fn listed_names(&self) -> Vec<String> {
        let is_listed =
            |it: &&Arc<Definition>| it.parts[0].given.get("hidden") != Some(&PropertyValue::Flag(true));
        self.definitions.iter().filter(is_listed).map(|definition| definition.name.clone()).collect()
    }

    pub(crate) fn sprites(&self) -> impl Iterator<Item = &SpriteDef> {
        let bodies = self.definitions.iter().flat_map(|definition| definition.sprites("sprite"));
        bodies.chain(&self.shot_sprites)
    }
}

/// `parent` under the name and the identity of `heir`, with nothing written yet.
fn inherit(heir: &Definition, parent: &Definition) -> Definition {
    let mut definition = Definition { name: heir.name.clone(), inherited: None, ..parent.clone() };
    definition.parts.iter_mut().for_each(|part| part.written.clear());
    let own = &mut definition.parts[0];
    own.key.clone_from(&heir.name);
    for property in IDENTITY {
        own.given.remove(property.name);
        own.given.extend(heir.parts[0].given.get(property.name).map(|value| (property.name, value.clone())));
    }
    definition
}
