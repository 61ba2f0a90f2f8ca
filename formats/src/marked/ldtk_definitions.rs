//! The definitions of an LDtk project: of its tilesets, layers, entities and fields.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::{Value as Json, json};

use super::columns::Column;
use super::mark::{ID, TILE_LAYER};
use super::plan::{Class, Plan, PlannedLayer, Sheet};
use super::records::Role;
use crate::export::stored_value::to_json;
use crate::export::{Holds, TilesetFacts};
use crate::json_text::{array, object, object_with};
use crate::scene::OWN_MARK;
use crate::tile::Tile;

/// `varying`, with all that LDtk requires of such a part of a project and that we always set alike.
pub(super) fn completed(part: &str, mut varying: Json) -> Json {
    static CONSTANTS: LazyLock<Json> = LazyLock::new(|| {
        serde_json::from_str(include_str!("ldtk_constants.json")).expect("every export reads it")
    });
    for (name, value) in CONSTANTS[part].as_object().into_iter().flatten() {
        varying[name] = value.clone();
    }
    varying
}

pub(super) struct Definitions<'a> {
    pub(super) tilesets: BTreeMap<Sheet<'a>, Tileset>,
    /// From the top down, as LDtk lists them.
    pub(super) layers: Vec<Layer<'a>>,
    /// One for each of the plan's classes.
    pub(super) entities: Vec<Entity<'a>>,
    pub(super) level: Entity<'a>,
    pub(super) next_uid: u32,
}

pub(super) struct Tileset {
    pub(super) uid: u32,
    pub(super) facts: TilesetFacts,
}

pub(super) struct Layer<'a> {
    pub(super) uid: u32,
    pub(super) name: String,
    pub(super) content: Content<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Content<'a> {
    Tiles,
    Art(&'a PlannedLayer<'a>),
    Things(Role),
}

pub(super) struct Entity<'a> {
    pub(super) uid: u32,
    /// By the names of the map's fields.
    pub(super) fields: BTreeMap<&'a str, Field<'a>>,
    /// Those that only we read.
    pub(super) own: Vec<Field<'a>>,
}

pub(super) struct Field<'a> {
    pub(super) uid: u32,
    pub(super) column: &'a Column,
}

impl<'a> Definitions<'a> {
    pub(super) fn of(plan: &'a Plan<'a>) -> Definitions<'a> {
        let mut last_uid = 0;
        let mut uid = || {
            last_uid += 1;
            last_uid
        };
        let tilesets =
            plan.tilesets.keys().map(|&it| (it, Tileset { uid: uid(), facts: facts_of(plan, it) }));
        let tilesets = tilesets.collect();
        let things = Role::PLACED.into_iter().rev().map(|role| (role.layer(), Content::Things(role)));
        let art = plan.layers.iter().rev().map(|layer| (layer.shown.clone(), Content::Art(layer)));
        let layers = things.chain(art).chain([(TILE_LAYER.to_owned(), Content::Tiles)]);
        let layers = layers.map(|(name, content)| Layer { uid: uid(), name, content }).collect();
        let level = Entity::of(&plan.map_class, &mut uid);
        let entities = plan.classes.iter().map(|class| Entity::of(class, &mut uid)).collect();
        Definitions { tilesets, layers, entities, level, next_uid: uid() }
    }

    pub(super) fn tileset_of(&self, layer: &Layer<'a>) -> Option<&Tileset> {
        let Content::Art(art) = layer.content else { return None };
        self.tilesets.get(&art.sheet?)
    }

    pub(super) fn to_json(&self, plan: &Plan) -> String {
        let tilesets = self.tilesets.iter().map(|(sheet, it)| it.to_json(&plan.tilesets[sheet], plan.cell));
        let entities =
            self.entities.iter().zip(&plan.classes).map(|(it, class)| it.to_json(class, plan.cell));
        object([
            ("layers", array(self.layers.iter().map(|layer| self.layer_json(layer, plan.cell)))),
            ("entities", array(entities)),
            ("tilesets", array(tilesets)),
            ("enums", "[]".to_owned()),
            ("externalEnums", "[]".to_owned()),
            ("levelFields", self.level.fields_json()),
        ])
    }

    fn layer_json(&self, layer: &Layer<'a>, cell: u32) -> String {
        let kind = layer.content.kind();
        let varying = json!({
            "__type": kind, "type": kind, "identifier": layer.name, "uid": layer.uid, "gridSize": cell,
            "tilesetDefUid": self.tileset_of(layer).map(|tileset| tileset.uid),
        });
        let mut definition = completed("layer", varying);
        match layer.content {
            // Void is 0, which LDtk takes for an empty cell.
            Content::Tiles => definition["intGridValues"] = Tile::ALL[1..].iter().map(grid_value).collect(),
            Content::Things(role) => definition["requiredTags"] = json!([role.noun()]),
            Content::Art(_) => {}
        }
        definition.to_string()
    }
}

