//! The rule by which every part of a map is merged.

use formats::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Ours,
    Theirs,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Ours, Side::Theirs];

    pub fn name(self) -> &'static str {
        ["ours", "theirs"][self as usize]
    }

    /// Its own of a pair that has ours first.
    pub fn of<T>(self, pair: &[T; 2]) -> &T {
        &pair[self as usize]
    }
}

/// Something that the two sides changed in different ways.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    /// The tiles or the room concerned, in the merged map's coordinates.
    pub area: Option<Rect>,
    pub message: String,
}

/// One thing as each side has it, and as it was before they parted.
#[derive(Clone, Debug, PartialEq)]
pub struct Versions<T> {
    /// Usually one. There is none if both sides added the thing. There are several where two branches have
    /// each merged the other, and what they started from is itself in conflict.
    pub bases: Vec<T>,
    pub ours: T,
    pub theirs: T,
}

impl<T> Versions<T> {
    pub fn map<'a, U>(&'a self, mut part: impl FnMut(&'a T) -> U) -> Versions<U> {
        Versions {
            bases: self.bases.iter().map(&mut part).collect(),
            ours: part(&self.ours),
            theirs: part(&self.theirs),
        }
    }

    pub fn try_map<'a, U, E>(
        &'a self,
        mut part: impl FnMut(&'a T) -> Result<U, E>,
    ) -> Result<Versions<U>, E> {
        let bases = self.bases.iter().map(&mut part).collect::<Result<_, E>>()?;
        Ok(Versions { bases, ours: part(&self.ours)?, theirs: part(&self.theirs)? })
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &T> {
        self.bases.iter().chain([&self.ours, &self.theirs])
    }
}

impl<T: PartialEq + Clone> Versions<T> {
    /// The merged value, and whether it was in conflict.
    pub fn merged(&self, winner: Side) -> (T, bool) {
        let (value, is_conflict) = three_way(self.bases.iter(), &self.ours, &self.theirs, winner);
        (value.clone(), is_conflict)
    }
}

/// The value of the side that changed it; and whether both did, in different ways. Where the bases disagree
/// neither side can be said to have left it alone, so the two must agree.
pub(super) fn three_way<T: PartialEq>(
    mut bases: impl Iterator<Item = T>,
    ours: T,
    theirs: T,
    winner: Side,
) -> (T, bool) {
    let base = bases.next().filter(|first| bases.all(|other| other == *first));
    if ours == theirs || base.as_ref() == Some(&theirs) {
        (ours, false)
    } else if base.as_ref() == Some(&ours) {
        (theirs, false)
    } else {
        (if winner == Side::Ours { ours } else { theirs }, true)
    }
}
