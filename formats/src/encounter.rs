//! The enemies that a designer puts in a room, counted by species.

use std::fmt;

use crate::error::{Error, ErrorKind};

/// Besides the built-in ones. The limits let an encounter be `Copy`.
const MAX_OTHER_SPECIES: usize = 12;
const MAX_NAME_BYTES: usize = 32;

/// The built-in species that an encounter can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum EnemyKind {
    /// Shoots arrows ahead of its target.
    Skeleton,
    /// Hops, and hurts where it lands.
    Slime,
    /// Fires scattered, wobbling shots.
    DarkSkeleton,
    /// Throws blades.
    Knight,
}

impl EnemyKind {
    /// Every kind.
    pub const ALL: &[EnemyKind] =
        &[EnemyKind::Skeleton, EnemyKind::Slime, EnemyKind::DarkSkeleton, EnemyKind::Knight];

    /// The kind's name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            EnemyKind::DarkSkeleton => "dark skeleton",
            _ => self.species(),
        }
    }

    /// Its name in files, and in [`Encounter::iter`].
    pub const fn species(self) -> &'static str {
        match self {
            EnemyKind::Skeleton => "skeleton",
            EnemyKind::Slime => "slime",
            EnemyKind::DarkSkeleton => "dark_skeleton",
            EnemyKind::Knight => "knight",
        }
    }
}

/// How many enemies of each species a room holds: the built-in ones, and up to twelve others by name.
///
/// ```
/// use formats::{Encounter, EnemyKind};
///
/// let encounter = Encounter::default().with(EnemyKind::Slime, 2).with_species("bat", 5)?;
/// assert_eq!(encounter.iter().collect::<Vec<_>>(), [("slime", 2), ("bat", 5)]);
/// # Ok::<(), formats::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Encounter {
    built_in: [u16; EnemyKind::ALL.len()],
    /// By name, then the unused ones, so that equal encounters are stored alike.
    others: [Group; MAX_OTHER_SPECIES],
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Group {
    name: [u8; MAX_NAME_BYTES],
    name_length: u8,
    count: u16,
}

impl Group {
    fn name(&self) -> &str {
        str::from_utf8(&self.name[..self.name_length.into()]).expect("it was copied from a whole string")
    }
}

impl Encounter {
    /// The same encounter with `count` enemies of this kind.
    #[must_use]
    pub fn with(mut self, kind: EnemyKind, count: u16) -> Encounter {
        self.built_in[kind as usize] = count;
        self
    }

    /// The same encounter with `count` enemies of the species that has this name in files.
    pub fn with_species(mut self, species: &str, count: u16) -> Result<Encounter, Error> {
        if let Some(&kind) = EnemyKind::ALL.iter().find(|kind| kind.species() == species) {
            return Ok(self.with(kind, count));
        }
        let too_large = |message: String| Error::new(ErrorKind::TooLarge, message);
        let mut group = Group { name_length: species.len() as u8, count, ..Group::default() };
        group
            .name
            .get_mut(..species.len())
            .ok_or_else(|| too_large(format!("a species' name is over {MAX_NAME_BYTES} bytes long")))?
            .copy_from_slice(species.as_bytes());

        let mut groups: Vec<Group> =
            self.others.into_iter().filter(|other| other.name() != species).collect();
        groups.push(group);
        groups.retain(|group| group.count > 0);
        if groups.len() > MAX_OTHER_SPECIES {
            return Err(too_large(format!(
                "an encounter has more than {MAX_OTHER_SPECIES} species besides the built-in ones"
            )));
        }
        groups.sort_by_key(|group| group.name);
        self.others = std::array::from_fn(|index| groups.get(index).copied().unwrap_or_default());
        Ok(self)
    }

    /// The enemies of one kind.
    pub fn count(self, kind: EnemyKind) -> u16 {
        self.built_in[kind as usize]
    }

    /// Each species that is present, by its name in files, with its count. The built-in ones come first.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u16)> {
        let built_in = EnemyKind::ALL.iter().map(|&kind| (kind.species(), self.built_in[kind as usize]));
        let others = self.others.iter().map(|group| (group.name(), group.count));
        built_in.chain(others).filter(|&(_, count)| count > 0)
    }

    /// The enemies of all species.
    pub fn total(self) -> u32 {
        let others = self.others.iter().map(|group| group.count);
        self.built_in.into_iter().chain(others).map(u32::from).sum()
    }

    pub(crate) fn has_other_species(&self) -> bool {
        self.others[0].count > 0
    }
}

impl fmt::Debug for Encounter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
