//! Reading our JSON.

use serde_json::value::RawValue;

use super::stored::{FORMAT, Heading, StoredLayer, StoredMap, StoredRoom, StoredTileset, VERSION};
use crate::art::{ArtLayer, ArtTile, MAX_TILESETS_IN_LAYER};
use crate::details::{Details, RoomDetails};
use crate::difficulty_target::DifficultyTarget;
use crate::encounter::Encounter;
use crate::error::{Error, ErrorKind};
use crate::export::{KitFacts, MAX_CELL, TilesetFacts};
use crate::geometry::{Pos, Rect};
use crate::map::{EXPECTED_IDS, Map, checked_size};
use crate::note::Note;
use crate::object::{Object, Value};
use crate::overrides::RuleOverrides;
use crate::scene::TileId;
use crate::splice::range_in;
use crate::text::decode_text;
use crate::tile::Tile;

const WHAT: &str = "a Doppelforge map";
/// Besides the cells. A value takes many times more memory than text.
const MAX_VALUES: usize = 8_000_000;

/// One that is damaged, as by a merge, is still known.
pub(crate) fn is_ours(text: &str) -> bool {
    let has_signs = text.trim_start().starts_with('{') && text.contains(&format!("\"{FORMAT}\""));
    has_signs
        && match serde_json::from_str::<Heading>(text) {
            Ok(heading) => heading.format.as_deref() == Some(FORMAT),
            Err(error) => !error.is_data() && text.contains("\"format\""),
        }
}

/// Whether a file is a map in our own JSON. This is not part of the crate's API.
pub fn is_own_json(bytes: &[u8]) -> bool {
    is_ours(&decode_text(bytes))
}

/// With what the file knows of the map's kit.
pub(crate) fn read(text: &str) -> Result<(Map, KitFacts), Error> {
    check_heading(text)?;
    check_length(text)?;
    let mut stored: StoredMap = serde_json::from_str(text).map_err(|error| Error::of_json(&error, WHAT))?;
    let (width, height) = checked_size(stored.width, stored.height)?;
    let rows = Rows { text, bounds: Rect::new(Pos::ZERO, width as i32, height as i32) };

    let mut tiles = Vec::new();
    rows.for_each("`tiles`", &stored.tiles, |y, ids| {
        for (x, id) in (0..).zip(ids) {
            let tile = u8::try_from(id).ok().and_then(Tile::from_id);
            tiles.push(tile.ok_or_else(|| Error::not_a_tile(id, Pos::new(x, y), EXPECTED_IDS))?);
        }
        Ok(())
    })?;
    let mut map =
        Map::from_fn(width as i32, height as i32, |pos| tiles[pos.y as usize * width + pos.x as usize])?;

    stored.tilesets.sort_by_key(|tileset| tileset.first_id);
    check_tilesets(&stored.tilesets)?;
    ArtLayer::check_count(stored.layers.len(), rows.bounds)?;
    for layer in &stored.layers {
        map.layers_mut().push(art_layer(layer, &stored.tilesets, &rows)?);
    }
    ArtLayer::check_all(map.layers(), rows.bounds)?;

    let kit = KitFacts {
        cell: stored.tile_size.map_or(KitFacts::default().cell, u32::from).clamp(1, MAX_CELL),
        tilesets: stored.tilesets.drain(..).map(tileset_facts).collect(),
        kinds: std::mem::take(&mut stored.kinds.0),
    };
    *map.details_mut() = details(stored)?;
    Ok((map, kit))
}

fn check_heading(text: &str) -> Result<(), Error> {
    let heading: Heading = serde_json::from_str(text).map_err(|error| Error::of_json(&error, WHAT))?;
    if heading.format.as_deref() != Some(FORMAT) {
        return Err(Error::damaged(format!(
            "this is no map: it is neither Tiled's nor LDtk's, and lacks our \"format\": \"{FORMAT}\""
        )));
    }
    match heading.version.map(RawValue::get) {
        Some(version) if version.parse() != Ok(f64::from(VERSION)) => Err(Error::new(
            ErrorKind::Unsupported,
            format!("the map has format version {version:.20}, and this Doppelforge reads version {VERSION}"),
        )),
        _ => Ok(()),
    }
}

/// Counts before anything is built.
fn check_length(text: &str) -> Result<(), Error> {
    #[derive(serde::Deserialize)]
    struct Cells<'a> {
        #[serde(borrow)]
        tiles: Option<&'a RawValue>,
        layers: Option<&'a RawValue>,
    }
    let count = |text: &str, marks: &[u8]| text.bytes().filter(|byte| marks.contains(byte)).count();
    let Cells { tiles, layers } = serde_json::from_str(text).map_err(|error| Error::of_json(&error, WHAT))?;
    let cells: usize = [tiles, layers].into_iter().flatten().map(|part| count(part.get(), b",")).sum();
    let most_cells = 2 * (crate::map::MAX_SIDE as usize).pow(2);
    if count(text, b",{[") - cells > MAX_VALUES || cells > most_cells {
        let limits = format!("the limits are {most_cells} cells and {MAX_VALUES} other values");
        return Err(Error::new(ErrorKind::TooLarge, format!("the file holds too much JSON; {limits}")));
    }
    Ok(())
}

/// Reads grids of the map's size from the file's text.
struct Rows<'a> {
    text: &'a str,
    bounds: Rect,
}

