//! The part of a patch that changes details. It holds only those that differ, each under its key.

use std::collections::{BTreeMap, BTreeSet};

use crate::details::{Details, RoomDetails};
use crate::geometry::Pos;
use crate::note::Note;
use crate::object::Object;
use crate::transform::Transform;

/// What stood under a key, and what stands there afterwards.
#[derive(Clone, Debug, PartialEq)]
struct Change<T> {
    before: Option<T>,
    after: Option<T>,
}

impl<T: Clone + PartialEq> Change<T> {
    fn between(before: Option<&T>, after: Option<&T>) -> Option<Change<T>> {
        (before != after).then(|| Change { before: before.cloned(), after: after.cloned() })
    }

    fn inverse(&self) -> Change<T> {
        Change { before: self.after.clone(), after: self.before.clone() }
    }

    /// What `current` becomes, unless it is not what the change starts from.
    fn applied_to(&self, current: Option<T>) -> Result<Option<T>, Stale> {
        if current == self.before { Ok(self.after.clone()) } else { Err(Stale) }
    }

    fn memory(&self, of: impl Fn(&T) -> usize) -> usize {
        size_of::<Self>() + self.before.iter().chain(&self.after).map(of).sum::<usize>()
    }
}

/// Changes to things that are kept by id, with their places on the changed map.
#[derive(Clone, Debug, PartialEq)]
struct ChangesById<T>(Vec<(String, Change<T>)>);

impl<T> Default for ChangesById<T> {
    fn default() -> ChangesById<T> {
        ChangesById(Vec::new())
    }
}

impl<T: Clone + PartialEq> ChangesById<T> {
    fn between(before: &BTreeMap<String, T>, after: &BTreeMap<String, T>) -> ChangesById<T> {
        let ids = before.keys().chain(after.keys().filter(|&id| !before.contains_key(id)));
        let change = |id: &String| Change::between(before.get(id), after.get(id)).map(|it| (id.clone(), it));
        ChangesById(ids.filter_map(change).collect())
    }

    fn inverse(&self, move_back: impl Fn(&mut T)) -> ChangesById<T> {
        let undone = |(id, change): &(String, Change<T>)| {
            let mut inverse = change.inverse();
            inverse.before.iter_mut().chain(&mut inverse.after).for_each(&move_back);
            (id.clone(), inverse)
        };
        ChangesById(self.0.iter().map(undone).collect())
    }

    fn apply(&self, things: &mut BTreeMap<String, T>) -> Result<(), Stale> {
        for (id, change) in &self.0 {
            if let Some(thing) = change.applied_to(things.remove(id))? {
                things.insert(id.clone(), thing);
            }
        }
        Ok(())
    }

    fn memory(&self, of: impl Fn(&T) -> usize) -> usize {
        self.0.iter().map(|(id, change)| size_of_val(id) + id.len() + change.memory(&of)).sum()
    }
}

/// The details are no longer those that the patch was made for.
pub(super) struct Stale;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct DetailsPatch {
    name: Option<Change<String>>,
    mode: Option<Change<String>>,
    kit: Option<Change<String>>,
    boss: Option<Change<String>>,
    /// The numbers are kept as their bits, so that each equals itself.
    rules: Vec<(String, Change<u64>)>,
    /// By their places on the changed map.
    rooms: Vec<(Pos, Change<RoomDetails>)>,
    seed: Option<Change<u64>>,
    objects: ChangesById<Object>,
    notes: ChangesById<Note>,
}

