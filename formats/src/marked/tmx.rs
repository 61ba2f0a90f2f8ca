//! A whole map in Tiled's XML, laid out as Tiled does it, so that saving there changes few lines.

use super::plan::Plan;
use super::tiled_layout::{self, Object, Property, Tileset};
use crate::export::ExportContext;
use crate::map::Map;
use crate::scene::Tool;

pub(crate) fn write(map: &Map, context: &ExportContext) -> String {
    let plan = Plan::of(map, context, Tool::Tiled);
    let object_layers = tiled_layout::object_layers(&plan);
    let (cell, size) = (plan.cell, format!(r#"width="{}" height="{}""#, map.width(), map.height()));
    let (next_layer, next_object) = (plan.layers.len() + object_layers.len() + 2, plan.things.len() + 1);
    let mut xml = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" {size} tilewidth="{cell}" tileheight="{cell}" infinite="0" nextlayerid="{next_layer}" nextobjectid="{next_object}">
"#
    );
    xml += &properties(&tiled_layout::properties(&plan.settings, &plan.map_class), " ");
    xml.extend(tiled_layout::tilesets(&plan).map(|it| tileset(&it, cell)));
    for (id, layer) in (1..).zip(tiled_layout::tile_layers(&plan)) {
        let hidden = if layer.is_hidden { r#" visible="0""# } else { "" };
        let locked = if layer.is_locked { r#" locked="1""# } else { "" };
        xml += &format!(" <layer id=\"{id}\" name={} {size}{hidden}{locked}>\n", quoted(layer.name));
        xml.extend(["  <data encoding=\"csv\">\n", &layer.cells, "\n</data>\n </layer>\n"]);
    }
    for (id, layer) in (plan.layers.len() + 2..).zip(object_layers) {
        xml += &format!(" <objectgroup color=\"{}\" id=\"{id}\" name=\"{}\">\n", layer.color, layer.name);
        xml.extend(layer.objects.iter().map(object));
        xml += " </objectgroup>\n";
    }
    xml + "</map>\n"
}

fn tileset(Tileset { name, first_id, facts, classes }: &Tileset, cell: u32) -> String {
    let gaps = [("spacing", facts.spacing), ("margin", facts.margin)].into_iter().filter(|&(_, gap)| gap > 0);
    let gaps: String = gaps.map(|(name, gap)| format!(" {name}=\"{gap}\"")).collect();
    let (name, count, columns) = (quoted(name), facts.count(), facts.columns);
    let mut xml = format!(
        " <tileset firstgid=\"{first_id}\" name={name} tilewidth=\"{cell}\" tileheight=\"{cell}\"{gaps} \
         tilecount=\"{count}\" columns=\"{columns}\">\n"
    );
    if let Some(image) = &facts.image {
        let [width, height] = facts.image_size(cell);
        xml += &format!("  <image source={} width=\"{width}\" height=\"{height}\"/>\n", quoted(image));
    }
    xml.extend((0..).zip(classes).map(|(id, class)| format!("  <tile id=\"{id}\" type=\"{class}\"/>\n")));
    xml + " </tileset>\n"
}

fn object(object: &Object) -> String {
    let name = if object.name.is_empty() { String::new() } else { format!(" name={}", quoted(object.name)) };
    let (id, class, [x, y, width, height]) = (object.id, quoted(object.class), object.pixels);
    format!(
        "  <object id=\"{id}\"{name} type={class} x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">\n\
         {}  </object>\n",
        properties(&object.properties, "   ")
    )
}

fn properties(all: &[Property], indent: &str) -> String {
    let line = |Property { name, kind, value }: &Property| {
        let (kind, value) = match value.as_str() {
            Some(text) => (String::new(), quoted(text)),
            None => (format!(" type=\"{kind}\""), format!("\"{value}\"")),
        };
        format!("{indent} <property name={}{kind} value={value}/>\n", quoted(name))
    };
    format!("{indent}<properties>\n{}{indent}</properties>\n", all.iter().map(line).collect::<String>())
}

fn quoted(text: &str) -> String {
    let entities = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("\n", "&#10;")];
    format!(
        "\"{}\"",
        entities.iter().fold(text.to_owned(), |text, (letter, entity)| text.replace(letter, entity))
    )
}
