//! A whole map as an LDtk 1.5 project of one level.

use serde_json::{Value as Json, json};

use super::columns::{Item, Shown};
use super::ldtk_definitions::{Content, Definitions, Entity, Field, Layer, Tileset, completed};
use super::names::Names;
use super::plan::{Plan, PlannedLayer, Sheet, Thing};
use super::records::Role;
use crate::export::ExportContext;
use crate::export::stored_value::to_json;
use crate::json_text::{array, object_with};
use crate::map::Map;
use crate::scene::Tool;
use crate::tiled::as_rows;

const LEVEL_UID: u32 = 0;
/// LDtk lists every field on every entity. With more than this, those that are null are left for it to add.
const MOST_FIELDS_LISTED: usize = 100;

pub(crate) fn write(map: &Map, context: &ExportContext) -> String {
    let plan = Plan::of(map, context, Tool::Ldtk);
    let writer = Writer { definitions: Definitions::of(&plan), plan: &plan, title: &context.title };
    let varying = json!({
        "iid": writer.iid("project", ""), "dummyWorldIid": writer.iid("world", ""),
        "nextUid": writer.definitions.next_uid, "defaultGridSize": plan.cell,
        "defaultEntityWidth": plan.cell, "defaultEntityHeight": plan.cell,
    });
    let parts = [("defs", writer.definitions.to_json(&plan)), ("levels", array([writer.level()]))];
    object_with(&completed("project", varying), parts) + "\n"
}

struct Writer<'a> {
    plan: &'a Plan<'a>,
    definitions: Definitions<'a>,
    title: &'a str,
}