impl DetailsPatch {
    /// What differs, apart from everything placed having moved by `shift`.
    pub(super) fn between(before: &Details, after: &Details, shift: Pos) -> DetailsPatch {
        if std::ptr::eq(before, after) && shift == Pos::ZERO {
            return DetailsPatch::default();
        }
        let moved = (shift != Pos::ZERO).then(|| before.clone().transformed(Transform::shift(shift)));
        let Details { name, mode, kit, boss, rooms, rules, seed, objects, notes } =
            moved.as_ref().unwrap_or(before);
        let rule_names: BTreeSet<&str> =
            rules.iter().chain(after.rules.iter()).map(|(name, _)| name).collect();
        let rule_change = |name: &str| {
            let [old, new] = [rules, &after.rules].map(|rules| rules.get(name).map(f64::to_bits));
            Some((name.to_owned(), Change::between(old.as_ref(), new.as_ref())?))
        };
        let places: BTreeSet<&Pos> = rooms.keys().chain(after.rooms.keys()).collect();
        let room_change = |at: &Pos| Some((*at, Change::between(rooms.get(at), after.rooms.get(at))?));
        DetailsPatch {
            seed: Change::between(seed.as_ref(), after.seed.as_ref()),
            objects: ChangesById::between(objects, &after.objects),
            notes: ChangesById::between(notes, &after.notes),
            name: Change::between(name.as_ref(), after.name.as_ref()),
            mode: Change::between(mode.as_ref(), after.mode.as_ref()),
            kit: Change::between(kit.as_ref(), after.kit.as_ref()),
            boss: Change::between(boss.as_ref(), after.boss.as_ref()),
            rules: rule_names.into_iter().filter_map(rule_change).collect(),
            rooms: places.into_iter().filter_map(room_change).collect(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == DetailsPatch::default()
    }

    /// The patch that undoes this one, on a map whose contents have moved back by `shift`.
    pub(super) fn inverse(&self, shift: Pos) -> DetailsPatch {
        DetailsPatch {
            seed: self.seed.as_ref().map(Change::inverse),
            objects: self.objects.inverse(|object| object.at = object.at - shift),
            notes: self.notes.inverse(|note| note.at = note.at - shift),
            name: self.name.as_ref().map(Change::inverse),
            mode: self.mode.as_ref().map(Change::inverse),
            kit: self.kit.as_ref().map(Change::inverse),
            boss: self.boss.as_ref().map(Change::inverse),
            rules: self.rules.iter().map(|(name, change)| (name.clone(), change.inverse())).collect(),
            rooms: self.rooms.iter().map(|(at, change)| (*at - shift, change.inverse())).collect(),
        }
    }

    /// After a failure, `details` are partly changed.
    pub(super) fn apply(&self, details: &mut Details) -> Result<(), Stale> {
        for (change, text) in [
            (&self.name, &mut details.name),
            (&self.mode, &mut details.mode),
            (&self.kit, &mut details.kit),
            (&self.boss, &mut details.boss),
        ] {
            if let Some(change) = change {
                *text = change.applied_to(text.take())?;
            }
        }
        for (name, change) in &self.rules {
            if let Some(bits) = change.applied_to(details.rules.remove(name).map(f64::to_bits))? {
                details.rules.set(name, f64::from_bits(bits));
            }
        }
        for (at, change) in &self.rooms {
            if let Some(room) = change.applied_to(details.rooms.remove(at))? {
                details.rooms.insert(*at, room);
            }
        }
        if let Some(change) = &self.seed {
            details.seed = change.applied_to(details.seed)?;
        }
        self.objects.apply(&mut details.objects)?;
        self.notes.apply(&mut details.notes)
    }

    /// The bytes that it holds outside itself.
    pub(super) fn memory(&self) -> usize {
        let name_length = |room: &RoomDetails| room.name.iter().chain(&room.theme).map(String::len).sum();
        let texts = [&self.name, &self.mode, &self.kit, &self.boss].into_iter().flatten();
        let texts = texts.map(|change| change.memory(String::len));
        let rules =
            self.rules.iter().map(|(name, change)| size_of_val(name) + name.len() + change.memory(|_| 0));
        let rooms = self.rooms.iter().map(|(at, change)| size_of_val(at) + change.memory(name_length));
        let by_id = self.objects.memory(Object::memory) + self.notes.memory(Note::memory);
        texts.chain(rules).chain(rooms).sum::<usize>() + by_id
    }
}
