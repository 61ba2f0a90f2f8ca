//! A whole map in Tiled's JSON.

use serde_json::{Value as Json, json};

use super::plan::Plan;
use super::tiled_layout::{self, Object, Property, Tileset};
use crate::export::ExportContext;
use crate::json_text::{array, object_with};
use crate::map::Map;
use crate::scene::Tool;

pub(crate) fn write(map: &Map, context: &ExportContext) -> String {
    let plan = Plan::of(map, context, Tool::Tiled);
    let mut layers = Vec::new();
    for layer in tiled_layout::tile_layers(&plan) {
        let heading = json!({
            "type": "tilelayer", "id": layers.len() + 1, "name": layer.name, "x": 0, "y": 0, "opacity": 1,
            "width": map.width(), "height": map.height(), "visible": !layer.is_hidden, "locked": layer.is_locked,
        });
        layers.push(object_with(&heading, [("data", array([layer.cells]))]));
    }
    for layer in tiled_layout::object_layers(&plan) {
        let heading = json!({
            "type": "objectgroup", "id": layers.len() + 1, "name": layer.name, "x": 0, "y": 0, "opacity": 1,
            "visible": true, "color": layer.color, "draworder": "topdown",
        });
        layers.push(object_with(&heading, [("objects", array(layer.objects.iter().map(object)))]));
    }
    let heading = json!({
        "type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down",
        "width": map.width(), "height": map.height(), "tilewidth": plan.cell, "tileheight": plan.cell,
        "infinite": false, "nextlayerid": layers.len() + 1, "nextobjectid": plan.things.len() + 1,
    });
    let settings = tiled_layout::properties(&plan.settings, &plan.map_class);
    let parts = [
        ("properties", array(settings.iter().map(|it| property(it).to_string()))),
        ("tilesets", array(tiled_layout::tilesets(&plan).map(|it| tileset(it, plan.cell)))),
        ("layers", array(layers)),
    ];
    object_with(&heading, parts) + "\n"
}

fn tileset(Tileset { name, first_id, facts, classes }: Tileset, cell: u32) -> String {
    let mut tileset = json!({
        "firstgid": first_id, "name": name, "tilewidth": cell, "tileheight": cell, "tilecount": facts.count(),
        "columns": facts.columns, "margin": facts.margin, "spacing": facts.spacing,
    });
    if let Some(image) = &facts.image {
        [tileset["imagewidth"], tileset["imageheight"]] = facts.image_size(cell).map(Json::from);
        tileset["image"] = image.as_str().into();
    }
    if !classes.is_empty() {
        tileset["tiles"] = (0..).zip(classes).map(|(id, class)| json!({"id": id, "type": class})).collect();
    }
    tileset.to_string()
}

fn object(object: &Object) -> String {
    let [x, y, width, height] = object.pixels;
    let properties: Json = object.properties.iter().map(property).collect();
    let object = json!({
        "id": object.id, "name": object.name, "type": object.class, "x": x, "y": y, "width": width,
        "height": height, "rotation": 0, "visible": true, "properties": properties,
    });
    object.to_string()
}

fn property(Property { name, kind, value }: &Property) -> Json {
    json!({"name": name, "type": kind, "value": value})
}
