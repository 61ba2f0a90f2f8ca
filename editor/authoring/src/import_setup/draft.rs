//! A mapping that is being made for one file, on the command line or in the window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use formats::{Error, ErrorKind};

use super::layer_guesses::layer_rules;
use super::object_guesses::{object_rules, rule_for};
use super::project_file::{read_in_project, write_mapping};
use super::settings::choose_settings;
use super::survey::{ClassUse, LayerUse, Survey, TileUse};
use crate::import::Source;
use crate::mapping::{LayerRule, Mapping, Meaning, ObjectRule, TileKey};
use crate::project::Project;
use crate::reading::ReadChoices;

/// Clones share all but the mapping.
#[derive(Clone, Debug)]
pub struct ImportDraft {
    pub source: Arc<Source>,
    pub mapping: Mapping,
    /// The project's, if it has one that fits the file.
    pub existing: Option<Arc<Mapping>>,
    /// Where it will be written. The file need not exist yet.
    pub project_file: PathBuf,
    /// Whether nothing in the file said what is solid, so that the walls were guessed from the tiles' colours.
    pub is_by_colors: bool,
    survey: Arc<Survey>,
}

impl ImportDraft {
    /// With a mapping that is guessed from the file alone.
    pub fn suggest(path: &Path, choices: &ReadChoices) -> Result<ImportDraft, Error> {
        let (source, project_file) = read_in_project(path, choices)?;
        let refusal = |message: &str| Err(Error::new(ErrorKind::Unsupported, message).in_file(path));
        if source.scene.is_ours() {
            return refusal("Doppelforge wrote this file, so it needs no mapping");
        }
        let survey = Survey::of(&source.scene);
        let (layers, is_by_colors) = layer_rules(&source, &survey.layers);
        if layers.is_empty() {
            return refusal("no tile layer has anything drawn on it, so there is no ground to walk on");
        }
        let mut mapping = Mapping { layers, objects: object_rules(&survey), ..Mapping::default() };
        choose_settings(&source, &mut mapping).map_err(|error| error.in_file(path))?;
        let existing = Project::reader(path).mapping_for(path).filter(|it| it.fits(&source.scene)).cloned();
        Ok(ImportDraft {
            source: source.into(),
            mapping,
            existing,
            project_file,
            is_by_colors,
            survey: survey.into(),
        })
    }

    pub fn write(&self) -> Result<(), String> {
        write_mapping(&self.mapping, &self.source, &self.project_file)
    }

    /// From the bottom up.
    pub fn layers(&self) -> &[LayerUse] {
        &self.survey.layers
    }

    pub fn classes(&self) -> &[ClassUse] {
        &self.survey.classes
    }

    /// What the last rule that says anything makes of a tile of this layer.
    pub fn tile_meaning(&self, layer: &LayerUse, tile: &TileUse) -> Meaning {
        let rules = self.mapping.layers.iter().filter(|rule| self.is_rule_for(rule, layer, Some(tile)));
        let mut meanings = rules.map(|rule| rule.meaning(tile.number, &tile.class));
        meanings.rfind(|meaning| *meaning != Meaning::Nothing).unwrap_or_default()
    }

    pub fn set_tile(&mut self, layer: usize, tile: usize, meaning: &Meaning) {
        let survey = Arc::clone(&self.survey);
        let (layer, tile) = (&survey.layers[layer], &survey.layers[layer].tiles[tile]);
        // An id needs its tileset, so a rule for all tilesets gives way to one for each.
        self.split_by_tileset(layer);
        let mut rules = std::mem::take(&mut self.mapping.layers);
        if !rules.iter().any(|rule| self.is_rule_for(rule, layer, Some(tile))) {
            rules.push(LayerRule { tileset: self.tileset_name(tile), ..LayerRule::of(&layer.name) });
        }
        for rule in rules.iter_mut().filter(|rule| self.is_rule_for(rule, layer, Some(tile))) {
            rule.tiles.remove(&TileKey::Number(tile.number));
            if rule.meaning(tile.number, &tile.class) != *meaning {
                rule.tiles.insert(TileKey::Number(tile.number), meaning.clone());
            }
        }
        self.mapping.layers = rules;
    }

    /// Gives every tile of a layer one meaning.
    pub fn set_layer(&mut self, layer: usize, meaning: &Meaning) {
        let (place, empty) = (self.first_rule(layer), self.empty_meaning(layer));
        let (survey, mut rules) = (Arc::clone(&self.survey), std::mem::take(&mut self.mapping.layers));
        let used = &survey.layers[layer];
        rules.retain(|rule| !self.is_rule_for(rule, used, None));
        let rule = LayerRule { any: meaning.clone(), empty, ..LayerRule::of(&used.name) };
        rules.insert(place.unwrap_or(rules.len()), rule);
        self.mapping.layers = rules;
    }

    /// What the unpainted cells of a layer are.
    pub fn empty_meaning(&self, layer: usize) -> Meaning {
        self.first_rule(layer).map(|index| self.mapping.layers[index].empty.clone()).unwrap_or_default()
    }

    pub fn set_empty(&mut self, layer: usize, meaning: &Meaning) {
        let index = self.first_rule(layer).unwrap_or_else(|| {
            self.mapping.layers.insert(0, LayerRule::of(&self.survey.layers[layer].name));
            0
        });
        self.mapping.layers[index].empty = meaning.clone();
    }

    /// What the rules for a class make of it, in their order. With none, it is kept as it is.
    pub fn class_meanings(&self, class: &ClassUse) -> Vec<&str> {
        let rules = self.mapping.objects.iter().filter(|rule| is_rule_of(rule, class));
        let tile_name = |rule: &ObjectRule| rule.tile.map_or("none", formats::Tile::name);
        rules.map(|rule| rule.kind.as_deref().unwrap_or(tile_name(rule))).collect()
    }

    /// With `None`, its objects are kept as they are.
    pub fn set_class(&mut self, class: usize, meaning: Option<&Meaning>) {
        let class = &self.survey.classes[class];
        self.mapping.objects.retain(|rule| !is_rule_of(rule, class));
        self.mapping.objects.splice(..0, meaning.map(|meaning| rule_for(class, meaning)));
    }

    fn tileset_name(&self, tile: &TileUse) -> Option<String> {
        tile.tileset.map(|index| self.source.scene.tilesets[index].name.clone())
    }

    fn is_rule_for(&self, rule: &LayerRule, layer: &LayerUse, tile: Option<&TileUse>) -> bool {
        let tileset = tile.and_then(|tile| tile.tileset).map(|index| &self.source.scene.tilesets[index].name);
        rule.layer.eq_ignore_ascii_case(&layer.name) && tileset.is_none_or(|name| rule.is_for_tileset(name))
    }

    fn first_rule(&self, layer: usize) -> Option<usize> {
        self.mapping.layers.iter().position(|rule| self.is_rule_for(rule, &self.survey.layers[layer], None))
    }

    fn split_by_tileset(&mut self, layer: &LayerUse) {
        let is_general = |rule: &LayerRule| self.is_rule_for(rule, layer, None) && rule.tileset.is_none();
        let Some(index) = self.mapping.layers.iter().position(is_general) else { return };
        let mut names: Vec<_> = layer.tiles.iter().map(|tile| self.tileset_name(tile)).collect();
        names.dedup();
        let general = self.mapping.layers[index].clone();
        self.mapping
            .layers
            .splice(index..=index, names.into_iter().map(|tileset| LayerRule { tileset, ..general.clone() }));
    }
}

fn is_rule_of(rule: &ObjectRule, class: &ClassUse) -> bool {
    rule.object.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(&class.label))
}
