//! The fields of one class of record, each with one type, and how a value is shown in them.

use std::collections::{BTreeMap, HashMap};

use super::mark::{ExactValue, ExactValues, ID};
use super::names::{Names, is_plain};
use super::records::{DERIVED, Record, Role};
use crate::export::stored_value::StoredValue;
use crate::export::{FieldFacts, Holds, KindFacts};
use crate::object::{Value, may_be_link};
use crate::scene::{OWN_MARK, Tool};

/// Tiled has an object's own name for this field.
pub(super) const NAME: &str = "name";
/// What readers of Tiled's files call an object's or a map's attributes. pytmx refuses such a property.
const TILED_ATTRIBUTES: [&str; 21] = [
    "id",
    "type",
    "class",
    "x",
    "y",
    "width",
    "height",
    "rotation",
    "gid",
    "visible",
    "closed",
    "template",
    "parent",
    "properties",
    "image",
    "points",
    "as_points",
    "custom_types",
    "parse_xml",
    "from_xml_string",
    "apply_transformations",
];

/// The place of each record in its plan, by its role and key.
pub(super) type Places<'a> = HashMap<(Role, &'a str), usize>;

pub(super) struct Column {
    pub(super) shown: String,
    /// Of each item, so never [`Holds::Links`].
    pub(super) holds: Holds,
    pub(super) is_list: bool,
    /// Whether LDtk must take it for text of several lines.
    pub(super) is_long_text: bool,
    pub(super) default: Option<Value>,
}

#[derive(Clone)]
pub(super) enum Item {
    Boolean(bool),
    Integer(i32),
    Number(f64),
    Text(String),
    /// To the record at this place.
    Link(usize),
}

/// A field as the other editor shows it.
pub(super) struct Shown {
    pub(super) items: Vec<Item>,
    pub(super) is_list: bool,
}

pub(super) struct Columns {
    tool: Tool,
    /// By the fields' own names.
    pub(super) all: BTreeMap<String, Column>,
    with_defaults: Vec<String>,
}

impl Columns {
    pub(super) fn of(tool: Tool, known: &KindFacts, records: &[&Record], places: &Places) -> Columns {
        let mut values: BTreeMap<&str, Vec<&Value>> =
            known.keys().map(|name| (&**name, Vec::new())).collect();
        for (name, value) in records.iter().flat_map(|record| &record.fields) {
            values.entry(name).or_default().push(value);
        }
        let attributes = if tool == Tool::Tiled { &TILED_ATTRIBUTES[..] } else { &[] };
        let shown =
            Names::besides(tool, &[attributes, &[OWN_MARK, ID]].concat()).for_all(values.keys().copied());
        let are_objects = records.iter().all(|record| record.role.is_object());
        let mut all = BTreeMap::new();
        for (name, shown) in shown {
            let may_link = are_objects && may_be_link(name);
            let is_id = |text: &str| may_link && places.contains_key(&(Role::Object, text));
            all.insert(name.to_owned(), Column::of(tool, shown, known.get(name), &values[name], is_id));
        }
        let with_defaults = all.iter().filter(|(_, it)| it.default.is_some()).map(|(name, _)| name.clone());
        Columns { tool, with_defaults: with_defaults.collect(), all }
    }

    /// A record's fields and the defaults of those that it lacks, and the values that this does not give back.
    pub(super) fn show(
        &self,
        record: &Record,
        places: &Places,
        all: &[Record],
    ) -> (BTreeMap<String, Shown>, ExactValues) {
        let (mut shown, mut exact) = (BTreeMap::new(), ExactValues::new());
        let link = |key: &str| places.get(&(record.role.linked(), key)).copied();
        for name in &self.with_defaults {
            if !record.fields.keys().any(|own| own.eq_ignore_ascii_case(name)) {
                let column = &self.all[name];
                shown
                    .extend(column.default.iter().map(|it| (name.clone(), column.show(self.tool, it, link))));
            }
        }
        for (name, value) in &record.fields {
            let column = &self.all[name];
            let mut field = column.show(self.tool, value, link);
            let is_own_name = self.tool == Tool::Tiled && record.role != Role::Map && name == NAME;
            if is_own_name
                && (field.is_list || !matches!(&field.items[..], [Item::Text(it)] if !it.is_empty()))
            {
                field = Shown { items: Vec::new(), is_list: false };
            }
            let read_back = field.value(all).filter(|read| Some(read) != column.default.as_ref());
            let is_derived = !record.role.is_object() && DERIVED.contains(&name.as_str());
            if !is_derived && (read_back.as_ref() != Some(value) || value.items().iter().any(is_too_fine)) {
                let (shown, is) = (read_back.map(StoredValue), StoredValue(value.clone()));
                exact.insert(name.clone(), ExactValue { shown, is });
            }
            shown.insert(name.clone(), field);
        }
        (shown, exact)
    }
}

