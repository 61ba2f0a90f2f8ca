//! Reading a kit's RON while knowing where each value stands, so that every mistake has a line and a column.
//!
//! The `ron` crate does the parsing. A [`Node`] is a slice of the kit's text, which is taken apart one level
//! at a time, when its reader says what it should be.

use std::collections::BTreeSet;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Range, RangeInclusive};

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::error::{KitError, quoted};
use crate::spelling::meant;

pub const MAX_TEXT_BYTES: usize = 512 * 1024;
/// `ron` counts about two for each bracket.
const RECURSION_LIMIT: usize = 32;
/// A longer list of names is no help in a message.
const MOST_NAMES_LISTED: usize = 24;

/// One value, or one field's name, in a kit's text.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    source: &'a str,
    /// A slice of `source`.
    ron: &'a str,
}

/// A member of a struct or a map.
#[derive(Clone, Debug)]
pub struct Entry<'a> {
    pub name: String,
    /// Where the name stands.
    pub key: Node<'a>,
    pub value: Node<'a>,
}

/// The fields of a struct: all known, and none given twice.
#[derive(Clone, Debug)]
pub struct Fields<'a> {
    whole: Node<'a>,
    entries: Vec<Entry<'a>>,
}

impl<'a> Node<'a> {
    /// The whole text, once it is known to be RON within the limits.
    pub fn root(source: &'a str) -> Result<Node<'a>, KitError> {
        if source.len() > MAX_TEXT_BYTES {
            return Err(KitError::at(
                source,
                0,
                format!("a kit's text is at most {} KiB", MAX_TEXT_BYTES / 1024),
            ));
        }
        let text = source.trim_start_matches('\u{feff}');
        let options = ron::Options::default().with_recursion_limit(RECURSION_LIMIT);
        options.from_str::<IgnoredAny>(text).map_err(|error| syntax_error(&error))?;
        // `ron` finds no raw value in a text that ends in the middle of a line comment.
        let ended = format!("{text}\n");
        let raw = RawValue::from_ron(&ended).map_err(|_| {
            let error = Node { source, ron: text }.error("a kit cannot have `#![…]` attributes");
            error.with_help("remove them: none is needed")
        })?;
        Ok(Node { source, ron: &text[Node { source: &ended, ron: raw.trim().get_ron() }.span()] })
    }

    /// A value that `ron` has found in `source`, which need not be a kit.
    pub fn found_in(source: &'a str, raw: &'a RawValue) -> Node<'a> {
        Node { source, ron: raw.trim().get_ron() }
    }

    fn child(self, raw: &'a RawValue) -> Node<'a> {
        Node::found_in(self.source, raw)
    }

    /// As it is written.
    pub fn as_written(self) -> &'a str {
        self.ron
    }

    /// Its bytes in the kit's text.
    pub fn span(self) -> Range<usize> {
        let start = self.ron.as_ptr().addr() - self.source.as_ptr().addr();
        start..start + self.ron.len()
    }

    /// A mistake at this place.
    pub fn error(self, message: impl Into<String>) -> KitError {
        KitError::at(self.source, self.span().start, message)
    }

    /// "Expected `what`, but found" this.
    pub fn expected(self, what: &str) -> KitError {
        self.error(format!("expected {what}, but found {}", quoted(self.ron)))
    }

