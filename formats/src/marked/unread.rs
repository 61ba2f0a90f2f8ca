//! What has been added to one of our files in the other editor, that a map has no place for. It is named when the
//! file is read, and stands in the way of writing the file anew.

use std::collections::BTreeSet;

use super::mark::Mark;
use crate::scene::{Scene, SceneLayer, SceneLevel, SceneObject, SceneTileset, Shape};
use crate::tiled::TILESET_NAME;

/// Each as a phrase, such as "image layers".
pub(super) type Unread = BTreeSet<&'static str>;

/// What a scene does not show, by signs in the file's text.
const SIGNS: [(&str, &str); 4] = [
    ("<animation", "animated tiles"),
    ("\"animation\":", "animated tiles"),
    ("\"rules\":", "rules for automatic tiles"),
    ("LocalEnum.", "enums"),
];

pub(super) fn in_scene(text: &str, scene: &Scene, level: &SceneLevel, mark: &Mark) -> Unread {
    let is_altered = |tileset: &SceneTileset| {
        let image = tileset.image.as_ref().map(|image| &image.name);
        let is_own = tileset.name == TILESET_NAME;
        let has_own_image = match mark.tilesets.get(&tileset.name) {
            Some(marked) => marked.facts.as_ref().is_none_or(|facts| facts.image.as_ref() == image),
            None => is_own && image.is_some_and(|name| name.starts_with("doppelforge-tiles")),
        };
        let has_tile_data = tileset.tiles.values().any(|tile| {
            let has_class = !is_own && !tile.class.is_empty();
            has_class || !tile.fields.is_empty() || tile.collision > 0.0 || !tile.terrains.is_empty()
        });
        !has_own_image || has_tile_data || tileset.offset != [0; 2]
    };
    let has_settings = |layer: &SceneLayer| {
        let is_moved = layer.opacity != 1.0 || layer.offset != [0.0; 2];
        is_moved || !layer.fields.is_empty() || !layer.class.is_empty()
    };
    let any_layer = |test: &dyn Fn(&SceneLayer) -> bool| level.layers.iter().any(test);
    let found = [
        (scene.levels.len() > 1, "other levels"),
        (scene.tilesets.iter().any(is_altered), "added or altered tilesets"),
        (any_layer(&|layer| layer.picture.is_some()), "image layers"),
        (any_layer(&|layer| !layer.groups.is_empty()), "groups of layers"),
        (any_layer(&has_settings), "layers' offsets, opacity and properties"),
        (any_layer(&|layer| layer.objects.iter().any(has_form)), "objects' shapes, pictures and turns"),
    ];
    let by_signs = SIGNS.map(|(sign, what)| (text.contains(sign), what));
    found.into_iter().chain(by_signs).filter_map(|(is_there, what)| is_there.then_some(what)).collect()
}

fn has_form(object: &SceneObject) -> bool {
    object.shape != Shape::Box || object.rotation != 0.0 || object.tile.is_some()
}
