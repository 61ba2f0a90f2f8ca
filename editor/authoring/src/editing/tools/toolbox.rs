//! Which tool is in hand, and the settings that the tools share.

use std::sync::Arc;

use formats::{Map, Object, Pos, Rect, Tile};
use level::kit::Kit;
use level::things::Kinds;

use crate::editing::art::{ArtBrush, Pattern};
use crate::editing::objects::{Hand, Preset, presets};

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
    Objects,
    /// Takes hold of whole rooms, corridors and doors.
    EditRooms,
}

/// What a drag with [`Tool::EditRooms`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomMode {
    Move,
    Connect,
    Split,
    Merge,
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
    pub room_mode: RoomMode,
    /// Whether rectangles and ellipses are solid.
    pub filled: bool,
    pub mirror_left_right: bool,
    pub mirror_up_down: bool,
    /// Whether drawing past the edge makes the map larger.
    pub grows_map: bool,
    pub stamp: Option<Arc<Map>>,
    pub hand: Hand,
    pub art: ArtBrush,
    /// By how many tiles the pointer may miss an object, which far out is drawn larger than its tile.
    pub slack: i32,
    /// Those of the map that is worked on.
    pub kinds: Kinds,
}

impl Default for Toolbox {
    fn default() -> Toolbox {
        let kinds = Kit::built_in().kinds().clone();
        Toolbox {
            tool: Tool::Brush,
            tile: Tile::Wall,
            brush_size: 1,
            round_brush: false,
            cave_size: 7,
            corridor_width: 3,
            round_room: false,
            room_mode: RoomMode::Move,
            filled: true,
            mirror_left_right: false,
            mirror_up_down: false,
            grows_map: true,
            stamp: None,
            art: ArtBrush::default(),
            slack: 0,
            hand: presets(&kinds).into_iter().next().map(Hand::holding).unwrap_or_default(),
            kinds,
        }
    }
}

impl Toolbox {
    /// Chooses a tile, and takes up the brush if the tool in hand would not use it.
    pub fn choose_tile(&mut self, tile: Tile) {
        (self.tile, self.art.is_on) = (tile, false);
        self.take_up_drawing_tool();
    }

    pub fn choose_art(&mut self, pattern: Pattern) {
        self.art.pattern = Some(pattern);
        self.turn_to_art();
    }

    pub fn turn_to_art(&mut self) {
        self.art.is_on = true;
        self.take_up_drawing_tool();
    }

    /// Whether the tool in hand paints, erases or picks art in place of tiles.
    pub fn works_on_art(&self) -> bool {
        self.art.is_on && (self.tool.uses_tile() || matches!(self.tool, Tool::Eraser | Tool::Picker))
    }

    /// The size of the block of art that the brush or the line lays, if that is more than one tile.
    pub fn art_block(&self) -> Option<Pos> {
        self.art.block_size().filter(|_| self.art.is_on && matches!(self.tool, Tool::Brush | Tool::Line))
    }

    /// Takes up the tile at `end` or, while the tools paint art, the art from `start` to there.
    pub fn pick(&mut self, map: &Map, start: Pos, end: Pos) {
        if self.works_on_art() {
            self.art.pick(map, Rect::spanning(start, end));
            self.turn_to_art();
        } else {
            self.choose_tile(map.tile(end));
        }
    }

    fn take_up_drawing_tool(&mut self) {
        self.drop_cover();
        if !self.tool.uses_tile() {
            self.tool = Tool::Brush;
        }
    }

    pub fn choose_tool(&mut self, tool: Tool) {
        self.tool = tool;
        // Otherwise a click that was meant to select could split a room.
        self.room_mode = RoomMode::Move;
        // The tiles come back into the panel, so the brush must not go on painting pits.
        if !tool.uses_tile() {
            self.drop_cover();
        }
    }

    /// Ground cover is painted with the drawing tools, and all else is placed with the object tool.
    pub fn choose_preset(&mut self, preset: Preset) {
        match preset.is_ground_cover() {
            true if self.tool.uses_tile() => {}
            true => self.tool = Tool::Brush,
            false => self.tool = Tool::Objects,
        }
        self.art.is_on &= !preset.is_ground_cover();
        self.hand = Hand::holding(preset);
    }

    /// What the tool in hand paints in place of a tile.
    pub fn cover(&self) -> Option<&Object> {
        let preset = self.hand.preset().filter(|preset| self.tool.uses_tile() && preset.is_ground_cover())?;
        Some(&preset.object)
    }

    fn drop_cover(&mut self) {
        if self.hand.preset().is_some_and(Preset::is_ground_cover) {
            self.hand = Hand::default();
        }
    }

    /// Whether the work in hand is on objects rather than tiles.
    pub fn works_on_objects(&self) -> bool {
        self.tool == Tool::Objects || self.cover().is_some()
    }

    pub fn take_stamp(&mut self, piece: Map) {
        self.choose_tool(Tool::Stamp);
        self.stamp = Some(Arc::new(piece));
    }

    /// The size of the tool in hand, if it has one.
    pub fn size_mut(&mut self) -> Option<&mut i32> {
        match self.tool {
            _ if self.places_marker() || self.art_block().is_some() => None,
            Tool::Brush | Tool::Line | Tool::Eraser => Some(&mut self.brush_size),
            Tool::Cave => Some(&mut self.cave_size),
            Tool::Corridor | Tool::Door => Some(&mut self.corridor_width),
            Tool::EditRooms if matches!(self.room_mode, RoomMode::Connect | RoomMode::Split) => {
                Some(&mut self.corridor_width)
            }
            _ => None,
        }
    }

    /// Whether the tool in hand draws with the chosen tile, rather than with art or ground cover.
    pub fn paints_tiles(&self) -> bool {
        self.tool.uses_tile() && self.cover().is_none() && !self.art.is_on
    }

    /// Whether the next gesture places the spawn or the boss, which are one tile whatever the tool.
    pub fn places_marker(&self) -> bool {
        self.paints_tiles() && matches!(self.tile, Tile::Spawn | Tile::Boss)
    }

    /// Whether the tool follows every turn of the pointer, rather than only where it starts and ends.
    pub fn is_freehand(&self) -> bool {
        matches!(self.tool, Tool::Brush | Tool::Eraser | Tool::Cave) && !self.places_marker()
    }
}
