//! The map: a grid of tiles, its art layers and its details.

use std::fmt;
use std::sync::Arc;

use ndarray::{Array2, ArrayView2};

use crate::art::ArtLayer;
use crate::details::Details;
use crate::error::{Error, ErrorKind};
use crate::geometry::{FilePos, Pos, Rect};
use crate::places::{Place, Places};
use crate::tile::Tile;
use crate::transform::Transform;

/// The most tiles that a map may have on a side.
pub const MAX_SIDE: i32 = 8192;

pub(crate) const EXPECTED_IDS: &str = "tiles are the whole numbers 0 to 7";

/// A dungeon map, from 1 to [`MAX_SIDE`] tiles a side.
///
/// Clones share their columns until one is changed, so handing a copy of even the largest map to
/// another thread takes microseconds.
pub struct Map {
    columns: Vec<Arc<[Tile]>>,
    layers: Vec<ArtLayer>,
    details: Arc<Details>,
    places: Places,
}

/// Maps are equal if their tiles, art and details are, wherever their files put them.
impl PartialEq for Map {
    fn eq(&self, other: &Map) -> bool {
        self.columns == other.columns && self.layers == other.layers && self.details == other.details
    }
}

impl Clone for Map {
    fn clone(&self) -> Map {
        Map {
            columns: self.columns.clone(),
            layers: self.layers.clone(),
            details: self.details.clone(),
            places: self.places.clone(),
        }
    }

    /// Skips the columns that are already shared, whose counts would each cost a trip to memory.
    fn clone_from(&mut self, source: &Map) {
        self.columns.truncate(source.columns.len());
        for (own, other) in self.columns.iter_mut().zip(&source.columns) {
            if !Arc::ptr_eq(own, other) {
                own.clone_from(other);
            }
        }
        self.columns.extend_from_slice(&source.columns[self.columns.len()..]);
        self.layers.clone_from(&source.layers);
        self.details.clone_from(&source.details);
        self.places.clone_from(&source.places);
    }
}

