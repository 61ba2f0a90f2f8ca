//! Reading Tiled's XML into the shape of its JSON.

use std::str::FromStr;

use roxmltree::Node;
use serde_json::{Value as Json, json};

use super::tiled_stored::{
    Point, Properties, StoredLayer, StoredMap, StoredObject, StoredTemplate, StoredTile, StoredTiles,
    StoredTileset, StoredWangColor, StoredWangSet, StoredWangTile,
};
use crate::error::{Error, ErrorKind};
use crate::tiled::{parse_xml, xml_fault};

/// Of groups, and of properties. The JSON parser has a limit of its own, which is about the same.
const MAX_NESTING: usize = 60;

pub(super) fn map(text: &str) -> Result<StoredMap, Error> {
    with_root(text, "map", |map| {
        Ok(StoredMap {
            orientation: word(map, "orientation"),
            width: number(map, "width")?,
            height: number(map, "height")?,
            tilewidth: number(map, "tilewidth")?,
            tileheight: number(map, "tileheight")?,
            infinite: flag(map, "infinite") == Some(true),
            backgroundcolor: word(map, "backgroundcolor"),
            properties: properties(map)?,
            tilesets: children(map, "tileset").map(tileset).collect::<Result<_, _>>()?,
            layers: layers(map, 0)?,
        })
    })
}

pub(super) fn tileset_file(text: &str) -> Result<StoredTileset, Error> {
    with_root(text, "tileset", tileset)
}

pub(super) fn template_file(text: &str) -> Result<StoredTemplate, Error> {
    with_root(text, "template", |template| {
        Ok(StoredTemplate {
            tileset: child(template, "tileset").map(tileset).transpose()?,
            object: child(template, "object").map(object).transpose()?.unwrap_or_default(),
        })
    })
}

fn with_root<T>(text: &str, tag: &str, read: impl FnOnce(Node) -> Result<T, Error>) -> Result<T, Error> {
    let xml = parse_xml(text)?;
    let root = xml.root_element();
    if !root.has_tag_name(tag) {
        let found = root.tag_name().name();
        return Err(Error::damaged(format!("this is not a Tiled {tag}: it starts with <{found}>")));
    }
    read(root)
}

fn children<'a, 'input>(node: Node<'a, 'input>, tag: &str) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn child<'a, 'input>(node: Node<'a, 'input>, tag: &str) -> Option<Node<'a, 'input>> {
    children(node, tag).next()
}

fn text(node: Node, attribute: &str) -> Option<String> {
    node.attribute(attribute).map(str::to_owned)
}

fn word(node: Node, attribute: &str) -> String {
    text(node, attribute).unwrap_or_default()
}

fn flag(node: Node, attribute: &str) -> Option<bool> {
    node.attribute(attribute).map(|value| value != "0")
}

fn optional<T: FromStr>(node: Node, attribute: &str) -> Result<Option<T>, Error> {
    let parse = |text: &str| {
        let is_finite = text.trim().parse().is_ok_and(f64::is_finite);
        text.trim().parse().ok().filter(|_| is_finite).ok_or_else(|| {
            xml_fault(node, format!("<{}> needs a number for `{attribute}`", node.tag_name().name()))
        })
    };
    node.attribute(attribute).map(parse).transpose()
}

fn number<T: FromStr + Default>(node: Node, attribute: &str) -> Result<T, Error> {
    Ok(optional(node, attribute)?.unwrap_or_default())
}

/// An attribute of the node's `<image>`.
fn of_image(node: Node, attribute: &str) -> String {
    child(node, "image").map(|image| word(image, attribute)).unwrap_or_default()
}

fn check_nesting(depth: usize) -> Result<(), Error> {
    if depth <= MAX_NESTING {
        return Ok(());
    }
    Err(Error::new(ErrorKind::TooLarge, format!("groups or properties are nested over {MAX_NESTING} deep")))
}

fn layers(parent: Node, depth: usize) -> Result<Vec<StoredLayer>, Error> {
    check_nesting(depth)?;
    let is_layer =
        |node: &Node| ["layer", "objectgroup", "imagelayer", "group"].contains(&node.tag_name().name());
    parent.children().filter(is_layer).map(|node| layer(node, depth)).collect()
}

fn layer(node: Node, depth: usize) -> Result<StoredLayer, Error> {
    Ok(StoredLayer {
        kind: if node.has_tag_name("layer") { "tilelayer" } else { node.tag_name().name() }.to_owned(),
        name: word(node, "name"),
        class: word(node, "class"),
        visible: flag(node, "visible"),
        locked: flag(node, "locked") == Some(true),
        opacity: optional(node, "opacity")?,
        offsetx: number(node, "offsetx")?,
        offsety: number(node, "offsety")?,
        properties: properties(node)?,
        objects: children(node, "object").map(object).collect::<Result<_, _>>()?,
        image: of_image(node, "source"),
        transparentcolor: of_image(node, "trans"),
        layers: layers(node, depth + 1)?,
    })
}

