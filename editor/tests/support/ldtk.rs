//! LDtk projects from rows of text.

use serde_json::{Value, json};

pub(crate) const CELL: usize = 8;

/// `#` is a wall, `S` the player, `k` a red key, `L` a door that needs it, `b` a button for the door `G`, and `X`
/// the way out. The level's corner is at this cell of its world.
pub(crate) fn level(name: &str, [x, y]: [i32; 2], rows: &[&str]) -> Value {
    let (width, height) = (rows[0].len(), rows.len());
    let cells = || {
        rows.iter().enumerate().flat_map(|(y, row)| row.chars().enumerate().map(move |(x, it)| (x, y, it)))
    };
    let entity = |(x, y, symbol): (usize, usize, char)| {
        let field =
            |name, kind, value: Value| json!([{"__identifier": name, "__type": kind, "__value": value}]);
        let (class, fields) = match symbol {
            'S' => ("Player", json!([])),
            'k' => ("Item", field("type", "LocalEnum.Item", json!("RedKey"))),
            'L' => ("Door", field("lockedWith", "LocalEnum.Item", json!("RedKey"))),
            'G' => ("Door", field("lockedWith", "LocalEnum.Item", json!(null))),
            'b' => {
                ("Button", field("targets", "Array<EntityRef>", json!([{"entityIid": format!("{name}-G")}])))
            }
            'X' => ("Goal", json!([])),
            _ => return None,
        };
        // The player is two cells tall and stands on the bottom of its cell.
        let (pivot, tall) = if symbol == 'S' { ([0.5, 1.0], 2) } else { ([0.0, 0.0], 1) };
        let px = [(x as f64 + pivot[0]) * CELL as f64, (y as f64 + pivot[1]) * CELL as f64];
        Some(json!({
            "__identifier": class, "iid": format!("{name}-{symbol}"), "px": px, "__pivot": pivot,
            "width": CELL, "height": tall * CELL, "fieldInstances": fields,
        }))
    };
    let tile = |(x, y, symbol): (usize, usize, char)| {
        let number = usize::from(symbol == '#');
        json!({"px": [x * CELL, y * CELL], "src": [number * CELL, 0], "f": 0, "t": number, "d": [1, x], "a": 1})
    };
    json!({
        "identifier": name, "worldX": x * CELL as i32, "worldY": y * CELL as i32, "worldDepth": 0,
        "pxWid": width * CELL, "pxHei": height * CELL, "__bgColor": "#102030",
        "layerInstances": [
            {
                "__identifier": "Entities", "__type": "Entities", "__cWid": width, "__cHei": height,
                "__gridSize": CELL, "entityInstances": Value::from_iter(cells().filter_map(entity)),
            },
            {
                "__identifier": "Collisions", "__type": "IntGrid", "__cWid": width, "__cHei": height,
                "__gridSize": CELL, "layerDefUid": 2, "__tilesetDefUid": 1,
                "intGridCsv": Value::from_iter(cells().map(|(.., symbol)| u8::from(symbol == '#'))),
                "autoLayerTiles": Value::from_iter(cells().map(tile)),
            },
        ],
    })
}

/// Its tileset is `stone.png`.
pub(crate) fn project(layout: &str, levels: Vec<Value>) -> Value {
    json!({
        "jsonVersion": "1.5.3", "defaultGridSize": CELL, "worldLayout": layout, "levels": levels,
        "defs": {
            "layers": [{"uid": 2, "intGridValues": [{"value": 1, "identifier": "walls"}]}],
            "tilesets": [{"uid": 1, "identifier": "Stone", "relPath": "stone.png", "tileGridSize": CELL, "__cWid": 4}],
        },
    })
}
