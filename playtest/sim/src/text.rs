//! Players' words, made short and safe to show in a window, a log or a terminal.

pub const MAX_NAME_CHARS: usize = 24;
pub const MAX_NOTE_CHARS: usize = 200;

pub fn name(typed: &str) -> String {
    one_line(typed, MAX_NAME_CHARS)
}

pub fn note(typed: &str) -> String {
    one_line(typed, MAX_NOTE_CHARS)
}

/// Control characters could drive a terminal, and direction marks could reorder the text around them.
pub fn one_line(typed: &str, max_chars: usize) -> String {
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let line: String =
        typed.trim().chars().take(max_chars).map(|c| if is_unsafe(c) { ' ' } else { c }).collect();
    line.trim().to_owned()
}

const TEAMMATE: &str = "Bot";

pub fn teammate_name(number: u16) -> String {
    format!("{TEAMMATE} {number}")
}

/// A recording knows a bot only by its name.
pub(crate) fn is_a_bots_name(name: &str) -> bool {
    let words: Vec<_> = name.split(' ').collect();
    let is_a_number = |word: &&str| word.parse::<u32>().is_ok();
    words.len() > 1 && words[0].eq_ignore_ascii_case(TEAMMATE) && words[1..].iter().all(is_a_number)
}