    /// "There is no `noun` `name`", with the one that was probably meant, or else with those that there are.
    pub fn unknown<'k>(self, noun: &str, name: &str, known: impl IntoIterator<Item = &'k str>) -> KitError {
        let known: Vec<&str> = known.into_iter().collect();
        let error = self.error(format!("there is no {noun} {}", quoted(name)));
        match meant(name, known.iter().copied()) {
            Some(meant) => error.with_help(format!("did you mean `{meant}`?")),
            None if known.is_empty() || known.len() > MOST_NAMES_LISTED => error,
            None => error.with_help(format!("choose from {}", known.join(", "))),
        }
    }

    pub fn is_struct(self) -> bool {
        self.ron.ends_with(')')
    }

    pub fn is_list(self) -> bool {
        self.ron.starts_with('[')
    }

    pub fn is_map(self) -> bool {
        self.ron.starts_with('{')
    }

    pub fn is_text(self) -> bool {
        ["\"", "r\"", "r#\""].iter().any(|opening| self.ron.starts_with(opening))
    }

    fn parse<T: Deserialize<'a>>(self, what: &str) -> Result<T, KitError> {
        ron::from_str(self.ron).map_err(|_| self.expected(what))
    }

    /// `(name: value, …)`, with only these names, in any letter case.
    pub fn fields(self, known: &[&str]) -> Result<Fields<'a>, KitError> {
        let mut entries = self.any_fields()?;
        for entry in &mut entries {
            entry.name.make_ascii_lowercase();
            if !known.contains(&entry.name.as_str()) {
                return Err(entry.key.unknown("field", &entry.name, known.iter().copied()));
            }
        }
        Ok(Fields { whole: self, entries })
    }

    /// `(name: value, …)`, with any names.
    pub fn any_fields(self) -> Result<Vec<Entry<'a>>, KitError> {
        const WHAT: &str = "fields in round brackets, as in `(name: value)`";
        if !self.is_struct() {
            return Err(self.expected(WHAT));
        }
        // With no fields, `ron` cannot tell a struct from a tuple.
        if ron::from_str::<()>(self.ron).is_ok() || self.tuple().is_some_and(|items| items.is_empty()) {
            return Ok(Vec::new());
        }
        let Pairs::<&str>(pairs) = self.parse(WHAT)?;
        // `ron` shows a range such as `1..2` as a struct, whose names are not in the text.
        if !pairs.iter().all(|(name, _)| self.ron.as_bytes().as_ptr_range().contains(&name.as_ptr())) {
            return Err(self.expected(WHAT));
        }
        let entry = |(name, value): (&'a str, _)| Entry {
            name: name.to_owned(),
            key: Node { source: self.source, ron: name },
            value: self.child(value),
        };
        without_repeats(pairs.into_iter().map(entry).collect())
    }

    /// `{"name": value, …}`, in the order written. No two names differ only in letter case.
    pub fn entries(self) -> Result<Vec<Entry<'a>>, KitError> {
        let entry = |(key, value): (Node<'a>, _)| Ok(Entry { name: key.word()?, key, value });
        without_repeats(self.pairs()?.into_iter().map(entry).collect::<Result<_, _>>()?)
    }

    /// `{key: value, …}`, in the order written, with keys of any type.
    pub fn pairs(self) -> Result<Vec<(Node<'a>, Node<'a>)>, KitError> {
        const WHAT: &str = "named entries in curly brackets, as in `{\"name\": value}`";
        if !self.is_map() {
            return Err(self.expected(WHAT));
        }
        let Pairs::<&RawValue>(pairs) = self.parse(WHAT)?;
        Ok(pairs.into_iter().map(|(key, value)| (self.child(key), self.child(value))).collect())
    }

    /// `[a, b, …]`, with at most so many.
    pub fn list(self, most: usize) -> Result<Vec<Node<'a>>, KitError> {
        let items: Vec<&RawValue> = self.parse("a list in square brackets")?;
        match items.get(most) {
            Some(extra) => Err(self.child(extra).error(format!("this list can have at most {most} items"))),
            None => Ok(items.into_iter().map(|item| self.child(item)).collect()),
        }
    }

    /// `(a, b)` or `[a, b]`.
    pub fn pair(self) -> Result<[Node<'a>; 2], KitError> {
        let items = self.tuple().and_then(|items| items.try_into().ok());
        items.ok_or_else(|| self.expected("two values, as in `(1, 2)`"))
    }

    /// A width and a height in pixels, or one number for both.
    pub fn size(self, largest: u32) -> Result<[u32; 2], KitError> {
        let [width, height] = if self.is_struct() || self.is_list() { self.pair()? } else { [self; 2] };
        Ok([width.whole(1..=largest)?, height.whole(1..=largest)?])
    }

    fn tuple(self) -> Option<Vec<Node<'a>>> {
        let Items(items) = ron::from_str(self.ron).ok()?;
        Some(items.into_iter().map(|item| self.child(item)).collect())
    }

    pub fn flag(self) -> Result<bool, KitError> {
        self.parse("`true` or `false`")
    }

    /// Never infinite or NaN, if the range is not.
    pub fn number(self, allowed: RangeInclusive<f64>) -> Result<f64, KitError> {
        let number = ron::from_str(self.ron).ok().filter(|number| allowed.contains(number));
        number
            .ok_or_else(|| self.expected(&format!("a number from {} to {}", allowed.start(), allowed.end())))
    }

    pub fn whole(self, allowed: RangeInclusive<u32>) -> Result<u32, KitError> {
        let (least, most) = allowed.into_inner();
        let number = self.number(least.into()..=most.into()).ok().filter(|number| number.fract() == 0.0);
        number
            .map(|number| number as u32)
            .ok_or_else(|| self.expected(&format!("a whole number from {least} to {most}")))
    }

    /// Text in quotes, of at most so many characters.
    pub fn text(self, longest: usize) -> Result<String, KitError> {
        let text: String = self.parse("text in quotes")?;
        if text.chars().count() > longest {
            return Err(self.error(format!("this text can have at most {longest} characters")));
        }
        Ok(text)
    }

    /// A name, with or without quotes.
    pub fn word(self) -> Result<String, KitError> {
        const LONGEST: usize = 200;
        let is_bare = self.ron.len() <= LONGEST && self.ron.chars().all(|c| c.is_alphanumeric() || c == '_');
        if is_bare { Ok(self.ron.to_owned()) } else { self.text(LONGEST) }
    }

    /// A short name that is fit to be shown: trimmed, not empty, and with no control characters.
    pub fn name(self) -> Result<String, KitError> {
        const LONGEST: usize = 40;
        let name = self.word()?.trim().to_owned();
        if name.is_empty() || name.chars().count() > LONGEST || name.contains(char::is_control) {
            return Err(self.expected(&format!("a name of 1 to {LONGEST} characters")));
        }
        Ok(name)
    }

    /// A sentence or two of help, on one line.
    pub fn line(self) -> Result<String, KitError> {
        Ok(self.text(300)?.replace(char::is_control, " "))
    }

    /// Which of these names it is. Letter case, spaces, hyphens and underscores make no difference.
    pub fn choice(self, noun: &str, names: &[&str]) -> Result<usize, KitError> {
        let word = self.word()?;
        let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
        let found = names.iter().position(|name| plain(name) == plain(&word));
        found.ok_or_else(|| self.unknown(noun, &word, names.iter().copied()))
    }

    /// `"#rrggbb"`.
    pub fn color(self) -> Result<[u8; 3], KitError> {
        let text = self.text(7).unwrap_or_default();
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] =
            value.ok_or_else(|| self.expected("a colour such as \"#ff8040\""))?.to_be_bytes();
        Ok([red, green, blue])
    }

    /// The name of an image, which is its path from the kit's folder, with forward slashes.
    pub fn image_name(self) -> Result<String, KitError> {
        const LONGEST: usize = 200;
        let name = self.text(LONGEST)?.replace('\\', "/");
        if name.is_empty() || name.starts_with('/') || name.contains(|c: char| c == ':' || c.is_control()) {
            return Err(self.expected("an image's path from the kit's folder, such as \"art/bat.png\""));
        }
        Ok(name)
    }
}

