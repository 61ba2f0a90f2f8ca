//! Reading mappings from a project file, with each mistake at its place.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use formats::Value;
use level::kit::syntax::{Fields, Node};
use level::kit::{Kit, KitError};

use super::meaning::Meaning;
use super::rules::{LayerRule, Mapping, ObjectRule, TileKey};

const MAX_RULES: usize = 256;
const MAX_LISTED: usize = 10_000;
const LONGEST_TEXT: usize = 1000;

/// A project's `import`, and its `imports` for particular files.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mappings {
    pub(crate) usual: Option<Arc<Mapping>>,
    by_path: Vec<(glob::Pattern, String, Arc<Mapping>)>,
}

impl Mappings {
    pub(crate) fn read(import: Option<Node>, imports: Option<Node>) -> Result<Mappings, KitError> {
        let mut by_path = Vec::new();
        for entry in imports.map(Node::entries).transpose()?.unwrap_or_default() {
            let path = entry.name.replace('\\', "/").trim_start_matches("./").to_owned();
            // A file's own name may hold a bracket.
            let pattern = glob::Pattern::new(&path).unwrap_or_default();
            by_path.push((pattern, path, Arc::new(mapping(entry.value)?)));
        }
        Ok(Mappings { usual: import.map(mapping).transpose()?.map(Arc::new), by_path })
    }

