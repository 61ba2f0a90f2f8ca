//! The RON map format: rows of text that look like the map, and all its details.

mod layers;
mod notes;
mod outline;
mod stored;
mod stored_encounter;
mod stored_object;

use std::io::{self, Write};
use std::ops::Range;

use ron::extensions::Extensions;

use crate::art::{ArtGrid, ArtLayer};
use crate::decoded::Decoded;
use crate::details::RoomDetails;
use crate::error::{Error, ErrorKind};
use crate::map::Map;
use crate::object::{MAX_OBJECTS, Object, Value};
use crate::splice::Splice;
pub use notes::{load_notes, save_notes};
use outline::Outline;
pub(crate) use outline::comment_lines;
use stored::{StoredMap, Versioned};

const NEWEST_VERSION: u32 = 2;

pub(crate) fn read(text: &str) -> Result<Decoded, Error> {
    let outline = Outline::of(text)?;
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    // A newer file may have fields that this release lacks, so its version is the better message.
    let stored = options.from_str::<StoredMap>(text).or_else(|error| {
        options.from_str::<Versioned>(text).map_or(Ok(()), |file| check_version(file.version))?;
        Err(Error::of_ron(&error))
    })?;
    check_version(stored.version)?;
    let mut map = Map::from_rows(&stored.tiles).map_err(|error| {
        let place = error.tiles().first().and_then(|&pos| outline.row_starts.line_and_column(pos));
        error.at(place)
    })?;
    let short_row = stored.tiles.iter().position(|row| row.len() < map.width() as usize);
    *map.layers_mut() = layers::read(&stored.layers, map.bounds(), &outline.art_row_starts)?;
    *map.details_mut() = stored.into_details()?;
    let mut decoded =
        Decoded { comments: outline.comments, row_starts: outline.row_starts, ..Decoded::new(map) };
    if let Some(y) = short_row {
        decoded.notes.push(format!("short rows, the first at y = {y}, were filled up with void"));
    }
    Ok(decoded)
}

fn check_version(version: u32) -> Result<(), Error> {
    if (1..=NEWEST_VERSION).contains(&version) {
        return Ok(());
    }
    let message = format!(
        "the map has format version {version}, and this Doppelforge reads versions 1 to {NEWEST_VERSION}"
    );
    Err(Error::new(ErrorKind::Unsupported, message))
}

/// The text with only its changed rows replaced, so that a layout by hand and the places of comments
/// stay. None if more than tiles and cells of art have changed.
pub(crate) fn updated(old: &str, map: &Map, comments: &[String]) -> Option<String> {
    let (before, Outline { rows, art_rows, .. }) = (read(old).ok()?, Outline::of(old).ok()?);
    let heading = |layer: &ArtLayer| layer.with_cells(ArtGrid::default());
    let only_tiles_differ = before.map.bounds() == map.bounds()
        && before.map.details() == map.details()
        && before.map.layers().iter().map(heading).eq(map.layers().iter().map(heading))
        && before.comments == comments;
    if !only_tiles_differ || rows.len() != map.height() as usize {
        return None;
    }
    let mut changed = changed_rows(&rows, before.map.rows(), map.rows());
    if before.map.layers() != map.layers() {
        // A layer that was written by hand may leave out its last rows.
        if art_rows.len() != map.layers().len() * rows.len() {
            return None;
        }
        let pairs = before.map.layers().iter().zip(map.layers());
        for (places, (old, new)) in
            art_rows.chunks(rows.len()).zip(pairs).filter(|(_, (old, new))| old != new)
        {
            let [old, new] = [old, new].map(|layer| layers::rows(&layer.cells, map.bounds()).ok());
            changed.extend(changed_rows(places, old?, new?));
        }
    }
    changed.sort_by_key(|(place, _)| place.start);
    let mut splice = Splice::of(old);
    for (place, row) in changed {
        splice.replace(place, &format!("\"{row}\""));
    }
    Some(splice.finish())
}

