//! Changing one value of a kit's text, and leaving its comments, order and layout as they were.
//!
//! A path names a field of a struct, an entry of a map or the number of a list's item at each step, as in
//! `["enemies", "bat", "speed"]`. What is missing on the way is made as a kit has it, with structs and maps
//! by turns.

use std::ops::Range;

use super::error::KitError;
use super::syntax::Node;

const INDENT: &str = "    ";

/// The text with this RON at `path`.
pub fn with_value(text: &str, path: &[impl AsRef<str>], value: &str) -> Result<String, KitError> {
    let path: Vec<&str> = path.iter().map(AsRef::as_ref).collect();
    let (depth, Member { value: reached, .. }) = follow(text, &path)?;
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut edited = text.to_owned();
    if depth == path.len() {
        let indented =
            value.replace('\n', &format!("{line_end}{}", indentation_at(text, reached.span().start)));
        edited.replace_range(reached.span(), &indented);
    } else if reached.is_list() {
        return Err(reached.error(format!("this list has no item {}", path[depth])));
    } else {
        append(&mut edited, reached, &member_text(&path[depth..], value, reached.is_map(), depth), line_end)?;
    }
    Ok(edited)
}

/// The text without whatever is at `path`.
pub fn without(text: &str, path: &[impl AsRef<str>]) -> Result<String, KitError> {
    let path: Vec<&str> = path.iter().map(AsRef::as_ref).collect();
    let (depth, member) = follow(text, &path)?;
    let mut edited = text.to_owned();
    if depth == path.len() && depth > 0 {
        edited.replace_range(with_its_separator(text, member.start..member.value.span().end), "");
    }
    Ok(edited)
}

/// What is written at `path`, if anything is.
pub fn value_at<'a>(text: &'a str, path: &[impl AsRef<str>]) -> Option<&'a str> {
    let path: Vec<&str> = path.iter().map(AsRef::as_ref).collect();
    let (depth, member) = follow(text, &path).ok()?;
    (depth == path.len()).then(|| member.value.as_written())
}

/// Text as RON writes it.
pub fn in_quotes(text: &str) -> String {
    formats::Value::from(text).to_string()
}

struct Member<'a> {
    name: String,
    /// Of its name, if that is written.
    start: usize,
    value: Node<'a>,
}

/// How many steps of the path exist, and the last of those.
fn follow<'a>(text: &'a str, path: &[&str]) -> Result<(usize, Member<'a>), KitError> {
    let mut reached = Member { name: String::new(), start: 0, value: Node::root(text)? };
    for (depth, step) in path.iter().enumerate() {
        let step = step.to_lowercase();
        match members(reached.value)?.into_iter().find(|member| member.name.trim().to_lowercase() == step) {
            Some(member) => reached = member,
            None => return Ok((depth, reached)),
        }
    }
    Ok((path.len(), reached))
}

fn members(container: Node<'_>) -> Result<Vec<Member<'_>>, KitError> {
    if container.is_list() {
        let items = container.list(usize::MAX)?.into_iter().enumerate();
        return Ok(items
            .map(|(number, value)| Member { name: number.to_string(), start: value.span().start, value })
            .collect());
    }
    let entries = if container.is_map() { container.entries()? } else { container.any_fields()? };
    Ok(entries
        .into_iter()
        .map(|it| Member { name: it.name, start: it.key.span().start, value: it.value })
        .collect())
}

/// `name: value`, with the rest of the path built round the value.
fn member_text(path: &[&str], value: &str, is_in_map: bool, depth: usize) -> String {
    let name = if is_in_map { in_quotes(path[0]) } else { path[0].to_owned() };
    match &path[1..] {
        [] => format!("{name}: {value}"),
        rest if depth == 0 => {
            let inner = member_text(rest, value, true, 1).replace('\n', &format!("\n{INDENT}"));
            format!("{name}: {{\n{INDENT}{inner},\n}}")
        }
        rest if !is_in_map => format!("{name}: {{{}}}", member_text(rest, value, true, depth + 1)),
        rest => format!("{name}: ({})", member_text(rest, value, false, depth + 1)),
    }
}

/// Adds a last member: on a line of its own if the closing bracket has one.
fn append(text: &mut String, container: Node<'_>, member: &str, line_end: &str) -> Result<(), KitError> {
    let last = members(container)?.pop();
    let closing = container.span().end - 1;
    let closing_line = line_start(text, closing);
    let last_end = last.as_ref().map(|last| last.value.span().end);
    if !text[closing_line..closing].trim().is_empty() {
        let separator = if last.is_some() { ", " } else { "" };
        text.insert_str(
            last_end.unwrap_or(closing),
            &format!("{separator}{}", member.replace('\n', line_end)),
        );
        return Ok(());
    }
    let indent = match last.filter(|last| line_start(text, last.start) > container.span().start) {
        Some(last) => indentation_at(text, last.start).to_owned(),
        None => format!("{}{INDENT}", indentation_at(text, closing)),
    };
    let member = member.replace('\n', &format!("{line_end}{indent}"));
    text.insert_str(closing_line, &format!("{indent}{member},{line_end}"));
    if let Some(end) = last_end.filter(|&end| comma_after(text, end).is_none()) {
        text.insert(end, ',');
    }
    Ok(())
}

/// A member with its comma, and with its line if that would be left blank.
fn with_its_separator(text: &str, member: Range<usize>) -> Range<usize> {
    let Some(comma) = comma_after(text, member.end) else {
        let before = text[..member.start].trim_end_matches(' ');
        return before.strip_suffix(',').unwrap_or(before).len()..member.end;
    };
    let (line, rest) = (line_start(text, member.start), text[comma + 1..].trim_start_matches([' ', '\t']));
    let next_line = rest.strip_prefix("\r\n").or(rest.strip_prefix('\n'));
    match next_line.filter(|_| text[line..member.start].trim().is_empty()) {
        Some(next_line) => line..text.len() - next_line.len(),
        None => member.start..text.len() - rest.len(),
    }
}

/// Where the comma after a value stands, past any comments.
fn comma_after(text: &str, value_end: usize) -> Option<usize> {
    let mut rest = text[value_end..].trim_start();
    while rest.starts_with('/') {
        let (_, after) = rest.split_once(if rest.starts_with("//") { "\n" } else { "*/" })?;
        rest = after.trim_start();
    }
    rest.starts_with(',').then(|| text.len() - rest.len())
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |line_end| line_end + 1)
}

fn indentation_at(text: &str, offset: usize) -> &str {
    let line = &text[line_start(text, offset)..offset];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}