impl Column {
    pub(super) fn of_text(name: &str) -> Column {
        Column {
            shown: name.to_owned(),
            holds: Holds::Text,
            is_list: false,
            is_long_text: false,
            default: None,
        }
    }

    fn of(
        tool: Tool,
        shown: String,
        known: Option<&FieldFacts>,
        values: &[&Value],
        is_id: impl Fn(&str) -> bool,
    ) -> Column {
        let items = || values.iter().flat_map(|value| value.items());
        let fits = |holds: Holds| items().all(|item| can_hold(holds, item));
        let holds = match known.map(|facts| facts.holds).filter(|&holds| fits(holds)) {
            Some(Holds::Links) => Holds::Link,
            Some(holds) => holds,
            None if items().next().is_none() => Holds::Text,
            None if items().all(|item| item.as_text().is_some_and(&is_id)) => Holds::Link,
            None => [Holds::Boolean, Holds::Integer, Holds::Number]
                .into_iter()
                .find(|&it| fits(it))
                .unwrap_or(Holds::Text),
        };
        let is_list = known.is_some_and(|facts| facts.holds == Holds::Links)
            || values.iter().any(|value| matches!(value, Value::List(_)));
        let is_shown_exactly = |default: &Value| {
            let is_plain_text =
                |text: &str| !text.is_empty() && text.chars().all(|it| is_plain(it) && it != '\\');
            holds != Holds::Link
                && can_hold(holds, default)
                && !is_too_fine(default)
                && default.as_text().is_none_or(is_plain_text)
        };
        // LDtk has no way to leave a switch unset.
        let off = (tool == Tool::Ldtk && holds == Holds::Boolean).then_some(Value::Bool(false));
        let default = known.and_then(|facts| facts.default.clone()).filter(is_shown_exactly).or(off);
        let is_long_text = items().any(|item| item.as_text().is_some_and(|text| text.contains(['\n', '\\'])));
        Column { shown, holds, is_list, is_long_text, default: default.filter(|_| !is_list) }
    }

    /// Tiled gives each property a type of its own, and LDtk gives one to the whole column.
    fn show(&self, tool: Tool, value: &Value, link: impl Fn(&str) -> Option<usize>) -> Shown {
        let is_strict = tool == Tool::Ldtk;
        let item = |item: &Value| match item {
            Value::Text(text) if self.holds == Holds::Link && (is_strict || link(text).is_some()) => {
                link(text).map(Item::Link)
            }
            Value::Text(text) => Some(Item::Text(text.replace(|it| !is_plain(it) && it != '\n', " "))),
            _ if is_strict && self.holds == Holds::Text => Some(Item::Text(item.to_string())),
            &Value::Number(number) if self.holds != Holds::Number && can_hold(Holds::Integer, item) => {
                Some(Item::Integer(number as i32))
            }
            &Value::Number(number) => Some(Item::Number(number)),
            &Value::Bool(flag) => Some(Item::Boolean(flag)),
            Value::List(_) => None,
        };
        let is_list = if is_strict { self.is_list } else { matches!(value, Value::List(_)) };
        Shown { items: value.items().iter().filter_map(item).collect(), is_list }
    }
}

impl Shown {
    pub(super) fn text(text: String) -> Shown {
        Shown { items: vec![Item::Text(text)], is_list: false }
    }

    /// What a reader makes of it.
    fn value(&self, records: &[Record]) -> Option<Value> {
        let value = |item: &Item| match item {
            &Item::Boolean(flag) => flag.into(),
            &Item::Integer(number) => f64::from(number).into(),
            &Item::Number(number) => number.into(),
            Item::Text(text) => text.as_str().into(),
            &Item::Link(place) => records[place].key.as_str().into(),
        };
        let first = self.items.first()?;
        Some(if self.is_list { Value::List(self.items.iter().map(value).collect()) } else { value(first) })
    }
}

fn can_hold(holds: Holds, item: &Value) -> bool {
    match (holds, item) {
        (Holds::Integer, &Value::Number(number)) => f64::from(number as i32) == number,
        (Holds::Boolean, Value::Bool(_))
        | (Holds::Number, Value::Number(_))
        | (Holds::Text | Holds::Link | Holds::Links, Value::Text(_)) => true,
        _ => false,
    }
}

/// Tiled's JSON keeps fifteen digits, and a very large or small number may be read as its neighbour.
fn is_too_fine(item: &Value) -> bool {
    let &Value::Number(number) = item else { return false };
    let is_moderate = number == 0.0 || (1e-6..1e14).contains(&number.abs());
    !is_moderate || format!("{number:.14e}").parse() != Ok(number)
}
