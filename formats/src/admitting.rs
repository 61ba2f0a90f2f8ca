//! Adding what a file lists to a map's details, within the limits that every format shares.

use std::collections::BTreeMap;

use crate::details::{Details, RoomDetails};
use crate::error::{Error, ErrorKind};
use crate::geometry::Pos;
use crate::note::{MAX_NOTES, Note};
use crate::object::{MAX_OBJECTS, Object};

/// Far enough for anything that has fallen off a cropped map, and near enough that sums of places never overflow.
const FARTHEST: i32 = 1 << 20;

pub(crate) fn checked_place(noun: &str, id: &str, (x, y): (i32, i32)) -> Result<Pos, Error> {
    if [x, y].iter().any(|place| !(-FARTHEST..=FARTHEST).contains(place)) {
        let message =
            format!("the {noun} {id:?} is at ({x}, {y}); the limit is {FARTHEST} tiles from the map");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Ok(Pos::new(x, y))
}

impl Details {
    pub(crate) fn admit_object(&mut self, id: String, object: Object) -> Result<(), Error> {
        checked_place("object", &id, (object.at.x, object.at.y))?;
        admit(&mut self.objects, MAX_OBJECTS, "objects", id, object)
    }

    pub(crate) fn admit_note(&mut self, id: String, note: Note) -> Result<(), Error> {
        checked_place("note", &id, (note.at.x, note.at.y))?;
        admit(&mut self.notes, MAX_NOTES, "notes", id, note)
    }

    pub(crate) fn admit_room(&mut self, at: Pos, room: RoomDetails) -> Result<(), Error> {
        if [at.x, at.y].into_iter().any(|place| i16::try_from(place).is_err()) {
            return Err(Error::new(ErrorKind::TooLarge, format!("a room at {at} is too far from the map")));
        }
        match self.rooms.insert(at, room) {
            Some(_) => Err(Error::damaged(format!("two entries in `rooms` are both at {at}"))),
            None => Ok(()),
        }
    }
}

fn admit<T>(
    all: &mut BTreeMap<String, T>,
    most: usize,
    nouns: &str,
    id: String,
    new: T,
) -> Result<(), Error> {
    if all.len() == most {
        return Err(Error::new(
            ErrorKind::TooLarge,
            format!("the map has more {nouns} than the limit of {most}"),
        ));
    }
    if all.contains_key(&id) {
        return Err(Error::damaged(format!("two {nouns} have the id {id:?}")));
    }
    all.insert(id, new);
    Ok(())
}