fn object(node: Node) -> Result<StoredObject, Error> {
    Ok(StoredObject {
        id: number(node, "id")?,
        template: text(node, "template"),
        name: text(node, "name"),
        class: text(node, "class"),
        kind: text(node, "type"),
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: optional(node, "width")?,
        height: optional(node, "height")?,
        rotation: optional(node, "rotation")?,
        visible: flag(node, "visible"),
        gid: optional(node, "gid")?,
        ellipse: child(node, "ellipse").is_some(),
        polygon: child(node, "polygon").map(points).transpose()?,
        polyline: child(node, "polyline").map(points).transpose()?,
        text: child(node, "text").map(|_| serde::de::IgnoredAny),
        properties: properties(node)?,
    })
}

fn points(node: Node) -> Result<Vec<Point>, Error> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Point { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let points: Option<_> = word(node, "points").split_whitespace().map(point).collect();
    points.ok_or_else(|| xml_fault(node, "`points` must be pairs of numbers, such as `0,0 16,8`".to_owned()))
}

fn tileset(node: Node) -> Result<StoredTileset, Error> {
    let offset = |node| Ok::<_, Error>(Point { x: number(node, "x")?, y: number(node, "y")? });
    let wang_sets = children(node, "wangsets").flat_map(|sets| children(sets, "wangset"));
    Ok(StoredTileset {
        firstgid: number(node, "firstgid")?,
        source: text(node, "source"),
        name: word(node, "name"),
        tilewidth: number(node, "tilewidth")?,
        tileheight: number(node, "tileheight")?,
        margin: number(node, "margin")?,
        spacing: number(node, "spacing")?,
        columns: number(node, "columns")?,
        image: of_image(node, "source"),
        transparentcolor: of_image(node, "trans"),
        tileoffset: child(node, "tileoffset").map(offset).transpose()?.unwrap_or_default(),
        objectalignment: word(node, "objectalignment"),
        tilerendersize: word(node, "tilerendersize"),
        tiles: StoredTiles::Listed(children(node, "tile").map(tile).collect::<Result<_, _>>()?),
        wangsets: wang_sets.map(wang_set).collect(),
    })
}

fn tile(node: Node) -> Result<StoredTile, Error> {
    Ok(StoredTile {
        id: number(node, "id")?,
        class: text(node, "class"),
        kind: text(node, "type"),
        properties: properties(node)?,
        image: of_image(node, "source"),
        imagewidth: of_image(node, "width").parse().unwrap_or_default(),
        imageheight: of_image(node, "height").parse().unwrap_or_default(),
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: optional(node, "width")?,
        height: optional(node, "height")?,
        objectgroup: child(node, "objectgroup").map(|group| layer(group, 0)).transpose()?,
    })
}

/// Terrains only guide a first mapping, so what is odd in them is passed over.
fn wang_set(node: Node) -> StoredWangSet {
    let tile = |tile: Node| StoredWangTile {
        tileid: number(tile, "tileid").unwrap_or_default(),
        wangid: word(tile, "wangid").split(',').filter_map(|color| color.trim().parse().ok()).collect(),
    };
    StoredWangSet {
        colors: children(node, "wangcolor").map(|it| StoredWangColor { name: word(it, "name") }).collect(),
        wangtiles: children(node, "wangtile").map(tile).collect(),
    }
}

fn property_nodes<'a, 'input>(owner: Node<'a, 'input>) -> impl Iterator<Item = Node<'a, 'input>> {
    children(owner, "properties").flat_map(|properties| children(properties, "property"))
}

fn properties(owner: Node) -> Result<Properties, Error> {
    let listed = property_nodes(owner).map(|node| property(node, 0)).collect::<Result<_, _>>()?;
    Ok(Json::Array(listed).into())
}

/// Also an item of a list.
fn property(node: Node, depth: usize) -> Result<Json, Error> {
    check_nesting(depth)?;
    let kind = word(node, "type");
    // Text of several lines stands inside the tag.
    let written = node.attribute("value").or(node.text()).unwrap_or_default();
    let value = match kind.as_str() {
        "bool" => Json::from(written == "true"),
        "int" | "float" | "object" => Json::from(number::<f64>(node, "value")?),
        "list" => children(node, "item").map(|item| property(item, depth + 1)).collect::<Result<_, _>>()?,
        "class" => {
            let member = |it: Node| Ok((word(it, "name"), property(it, depth + 1)?["value"].take()));
            Json::Object(property_nodes(node).map(member).collect::<Result<_, Error>>()?)
        }
        _ => Json::from(written),
    };
    Ok(json!({"name": word(node, "name"), "type": kind, "value": value}))
}
