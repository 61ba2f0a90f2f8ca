//! The records of a marked file, from what its editor shows.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::columns::NAME;
use super::mark::{self, ExactValue, ExactValues, ID, Mark, MarkedClass};
use super::records::{Record, Role};
use super::unread::Unread;
use crate::error::Error;
use crate::geometry::{Pos, Rect};
use crate::object::Value;
use crate::scene::{Fields, OWN_MARK, SceneLayer, SceneLevel, SceneObject};

/// Past any place that a map admits, and far from overflow.
const FARTHEST: f64 = (1 << 24) as f64;

pub(super) fn of_map(level: &SceneLevel, mark: &Mark) -> Record {
    let fields = fields(level.fields.clone(), &mark.map, &mark.exact);
    Record { role: Role::Map, kind: String::new(), key: String::new(), area: Rect::default(), fields }
}

/// `cell` is in pixels, and `corner` is where the map's top left tile is in the file.
pub(super) fn of_things(
    level: &SceneLevel,
    mark: &Mark,
    (cell, corner): ([u32; 2], Pos),
    unread: &mut Unread,
) -> Result<Vec<Record>, Error> {
    let mut things: Vec<(&SceneLayer, &SceneObject)> =
        level.layers.iter().flat_map(|layer| layer.objects.iter().map(move |it| (layer, it))).collect();
    let count = things.len();
    things.retain(|(_, object)| !object.class.is_empty());
    unread.extend((things.len() < count).then_some("objects that have no type"));
    // A copy that Tiled makes has a higher number than its original, which keeps the id.
    things.sort_by_key(|(_, object)| object.id.parse::<u64>().ok());

    let unknown = MarkedClass::default();
    let class_of = |object: &SceneObject| mark.classes.get(&object.class).unwrap_or(&unknown);
    let keys = keys(things.iter().map(|&(_, object)| (class_of(object).role, object)));
    let by_tool_id: HashMap<&str, &str> =
        things.iter().zip(&keys).map(|((_, it), key)| (&*it.id, &**key)).collect();
    let mut records = Vec::new();
    for (&(layer, object), key) in things.iter().zip(&keys) {
        let class = class_of(object);
        let exact = object.fields.get(OWN_MARK).and_then(Value::as_text).filter(|text| !text.is_empty());
        let exact: ExactValues = exact.map(mark::unpacked).transpose()?.unwrap_or_default();
        let fields = fields(with_links_followed(object, &by_tool_id), class, &exact);
        // Ours are numbered. One that somebody has added is theirs.
        let is_theirs = class.role == Role::Map || class.role == Role::Door && !fields.contains_key("number");
        let role = if is_theirs { Role::Object } else { class.role };
        let (area, is_on_grid) = area(layer, object, cell, role);
        unread.extend((!is_on_grid).then_some("objects' sizes and places within their tiles"));
        let kind = class.kind.as_ref().unwrap_or(&object.class).clone();
        records.push(Record { role, kind, key: key.clone(), area: area.shifted(-corner), fields });
    }
    Ok(records)
}

/// Its own id for each that is the first to have it, and for a copy or a new thing, one made of the editor's.
fn keys<'a>(things: impl Iterator<Item = (Role, &'a SceneObject)> + Clone) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut claim = |role: Role, id: String| taken.insert((role == Role::Note, id.clone())).then_some(id);
    let own_id = |object: &SceneObject| Some(mark::unescaped(object.fields.get(ID)?.as_text()?));
    let kept: Vec<_> = things.clone().map(|(role, object)| claim(role, own_id(object)?)).collect();
    let mut renumbered = 1..;
    let key = |((role, object), kept): ((Role, &SceneObject), Option<String>)| {
        let first = new_id(&object.id);
        let mut others = renumbered.by_ref().map(|number: u64| format!("{first}-{number}"));
        kept.or_else(|| claim(role, first.clone())).or_else(|| others.find_map(|id| claim(role, id)))
    };
    things.zip(kept).map(key).map(Option::unwrap_or_default).collect()
}