/// Checks a size read from a file before anything is allocated for it.
pub(crate) fn checked_size(width: u64, height: u64) -> Result<(usize, usize), Error> {
    if width == 0 || height == 0 {
        return Err(Error::damaged(format!("the map is {width} × {height}, so it has no tiles")));
    }
    if width.max(height) > MAX_SIDE as u64 {
        let message = format!("the map is {width} × {height}; the limit is {MAX_SIDE} tiles a side");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Ok((width as usize, height as usize))
}

impl Map {
    /// A map of void.
    pub fn new(width: i32, height: i32) -> Result<Map, Error> {
        let (width, height) = checked_size(width.max(0) as u64, height.max(0) as u64)?;
        Ok(Map::from_columns(vec![vec![Tile::Void; height].into(); width]))
    }

    /// A map whose tiles are asked for in scan order.
    pub fn from_fn(width: i32, height: i32, mut tile: impl FnMut(Pos) -> Tile) -> Result<Map, Error> {
        checked_size(width.max(0) as u64, height.max(0) as u64)?;
        Ok(Map::from_columns(
            (0..width).map(|x| (0..height).map(|y| tile(Pos::new(x, y))).collect()).collect(),
        ))
    }

    /// A map drawn as text, one [`Tile::symbol`] a tile. Short rows are filled up with void.
    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Map, Error> {
        let rows: Vec<_> = rows.into_iter().collect();
        let widest = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        let (width, height) = checked_size(widest as u64, rows.len() as u64)?;
        let by_ascii: [Option<Tile>; 128] = std::array::from_fn(|code| Tile::from_symbol(code as u8 as char));
        let mut columns = vec![vec![Tile::Void; height]; width];
        for (y, row) in rows.iter().enumerate() {
            for (x, symbol) in row.as_ref().chars().enumerate() {
                columns[x][y] = by_ascii.get(symbol as usize).copied().flatten().ok_or_else(|| {
                    let expected = "tiles are a space and # S . + B o %";
                    Error::not_a_tile(format!("{symbol:?}"), Pos::new(x as i32, y as i32), expected)
                })?;
            }
        }
        Ok(Map::from_columns(columns.into_iter().map(Arc::from).collect()))
    }

    /// The columns must be equally long and of a size that [`checked_size`] accepts.
    pub(crate) fn from_columns(columns: Vec<Arc<[Tile]>>) -> Map {
        Map { columns, layers: Vec::new(), details: Arc::default(), places: Places::default() }
    }

    /// A map from tile ids indexed `[x, y]`, as NumPy holds them.
    ///
    /// ```
    /// let map = formats::Map::from_array(ndarray::array![[1, 1], [2, 3], [1, 1]].view())?;
    /// assert_eq!((map.width(), map.height()), (3, 2));
    /// assert_eq!(map.to_array()[[1, 0]], 2);
    /// # Ok::<(), formats::Error>(())
    /// ```
    pub fn from_array<T: Copy + TryInto<u8> + fmt::Display>(ids: ArrayView2<'_, T>) -> Result<Map, Error> {
        let (width, height) = checked_size(ids.nrows() as u64, ids.ncols() as u64)?;
        let mut map = Map::new(width as i32, height as i32)?;
        for ((x, y), &id) in ids.indexed_iter() {
            let pos = Pos::new(x as i32, y as i32);
            let tile = id.try_into().ok().and_then(Tile::from_id);
            map.set(pos, tile.ok_or_else(|| Error::not_a_tile(id, pos, EXPECTED_IDS))?);
        }
        Ok(map)
    }

    /// The tile ids, indexed `[x, y]`.
    pub fn to_array(&self) -> Array2<u8> {
        Array2::from_shape_fn((self.columns.len(), self.columns[0].len()), |(x, y)| self.columns[x][y].id())
    }

    /// The map drawn as text, from the top row down.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        self.rows_of(|tile| tile.symbol() as u8).map(|row| String::from_utf8(row).expect("symbols are ASCII"))
    }

    pub(crate) fn tile_rows(&self) -> impl Iterator<Item = Vec<Tile>> {
        self.rows_of(|tile| tile)
    }

    /// The rows from the top down, with a value for each tile.
    fn rows_of<T>(&self, value: impl Fn(Tile) -> T) -> impl Iterator<Item = Vec<T>> {
        // Fetching a column's next cache line for every tile would be several times slower.
        const BAND: usize = 64;
        (0..self.columns[0].len()).step_by(BAND).flat_map(move |top| {
            let bottom = (top + BAND).min(self.columns[0].len());
            let mut band = vec![[Tile::Void; BAND]; self.columns.len()];
            for (part, column) in band.iter_mut().zip(&self.columns) {
                part[..bottom - top].copy_from_slice(&column[top..bottom]);
            }
            (0..bottom - top).map(|y| band.iter().map(|part| value(part[y])).collect()).collect::<Vec<_>>()
        })
    }

    /// Tiles from left to right.
    #[inline]
    pub fn width(&self) -> i32 {
        self.columns.len() as i32
    }

    /// Tiles from top to bottom.
    #[inline]
    pub fn height(&self) -> i32 {
        self.columns[0].len() as i32
    }

    /// All of the map.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(Pos::ZERO, self.width(), self.height())
    }

    /// The tile at `pos`. Everything outside the map is void.
    #[inline]
    pub fn tile(&self, pos: Pos) -> Tile {
        self.column(pos.x).get(pos.y as usize).copied().unwrap_or(Tile::Void)
    }

    /// The tiles of column `x` from the top down; none outside the map.
    #[inline]
    pub fn column(&self, x: i32) -> &[Tile] {
        self.columns.get(x as usize).map_or(&[], |column| column)
    }

    /// Changes one tile. A place outside the map is ignored.
    pub fn set(&mut self, pos: Pos, tile: Tile) {
        if self.tile(pos) != tile && self.bounds().contains(pos) {
            self.column_mut(pos.x)[pos.y as usize] = tile;
        }
    }

    /// Sets every tile of `area` that is inside the map.
    pub fn fill(&mut self, area: Rect, tile: Tile) {
        let area = area.intersection(self.bounds());
        if !area.is_empty() {
            for x in area.min.x..area.max.x {
                self.column_mut(x)[area.min.y as usize..area.max.y as usize].fill(tile);
            }
        }
    }

    pub(crate) fn column_mut(&mut self, x: i32) -> &mut [Tile] {
        Arc::make_mut(&mut self.columns[x as usize])
    }

    /// Its art layers, from the bottom up.
    pub fn layers(&self) -> &[ArtLayer] {
        &self.layers
    }

    /// The art layers, for changing. To be saved they must pass [`ArtLayer::check_all`].
    pub fn layers_mut(&mut self) -> &mut Vec<ArtLayer> {
        &mut self.layers
    }

    /// Lays each of a piece's art layers on this map's of that name, which is added if need be. Where the map can
    /// have no more, it goes on the highest that is not locked. A locked layer is never changed.
    pub fn lay_art(&mut self, piece: &Map, corner: Pos) {
        let (bounds, layers) = (self.bounds(), &mut self.layers);
        for laid in piece.layers() {
            let index = layers.iter().position(|layer| layer.name == laid.name).or_else(|| {
                if layers.len() < ArtLayer::most_on(bounds) {
                    layers.push(ArtLayer::new(&laid.name));
                    layers.last_mut()?.is_hidden = laid.is_hidden;
                }
                layers.iter().rposition(|layer| !layer.is_locked)
            });
            if let Some(layer) = index.map(|index| &mut layers[index]).filter(|layer| !layer.is_locked) {
                layer.cells.overlay(&laid.cells, bounds.shifted(-corner), corner);
            }
        }
    }

    /// The same tiles and details, with no art.
    #[must_use]
    pub fn without_layers(&self) -> Map {
        Map { layers: Vec::new(), ..self.clone() }
    }

    /// What it holds besides tiles, in words, such as "2 art layers".
    pub fn contents(&self) -> Vec<String> {
        let layers = match self.layers.len() {
            0 => None,
            1 => Some("1 art layer".to_owned()),
            count => Some(format!("{count} art layers")),
        };
        self.details.contents().into_iter().chain(layers).collect()
    }

    /// What the map holds besides tiles and art.
    pub fn details(&self) -> &Details {
        &self.details
    }

    /// The details, for changing.
    pub fn details_mut(&mut self) -> &mut Details {
        Arc::make_mut(&mut self.details)
    }

    /// Where its top left tile lies in a file whose grid has no edge, as an infinite Tiled map's has none.
    /// It follows the map as that grows or is cropped.
    pub fn file_origin(&self) -> Option<FilePos> {
        self.places.origin
    }

    /// Says where the map lies on such a grid, or with `None` that its file counts from its corner.
    pub fn set_file_origin(&mut self, origin: Option<FilePos>) {
        self.places = Places { origin, levels: origin.and(self.places.levels.take()) };
    }

    /// What the map's file calls the tile at `pos`.
    pub fn file_pos(&self, pos: Pos) -> FilePos {
        self.places.file_pos(pos)
    }

    /// The same for a message, which in an LDtk world names the level and counts from its corner.
    pub fn place(&self, pos: Pos) -> Place {
        self.places.of(pos)
    }

    /// All that [`file_pos`](Map::file_pos) and [`place`](Map::place) go by.
    pub fn places(&self) -> &Places {
        &self.places
    }

    /// Says where the map lies in its file, and among which levels.
    pub fn set_places(&mut self, places: Places) {
        self.places = places;
    }

    /// The part of the map under `frame`, with void where the frame overhangs. This crops, grows and
    /// shifts. Art and placed details move with their tiles.
    pub fn reframed(&self, frame: Rect) -> Result<Map, Error> {
        if frame == self.bounds() {
            return Ok(self.clone());
        }
        let mut framed = Map::new(frame.width(), frame.height())?;
        ArtLayer::check_count(self.layers.len(), frame)?;
        framed.layers =
            self.layers.iter().map(|layer| layer.with_cells(layer.cells.reframed(frame))).collect();
        let kept = frame.intersection(self.bounds());
        if !kept.is_empty() {
            let rows = kept.min.y as usize..kept.max.y as usize;
            let top = (kept.min.y - frame.min.y) as usize;
            for x in kept.min.x..kept.max.x {
                let source = &self.column(x)[rows.clone()];
                framed.column_mut(x - frame.min.x)[top..top + rows.len()].copy_from_slice(source);
            }
        }
        framed.details = Arc::new(self.details().clone().transformed(Transform::shift(-frame.min)));
        framed.places.clone_from(&self.places);
        framed.set_file_origin(self.file_origin().map(|origin| origin + frame.min));
        Ok(framed)
    }

    /// The map with x and y swapped.
    pub fn transposed(&self) -> Map {
        self.turned(Transform::TRANSPOSE)
    }

    /// The map flipped or turned, with its art and placed details. Its top left tile is at (0, 0) again afterwards.
    pub fn turned(&self, turn: Transform) -> Map {
        let mut columns: Vec<Arc<[Tile]>> =
            if turn.swaps_axes() { self.tile_rows().map(Arc::from).collect() } else { self.columns.clone() };
        let diagonal = turn.direction(Pos::new(1, 1));
        if diagonal.x < 0 {
            columns.reverse();
        }
        if diagonal.y < 0 {
            columns.iter_mut().for_each(|column| Arc::make_mut(column).reverse());
        }
        let into_place = turn.then(Transform::shift(-turn.rect(self.bounds()).min));
        Map {
            layers: self
                .layers
                .iter()
                .map(|layer| layer.with_cells(layer.cells.transformed(into_place)))
                .collect(),
            details: Arc::new(self.details().clone().transformed(into_place)),
            ..Map::from_columns(columns)
        }
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Map {} × {}, {:?}", self.width(), self.height(), self.details)?;
        self.layers.iter().try_for_each(|layer| writeln!(f, "{layer:?}"))?;
        self.rows().try_for_each(|row| writeln!(f, "|{row}|"))
    }
}
