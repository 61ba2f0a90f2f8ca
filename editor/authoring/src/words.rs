//! Numbers and phrases as messages and labels spell them.

/// "1 room", "1,024 rooms", "2 enemies".
pub fn counted(count: usize, noun: &str) -> String {
    let mut digits = count.to_string();
    for comma in (1..digits.len().saturating_sub(2)).rev().step_by(3) {
        digits.insert(comma, ',');
    }
    match (count, noun.strip_suffix("enemy")) {
        (1, _) => format!("{digits} {noun}"),
        (_, Some(kind)) => format!("{digits} {kind}enemies"),
        (_, None) => format!("{digits} {noun}s"),
    }
}

/// Messages are worded to follow "error: " in a terminal, and a window starts a sentence with them.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
