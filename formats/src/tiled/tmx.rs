//! Tiled's XML format.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::io::{self, Write};
use std::str::FromStr;

use roxmltree::{Node, ParsingOptions, StringStorage};

use super::cells::{Cells, Compression, ERASED, Encoding};
use super::document::{Chunk, Document, INCIDENTAL, LAYER_NAME, Layer, Tileset, block_area};
use super::tileset::{COUNT, NAME, TILE_PIXELS, TILESET_FILE_NAME, WIDTH_PIXELS};
use crate::error::{Error, ErrorKind};
use crate::map::Map;
use crate::splice::Splice;

/// Enough for 1,400 tiles a side in the old encoding that has a tag for each cell.
const MAX_TAGS: usize = 2_000_000;
/// The parser compares each attribute of a tag with all the others.
const MAX_ATTRIBUTES: usize = 100;
/// The parser copies all namespaces for each tag that adds one. Tiled uses none.
const MAX_NAMESPACES: usize = 100;

pub(super) fn parse(text: &str) -> Result<Document<'_>, Error> {
    let xml = parse_xml(text)?;
    let map = xml.root_element();
    if !map.has_tag_name("map") {
        return Err(Error::damaged(format!(
            "this is not a Tiled map: it starts with <{}>",
            map.tag_name().name()
        )));
    }
    let mut document = Document {
        width: number(map, "width")?,
        height: number(map, "height")?,
        is_infinite: map.attribute("infinite") == Some("1"),
        orientation: map.attribute("orientation").unwrap_or_default().to_owned(),
        ..Document::default()
    };
    for node in map.descendants() {
        let is_in_tileset = || node.parent_element().is_some_and(|parent| parent.has_tag_name("tile"));
        match node.tag_name().name() {
            "tileset" => document.tilesets.push(tileset(node)?),
            "layer" => document.layers.push(layer(node, document.is_infinite)?),
            "objectgroup" | "imagelayer" if !is_in_tileset() => document.other_layers += 1,
            "property" => document.has_properties = true,
            _ => {}
        }
    }
    Ok(document)
}

/// Hashes all but the layers' cells.
pub(super) fn hash_outline(text: &str, hasher: &mut impl Hasher) -> Result<(), Error> {
    let is_cell = |node: &Node| {
        node.parent().is_some_and(|parent| matches!(parent.tag_name().name(), "data" | "chunk"))
    };
    for node in parse_xml(text)?.descendants().filter(|node| node.is_element() && !is_cell(node)) {
        let name = node.tag_name().name();
        let holds_tiles = matches!(name, "map" | "layer" | "data");
        let mut attributes: Vec<_> = node.attributes().map(|it| (it.name(), it.value())).collect();
        attributes.retain(|(key, _)| !(holds_tiles && INCIDENTAL.contains(key)));
        attributes.sort_unstable();
        (name, attributes).hash(hasher);
        if name != "data" {
            (node.text().unwrap_or_default().trim(), node.children().filter(Node::is_element).count())
                .hash(hasher);
        }
    }
    Ok(())
}

pub(crate) fn parse_xml(text: &str) -> Result<roxmltree::Document<'_>, Error> {
    let is_too_much = |(count, tag)| count > MAX_TAGS || attributes(tag) > MAX_ATTRIBUTES;
    if text.split('<').enumerate().any(is_too_much) || text.matches("xmlns").count() > MAX_NAMESPACES {
        let limits =
            format!("{MAX_TAGS} tags, {MAX_ATTRIBUTES} attributes a tag and {MAX_NAMESPACES} namespaces");
        return Err(Error::new(
            ErrorKind::TooLarge,
            format!("the file holds too much XML; the limits are {limits}"),
        ));
    }
    // Old versions of Tiled named a DTD. Entities, which could blow a file up, they never used.
    if text.contains("<!ENTITY") {
        return Err(Error::new(ErrorKind::Unsupported, "the file declares XML entities, which are not read"));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| Error::damaged(format!("this is not well-formed XML: {error}")))
}

/// How many attributes the tag has that `text` starts with.
fn attributes(text: &str) -> usize {
    let (mut rest, mut count) = (text, 0);
    while !text.starts_with('!')
        && let Some(at) = rest.find(['"', '\'', '>'])
        && let quote @ ("\"" | "'") = &rest[at..=at]
        && let Some((_, after)) = rest[at + 1..].split_once(quote)
    {
        (rest, count) = (after, count + 1);
    }
    count
}

pub(crate) fn fault(node: Node, message: String) -> Error {
    let place = node.document().text_pos_at(node.range().start);
    Error::damaged(message).at(Some((place.row as usize, place.col as usize)))
}