impl<'a> Fields<'a> {
    pub fn get(&self, name: &str) -> Option<Node<'a>> {
        self.entries.iter().find(|entry| entry.name == name).map(|entry| entry.value)
    }

    pub fn required(&self, name: &str) -> Result<Node<'a>, KitError> {
        self.get(name).ok_or_else(|| self.whole.error(format!("`{name}` is missing here")))
    }

    /// Reads a field if it is there.
    pub fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(Node<'a>) -> Result<T, KitError>,
    ) -> Result<Option<T>, KitError> {
        self.get(name).map(read).transpose()
    }
}

fn without_repeats(entries: Vec<Entry<'_>>) -> Result<Vec<Entry<'_>>, KitError> {
    let mut seen = BTreeSet::new();
    match entries.iter().find(|entry| !seen.insert(entry.name.to_lowercase())) {
        Some(again) => {
            Err(again.key.error(format!("{} is given twice", quoted(&again.name))).with_help("remove one"))
        }
        None => Ok(entries),
    }
}

fn syntax_error(error: &ron::error::SpannedError) -> KitError {
    use ron::Error;
    let (message, help) = match &error.code {
        Error::ExceededRecursionLimit => ("brackets are nested too deeply".to_owned(), None),
        Error::Eof => ("the text ends too soon".to_owned(), Some("a kit is at least `(version: 1)`")),
        Error::ExpectedComma
        | Error::ExpectedStructLikeEnd
        | Error::ExpectedMapEnd
        | Error::ExpectedArrayEnd => {
            (error.code.to_string(), Some("is a comma or a closing bracket missing before this?"))
        }
        Error::ExpectedMapColon => (error.code.to_string(), Some("write `name: value`")),
        Error::InvalidEscape(_) => (error.code.to_string(), Some("write a path with forward slashes")),
        other => (other.to_string(), None),
    };
    KitError {
        line: error.span.end.line,
        column: error.span.end.col,
        message: message.chars().filter(|letter| !letter.is_control()).take(200).collect(),
        help: help.map(str::to_owned),
    }
}

/// The members of a struct or a map, in order, with their values unread.
struct Pairs<'a, Key>(Vec<(Key, &'a RawValue)>);

impl<'a, Key: Deserialize<'a>> Deserialize<'a> for Pairs<'a, Key> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        struct Collect<Key>(PhantomData<Key>);

        impl<'a, Key: Deserialize<'a>> Visitor<'a> for Collect<Key> {
            type Value = Pairs<'a, Key>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("names with values")
            }

            fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Pairs)
            }
        }

        deserializer.deserialize_any(Collect(PhantomData))
    }
}

/// The members of a tuple or a list, unread.
struct Items<'a>(Vec<&'a RawValue>);

impl<'a> Deserialize<'a> for Items<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        struct Collect;

        impl<'a> Visitor<'a> for Collect {
            type Value = Items<'a>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("values")
            }

            fn visit_seq<A: serde::de::SeqAccess<'a>>(self, mut items: A) -> Result<Items<'a>, A::Error> {
                std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Items)
            }
        }

        deserializer.deserialize_any(Collect)
    }
}