impl<'a> Writer<'a> {
    /// A UUID that is the same in every export of a map, because games keep their saved state by these.
    fn iid(&self, what: &str, key: &str) -> String {
        const FNV_OFFSET: u128 = 0x6c62272e_07bb0142_62b82175_6295c58d;
        const FNV_PRIME: u128 = 0x01000000_00000000_0000013b;
        // What comes last is constant, and spreads a difference in the key over all the digits.
        let words = format!("{key}\0{}\0{what}\0doppelforge", self.title);
        let hash =
            words.bytes().fold(FNV_OFFSET, |hash, byte| (hash ^ u128::from(byte)).wrapping_mul(FNV_PRIME));
        let hex = format!("{hash:032x}");
        format!("{}-{}-8{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
    }

    fn iid_of(&self, thing: &Thing) -> String {
        self.iid(self.plan.classes[thing.class].role.noun(), &thing.key)
    }

    fn level(&self) -> String {
        let (map, [.., width, height]) = (self.plan.map, self.plan.pixels(self.plan.map.bounds()));
        let name = Names::besides(Tool::Ldtk, &[]).next(map.details().name.as_deref().unwrap_or(self.title));
        let varying = json!({
            "identifier": name, "iid": self.iid("level", ""), "uid": LEVEL_UID, "pxWid": width, "pxHei": height,
        });
        let fields = self.fields(&self.plan.settings, &self.definitions.level);
        let parts = [
            ("fieldInstances", array(fields.iter().map(Json::to_string))),
            ("layerInstances", array(self.definitions.layers.iter().map(|layer| self.layer(layer)))),
        ];
        object_with(&completed("level", varying), parts)
    }

    fn layer(&self, layer: &Layer<'a>) -> String {
        let (map, tileset) = (self.plan.map, self.definitions.tileset_of(layer));
        let (mut grid, mut tiles, mut entities, mut is_hidden) = (None, Vec::new(), Vec::new(), false);
        match layer.content {
            Content::Tiles => {
                grid = Some(as_rows(map.tile_rows().flatten().map(|tile| tile.id().into()), map.width()));
            }
            Content::Art(art) => {
                tiles = tileset.map(|tileset| self.tile_rows(art, tileset)).unwrap_or_default();
                is_hidden = art.art.is_hidden;
            }
            Content::Things(role) => {
                entities.extend(self.plan.things_in(role).map(|(_, it)| self.entity(it)))
            }
        }
        let varying = json!({
            "__identifier": layer.name, "__type": layer.content.kind(), "__cWid": map.width(),
            "__cHei": map.height(), "__gridSize": self.plan.cell, "__tilesetDefUid": tileset.map(|it| it.uid),
            "__tilesetRelPath": tileset.map(|it| &it.facts.image), "iid": self.iid("layer", &layer.name),
            "levelId": LEVEL_UID, "layerDefUid": layer.uid, "visible": !is_hidden,
        });
        let parts =
            [("intGridCsv", array(grid)), ("gridTiles", array(tiles)), ("entityInstances", array(entities))];
        object_with(&completed("layerInstance", varying), parts)
    }

    /// A line for each row that has any of the layer's tiles.
    fn tile_rows(&self, layer: &PlannedLayer, Tileset { facts, .. }: &Tileset) -> Vec<String> {
        let (width, cell) = (self.plan.map.width(), self.plan.cell);
        let start = |index: u32| u32::from(facts.margin) + index * (cell + u32::from(facts.spacing));
        let row = |y: u32| {
            let tiles = (0..).zip(layer.art.cells.row(y as i32, width)).filter_map(|(x, tile): (u32, _)| {
                let (tile, columns) = (tile?, u32::from(facts.columns));
                let sheet = Sheet { tileset: tile.tileset(), is_turned: tile.flips().diagonal };
                let (number, flips, place) = (tile.number(), tile.flips().bits() & 3, y * width as u32 + x);
                let [x, y, left, top] = [x * cell, y * cell, start(number % columns), start(number / columns)];
                (Some(sheet) == layer.sheet).then(|| {
                    format!(r#"{{"px":[{x},{y}],"src":[{left},{top}],"f":{flips},"t":{number},"d":[{place}],"a":1}}"#)
                })
            });
            tiles.collect::<Vec<_>>().join(",")
        };
        (0..self.plan.map.height() as u32).map(row).filter(|row| !row.is_empty()).collect()
    }

    fn entity(&self, thing: &Thing) -> String {
        let (class, definition) = (&self.plan.classes[thing.class], &self.definitions.entities[thing.class]);
        let [x, y, width, height] = self.plan.pixels(thing.area);
        let entity = json!({
            "__identifier": class.shown, "__grid": [thing.area.min.x, thing.area.min.y], "__pivot": [0, 0],
            "__tags": [class.role.noun()], "__tile": null, "__smartColor": class.role.color(), "__worldX": x,
            "__worldY": y, "iid": self.iid_of(thing), "width": width, "height": height, "defUid": definition.uid,
            "px": [x, y], "fieldInstances": self.fields(thing, definition),
        });
        entity.to_string()
    }

    fn fields(&self, thing: &Thing, entity: &Entity) -> Vec<Json> {
        let mut fields: Vec<Json> = if entity.fields.len() <= MOST_FIELDS_LISTED {
            entity.fields.iter().map(|(&name, field)| self.field(field, thing.fields.get(name))).collect()
        } else {
            thing
                .fields
                .iter()
                .map(|(name, it)| self.field(&entity.fields[name.as_str()], Some(it)))
                .collect()
        };
        for field in &entity.own {
            let own = thing.own.iter().find(|(name, _)| *name == field.column.shown);
            fields.push(self.field(field, own.map(|(_, shown)| shown)));
        }
        fields
    }

    /// Games read `__value`. LDtk itself reads `realEditorValues`, and writes the other from them.
    fn field(&self, field: &Field, shown: Option<&Shown>) -> Json {
        let items = shown.iter().flat_map(|shown| &shown.items);
        let (mut values, for_editor): (Vec<Json>, Vec<Json>) = items.map(|item| self.item(item)).unzip();
        let value = if field.column.is_list { Json::Array(values) } else { values.pop().unwrap_or_default() };
        let for_editor: Json = for_editor.into_iter().map(|value| field.editor_value(value)).collect();
        json!({
            "__identifier": field.column.shown, "__type": field.type_name(), "__value": value, "__tile": null,
            "defUid": field.uid, "realEditorValues": for_editor,
        })
    }

    /// For games, and for the editor.
    fn item(&self, item: &Item) -> (Json, Json) {
        let for_both = |value: Json| (value.clone(), value);
        match item {
            &Item::Boolean(flag) => for_both(flag.into()),
            &Item::Integer(number) => for_both(number.into()),
            &Item::Number(number) => for_both(to_json(&number.into())),
            Item::Text(text) => (text.as_str().into(), text.replace('\\', "\\\\").into()),
            &Item::Link(place) => {
                let target = &self.plan.things[place];
                let layer = Role::layer(self.plan.classes[target.class].role);
                let reference = json!({
                    "entityIid": self.iid_of(target), "layerIid": self.iid("layer", &layer),
                    "levelIid": self.iid("level", ""), "worldIid": self.iid("world", ""),
                });
                (reference, self.iid_of(target).into())
            }
        }
    }
}
