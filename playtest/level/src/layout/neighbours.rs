//! Which rooms share a door.

use super::doors::{Door, Doors};
use super::room::RoomId;

pub struct Neighbours<'a> {
    doors: &'a Doors,
    /// Each room with each of its doors, in order.
    contacts: Vec<(RoomId, u32)>,
}

impl<'a> Neighbours<'a> {
    pub(super) fn of(doors: &'a Doors) -> Neighbours<'a> {
        let contacts_of = |door: Door<'a>| door.rooms().iter().map(move |&room| (room, door.index()));
        let mut contacts: Vec<_> = doors.iter().flat_map(contacts_of).collect();
        contacts.sort_unstable();
        Neighbours { doors, contacts }
    }

    /// In order.
    pub fn of_room(&self, room: RoomId) -> Vec<RoomId> {
        let from_here = &self.contacts[self.contacts.partition_point(|&(other, _)| other < room)..];
        let doors = from_here.iter().take_while(|&&(other, _)| other == room);
        let rooms = doors.flat_map(|&(_, door)| self.doors.get(door).joined_rooms());
        let mut rooms: Vec<_> = rooms.copied().filter(|&other| other != room).collect();
        rooms.sort_unstable();
        rooms.dedup();
        rooms
    }
}
