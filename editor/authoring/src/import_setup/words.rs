//! The words in a name, by which its meaning is guessed.

/// In lower case and the singular: "SecretWalls_2" is "secret" and "wall".
pub(super) fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_small = false;
    for letter in name.chars().take(200) {
        if !letter.is_alphabetic() || follows_small && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|letter| letter.is_alphabetic()));
        follows_small = letter.is_lowercase();
    }
    let singular =
        |word: &str| word.strip_suffix('s').filter(|stem| !stem.ends_with('s')).unwrap_or(word).to_owned();
    spaced.split_whitespace().map(singular).collect()
}

/// Whether a name has one of these words, which are separated by spaces.
pub(super) fn says(name: &str, words: &str) -> bool {
    words_of(name).iter().any(|word| words.split(' ').any(|known| known == word))
}

/// The kinds of object that names suggest. An earlier row wins, so that an "enemy spawn" is no spawn.
const KINDS: [(&str, &str); 15] = [
    ("key", "key keycard"),
    ("boss", "boss"),
    ("enemy", "enemy enemie mob monster"),
    ("lever", "lever"),
    ("switch", "switch button plate"),
    ("teleporter", "teleporter teleport portal warp"),
    ("exit", "exit goal finish end stair"),
    ("spawn", "player hero spawn start starting"),
    ("chest", "chest treasure gold"),
    ("potion", "potion health heal heart medkit"),
    ("sign", "sign signpost"),
    ("spikes", "spike"),
    ("pit", "pit hole chasm"),
    ("crate", "crate barrel breakable"),
    ("door", "door doorway gate lock locked barrier"),
];

/// The name of a kind of object, or `spawn`, `boss` or `door`.
pub(super) fn kind_in(name: &str) -> Option<&'static str> {
    KINDS.iter().find(|(_, words)| says(name, words)).map(|&(kind, _)| kind)
}

pub(super) const SOLID: &str =
    "wall collision collide collider collidable solid block blocked blocking obstacle impassable";
/// Solid where they name a tile, though a layer with such a name may be anything.
pub(super) const SOLID_GROUND: &str = "water lava cliff rock brick fence tree mountain";
pub(super) const FLOOR: &str = "floor ground walkable path grass dirt sand carpet";
/// Of a layer that is drawn over or on the others, and changes nothing.
pub(super) const DECORATION: &str = "top over above overlay shadow deco decor decoration detail roof";
