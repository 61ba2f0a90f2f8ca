//! Merging objects by id, and the two sides' changes to one object field by field.

use std::collections::{BTreeMap, BTreeSet};

use formats::{Map, Object, Rect, Value};

use super::arbiter::Arbiter;
use super::versions::{Side, Versions};
use crate::naming::{noun, shortened};

type Objects = BTreeMap<String, Object>;

/// The versions and the merged `tiles` are all in the same frame.
pub(super) fn merged(versions: &Versions<&Objects>, tiles: &Map, arbiter: &mut Arbiter) -> Objects {
    let ids: BTreeSet<&String> = versions.ours.keys().chain(versions.theirs.keys()).collect();
    let merge = |id: &String| {
        let object = match versions.map(|objects| objects.get(id)).merged(arbiter.winner) {
            (object, false) => object.cloned(),
            (_, true) => changed_by_both(id, versions, tiles, arbiter),
        };
        Some((id.clone(), object?))
    };
    ids.into_iter().filter_map(merge).collect()
}

fn changed_by_both(
    id: &str,
    versions: &Versions<&Objects>,
    tiles: &Map,
    arbiter: &mut Arbiter,
) -> Option<Object> {
    let sides = versions.map(|objects| objects.get(id));
    let shown = sides.ours.or(sides.theirs)?;
    let (title, area) = (format!("the {} {:?}", noun(shown), shortened(id)), Some(Rect::new(shown.at, 1, 1)));
    let Ok(sides) = sides.try_map(|side| side.ok_or(())) else {
        // One side has deleted what the other has changed, or both have added it.
        let in_words = |object: &Object| format!("the {} at {}", noun(object), tiles.file_pos(object.at));
        return arbiter.choose(&title, area, sides, in_words).cloned();
    };
    let mut merged = sides.ours.clone();
    let (kinds, places) = (sides.map(|it| Some(it.kind.clone())), sides.map(|it| Some(it.at)));
    merged.kind = arbiter.choose(&format!("the kind of {title}"), area, kinds, |kind| shortened(&kind))?;
    merged.at = arbiter
        .choose(&format!("the place of {title}"), area, places, |at| tiles.file_pos(at).to_string())?;
    merged.fields.clear();
    for name in sides.iter().flat_map(|it| it.fields.keys()).collect::<BTreeSet<_>>() {
        let values = sides.map(|it| it.fields.get(name).cloned());
        let value = match values.merged(arbiter.winner) {
            (_, true) if name == "targets" => merged_targets(&values),
            _ => {
                let what = format!("`{}` of {title}", shortened(name));
                arbiter.choose(&what, area, values, |value| shortened(&value.to_string()))
            }
        };
        merged.fields.extend(value.map(|value| (name.clone(), value)));
    }
    Some(merged)
}

/// Targets are a set, so each side may add and remove its own.
fn merged_targets(versions: &Versions<Option<Value>>) -> Option<Value> {
    let lists = versions.map(|value| value.as_ref().map_or(&[][..], Value::items));
    let sets = lists.map(|list| list.iter().map(Value::to_string).collect::<BTreeSet<_>>());
    let mut seen = BTreeSet::new();
    let is_kept = |target: &&Value| {
        let text = target.to_string();
        sets.map(|set| set.contains(&text)).merged(Side::Ours).0 && seen.insert(text)
    };
    let targets: Vec<_> = lists.ours.iter().chain(lists.theirs).filter(is_kept).cloned().collect();
    (!targets.is_empty()).then_some(Value::List(targets))
}
