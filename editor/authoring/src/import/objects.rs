//! The objects, doors and spawns that a scene's objects and entities become.

use std::collections::{HashMap, HashSet};

use formats::scene::{Scene, SceneObject};
use formats::{Error, Map, Object, Pos, Tile, Value};
use level::kit::Kit;
use level::things::Footing;

use super::effort::Effort;
use super::frame::Frame;
use super::shapes::PlacedObject;
use super::tiles::check_object_count;
use crate::mapping::{Mapping, ObjectRule, tile_named};

/// The kind of an object that has neither a class nor a name.
const NAMELESS: &str = "object";

/// The ids of the objects that the game draws itself, so that their own pictures must not stay behind.
pub(super) type Played<'a> = HashSet<&'a str>;

pub(super) fn add_objects<'a>(
    map: &mut Map,
    scene: &Scene,
    frame: &'a Frame<'a>,
    mapping: &Mapping,
    effort: &mut Effort,
) -> Result<Played<'a>, Error> {
    let layers = frame.levels.iter().flat_map(|level| level.level.layers.iter().map(move |it| (level, it)));
    let all: Vec<PlacedObject> = layers
        .flat_map(|(level, layer)| {
            layer.objects.iter().map(move |object| PlacedObject { object, layer, level })
        })
        .collect();
    let referrers = referrers(all.iter().map(|placed| placed.object));
    let (kit, mut played, mut markers) = (Kit::built_in(), Played::new(), Vec::new());
    for placed in &all {
        let source = placed.object;
        let referrers = referrers.get(source.id.as_str()).map_or(&[][..], Vec::as_slice);
        effort.spend((mapping.objects.len() * (1 + referrers.len())) as u64)?;
        let listed = mapping.objects.iter().find(|rule| rule.is_for(source, placed.layer, referrers));
        let rule = listed.cloned().unwrap_or_else(|| unlisted_rule(source));
        let kind = rule.kind.as_deref().and_then(|name| kit.kinds().named(name));
        let tile = rule.tile.or(kind.filter(|kind| kind.is_barrier()).map(|_| Tile::Door));
        let is_ground_cover = kind.is_some_and(|kind| kind.footing == Footing::GroundCover);
        let mut at = placed.tile(scene.tool);
        let mut spread = Vec::new();
        if let Some(marker @ (Tile::Spawn | Tile::Boss)) = tile {
            markers.push((at, marker));
        } else if tile.is_some() || is_ground_cover {
            let covered = placed.covered(scene.tool, effort)?;
            at = if covered.contains(&at) { at } else { covered.first().copied().unwrap_or(at) };
            tile.into_iter().for_each(|tile| covered.iter().for_each(|&pos| map.set(pos, tile)));
            spread.extend(covered.into_iter().filter(|&pos| is_ground_cover && pos != at));
        }
        if kind.is_some() || matches!(tile, Some(Tile::Spawn | Tile::Boss)) {
            played.insert(&source.id);
        }
        // What gives only a tile is still needed as the place that a teleporter leads to.
        let as_target = (!referrers.is_empty()).then(|| label(source));
        if let Some(name) = rule.kind.as_deref().or(as_target) {
            let name = kind.map_or(name, |kind| &kind.name);
            let object = object(source, &rule, name, at, kind.is_none());
            check_object_count(map.details().objects.len() + spread.len() + 1)?;
            for (number, at) in (2..).zip(spread) {
                let mut part = Object::new(name, at);
                part.fields.clone_from(&object.fields);
                effort.spend(size_of_val(&part) as u64 + part.fields.values().map(bytes_in).sum::<u64>())?;
                insert(map, format!("{}.{number}", source.id), part);
            }
            insert(map, source.id.clone(), object);
        }
    }
    // Last, so that no object's floor or wall covers one.
    for (at, marker) in markers.into_iter().filter(|&(at, _)| frame.bounds.contains(at)) {
        map.set(at, marker);
    }
    Ok(played)
}

fn bytes_in(value: &Value) -> u64 {
    value.items().iter().map(|item| (size_of::<Value>() + item.as_text().map_or(0, str::len)) as u64).sum()
}

/// Tiled's oldest files give their objects no ids.
fn insert(map: &mut Map, id: String, object: Object) {
    let objects = &mut map.details_mut().objects;
    let id = if objects.contains_key(&id) { format!("{id}#{}", objects.len()) } else { id };
    objects.insert(id, object);
}

fn label(object: &SceneObject) -> &str {
    Some(ObjectRule::label(object)).filter(|label| !label.is_empty()).unwrap_or(NAMELESS)
}

/// For each id, the labels of the objects that refer to it.
fn referrers<'a>(objects: impl Iterator<Item = &'a SceneObject>) -> HashMap<&'a str, Vec<&'a str>> {
    let mut referrers: HashMap<&str, Vec<&str>> = HashMap::new();
    for object in objects {
        let links = object.links.iter().filter_map(|name| object.fields.get(name));
        for id in links.flat_map(Value::items).filter_map(Value::as_text) {
            referrers.entry(id).or_default().push(ObjectRule::label(object));
        }
    }
    referrers
}

/// An object that no rule is for goes by its class, and a picture with none is only art.
fn unlisted_rule(object: &SceneObject) -> ObjectRule {
    let tile = tile_named(ObjectRule::label(object));
    let is_only_art =
        object.tile.is_some() && ObjectRule::label(object).is_empty() && object.fields.is_empty();
    let kind = (tile.is_none() && !is_only_art).then(|| label(object).to_owned());
    ObjectRule { kind, tile, ..ObjectRule::default() }
}

/// Fields that the rule has used up do not come along. Nor does the name of one of our kinds, because a name that
/// only tells two objects apart would make a small key a named one.
fn object(source: &SceneObject, rule: &ObjectRule, kind: &str, at: Pos, keeps_name: bool) -> Object {
    let mut object = Object::new(kind, at);
    let used = || rule.when.keys().chain(&rule.has).chain(rule.from.values()).chain(rule.from.keys());
    let kit = Kit::built_in();
    let is_ours = |name: &str| kit.kinds().named(kind).is_some_and(|kind| kind.field(name).is_some());
    let is_kept = |name: &str| is_ours(name) || !used().any(|used| used.eq_ignore_ascii_case(name));
    object.fields = source.fields.clone().into_iter().filter(|(name, _)| is_kept(name)).collect();
    if keeps_name && !source.class.is_empty() && !source.name.is_empty() {
        object.fields.entry("name".to_owned()).or_insert_with(|| source.name.as_str().into());
    }
    let taken =
        rule.from.iter().filter_map(|(ours, theirs)| Some((ours, ObjectRule::field(source, theirs)?)));
    for (name, value) in taken.chain(rule.set.iter().map(|(name, value)| (name, value.clone()))) {
        object.fields.retain(|other, _| !other.eq_ignore_ascii_case(name));
        object.fields.insert(name.clone(), value);
    }
    object
}
