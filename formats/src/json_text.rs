//! Laying out JSON so that each object, room and row of cells is one line of a diff.

use serde::Serialize;

/// On one line.
pub(crate) fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("its keys are all text")
}

/// From its items as JSON, each on lines of its own.
pub(crate) fn array(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    block('[', items, ']')
}

/// From its values as JSON.
pub(crate) fn object<'a>(entries: impl IntoIterator<Item = (&'a str, String)>) -> String {
    block('{', entries.into_iter().map(|(name, value)| format!("{}: {value}", compact(&name))), '}')
}

/// The entries of `start`, and then some that take several lines.
pub(crate) fn object_with<const N: usize>(start: &serde_json::Value, long: [(&str, String); N]) -> String {
    let short = start.as_object().into_iter().flatten();
    object(short.map(|(name, value)| (name.as_str(), value.to_string())).chain(long))
}

fn block(open: char, items: impl IntoIterator<Item = impl AsRef<str>>, close: char) -> String {
    let mut text = String::from(open);
    for item in items {
        for line in item.as_ref().split('\n') {
            text.push_str("\n ");
            text.push_str(line);
        }
        text.push(',');
    }
    if text.ends_with(',') {
        text.pop();
        text.push('\n');
    }
    text.push(close);
    text
}
