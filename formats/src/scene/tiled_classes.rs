//! The defaults of a Tiled project's classes. A map holds only the members that differ from them.

use std::collections::HashMap;

use serde::Deserialize;

use super::budget::Budget;
use super::model::{Fields, Scene};
use super::values::{from_json, memory_of, plain_value};
use crate::error::Error;
use crate::text::decode_whole;

#[derive(Deserialize)]
struct StoredProject {
    #[serde(default, rename = "propertyTypes")]
    types: Vec<StoredType>,
}

/// An enum has no members.
#[derive(Deserialize)]
struct StoredType {
    name: String,
    #[serde(default)]
    members: Vec<StoredMember>,
}

#[derive(Deserialize)]
struct StoredMember {
    name: String,
    #[serde(default, rename = "type")]
    kind: String,
    #[serde(default)]
    value: serde_json::Value,
}

/// Gives objects and tiles the members that they lack, from the bytes of a `.tiled-project` file.
pub fn add_class_defaults(scene: &mut Scene, project: &[u8]) -> Result<(), Error> {
    let project: StoredProject = from_json(&decode_whole(project)?, "a Tiled project")?;
    let classes: HashMap<String, Fields> =
        project.types.into_iter().map(|class| (class.name, defaults(class.members))).collect();
    let layers = scene.levels.iter_mut().flat_map(|level| &mut level.layers);
    let objects = layers.flat_map(|layer| &mut layer.objects).map(|it| (&it.class, &mut it.fields));
    let tiles = scene.tilesets.iter_mut().flat_map(|tileset| tileset.tiles.values_mut());
    let memory = Budget::for_objects();
    for (class, fields) in objects.chain(tiles.map(|tile| (&tile.class, &mut tile.fields))) {
        let Some(defaults) = classes.get(class) else { continue };
        memory.spend(2 * memory_of(defaults))?;
        for (name, value) in defaults {
            fields.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }
    Ok(())
}

/// A reference cannot have a default, and empty text says nothing.
fn defaults(members: Vec<StoredMember>) -> Fields {
    let given = members.into_iter().filter(|member| member.kind != "object" && member.value != "");
    given.filter_map(|member| Some((member.name, plain_value(&member.value)?))).collect()
}
