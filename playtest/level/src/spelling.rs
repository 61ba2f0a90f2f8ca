//! Telling a slip of the fingers from a word of the user's own.

/// The known word that `word` is most likely a misspelling of. Slips rarely touch the first letter, and
/// without that test everyone's `rock` would be taken for a `lock`.
pub fn meant<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 64;
    let word = Some(word.trim().to_lowercase()).filter(|word| word.len() <= LONGEST_COMPARED)?;
    let alike = known.into_iter().filter(|other| other.len().abs_diff(word.len()) <= 2);
    let scored = alike
        .filter(|other| other.chars().next() == word.chars().next())
        .map(|other| (strsim::osa_distance(&word, other), other));
    let allowed_slips = |other: &str| if other.len() > 6 { 2 } else { 1 };
    scored.filter(|&(slips, other)| slips <= allowed_slips(other)).min().map(|(_, other)| other)
}
