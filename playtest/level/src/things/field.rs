//! A typed field of a kind of object. The inspector, the validator and the game all go by it.

use formats::{Object, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub help: String,
    pub holds: FieldType,
    /// Always a value that it accepts.
    pub default: Value,
    /// Whether `validate` wants every object to give it.
    pub is_required: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FieldType {
    Flag,
    Number {
        least: f64,
        most: f64,
        is_whole: bool,
    },
    Text,
    /// Never empty.
    Choice(Vec<String>),
    /// An enemy's name. One that the kit lacks is kept, and `validate` says so.
    Species,
    /// Other objects' ids.
    Link {
        /// The kind that they must be, or behave as.
        to: Option<String>,
        is_list: bool,
    },
}

impl Field {
    /// One whose default is false, the number nearest to zero, the first choice, or empty.
    pub(crate) fn new(name: &str, holds: FieldType, help: &str) -> Field {
        let default = match &holds {
            FieldType::Flag => false.into(),
            FieldType::Number { least, most, .. } => 0f64.clamp(*least, *most).into(),
            FieldType::Text | FieldType::Link { is_list: false, .. } => "".into(),
            FieldType::Species => "skeleton".into(),
            FieldType::Choice(choices) => choices[0].as_str().into(),
            FieldType::Link { is_list: true, .. } => Value::List(Vec::new()),
        };
        Field { name: name.to_owned(), help: help.to_owned(), holds, default, is_required: false }
    }

    pub fn is_link(&self) -> bool {
        matches!(self.holds, FieldType::Link { .. })
    }

    /// The value in its plain form, if this field can hold it. One id may stand for a list of one.
    pub fn accept(&self, value: &Value) -> Option<Value> {
        match (&self.holds, value) {
            (FieldType::Flag, Value::Bool(_))
            | (FieldType::Text | FieldType::Link { is_list: false, .. }, Value::Text(_)) => {
                Some(value.clone())
            }
            (&FieldType::Number { least, most, is_whole }, &Value::Number(number)) => {
                ((least..=most).contains(&number) && (!is_whole || number.fract() == 0.0))
                    .then(|| value.clone())
            }
            (FieldType::Choice(choices), Value::Text(text)) => {
                let is_meant = |choice: &&String| plain_letters(choice).eq(plain_letters(text));
                choices.iter().find(is_meant).map(|choice| choice.as_str().into())
            }
            (FieldType::Species, Value::Text(name)) => Some(Value::Text(plain_letters(name).collect())),
            (FieldType::Link { is_list: true, .. }, _) => value
                .items()
                .iter()
                .all(|id| id.as_text().is_some())
                .then(|| Value::List(value.items().to_vec())),
            _ => None,
        }
    }

    /// The object's own value, if it has one that is acceptable.
    fn own_value(&self, object: &Object) -> Option<Value> {
        self.accept(object.field(&self.name)?)
    }

    /// What the game goes by: the object's own value, and else the default.
    pub fn value_on(&self, object: &Object) -> Value {
        self.own_value(object).unwrap_or_else(|| self.default.clone())
    }

    /// Whether the object gives it an acceptable value that is not blank.
    pub fn is_given_by(&self, object: &Object) -> bool {
        let is_filled = |item: &Value| item.as_text().is_none_or(|text| !text.trim().is_empty());
        self.own_value(object).is_some_and(|value| value.items().iter().any(is_filled))
    }

    /// The ids that it holds on this object, if it is a link.
    pub fn ids_on<'a>(&self, object: &'a Object) -> impl Iterator<Item = &'a str> + use<'a> {
        let value = object.field(&self.name).filter(|value| self.is_link() && self.accept(value).is_some());
        value.into_iter().flat_map(Value::items).filter_map(Value::as_text).filter(|id| !id.is_empty())
    }

    /// What it can hold, in words.
    pub fn expectation(&self) -> String {
        match &self.holds {
            FieldType::Flag => "true or false".to_owned(),
            FieldType::Number { least, most, is_whole } => {
                format!("a {}number from {least} to {most}", if *is_whole { "whole " } else { "" })
            }
            FieldType::Text => "text".to_owned(),
            FieldType::Species => "an enemy's name".to_owned(),
            FieldType::Choice(choices) => format!("one of {}", choices.join(", ")),
            FieldType::Link { to: None, is_list: false } => "an object's id".to_owned(),
            FieldType::Link { to: None, is_list: true } => "a list of objects' ids".to_owned(),
            FieldType::Link { to: Some(kind), is_list: false } => format!("the id of one {kind}"),
            FieldType::Link { to: Some(kind), is_list: true } => format!("a list of {kind} ids"),
        }
    }
}

/// Letter case makes no difference to a choice, nor does the mark between its words.
fn plain_letters(text: &str) -> impl Iterator<Item = char> {
    let letters = text.trim().chars().flat_map(char::to_lowercase);
    letters.map(|letter| if letter == ' ' || letter == '-' { '_' } else { letter })
}
