//! Which tool is in hand, and the settings that the tools share.

use std::sync::Arc;

use formats::{Map, Tile};

pub const MAX_BRUSH_SIZE: i32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
pub enum Tool {
    Room,
    Cave,
    Corridor,
    Door,
    Brush,
    Line,
    Rectangle,
    Ellipse,
    Bucket,
    Eraser,
    Picker,
    Select,
    Wand,
    Stamp,
}

impl Tool {
    pub const ALL: &[Tool] = <Tool as strum::VariantArray>::VARIANTS;

    /// Whether it draws with the tile chosen in the palette.
    pub fn uses_tile(self) -> bool {
        matches!(self, Tool::Brush | Tool::Line | Tool::Rectangle | Tool::Ellipse | Tool::Bucket)
    }

    pub fn selects(self) -> bool {
        matches!(self, Tool::Select | Tool::Wand)
    }
}

/// The modifier keys that are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    pub shift: bool,
    pub control: bool,
}

/// The tool in hand and how it is set, which stay the same from map to map.
#[derive(Clone, Debug, PartialEq)]
pub struct Toolbox {
    pub tool: Tool,
    pub tile: Tile,
    pub brush_size: i32,
    pub round_brush: bool,
    pub cave_size: i32,
    pub corridor_width: i32,
    pub round_room: bool,
    /// Whether rectangles and ellipses are solid.
    pub filled: bool,
    pub mirror_left_right: bool,
    pub mirror_up_down: bool,
    /// Whether drawing past the edge makes the map larger.
    pub grows_map: bool,
    pub stamp: Option<Arc<Map>>,
}

impl Default for Toolbox {
    fn default() -> Toolbox {
        Toolbox {
            tool: Tool::Brush,
            tile: Tile::Wall,
            brush_size: 1,
            round_brush: false,
            cave_size: 7,
            corridor_width: 3,
            round_room: false,
            filled: true,
            mirror_left_right: false,
            mirror_up_down: false,
            grows_map: true,
            stamp: None,
        }
    }
}

impl Toolbox {
    /// Chooses a tile, and takes up the brush if the tool in hand would not use it.
    pub fn choose_tile(&mut self, tile: Tile) {
        self.tile = tile;
        if !self.tool.uses_tile() {
            self.tool = Tool::Brush;
        }
    }

    pub fn take_stamp(&mut self, piece: Map) {
        (self.tool, self.stamp) = (Tool::Stamp, Some(Arc::new(piece)));
    }

    /// The size of the tool in hand, if it has one.
    pub fn size_mut(&mut self) -> Option<&mut i32> {
        match self.tool {
            _ if self.places_marker() => None,
            Tool::Brush | Tool::Line | Tool::Eraser => Some(&mut self.brush_size),
            Tool::Cave => Some(&mut self.cave_size),
            Tool::Corridor | Tool::Door => Some(&mut self.corridor_width),
            _ => None,
        }
    }

    /// Whether the next gesture places the spawn or the boss, which are one tile whatever the tool.
    pub fn places_marker(&self) -> bool {
        self.tool.uses_tile() && matches!(self.tile, Tile::Spawn | Tile::Boss)
    }

    /// Whether the tool follows every turn of the pointer, rather than only where it starts and ends.
    pub fn is_freehand(&self) -> bool {
        matches!(self.tool, Tool::Brush | Tool::Eraser | Tool::Cave) && !self.places_marker()
    }
}