/// The rows that differ, each with its place in the file.
fn changed_rows(
    places: &[Range<usize>],
    old: impl IntoIterator<Item = String>,
    new: impl IntoIterator<Item = String>,
) -> Vec<(Range<usize>, String)> {
    let rows = places.iter().cloned().zip(old.into_iter().zip(new));
    rows.filter(|(_, (old, new))| old != new).map(|(place, (_, new))| (place, new)).collect()
}

fn fits_version_1(map: &Map) -> bool {
    let details = map.details();
    let is_plain = |room: &RoomDetails| {
        room.theme.is_none()
            && !room.pinned
            && room.target.is_none()
            && room.encounter.as_ref().is_none_or(|it| !it.has_other_species())
    };
    details.objects.is_empty()
        && details.notes.is_empty()
        && details.seed.is_none()
        && details.kit.is_none()
        && details.boss.is_none()
        && details.rooms.values().all(is_plain)
        && map.layers().is_empty()
}

/// Laid out by hand so that each room, rule, object and row is one line of a diff.
pub(crate) fn write(map: &Map, comments: &[String], out: &mut dyn Write) -> io::Result<()> {
    let quoted = |text: &str| ron::to_string(text).map_err(io::Error::other);
    let details = map.details();
    comments.iter().try_for_each(|comment| writeln!(out, "//{comment}"))?;
    // A map that uses nothing newer stays version 1, so that the members of a team can upgrade apart.
    let version = if fits_version_1(map) { 1 } else { 2 };
    writeln!(out, "(\n    version: {version},")?;
    for (field, text) in
        [("name", &details.name), ("mode", &details.mode), ("kit", &details.kit), ("boss", &details.boss)]
    {
        if let Some(text) = text {
            writeln!(out, "    {field}: {},", quoted(text)?)?;
        }
    }
    if let Some(seed) = details.seed {
        writeln!(out, "    seed: {seed},")?;
    }
    if !details.rules.is_empty() {
        writeln!(out, "    rules: {{")?;
        for (name, value) in details.rules.iter() {
            writeln!(out, "        {}: {value:?},", quoted(name)?)?;
        }
        writeln!(out, "    }},")?;
    }
    if !details.rooms.is_empty() {
        writeln!(out, "    rooms: [")?;
        for (anchor, room) in &details.rooms {
            write!(out, "        (at: {anchor}")?;
            if let Some(name) = &room.name {
                write!(out, ", name: {}", quoted(name)?)?;
            }
            if let Some(encounter) = room.encounter {
                write!(out, ", encounter: {}", stored_encounter::written(&encounter))?;
            }
            if let Some(theme) = &room.theme {
                write!(out, ", theme: {}", quoted(theme)?)?;
            }
            if let Some(target) = room.target {
                write!(out, ", target: {target}")?;
            }
            if room.pinned {
                write!(out, ", pinned: true")?;
            }
            writeln!(out, "),")?;
        }
        writeln!(out, "    ],")?;
    }
    if details.objects.len() > MAX_OBJECTS {
        return Err(io::Error::other(format!("the map has more than {MAX_OBJECTS} objects")));
    }
    if !details.objects.is_empty() {
        writeln!(out, "    objects: [")?;
        details.objects.iter().try_for_each(|(id, object)| write_object(id, object, out))?;
        writeln!(out, "    ],")?;
    }
    notes::write(&details.notes, out)?;
    writeln!(out, "    tiles: [")?;
    map.rows().try_for_each(|row| writeln!(out, "        \"{row}\","))?;
    writeln!(out, "    ],")?;
    layers::write(map.layers(), map.bounds(), out)?;
    writeln!(out, ")")
}

fn write_object(id: &str, object: &Object, out: &mut dyn Write) -> io::Result<()> {
    let [id, kind] = [id, &object.kind].map(Value::from);
    if !object.fields.values().all(Value::is_storable) {
        return Err(io::Error::other(format!("the object {id} holds a list in a list, or no finite number")));
    }
    write!(out, "        (id: {id}, kind: {kind}, at: {}", object.at)?;
    if !object.fields.is_empty() {
        let fields =
            object.fields.iter().map(|(name, value)| format!("{}: {value}", Value::from(name.as_str())));
        write!(out, ", fields: {{{}}}", fields.collect::<Vec<_>>().join(", "))?;
    }
    writeln!(out, "),")
}
