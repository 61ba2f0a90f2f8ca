//! Which layers, tiles and classes of object a file uses.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use formats::Value;
use formats::scene::{Scene, SceneLayer, SceneObject, TileId};

use crate::mapping::ObjectRule;

/// No more are asked about. A mapping may still be typed for them.
const MAX_LAYERS: usize = 64;
const MAX_CLASSES: usize = 64;
const MAX_VALUES: usize = 64;

#[derive(Debug)]
pub(super) struct Survey {
    /// From the bottom up, with those of one name as one.
    pub(super) layers: Vec<LayerUse>,
    pub(super) classes: Vec<ClassUse>,
    pub(super) object_layers: BTreeSet<String>,
}

#[derive(Debug)]
pub struct LayerUse {
    pub name: String,
    pub is_int_grid: bool,
    pub tiles: Vec<TileUse>,
}

#[derive(Debug)]
pub struct TileUse {
    /// Its place in the scene's list. None for an IntGrid's value.
    pub tileset: Option<usize>,
    pub number: u32,
    /// Or the value's name.
    pub class: String,
    pub count: usize,
}

#[derive(Debug, Default)]
pub struct ClassUse {
    pub label: String,
    pub count: usize,
    /// For each field that holds text, its values.
    pub(super) texts: BTreeMap<String, BTreeSet<String>>,
    pub(super) links: BTreeSet<String>,
    pub(super) targeted_by: BTreeSet<String>,
}

impl Survey {
    pub(super) fn of(scene: &Scene) -> Survey {
        let layers = || scene.levels.iter().flat_map(|level| &level.layers);
        let object_layers =
            layers().filter(|layer| !layer.objects.is_empty()).map(|layer| layer.name.clone());
        Survey {
            layers: tile_layers(scene, layers()),
            classes: classes(layers().flat_map(|layer| &layer.objects).collect()),
            object_layers: object_layers.take(MAX_LAYERS).collect(),
        }
    }
}

impl LayerUse {
    pub(super) fn painted(&self) -> usize {
        self.tiles.iter().map(|tile| tile.count).sum()
    }
}

fn tile_layers<'a>(scene: &Scene, layers: impl Iterator<Item = &'a SceneLayer>) -> Vec<LayerUse> {
    let mut counted: Vec<(&SceneLayer, BTreeMap<u32, usize>)> = Vec::new();
    for layer in layers.filter(|layer| layer.objects.is_empty() && layer.picture.is_none()) {
        let known = counted.iter().position(|(first, _)| first.name == layer.name);
        if known.is_none() && counted.len() < MAX_LAYERS {
            counted.push((layer, BTreeMap::new()));
        } else if known.is_none() {
            continue;
        }
        let index = known.unwrap_or(counted.len() - 1);
        let loose =
            layer.loose_tiles.iter().filter(|_| layer.value_names.is_none()).map(|loose| loose.tile.0);
        for cell in layer.cells().map(|(_, cell)| cell).chain(loose) {
            *counted[index].1.entry(TileId(cell).id()).or_default() += 1;
        }
    }
    let used = |layer: &SceneLayer, (cell, count): (u32, usize)| match &layer.value_names {
        Some(names) => Some(TileUse {
            tileset: None,
            number: cell,
            class: names.get(&cell).cloned().unwrap_or_default(),
            count,
        }),
        None => {
            let (index, number) = scene.find_tile(TileId(cell))?;
            let class = scene.tilesets[index].tiles.get(&number).map(|tile| tile.class.clone());
            Some(TileUse { tileset: Some(index), number, class: class.unwrap_or_default(), count })
        }
    };
    let drawn =
        counted.into_iter().filter(|(layer, counts)| !counts.is_empty() || layer.value_names.is_some());
    let layers = drawn.map(|(layer, counts)| LayerUse {
        name: layer.name.clone(),
        is_int_grid: layer.value_names.is_some(),
        tiles: counts.into_iter().filter_map(|cell| used(layer, cell)).collect(),
    });
    layers.collect()
}

fn classes(objects: Vec<&SceneObject>) -> Vec<ClassUse> {
    let labels: HashMap<&str, &str> =
        objects.iter().map(|it| (it.id.as_str(), ObjectRule::label(it))).collect();
    let mut classes: BTreeMap<&str, ClassUse> = BTreeMap::new();
    let mut references = BTreeSet::new();
    for object in objects {
        let label = ObjectRule::label(object);
        if label.is_empty() || classes.len() == MAX_CLASSES && !classes.contains_key(label) {
            continue;
        }
        let class = classes
            .entry(label)
            .or_insert_with(|| ClassUse { label: label.to_owned(), ..Default::default() });
        class.count += 1;
        let name = Value::from(object.name.as_str());
        let own_name = (!object.class.is_empty()).then_some(("name", &name));
        for (field, value) in
            object.fields.iter().map(|(field, value)| (field.as_str(), value)).chain(own_name)
        {
            let texts = value.items().iter().filter_map(Value::as_text).filter(|text| !text.is_empty());
            for text in texts {
                if object.links.iter().any(|link| link == field) {
                    class.links.insert(field.to_owned());
                    references.extend(labels.get(text).map(|&target| (target, label)));
                } else if class.texts.len() < MAX_VALUES {
                    let values = class.texts.entry(field.to_owned()).or_default();
                    values.extend((values.len() < MAX_VALUES).then(|| text.to_owned()));
                }
            }
        }
    }
    for (target, referrer) in references {
        classes.get_mut(target).map(|class| class.targeted_by.insert(referrer.to_owned()));
    }
    classes.into_values().collect()
}
