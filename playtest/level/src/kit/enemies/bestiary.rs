//! All the species of one game: the kit's, as its game numbers have changed them.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::Arc;

use super::definition::Definition;
use super::editing::{EditableValue, editable_values};
use super::filled::Common;
use super::section::Enemies;
use super::species::{FIRST_OWN_SHOT, Species, SpeciesId, plain_name};
use crate::kit::sprite::SpriteDef;
use crate::spelling::meant;

/// Cheap to clone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bestiary {
    /// By id.
    species: Arc<[Arc<Species>]>,
    ids: Arc<BTreeMap<String, SpeciesId>>,
    enemies: Arc<Enemies>,
    common: Common,
}

impl Bestiary {
    pub(crate) fn of(enemies: Enemies, common: Common) -> Bestiary {
        let ids =
            (0..=u8::MAX).map(SpeciesId).zip(&enemies.names).map(|(id, name)| (name.clone(), id)).collect();
        let build = |definition: &Arc<Definition>| Arc::new(enemies.builder(&common).species(definition));
        let species = enemies.definitions.iter().map(build).collect();
        Bestiary { species, ids: Arc::new(ids), enemies: Arc::new(enemies), common }
    }

    /// The same species with other numbers. Only those that differ are built again.
    pub(crate) fn retuned(&self, definitions: Vec<Arc<Definition>>, common: Common) -> Bestiary {
        let is_same =
            |id: usize| common == self.common && Arc::ptr_eq(&definitions[id], &self.definitions()[id]);
        if (0..definitions.len()).all(is_same) {
            return self.clone();
        }
        let builder = self.enemies.builder(&common);
        let rebuild = |(id, species): (usize, &Arc<Species>)| {
            if is_same(id) { species.clone() } else { Arc::new(builder.species(&definitions[id])) }
        };
        let species = self.species.iter().enumerate().map(rebuild).collect();
        let enemies = Arc::new(Enemies { definitions, ..Enemies::clone(&self.enemies) });
        Bestiary { species, ids: self.ids.clone(), enemies, common }
    }

    pub(crate) fn definitions(&self) -> &[Arc<Definition>] {
        &self.enemies.definitions
    }

    pub(crate) fn common(&self) -> &Common {
        &self.common
    }

    /// None for an id from a damaged message or recording.
    #[inline]
    pub fn get(&self, id: SpeciesId) -> Option<&Species> {
        self.species.get(usize::from(id.0)).map(Arc::as_ref)
    }

    /// In any letter case, and with spaces or hyphens for underscores.
    pub fn named(&self, name: &str) -> Option<&Species> {
        self.ids.get(name).or_else(|| self.ids.get(&plain_name(name))).map(|&id| &self[id])
    }

    /// The first species stands in for one that the kit lacks, so that a room still has its fight.
    pub fn named_or_stand_in(&self, name: &str) -> &Species {
        self.named(name).unwrap_or(&self.species[0])
    }

    /// The species that an unknown name is most likely a misspelling of.
    pub fn meant_by(&self, name: &str) -> Option<&str> {
        meant(&plain_name(name), self.ids.keys().map(String::as_str))
    }

    /// The built-in ones, and then the kit's own in the order written.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Species> + Clone {
        self.species.iter().map(Arc::as_ref)
    }

    /// Those that are offered for placing.
    pub fn listed(&self) -> impl Iterator<Item = &Species> + Clone {
        self.iter().filter(|species| !species.is_hidden)
    }

    /// The boss of maps that choose none.
    pub fn usual_boss(&self) -> &Species {
        &self[self.enemies.boss]
    }

    /// Whose looks the boss of endless mode has. It is the mode that moves it, and gives it health.
    pub fn doppelganger(&self) -> &Species {
        self.named_or_stand_in("doppelganger")
    }

    /// The picture of a shot with this `look`, if it is one of the kit's own.
    pub fn shot_sprite(&self, look: u8) -> Option<&SpriteDef> {
        self.enemies.shot_sprites.get(usize::from(look.checked_sub(FIRST_OWN_SHOT)?))
    }

    /// What a form can change of a species. Ask rules that have no overrides, or those will show as the kit's.
    pub fn editable_values(&self, id: SpeciesId) -> Vec<EditableValue> {
        editable_values(&self.definitions()[usize::from(id.0)], &self.common)
    }

    /// Whether the kit's own text has an entry for it.
    pub fn is_written(&self, id: SpeciesId) -> bool {
        self.definitions()[usize::from(id.0)].inherited.is_some()
    }
}

impl Index<SpeciesId> for Bestiary {
    type Output = Species;

    #[inline]
    fn index(&self, id: SpeciesId) -> &Species {
        &self.species[usize::from(id.0)]
    }
}
