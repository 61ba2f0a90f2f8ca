//! A kit's `objects`: kinds of object, and what a team asks of them.

use std::ops::RangeInclusive;

use formats::MAX_OBJECTS;

use super::error::{KitError, quoted};
use super::object_fields;
use super::sprite::SpriteDef;
use super::syntax::{Entry, Node};
use crate::layout::room::RoomKind;
use crate::spelling::meant;
use crate::things::behaviour_fields::behaviours;
use crate::things::kinds::{Footing, Kind, Kinds};

const MAX_KINDS: usize = 500;
const MAX_FIELDS: usize = 32;
const OWN_GROUP: &str = "Your own";
const FIELDS: &[&str] =
    &["behaves_as", "icon", "group", "summary", "fields", "stands", "only_in", "per_map", "per_room"];
const FOOTINGS: [(&str, Footing); 7] = [
    ("anywhere", Footing::Anywhere),
    ("ground", Footing::Ground),
    ("floor", Footing::Room),
    ("cover", Footing::GroundCover),
    ("wall", Footing::Wall),
    ("ground_or_wall", Footing::GroundOrWall),
    ("door", Footing::Door),
];
const ROOM_KINDS: [RoomKind; 4] = [RoomKind::Start, RoomKind::Chamber, RoomKind::Boss, RoomKind::Passage];

pub(super) fn read(section: Node<'_>, kinds: &mut Kinds) -> Result<(), KitError> {
    let entries = section.entries()?;
    if let Some(extra) = entries.get(MAX_KINDS) {
        return Err(extra.key.error(format!("a kit can have at most {MAX_KINDS} kinds of object")));
    }
    // A link may ask for a kind that comes later.
    let own = entries.iter().map(|entry| Ok(entry.key.name()?.to_lowercase()));
    let own: Vec<String> = own.collect::<Result<_, KitError>>()?;
    let (earlier, behaviours) = (kinds.clone(), behaviours());
    let names: Vec<&str> = earlier.names().chain(own.iter().map(String::as_str)).collect();
    for (entry, name) in entries.iter().zip(&own) {
        let start = starting_point(entry, name, &earlier, &behaviours)?;
        kinds.add(read_kind(entry.value, start, &names)?);
    }
    Ok(())
}

/// A kind that exists already is changed, and a new one begins as what it behaves as.
fn starting_point(
    entry: &Entry<'_>,
    name: &str,
    earlier: &Kinds,
    behaviours: &[Kind],
) -> Result<Kind, KitError> {
    let names: Vec<&str> = behaviours.iter().map(|kind| kind.name.as_str()).collect();
    let given = entry.value.fields(FIELDS)?.get("behaves_as");
    let behaviour = given.map(|node| node.choice("behaviour", &names)).transpose()?.map(|it| &behaviours[it]);
    match (earlier.named(name), behaviour.zip(given)) {
        (Some(old), Some((behaviour, node))) if old.behaves_as != behaviour.behaves_as => Err(node
            .error(format!("the built-in {} cannot behave as something else", quoted(name)))
            .with_help("give your kind another name")),
        (Some(old), _) => Ok(old.clone()),
        (None, Some((behaviour, _))) => Ok(Kind {
            name: name.to_owned(),
            group: OWN_GROUP.to_owned(),
            summary: earlier.named(&behaviour.name).map(|like| like.summary.clone()).unwrap_or_default(),
            ..behaviour.clone()
        }),
        (None, None) => {
            refuse_a_slip(entry, name, earlier)?;
            Ok(Kind { group: OWN_GROUP.to_owned(), ..Kind::plain(name) })
        }
    }
}

/// Rules for a misspelt built-in kind would make a new one, and hold nothing to them.
fn refuse_a_slip(entry: &Entry<'_>, name: &str, earlier: &Kinds) -> Result<(), KitError> {
    let given = entry.value.fields(FIELDS)?;
    let is_introduced = ["icon", "summary", "group"].iter().any(|field| given.get(field).is_some());
    match meant(name, earlier.names()).filter(|_| !is_introduced) {
        Some(meant) => {
            Err(entry.key.error(format!("there is no kind of object {}", quoted(name))).with_help(format!(
                "did you mean `{meant}`? To make a new kind, give it a `summary` or an `icon`"
            )))
        }
        None => Ok(()),
    }
}

