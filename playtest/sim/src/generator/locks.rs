//! The objects that make a lock and what opens it.

use formats::{Details, Object, Pos, Value};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

/// Names that the game draws in their own colour.
const COLORS: [&str; 11] =
    ["red", "blue", "green", "gold", "silver", "orange", "pink", "cyan", "lime", "bronze", "white"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum LockKind {
    Named(String),
    SmallKey,
    Gate,
}

/// Any kind with a `name` counts, since a kit may have keys of its own.
fn has_name(details: &Details, name: &str) -> bool {
    let mut names = details.objects.values().filter_map(|object| object.field("name")?.as_text());
    names.any(|other| other.trim().eq_ignore_ascii_case(name))
}

/// "boss" for the boss's door, or else the first colour that is not taken, and after those the colours with numbers.
pub(super) fn unused_key_name(details: &Details, is_for_boss: bool) -> String {
    let numbered = (2..).flat_map(|number| COLORS.map(|color| format!("{color} {number}")));
    let mut names =
        is_for_boss.then_some("boss").into_iter().chain(COLORS).map(str::to_owned).chain(numbered);
    names.find(|name| !has_name(details, name)).unwrap_or_default()
}

/// Like an id that the editor draws, but from the seed.
pub(super) fn unused_id(details: &Details, rng: &mut ChaCha8Rng) -> String {
    let id = || (0..6).filter_map(|_| char::from_digit(rng.random_range(0..36), 36)).collect();
    std::iter::repeat_with(id).find(|id| !details.objects.contains_key(id)).unwrap_or_default()
}

pub(super) fn add_object(details: &mut Details, object: Object, rng: &mut ChaCha8Rng) -> String {
    let id = unused_id(details, rng);
    details.objects.insert(id.clone(), object);
    id
}

impl LockKind {
    /// Bars the door, and puts what opens them at `spot`. That is had by winning the room's fight if `on_clear`.
    pub(super) fn add(
        &self,
        details: &mut Details,
        door: Pos,
        spot: Pos,
        on_clear: bool,
        rng: &mut ChaCha8Rng,
    ) {
        let object = |kind: &str, at: Pos| match self {
            LockKind::Named(name) => Object::new(kind, at).with("name", name.as_str()),
            LockKind::SmallKey | LockKind::Gate => Object::new(kind, at),
        };
        let barrier = if *self == LockKind::Gate { "gate" } else { "lock" };
        let id = add_object(details, object(barrier, door), rng);
        let opener = match self {
            LockKind::Gate => object("switch", spot).with("targets", Value::List(vec![Value::Text(id)])),
            LockKind::Named(_) | LockKind::SmallKey => object("key", spot),
        };
        add_object(details, if on_clear { opener.with("on_clear", true) } else { opener }, rng);
    }
}
