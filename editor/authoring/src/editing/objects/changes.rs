//! Changes to a map's objects, by their ids.

use std::collections::{BTreeSet, HashSet};

use formats::{Details, MAX_OBJECTS, Map, Object, Pos, Rect, Tile, Transform, Value};
use level::things::{Field, FieldType, Kinds};

use super::hand::copy_of;
use crate::editing::area::Area;
use crate::footing;

pub(crate) type Ids = BTreeSet<String>;

/// Those objects, as details that hold nothing else.
fn picked(details: &Details, ids: &Ids) -> Details {
    let mut picked = Details::default();
    picked.objects.extend(ids.iter().filter_map(|id| Some((id.clone(), details.objects.get(id)?.clone()))));
    picked
}

fn bounds(details: &Details) -> Rect {
    details.objects.values().map(|object| Rect::new(object.at, 1, 1)).fold(Rect::default(), Rect::union)
}

/// The objects alone, on a piece of void.
pub(crate) fn cut_out(map: &Map, ids: &Ids) -> Option<Map> {
    let picked = picked(map.details(), ids);
    let frame = Some(bounds(&picked)).filter(|frame| !frame.is_empty())?;
    let mut piece = Map::new(frame.width(), frame.height()).ok()?;
    *piece.details_mut() = picked.transformed(Transform::shift(-frame.min));
    Some(piece)
}

/// Does nothing if that would carry one of them off the map.
pub(crate) fn shift(map: &mut Map, ids: &Ids, by: Pos) {
    transform(map, ids, Transform::shift(by));
}

/// Flips or rotates them about their middle.
pub(crate) fn turn(map: &mut Map, ids: &Ids, turn: Transform) {
    let frame = bounds(&picked(map.details(), ids));
    if !frame.is_empty() {
        let middle = |frame: Rect| frame.min + Pos::new(frame.width() / 2, frame.height() / 2);
        transform(map, ids, turn.then(Transform::shift(middle(frame) - middle(turn.rect(frame)))));
    }
}

fn transform(map: &mut Map, ids: &Ids, transform: Transform) {
    let moved = picked(map.details(), ids).transformed(transform);
    if moved.objects.values().all(|object| map.bounds().contains(object.at)) {
        map.details_mut().objects.extend(moved.objects);
    }
}

/// Adds copies at an offset, or with none beside the originals, and gives their ids.
pub(crate) fn duplicate(map: &mut Map, ids: &Ids, offset: Option<Pos>) -> Ids {
    let originals = picked(map.details(), ids);
    let offset = offset.unwrap_or(Pos::new(bounds(&originals).width(), 0));
    let mut copies = originals.transformed(Transform::shift(offset));
    copies.objects.retain(|_, object| map.bounds().contains(object.at));
    if map.details().objects.len() + copies.objects.len() > MAX_OBJECTS {
        return Ids::new();
    }
    copies.renew_object_ids();
    let new_ids = copies.objects.keys().cloned().collect();
    map.details_mut().add_placed(copies);
    new_ids
}

/// Removes them, and the links that led to them.
pub(crate) fn delete(details: &mut Details, ids: &Ids, kinds: &Kinds) {
    details.objects.retain(|id, _| !ids.contains(id));
    for object in details.objects.values_mut() {
        for field in kinds.of(object).into_iter().flat_map(|kind| kind.link_fields()) {
            object.unlink(&field.name, |id| ids.contains(id));
        }
    }
}

pub(crate) fn within(details: &Details, area: &Area) -> Ids {
    details.objects.iter().filter(|(_, object)| area.contains(object.at)).map(|(id, _)| id.clone()).collect()
}

/// With no value, or the default, the field is left out. A direction and a required field are always spelt out.
pub(crate) fn set_field(object: &mut Object, name: &str, value: Option<Value>, kinds: &Kinds) {
    let field = kinds.of(object).and_then(|kind| kind.field(name));
    let implied = field.filter(|field| !field.is_required && name != "towards").map(|field| &field.default);
    object.fields.retain(|other, _| !other.eq_ignore_ascii_case(name));
    object.fields.extend(value.filter(|value| Some(value) != implied).map(|value| (name.to_owned(), value)));
}

/// Links one object to another, or undoes that link if it is there. Says whether they are now linked.
pub(super) fn toggle_link(object: &mut Object, field: &Field, target: &str, kinds: &Kinds) -> bool {
    let old = field.value_on(object);
    let was_linked = old.items().contains(&target.into());
    match field.holds {
        _ if was_linked => object.unlink(&field.name, |id| id == target),
        FieldType::Link { is_list: true, .. } => {
            let longer = Value::List([old.items(), &[target.into()]].concat());
            set_field(object, &field.name, Some(longer), kinds);
        }
        _ => set_field(object, &field.name, Some(target.into()), kinds),
    }
    !was_linked
}

/// Covers the ground in `area` with copies of `cover` in place of any other cover, or with none clears it.
pub(crate) fn paint(map: &mut Map, area: &Area, cover: Option<&Object>, kinds: &Kinds) {
    let is_wanted =
        |object: &Object| cover.is_some_and(|it| (&it.kind, &it.fields) == (&object.kind, &object.fields));
    let covers =
        map.details().objects.iter().filter(|(_, it)| area.contains(it.at) && kinds.is_ground_cover(it));
    let (kept, replaced): (Vec<_>, Vec<_>) = covers.partition(|(_, object)| is_wanted(object));
    let covered: HashSet<Pos> = kept.iter().map(|(_, object)| object.at).collect();
    let replaced: Ids = replaced.into_iter().map(|(id, _)| id.clone()).collect();
    if !replaced.is_empty() {
        delete(map.details_mut(), &replaced, kinds);
    }
    let Some(cover) = cover else { return };
    let area = area.within(map.bounds());
    let bare = area.positions().filter(|&tile| map.tile(tile) == Tile::Floor && !covered.contains(&tile));
    let bare: Vec<_> = bare.take(MAX_OBJECTS.saturating_sub(map.details().objects.len())).collect();
    for tile in bare {
        let mut object = copy_of(cover);
        object.at = tile;
        map.details_mut().add_object(object);
    }
}

/// Removes the objects whose tiles an edit has erased, and the ground cover that it has built over. Anything
/// else that is left in a silly place is a problem to be shown, since the designer may want it back.
pub(crate) fn drop_with_tiles(before: &Map, after: &mut Map, shift: Pos, kinds: &Kinds) {
    let is_swept_away = |(id, object): &(&String, &Object)| {
        let (old, new) = (before.tile(object.at - shift), after.tile(object.at));
        old != new
            && before.details().objects.get(*id).is_some_and(|old| old.at + shift == object.at)
            && (new == Tile::Void
                || kinds.is_ground_cover(object)
                    && footing::fault(kinds.of(object), object.at, after).is_some())
    };
    let swept: Ids = after.details().objects.iter().filter(is_swept_away).map(|(id, _)| id.clone()).collect();
    if !swept.is_empty() {
        delete(after.details_mut(), &swept, kinds);
    }
}
