//! Numbers and phrases as messages and labels spell them.

use formats::Tile;
use level::Rules;
use level::layout::{Layout, RoomId};
use sim::Harm;
use sim::trial::Estimate;

/// "1 room", "1,024 rooms", "2 enemies".
pub fn counted(count: usize, noun: &str) -> String {
    let mut digits = count.to_string();
    for comma in (1..digits.len().saturating_sub(2)).rev().step_by(3) {
        digits.insert(comma, ',');
    }
    match noun.strip_suffix("enemy") {
        _ if count == 1 => format!("{digits} {noun}"),
        Some(kind) => format!("{digits} {kind}enemies"),
        None if ["ch", "sh", "x"].iter().any(|ending| noun.ends_with(ending)) => format!("{digits} {noun}es"),
        None if noun.ends_with('s') => format!("{digits} {noun}"),
        None => format!("{digits} {noun}s"),
    }
}

/// Messages are worded to follow "error: " in a terminal, and a window starts a sentence with them.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A name from a file as a label: "On clear" for `on_clear`.
pub fn in_words(name: &str) -> String {
    capitalised(&name.replace('_', " "))
}

/// What a designer calls a tile. Files and programs know tile 6 as "reserved", after the original game's write-up.
pub fn tile_name(tile: Tile) -> &'static str {
    if tile == Tile::Reserved { "obstacle" } else { tile.name() }
}

/// "2:05".
pub fn clock(seconds: f32) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}

/// "Chamber 4".
pub fn kind_and_number(layout: &Layout, room: RoomId) -> String {
    format!("{} {room}", capitalised(layout.room(room).kind().name()))
}

/// The name that the designer gave the room, or else its kind and number.
pub fn room_name(layout: &Layout, room: RoomId) -> String {
    layout.name(room).map_or_else(|| kind_and_number(layout, room), str::to_owned)
}

/// "3 enemies".
pub fn enemy_count(layout: &Layout, room: RoomId) -> String {
    match layout.enemies(room) {
        0 => "no enemies".to_owned(),
        count => counted(count as usize, "enemy"),
    }
}

/// "35% ±4". The margin is rounded up, so that it never claims too much.
pub fn in_percent(estimate: Estimate) -> String {
    format!("{:.0}% ±{}", estimate.mean * 100.0, (estimate.margin * 100.0).ceil())
}

/// "knight 70%, slime 25%": the first few of the things that did the damage in a room.
pub fn causes(harms: &[(Harm, f32)], rules: &Rules) -> String {
    const MOST: usize = 3;
    let named = |&(harm, share): &(Harm, f32)| {
        format!("{} {:.0}%", harm.name(rules).replace('_', " "), share * 100.0)
    };
    harms.iter().take(MOST).map(named).collect::<Vec<_>>().join(", ")
}