fn read_kind(node: Node<'_>, mut kind: Kind, kind_names: &[&str]) -> Result<Kind, KitError> {
    let given = node.fields(FIELDS)?;
    let inherited = kind.fields.len();
    for entry in given.read("fields", Node::entries)?.unwrap_or_default() {
        let field = object_fields::read(&entry, kind.field(&entry.name), kind_names)?;
        object_fields::refuse_a_slip(&entry, &kind.fields[..inherited])?;
        match kind.fields.iter().position(|old| old.name == field.name) {
            Some(index) => kind.fields[index] = field,
            None if kind.fields.len() < MAX_FIELDS => kind.fields.push(field),
            None => return Err(entry.key.error(format!("a kind can have at most {MAX_FIELDS} fields"))),
        }
    }
    Ok(Kind {
        footing: given.read("stands", |node| footing(node, &kind))?.unwrap_or(kind.footing),
        icon: given.read("icon", SpriteDef::read)?.or(kind.icon),
        group: given.read("group", Node::name)?.unwrap_or(kind.group),
        summary: given.read("summary", Node::line)?.unwrap_or(kind.summary),
        only_in: given.read("only_in", room_kinds)?.or(kind.only_in),
        per_map: given.read("per_map", |node| count(node, &["min", "max"]))?.or(kind.per_map),
        per_room: given.read("per_room", count_in_rooms)?.or(kind.per_room),
        ..kind
    })
}

/// A kind with a behaviour may be held to fewer places than the behaviour allows, but not to others.
fn footing(node: Node<'_>, kind: &Kind) -> Result<Footing, KitError> {
    let (_, wanted) = FOOTINGS[node.choice("place to stand", &FOOTINGS.map(|(name, _)| name))?];
    let is_allowed = |footing: Footing| match kind.footing {
        Footing::Anywhere => true,
        Footing::GroundOrWall => footing != Footing::Anywhere,
        Footing::Ground | Footing::GroundCover => {
            matches!(footing, Footing::Ground | Footing::GroundCover | Footing::Room)
        }
        only => footing == only,
    };
    if is_allowed(wanted) {
        return Ok(wanted);
    }
    let allowed: Vec<_> = FOOTINGS.iter().filter(|&&(_, it)| is_allowed(it)).map(|&(name, _)| name).collect();
    Err(node
        .error(format!("what behaves as `{}` cannot stand there", kind.behaves_as.unwrap_or_default()))
        .with_help(format!("choose from {}", allowed.join(", "))))
}

/// One kind of room, or a list of them.
fn room_kinds(node: Node<'_>) -> Result<Vec<RoomKind>, KitError> {
    let items = if node.is_list() { node.list(ROOM_KINDS.len())? } else { vec![node] };
    if items.is_empty() {
        return Err(node.expected("at least one kind of room"));
    }
    let names = ROOM_KINDS.map(RoomKind::name);
    items.into_iter().map(|item| Ok(ROOM_KINDS[item.choice("kind of room", &names)?])).collect()
}

/// `3` for exactly three, or `(min: 1, max: 3)` with either left out.
fn count(node: Node<'_>, known: &[&str]) -> Result<RangeInclusive<u32>, KitError> {
    const MOST: u32 = MAX_OBJECTS as u32;
    if !node.is_struct() {
        return node.whole(0..=MOST).map(|count| count..=count);
    }
    let given = node.fields(known)?;
    let least = given.read("min", |min| min.whole(0..=MOST))?.unwrap_or(0);
    Ok(least..=given.read("max", |max| max.whole(least..=MOST))?.unwrap_or(u32::MAX))
}

/// Passages are left out unless they are named.
fn count_in_rooms(node: Node<'_>) -> Result<(RangeInclusive<u32>, Vec<RoomKind>), KitError> {
    const KNOWN: &[&str] = &["min", "max", "rooms"];
    let rooms = if node.is_struct() { node.fields(KNOWN)?.read("rooms", room_kinds)? } else { None };
    let usual = || vec![RoomKind::Start, RoomKind::Chamber, RoomKind::Boss];
    Ok((count(node, KNOWN)?, rooms.unwrap_or_else(usual)))
}
