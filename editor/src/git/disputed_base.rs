//! The base of a merge whose own bases conflict.
//!
//! Two branches that have each merged the other have two merge bases. Git first merges those into one, and
//! keeps whatever the driver writes as the base of the real merge. For text that is a file with conflict
//! markers, which differs from both sides and so makes the real merge stop there too. No map can hold
//! markers, and any tile that stood in their place would pass for "unchanged" on one side and lose that
//! side's work. So the driver writes every way that the conflict could have been settled, one whole file
//! after another. Only the driver and `merge` read this, and no commit holds it.

/// The zero byte makes git treat it as binary.
const HEADING: &[u8] = b"\0Doppelforge: merge bases in conflict\n";
/// Each further merge base can double them.
const MAX_CANDIDATES: usize = 16;

/// One file as it is, or several as a disputed base. With too many to keep, it is a base that nothing is
/// known of, like that of a file which both sides added.
pub(crate) fn encode(mut candidates: Vec<Vec<u8>>) -> Vec<u8> {
    candidates.sort();
    candidates.dedup();
    if candidates.len() == 1 {
        return candidates.remove(0);
    }
    let mut bytes = HEADING.to_vec();
    for file in candidates.iter().filter(|_| candidates.len() <= MAX_CANDIDATES) {
        bytes.extend((file.len() as u64).to_le_bytes());
        bytes.extend(file);
    }
    bytes
}

pub(crate) fn is_disputed(file: &[u8]) -> bool {
    file.starts_with(HEADING)
}

/// The files that this one stands for: itself, unless it is disputed or empty.
pub(crate) fn candidates(file: &[u8]) -> Vec<&[u8]> {
    let Some(mut rest) = file.strip_prefix(HEADING) else {
        return if file.is_empty() { Vec::new() } else { vec![file] };
    };
    let mut candidates = Vec::new();
    while let Some((length, after)) = rest.split_first_chunk()
        && let Some((candidate, after)) = after.split_at_checked(u64::from_le_bytes(*length) as usize)
        && candidates.len() < MAX_CANDIDATES
    {
        candidates.push(candidate);
        rest = after;
    }
    candidates
}
