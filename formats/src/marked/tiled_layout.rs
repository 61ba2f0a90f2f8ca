//! What a plan comes to in a Tiled map, whichever its syntax.

use super::columns::{Item, NAME, Shown};
use super::mark::TILE_LAYER;
use super::plan::{Class, Plan, Thing};
use super::records::Role;
use crate::export::TilesetFacts;
use crate::export::stored_value::to_json;
use crate::tile::Tile;
use crate::tiled::{TILESET_NAME, as_rows, tileset_file_name};

pub(super) struct Tileset<'a> {
    pub(super) name: &'a str,
    pub(super) first_id: u32,
    pub(super) facts: TilesetFacts,
    /// Those of its first tiles.
    pub(super) classes: Vec<&'static str>,
}

pub(super) struct TileLayer<'a> {
    pub(super) name: &'a str,
    pub(super) is_hidden: bool,
    pub(super) is_locked: bool,
    /// A line for each row.
    pub(super) cells: String,
}

pub(super) struct ObjectLayer<'a> {
    pub(super) name: String,
    pub(super) color: &'static str,
    pub(super) objects: Vec<Object<'a>>,
}

pub(super) struct Object<'a> {
    pub(super) id: usize,
    pub(super) name: &'a str,
    pub(super) class: &'a str,
    pub(super) pixels: [i64; 4],
    pub(super) properties: Vec<Property>,
}

pub(super) struct Property {
    pub(super) name: String,
    pub(super) kind: &'static str,
    pub(super) value: serde_json::Value,
}

pub(super) fn tilesets<'a>(plan: &'a Plan) -> impl Iterator<Item = Tileset<'a>> {
    let image = Some(tileset_file_name(plan.cell));
    let facts = TilesetFacts { image, columns: Tile::ALL.len() as u16, rows: 1, ..TilesetFacts::default() };
    let own = Tileset { name: TILESET_NAME, first_id: 1, facts, classes: Tile::ALL.map(Tile::name).into() };
    [own].into_iter().chain(plan.tilesets.iter().map(|(sheet, name)| {
        let numbered = &plan.numbered.0[sheet.tileset];
        Tileset { name, first_id: numbered.first_id, facts: numbered.facts.clone(), classes: Vec::new() }
    }))
}

pub(super) fn tile_layers<'a>(plan: &'a Plan) -> impl Iterator<Item = TileLayer<'a>> {
    let (map, width) = (plan.map, plan.map.width());
    let cells = as_rows(map.tile_rows().flatten().map(|tile| u32::from(tile.id()) + 1), width);
    let own = TileLayer { name: TILE_LAYER, is_hidden: false, is_locked: false, cells };
    [own].into_iter().chain(plan.layers.iter().map(move |layer| TileLayer {
        name: &layer.shown,
        is_hidden: layer.art.is_hidden,
        is_locked: layer.art.is_locked,
        cells: as_rows(plan.numbered.ids(layer.art, map.bounds()), width),
    }))
}

/// The layer of objects is there even if it is empty, to be added to.
pub(super) fn object_layers<'a>(plan: &'a Plan) -> Vec<ObjectLayer<'a>> {
    let layer = |role: Role| {
        let objects: Vec<_> = plan.things_in(role).map(|(place, thing)| object(plan, place, thing)).collect();
        (role.is_object() || !objects.is_empty()).then(|| ObjectLayer {
            name: role.layer(),
            color: role.color(),
            objects,
        })
    };
    Role::PLACED.into_iter().filter_map(layer).collect()
}

fn object<'a>(plan: &'a Plan, place: usize, thing: &'a Thing) -> Object<'a> {
    let class = &plan.classes[thing.class];
    let name = match thing.fields.get(NAME).map(|shown| &shown.items[..]) {
        Some([Item::Text(name)]) => name,
        _ => "",
    };
    let properties = properties(thing, class);
    Object { id: place + 1, name, class: &class.shown, pixels: plan.pixels(thing.area), properties }
}

/// Tiled has no lists, so each item is a property: `targets[0]`, `targets[1]`. They are in Tiled's order.
pub(super) fn properties(thing: &Thing, class: &Class) -> Vec<Property> {
    let fields = thing.fields.iter().filter(|(name, _)| class.role == Role::Map || *name != NAME);
    let fields = fields.map(|(name, shown)| (class.columns.all[name].shown.as_str(), shown));
    let mut properties = Vec::new();
    for (name, Shown { items, is_list }) in fields.chain(thing.own.iter().map(|(name, shown)| (*name, shown)))
    {
        for (index, item) in items.iter().enumerate() {
            let (kind, value) = match item {
                &Item::Boolean(flag) => ("bool", flag.into()),
                &Item::Integer(number) => ("int", number.into()),
                &Item::Number(number) => ("float", to_json(&number.into())),
                Item::Text(text) => ("string", text.as_str().into()),
                &Item::Link(place) => ("object", (place + 1).into()),
            };
            let name = if *is_list { format!("{name}[{index}]") } else { name.to_owned() };
            properties.push(Property { name, kind, value });
        }
    }
    properties.sort_by(|first, second| first.name.cmp(&second.name));
    properties
}