fn facts_of(plan: &Plan, sheet: Sheet) -> TilesetFacts {
    let facts = plan.numbered.0[sheet.tileset].facts.clone();
    match sheet.is_turned {
        true => TilesetFacts { image: facts.turned_image.clone(), margin: 0, spacing: 0, ..facts },
        false => facts,
    }
}

fn grid_value(tile: &Tile) -> Json {
    let [red, green, blue] = tile.color();
    let (name, color) = (tile.name().replace(' ', "_"), format!("#{red:02X}{green:02X}{blue:02X}"));
    json!({"value": tile.id(), "identifier": name, "color": color, "tile": null, "groupUid": 0})
}

impl Content<'_> {
    pub(super) fn kind(self) -> &'static str {
        match self {
            Content::Tiles => "IntGrid",
            Content::Art(_) => "Tiles",
            Content::Things(_) => "Entities",
        }
    }
}

impl Tileset {
    fn to_json(&self, name: &str, cell: u32) -> String {
        let (facts, [width, height]) = (&self.facts, self.facts.image_size(cell));
        let varying = json!({
            "identifier": name, "uid": self.uid, "relPath": facts.image, "__cWid": facts.columns,
            "__cHei": facts.rows, "pxWid": width, "pxHei": height, "tileGridSize": cell,
            "spacing": facts.spacing, "padding": facts.margin,
        });
        completed("tileset", varying).to_string()
    }
}

impl<'a> Entity<'a> {
    fn of(class: &'a Class, uid: &mut impl FnMut() -> u32) -> Entity<'a> {
        static OWN: LazyLock<[Column; 2]> = LazyLock::new(|| [ID, OWN_MARK].map(Column::of_text));
        let own_uid = uid();
        let mut field = |column| Field { uid: uid(), column };
        let fields = class.columns.all.iter().map(|(name, column)| (name.as_str(), field(column))).collect();
        let own = OWN.iter().filter(|column| column.shown != ID || class.role.has_id());
        Entity { uid: own_uid, fields, own: own.map(field).collect() }
    }

    fn to_json(&self, class: &Class, cell: u32) -> String {
        let is_outline = !class.role.has_id();
        let varying = json!({
            "identifier": class.shown, "uid": self.uid, "tags": [class.role.noun()], "width": cell, "height": cell,
            "resizableX": is_outline, "resizableY": is_outline, "hollow": is_outline,
            "fillOpacity": if is_outline { 0.0 } else { 0.7 }, "color": class.role.color(),
        });
        object_with(&completed("entity", varying), [("fieldDefs", self.fields_json())])
    }

    fn fields_json(&self) -> String {
        array(self.fields.values().chain(&self.own).map(Field::to_json))
    }
}

impl Field<'_> {
    /// As `__type` has it.
    pub(super) fn type_name(&self) -> String {
        let name = self.item_type();
        if self.column.is_list { format!("Array<{name}>") } else { name.to_owned() }
    }

    fn item_type(&self) -> &'static str {
        match self.column.holds {
            Holds::Boolean => "Bool",
            Holds::Integer => "Int",
            Holds::Number => "Float",
            Holds::Text => "String",
            Holds::Link | Holds::Links => "EntityRef",
        }
    }

    /// A value as LDtk's editor holds it, in which a reference is the text of an `iid`.
    pub(super) fn editor_value(&self, value: Json) -> Json {
        let kind = if self.column.holds == Holds::Link { "String" } else { self.item_type() };
        json!({"id": format!("V_{kind}"), "params": [value]})
    }

    fn to_json(&self) -> String {
        let column = self.column;
        let is_text = column.holds == Holds::Text;
        let kind = if is_text && column.is_long_text { "Text" } else { self.item_type() };
        let display = match (column.holds, column.shown.as_str()) {
            (Holds::Link, "neighbours" | "rooms") => "Hidden",
            (Holds::Link, _) => "RefLinkBetweenCenters",
            (_, "name" | "species" | "text") => "ValueOnly",
            _ => "Hidden",
        };
        let varying = json!({
            "identifier": column.shown, "uid": self.uid, "__type": self.type_name(), "type": format!("F_{kind}"),
            "isArray": column.is_list, "canBeNull": column.default.is_none() && column.holds != Holds::Boolean,
            "editorDisplayMode": display,
            "defaultOverride": column.default.as_ref().map(|default| self.editor_value(to_json(default))),
        });
        completed("field", varying).to_string()
    }
}