    /// The one of `imports` for the file at this path from the project's folder, with its key.
    pub(crate) fn own(&self, file: &Path) -> Option<(&str, &Arc<Mapping>)> {
        let options = glob::MatchOptions { case_sensitive: false, ..glob::MatchOptions::new() };
        let exact = self.by_path.iter().find(|(_, path, _)| Path::new(path) == file);
        let found =
            exact.or_else(|| self.by_path.iter().find(|(it, ..)| it.matches_path_with(file, options)));
        found.map(|(_, path, mapping)| (path.as_str(), mapping))
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Arc<Mapping>> {
        self.usual.iter().chain(self.by_path.iter().map(|(.., mapping)| mapping))
    }
}

fn mapping(node: Node) -> Result<Mapping, KitError> {
    let fields =
        node.fields(&["layers", "objects", "edge", "outside", "spawn", "doors", "enemies", "allow"])?;
    let is_on = |name: &str, off: &str, on: &str| {
        Ok::<_, KitError>(
            fields.read(name, |it| it.choice(&format!("`{name}` called"), &[off, on]))? == Some(1),
        )
    };
    let mut layers = each(&fields, "layers", layer_rule)?;
    if layers.is_empty() {
        layers = Mapping::by_classes().layers;
    }
    Ok(Mapping {
        layers,
        objects: each(&fields, "objects", object_rule)?,
        walls_the_edge: is_on("edge", "void", "wall")?,
        clears_the_outside: is_on("outside", "floor", "void")?,
        adds_a_spawn: is_on("spawn", "placed", "auto")?,
        adds_doors: is_on("doors", "placed", "auto")?,
        has_only_placed_enemies: is_on("enemies", "auto", "placed")?,
        allow: each(&fields, "allow", Node::word)?,
    })
}

/// A list of one may be written without its brackets.
fn items(node: Node, most: usize) -> Result<Vec<Node>, KitError> {
    if node.is_list() { node.list(most) } else { Ok(vec![node]) }
}

fn each<'a, T>(
    fields: &Fields<'a>,
    name: &str,
    read: fn(Node<'a>) -> Result<T, KitError>,
) -> Result<Vec<T>, KitError> {
    fields.read(name, |list| items(list, MAX_RULES))?.into_iter().flatten().map(read).collect()
}

fn meaning(node: Node) -> Result<Meaning, KitError> {
    let name = node.word()?;
    let unknown = || node.unknown("tile or object", &name, Meaning::all().iter().map(Meaning::name));
    Meaning::named(&name).ok_or_else(unknown)
}

fn layer_rule(node: Node) -> Result<LayerRule, KitError> {
    let fields = node.fields(&["layer", "tileset", "any", "empty", "tiles"])?;
    let mut tiles = BTreeMap::new();
    for (keys, value) in fields.read("tiles", Node::pairs)?.unwrap_or_default() {
        let meaning = meaning(value)?;
        for key in items(keys, MAX_LISTED)? {
            if tiles.insert(tile_key(key)?, meaning.clone()).is_some() {
                return Err(key
                    .error(format!("{} is given twice", key.as_written()))
                    .with_help("remove one"));
            }
        }
    }
    Ok(LayerRule {
        layer: fields.required("layer")?.word()?,
        tileset: fields.read("tileset", Node::word)?,
        any: fields.read("any", meaning)?.unwrap_or_default(),
        empty: fields.read("empty", meaning)?.unwrap_or_default(),
        tiles,
    })
}

fn tile_key(node: Node) -> Result<TileKey, KitError> {
    let word = node.word().map_err(|_| node.expected("a tile's id, or its class in quotes"))?;
    Ok(word.trim().parse().map_or_else(|_| TileKey::Class(word.trim().to_lowercase()), TileKey::Number))
}

fn object_rule(node: Node) -> Result<ObjectRule, KitError> {
    let known = ["object", "entity", "layer", "when", "has", "targeted_by", "kind", "tile", "from", "set"];
    let fields = node.fields(&known)?;
    let tile = |node: Node| match Meaning::named(&node.word()?) {
        Some(Meaning::Tile(tile)) => Ok(tile),
        _ => Err(node.unknown("tile", &node.word()?, formats::Tile::ALL.map(formats::Tile::name))),
    };
    let rule = ObjectRule {
        object: fields.get("object").or(fields.get("entity")).map(Node::word).transpose()?,
        layer: fields.read("layer", Node::word)?,
        when: by_name(&fields, "when", value)?,
        has: each(&fields, "has", Node::word)?,
        targeted_by: each(&fields, "targeted_by", Node::word)?,
        kind: fields.read("kind", kind)?.flatten(),
        tile: fields.read("tile", tile)?,
        from: by_name(&fields, "from", Node::word)?,
        set: by_name(&fields, "set", value)?,
    };
    if rule.object.is_none() && rule.layer.is_none() && rule.when.is_empty() && rule.has.is_empty() {
        return Err(node
            .error("this rule does not say which objects it is for")
            .with_help("add `object: \"…\"`"));
    }
    if fields.get("kind").is_none() && rule.tile.is_none() {
        let help = "add a `kind` or a `tile`; `kind: \"none\"` leaves them out";
        return Err(node.error("this rule does not say what its objects become").with_help(help));
    }
    Ok(rule)
}

/// Any name is a kind, because a kit may declare it.
fn kind(node: Node) -> Result<Option<String>, KitError> {
    let name = node.name()?;
    match Meaning::named(&name) {
        Some(Meaning::Nothing) => Ok(None),
        Some(Meaning::Tile(_)) if Kit::built_in().kinds().named(&name).is_none() => {
            Err(node.error(format!("{name:?} is a tile")).with_help(format!("write `tile: {name:?}`")))
        }
        _ => Ok(Some(name)),
    }
}

fn by_name<'a, T>(
    fields: &Fields<'a>,
    name: &str,
    read: fn(Node<'a>) -> Result<T, KitError>,
) -> Result<BTreeMap<String, T>, KitError> {
    let entries = fields.read(name, |it| if it.is_struct() { it.any_fields() } else { it.entries() })?;
    entries.into_iter().flatten().map(|entry| Ok((entry.name, read(entry.value)?))).collect()
}

fn value(node: Node) -> Result<Value, KitError> {
    let single = |node: Node| match (node.flag(), node.number(f64::MIN..=f64::MAX)) {
        (Ok(flag), _) => Ok(Value::Bool(flag)),
        (_, Ok(number)) => Ok(Value::Number(number)),
        _ if node.is_text() => node.text(LONGEST_TEXT).map(Value::Text),
        _ => node.word().map(Value::Text),
    };
    if node.is_list() {
        node.list(MAX_RULES)?.into_iter().map(single).collect::<Result<_, _>>().map(Value::List)
    } else {
        single(node)
    }
}
