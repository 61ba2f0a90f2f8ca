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