fn new_id(tool_id: &str) -> String {
    format!("new-{tool_id:.8}")
}

/// A link to something that has been deleted stays, as a broken one for `validate` to find.
fn with_links_followed(object: &SceneObject, keys: &HashMap<&str, &str>) -> Fields {
    let follow = |link: &Value| match link.as_text() {
        Some(id) => {
            Value::Text(keys.get(id).map_or_else(|| format!("deleted-{id:.8}"), |&key| key.to_owned()))
        }
        None => link.clone(),
    };
    let mut fields = object.fields.clone();
    for name in &object.links {
        let followed = object.fields.get(name).map(|value| match value {
            Value::List(links) => Value::List(links.iter().map(follow).collect()),
            link => follow(link),
        });
        fields.extend(followed.map(|value| (name.clone(), value)));
    }
    if !object.name.is_empty() {
        fields.insert(NAME.to_owned(), object.name.as_str().into());
    }
    fields
}

/// From the properties that are shown.
fn fields(shown: Fields, class: &MarkedClass, exact: &ExactValues) -> Fields {
    let mut fields = Fields::new();
    for (name, value) in with_lists_gathered(shown) {
        let is_own = name == OWN_MARK || name == ID;
        let name = class.names.get(&name).cloned().unwrap_or(name);
        let is_default = class.fields.get(&name).is_some_and(|facts| facts.default.as_ref() == Some(&value));
        if !is_own && !is_default && !value.items().is_empty() && value.is_storable() {
            fields.insert(name, value);
        }
    }
    for (name, ExactValue { shown, is }) in exact {
        let is_untouched = match (fields.get(name), shown) {
            (Some(now), Some(then)) => is_about(now, &then.0),
            (now, then) => now.is_none() && then.is_none(),
        };
        if is_untouched {
            fields.insert(name.clone(), is.0.clone());
        }
    }
    fields
}

/// Makes one list of `targets[0]` and `targets[1]`, and of any plain `targets` that somebody has added.
fn with_lists_gathered(shown: Fields) -> Fields {
    let (mut fields, mut items) = (Fields::new(), BTreeMap::new());
    for (name, value) in shown {
        let parts = name.strip_suffix(']').and_then(|start| start.rsplit_once('['));
        match parts
            .and_then(|(list, index)| Some((list.to_owned(), index.parse::<u32>().ok()?, name.clone())))
        {
            Some(place) => items.insert(place, value),
            None => fields.insert(name, value),
        };
    }
    for ((list, ..), item) in items {
        let mut all = match fields.remove(&list) {
            Some(Value::List(all)) => all,
            other => Vec::from_iter(other),
        };
        all.extend_from_slice(item.items());
        fields.insert(list, Value::List(all));
    }
    fields
}

/// Equal, but for the last digits of numbers.
fn is_about(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Number(now), Value::Number(then)) => (now - then).abs() <= then.abs() * 1e-14,
        (Value::List(now), Value::List(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| is_about(now, then))
        }
        _ => now == then,
    }
}

/// The tiles of a room or a door, or else the one under its middle; and whether it fills them exactly.
fn area(layer: &SceneLayer, object: &SceneObject, cell: [u32; 2], role: Role) -> (Rect, bool) {
    let span = |axis: usize| {
        let in_tiles = |pixels: f64| (pixels / f64::from(cell[axis])).clamp(-FARTHEST, FARTHEST);
        let (start, length) =
            (in_tiles(layer.offset[axis] + object.corner[axis]), in_tiles(object.size[axis]));
        let tiles = match role.has_id() {
            true => ((start + length / 2.0).floor(), 1.0),
            false => (start.round(), length.round().max(1.0)),
        };
        (tiles.0 as i32, tiles.1 as i32, tiles == (start, length))
    };
    let ((x, width, fits_across), (y, height, fits_down)) = (span(0), span(1));
    (Rect::new(Pos::new(x, y), width, height), fits_across && fits_down)
}
