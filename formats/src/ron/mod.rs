//! The RON map format: rows of text that look like the map, and all its details.

mod outline;
mod stored;

use std::io::{self, Write};

use ron::extensions::Extensions;

use crate::{Encounter, EnemyKind, Error, ErrorKind, Loaded, Map, Pos};
use outline::Outline;
use stored::{StoredMap, Versioned};

const VERSION: u32 = 1;
/// A map needs five levels.
const MAX_NESTING: usize = 16;

pub(crate) fn read(text: &str) -> Result<Loaded, Error> {
    let outline = Outline::of(text)?;
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    // A newer file may have fields that this release lacks, so its version is the better message.
    let stored = options.from_str::<StoredMap>(text).or_else(|error| {
        options.from_str::<Versioned>(text).map_or(Ok(()), |file| check_version(file.version))?;
        Err(Error::of_ron(&error))
    })?;
    check_version(stored.version)?;
    let mut map = Map::from_rows(&stored.tiles).map_err(|error| {
        let place = error.tiles().first().and_then(|&pos| locate(&outline.row_starts, pos));
        error.at(place)
    })?;
    let short_row = stored.tiles.iter().position(|row| row.len() < map.width() as usize);
    *map.details_mut() = stored.into_details()?;
    let mut loaded = Loaded::new(map);
    if let Some(y) = short_row {
        loaded.notes.push(format!("short rows, the first at y = {y}, were filled up with void"));
    }
    loaded.style = loaded.style.comments(outline.comments);
    loaded.row_starts = outline.row_starts;
    Ok(loaded)
}

fn check_version(version: u32) -> Result<(), Error> {
    if version == VERSION {
        return Ok(());
    }
    let message =
        format!("the map has format version {version}, and this Doppelforge reads version {VERSION}");
    Err(Error::new(ErrorKind::Unsupported, message))
}

pub(crate) fn locate(row_starts: &[(usize, usize)], pos: Pos) -> Option<(usize, usize)> {
    let &(line, column) = row_starts.get(usize::try_from(pos.y).ok()?)?;
    Some((line, column + usize::try_from(pos.x).ok()?))
}

/// Laid out by hand so that each room, rule and row is one line of a diff.
pub(crate) fn write(map: &Map, comments: &[String], out: &mut dyn Write) -> io::Result<()> {
    let quoted = |text: &str| ron::to_string(text).map_err(io::Error::other);
    let details = map.details();
    comments.iter().try_for_each(|comment| writeln!(out, "//{comment}"))?;
    writeln!(out, "(\n    version: {VERSION},")?;
    for (field, text) in [("name", &details.name), ("mode", &details.mode)] {
        if let Some(text) = text {
            writeln!(out, "    {field}: {},", quoted(text)?)?;
        }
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
                write!(out, ", encounter: ({})", encounter_fields(encounter))?;
            }
            writeln!(out, "),")?;
        }
        writeln!(out, "    ],")?;
    }
    writeln!(out, "    tiles: [")?;
    map.rows().try_for_each(|row| writeln!(out, "        \"{row}\","))?;
    writeln!(out, "    ],\n)")
}

fn encounter_fields(encounter: Encounter) -> String {
    let present = EnemyKind::ALL.iter().filter(|&&kind| encounter.count(kind) > 0);
    let fields = present.map(|&kind| format!("{}: {}", kind.name().replace(' ', "_"), encounter.count(kind)));
    fields.collect::<Vec<_>>().join(", ")
}