impl Rows<'_> {
    fn for_each(
        &self,
        grid: &str,
        rows: &[&RawValue],
        mut visit: impl FnMut(i32, Vec<u32>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (width, height) = (self.bounds.width() as usize, self.bounds.height() as usize);
        if rows.len() != height {
            return Err(Error::damaged(format!("{grid} has {} rows, and `height` is {height}", rows.len())));
        }
        for (y, row) in (0..).zip(rows.iter().map(|row| row.get())) {
            let is_as_wide = row.bytes().filter(|&byte| byte == b',').count() + 1 == width;
            let cells: Option<Vec<u32>> = is_as_wide.then(|| serde_json::from_str(row).ok()).flatten();
            let unfit =
                || Error::damaged(format!("row {y} of {grid} is not a list of {width} whole numbers"));
            let cells = cells.filter(|cells| cells.len() == width).ok_or_else(unfit);
            cells.and_then(|cells| visit(y, cells)).map_err(|error| error.at(Some(self.place_of(row))))?;
        }
        Ok(())
    }

    fn place_of(&self, part: &str) -> (usize, usize) {
        let before = &self.text[..range_in(self.text, part).start];
        let line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }
}

/// They are in the order of their first ids.
fn check_tilesets(tilesets: &[StoredTileset]) -> Result<(), Error> {
    if tilesets.len() > MAX_TILESETS_IN_LAYER {
        return Err(Error::new(
            ErrorKind::TooLarge,
            format!("the map has over {MAX_TILESETS_IN_LAYER} tilesets"),
        ));
    }
    for (index, StoredTileset { name, first_id, .. }) in tilesets.iter().enumerate() {
        if !ArtTile::is_tileset_name(name) {
            return Err(Error::damaged(format!("{}, unlike {name:?}", ArtTile::TILESET_NAMES)));
        }
        if tilesets[..index].iter().any(|other| other.name == *name || other.first_id == *first_id) {
            return Err(Error::damaged(format!(
                "the tileset {name:?} has the name or the `first_id` of another"
            )));
        }
    }
    Ok(())
}

fn tileset_facts(stored: StoredTileset) -> (String, TilesetFacts) {
    let StoredTileset { name, image, columns, rows, margin, spacing, .. } = stored;
    (name, TilesetFacts { image, turned_image: None, columns, rows, margin, spacing })
}

fn art_layer(stored: &StoredLayer, tilesets: &[StoredTileset], rows: &Rows) -> Result<ArtLayer, Error> {
    let mut layer = ArtLayer::new(&stored.name);
    (layer.is_hidden, layer.is_locked) = (stored.hidden, stored.locked);
    let tile = |id: TileId| {
        let tileset = tilesets[..tilesets.partition_point(|tileset| tileset.first_id <= id.id())].last()?;
        Some(ArtTile::new(&tileset.name, id.id() - tileset.first_id)?.with_flips(id.flips()))
    };
    rows.for_each(&format!("the layer {:?}", stored.name), &stored.cells, |y, ids| {
        let cell = |(x, id): (i32, u32)| {
            let unknown = || Error::damaged(format!("{id} at {} is in none of the tilesets", Pos::new(x, y)));
            (id != 0).then(|| tile(TileId(id)).ok_or_else(unknown)).transpose()
        };
        let cells = (0..).zip(ids).map(cell).collect::<Result<Vec<_>, _>>()?;
        layer.cells.paint(Rect::new(Pos::new(0, y), rows.bounds.width(), 1), |pos| cells[pos.x as usize]);
        Ok(())
    })?;
    Ok(layer)
}

fn details(stored: StoredMap) -> Result<Details, Error> {
    let rules = stored.rules.0.into_iter().map(|(name, value)| (name, value.0));
    let StoredMap { name, mode, kit, boss, seed, .. } = stored;
    let mut details = Details {
        name,
        mode,
        kit,
        boss,
        seed,
        rules: RuleOverrides::of_values(rules)?,
        ..Details::default()
    };
    for object in stored.objects {
        let fields = object.fields.0.into_iter().map(|(name, value)| -> (String, Value) { (name, value.0) });
        let at = Pos::new(object.at.0, object.at.1);
        details
            .admit_object(object.id, Object { fields: fields.collect(), ..Object::new(object.kind, at) })?;
    }
    for note in stored.notes {
        let plain = Note::new(note.text, Pos::new(note.at.0, note.at.1));
        details.admit_note(note.id, Note { author: note.author, is_done: note.done, ..plain })?;
    }
    for room in stored.rooms {
        let (at, is_listed) = (Pos::new(room.at.0.into(), room.at.1.into()), room.listed);
        let set = room_details(room)?;
        if is_listed || set != RoomDetails::default() {
            details.admit_room(at, set)?;
        }
    }
    Ok(details)
}

fn room_details(stored: StoredRoom) -> Result<RoomDetails, Error> {
    let mut room = RoomDetails::default();
    (room.name, room.theme, room.pinned) = (stored.name, stored.theme, stored.pinned);
    room.target = stored.target.map(DifficultyTarget::new).transpose()?;
    if let Some(groups) = stored.encounter {
        let add = |all: Encounter, (species, &count): (&String, &u16)| all.with_species(species, count);
        room.encounter = Some(groups.0.iter().try_fold(Encounter::default(), add)?);
    }
    Ok(room)
}