fn number<T: FromStr>(node: Node, attribute: &str) -> Result<T, Error> {
    let value = node.attribute(attribute).and_then(|text| text.trim().parse().ok());
    value.ok_or_else(|| {
        fault(node, format!("<{}> needs a whole number for `{attribute}`", node.tag_name().name()))
    })
}

fn tileset(node: Node) -> Result<Tileset, Error> {
    let optional = |attribute| node.attribute(attribute)?.parse::<u32>().ok();
    Ok(Tileset {
        first_id: number(node, "firstgid")?,
        name: node.attribute("name").map(str::to_owned),
        count: optional("tilecount").filter(|_| optional("columns") > Some(0)),
    })
}

fn data_of<'a, 'input>(layer: Node<'a, 'input>) -> Option<Node<'a, 'input>> {
    layer.children().find(|child| child.has_tag_name("data"))
}

fn layer<'input>(node: Node<'_, 'input>, is_infinite: bool) -> Result<Layer<'input>, Error> {
    let data = data_of(node).ok_or_else(|| fault(node, "the layer has no <data>".to_owned()))?;
    let encoding = match data.attribute("encoding") {
        None => Encoding::Tags,
        Some("csv") => Encoding::Numbers,
        Some("base64") => {
            Encoding::Base64(Compression::named(data.attribute("compression").unwrap_or_default())?)
        }
        Some(other) => return Err(fault(data, format!("the layer's encoding, {other:?}, is unknown"))),
    };
    let area = |node, x, y| block_area(x, y, number(node, "width")?, number(node, "height")?);
    let blocks = if is_infinite {
        let chunks = data.children().filter(|child| child.has_tag_name("chunk"));
        chunks
            .map(|chunk| {
                Ok((area(chunk, number(chunk, "x")?, number(chunk, "y")?)?, cells_in(chunk, encoding)?))
            })
            .collect::<Result<_, Error>>()?
    } else {
        vec![(area(node, 0, 0)?, cells_in(data, encoding)?)]
    };
    Ok(Layer { name: node.attribute("name").unwrap_or_default().to_owned(), encoding, blocks })
}

fn cells_in<'input>(node: Node<'_, 'input>, encoding: Encoding) -> Result<Cells<'input>, Error> {
    let text = match node.text_storage() {
        Some(StringStorage::Borrowed(text)) => Cow::Borrowed(*text),
        other => Cow::Owned(other.map(|text| text.as_str().to_owned()).unwrap_or_default()),
    };
    let place = node.first_child().map_or(0..0, |text| text.range());
    Ok(match encoding {
        Encoding::Numbers => Cells::Numbers(text, place),
        Encoding::Base64(compression) => Cells::Base64(text, place, compression),
        Encoding::Tags => {
            let cell = |tile: Node| {
                let cell = if tile.has_attribute("gid") { number(tile, "gid")? } else { ERASED };
                Ok((cell, tile.range()))
            };
            let tiles = node.children().filter(|child| child.has_tag_name("tile"));
            Cells::Tags(tiles.map(cell).collect::<Result<_, Error>>()?)
        }
    })
}

pub(super) fn with_chunks(text: &str, layer: usize, chunks: &[Chunk]) -> Option<String> {
    let xml = parse_xml(text).ok()?;
    let data = data_of(xml.descendants().filter(|node| node.tag_name().name() == "layer").nth(layer)?)?;
    let written = |Chunk { area, cells, .. }: &Chunk| {
        let (x, y, width, height) = (area.min.x, area.min.y, area.width(), area.height());
        format!("\n   <chunk x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">\n{cells}\n</chunk>")
    };
    let added: String = chunks.iter().map(written).collect();
    let (mut splice, element) = (Splice::of(text), data.range());
    match text[element.clone()].rfind("</") {
        Some(end_tag) => splice.insert(text[..element.start + end_tag].trim_end().len(), &added),
        None => splice.replace(element.end - "/>".len()..element.end, &format!(">{added}\n  </data>")),
    }
    Some(splice.finish())
}

/// Laid out as Tiled does it, so that saving there changes as few lines as can be.
pub(super) fn write(map: &Map, rows: &str, out: &mut dyn Write) -> io::Result<()> {
    let size = format!(r#"width="{}" height="{}""#, map.width(), map.height());
    let tile_size = format!(r#"tilewidth="{TILE_PIXELS}" tileheight="{TILE_PIXELS}""#);
    writeln!(
        out,
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" {size} {tile_size} infinite="0" nextlayerid="2" nextobjectid="1">
 <tileset firstgid="1" name="{NAME}" {tile_size} tilecount="{COUNT}" columns="{COUNT}">
  <image source="{TILESET_FILE_NAME}" width="{WIDTH_PIXELS}" height="{TILE_PIXELS}"/>
 </tileset>
 <layer id="1" name="{LAYER_NAME}" {size}>
  <data encoding="csv">
{rows}
</data>
 </layer>
</map>"#
    )
}
