//! A map's objects in a packed level, as changes to those of an earlier map.

use std::collections::BTreeMap;
use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use formats::{MAX_OBJECTS, Object, Pos, Value};
use serde::{Deserialize, Serialize};

const MAX_UNPACKED_BYTES: u64 = 64 << 20;
/// Far outside every map, and far from overflow.
const FARTHEST: i32 = 1 << 20;

type Objects = BTreeMap<String, Object>;

/// [`Changes`] as deflated MessagePack, or nothing if there are none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct PackedObjects(#[serde(with = "serde_bytes")] Vec<u8>);

#[derive(Serialize, Deserialize)]
struct Changes {
    removed: Vec<String>,
    written: Vec<PackedObject>,
}

#[derive(Serialize, Deserialize)]
struct PackedObject {
    id: String,
    kind: String,
    at: (i32, i32),
    fields: Vec<PackedField>,
}

#[derive(Serialize, Deserialize)]
struct PackedField {
    name: String,
    is_list: bool,
    items: Vec<PackedItem>,
}

#[derive(Serialize, Deserialize)]
enum PackedItem {
    Bool(bool),
    Number(f64),
    Text(String),
}

impl PackedObjects {
    pub(super) fn of(objects: &Objects, earlier: &Objects) -> PackedObjects {
        let written = objects.iter().filter(|&(id, object)| earlier.get(id) != Some(object));
        let changes = Changes {
            removed: earlier.keys().filter(|&id| !objects.contains_key(id)).cloned().collect(),
            written: written.map(|(id, object)| PackedObject::of(id, object)).collect(),
        };
        if changes.removed.is_empty() && changes.written.is_empty() {
            return PackedObjects::default();
        }
        let mut deflater = DeflateEncoder::new(Vec::new(), Compression::new(3));
        let written = deflater.write_all(&rmp_serde::to_vec(&changes).expect("objects are plain data"));
        PackedObjects(written.and_then(|()| deflater.finish()).expect("writing to memory does not fail"))
    }

    /// The bytes that they unpack to.
    pub(super) fn weight(&self) -> usize {
        let mut inflater = DeflateDecoder::new(self.0.as_slice()).take(MAX_UNPACKED_BYTES);
        std::io::copy(&mut inflater, &mut std::io::sink()).unwrap_or(0) as usize
    }

    /// None if they are damaged.
    pub(super) fn apply_to(&self, objects: &mut Objects) -> Option<()> {
        if self.0.is_empty() {
            return Some(());
        }
        let mut bytes = Vec::new();
        DeflateDecoder::new(self.0.as_slice()).take(MAX_UNPACKED_BYTES).read_to_end(&mut bytes).ok()?;
        let changes: Changes = rmp_serde::from_slice(&bytes).ok()?;
        for id in &changes.removed {
            objects.remove(id);
        }
        for packed in changes.written {
            let (x, y) = packed.at;
            let at = Pos::new(x.clamp(-FARTHEST, FARTHEST), y.clamp(-FARTHEST, FARTHEST));
            let mut object = Object::new(packed.kind, at);
            object.fields = packed.fields.into_iter().map(PackedField::unpack).collect::<Option<_>>()?;
            objects.insert(packed.id, object);
        }
        (objects.len() <= MAX_OBJECTS).then_some(())
    }
}

impl PackedObject {
    fn of(id: &str, object: &Object) -> PackedObject {
        PackedObject {
            id: id.to_owned(),
            kind: object.kind.clone(),
            at: (object.at.x, object.at.y),
            fields: object.fields.iter().map(|(name, value)| PackedField::of(name, value)).collect(),
        }
    }
}

impl PackedField {
    fn of(name: &str, value: &Value) -> PackedField {
        let pack = |item: &Value| match item {
            Value::Bool(flag) => Some(PackedItem::Bool(*flag)),
            Value::Number(number) => Some(PackedItem::Number(*number)),
            Value::Text(text) => Some(PackedItem::Text(text.clone())),
            _ => None,
        };
        let (is_list, items) =
            (matches!(value, Value::List(_)), value.items().iter().filter_map(pack).collect());
        PackedField { name: name.to_owned(), is_list, items }
    }

    fn unpack(self) -> Option<(String, Value)> {
        let mut items = self.items.into_iter().map(|item| match item {
            PackedItem::Bool(flag) => Some(Value::Bool(flag)),
            PackedItem::Number(number) => number.is_finite().then_some(Value::Number(number)),
            PackedItem::Text(text) => Some(Value::Text(text)),
        });
        let value =
            if self.is_list { Value::List(items.collect::<Option<_>>()?) } else { items.next()?? };
        Some((self.name, value))
    }
}
