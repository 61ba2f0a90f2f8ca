//! Maps with objects, drawn as rows of text.

use formats::{Map, Object, Pos, Tile, Value};

const MARGIN: i32 = 2;

pub(crate) fn a(kind: &str) -> Object {
    Object::new(kind, Pos::ZERO)
}

pub(crate) fn targets(id: &str) -> Value {
    Value::List(vec![id.into()])
}

/// A letter of the legend puts its object on a door if it is a barrier, in the wall if it is at the drawing's
/// edge, and else on floor. The first of each letter has that letter for its id. The drawing begins at (2, 2).
pub(crate) fn scene(rows: &[&str], legend: &[(char, Object)]) -> Map {
    let (width, height) = (rows[0].len() as i32, rows.len() as i32);
    let mut map = Map::new(width + 2 * MARGIN, height + 2 * MARGIN).unwrap();
    for (y, row) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(row.chars()) {
            let at = Pos::new(x + MARGIN, y + MARGIN);
            let Some((_, object)) = legend.iter().find(|&&(letter, _)| letter == symbol) else {
                map.set(at, Tile::from_symbol(symbol).unwrap());
                continue;
            };
            let under = match object.kind.as_str() {
                "lock" | "gate" | "one-way" => Tile::Door,
                _ if x == 0 || y == 0 || x == width - 1 || y == height - 1 => Tile::Wall,
                _ => Tile::Floor,
            };
            map.set(at, under);
            let mut placed = Object::new(&object.kind, at);
            placed.fields.clone_from(&object.fields);
            let objects = &mut map.details_mut().objects;
            let is_first = !objects.contains_key(&symbol.to_string());
            objects.insert(if is_first { symbol.to_string() } else { format!("{symbol} at {at}") }, placed);
        }
    }
    map
}

/// A corridor along row 3, whose first symbol is in column 3.
pub(crate) fn strip(row: &str, legend: &[(char, Object)]) -> Map {
    let wall = "#".repeat(row.len() + 2);
    scene(&[&wall, &format!("#{row}#"), &wall], legend)
}
