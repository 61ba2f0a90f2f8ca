//! What the object palette offers: every kind, each species of enemy, and pairs that take two clicks.

use formats::{EnemyKind, Object, Pos};
use level::things::{Footing, KINDS, Kind};

use crate::words::capitalised;

/// Two objects that belong together. The first click places the one, and the next its partner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pair {
    LockAndKey,
    GateAndLever,
    Teleporters,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    pub label: String,
    pub group: &'static str,
    pub summary: &'static str,
    /// Its place means nothing.
    pub object: Object,
    pub(super) pair: Option<Pair>,
}

impl Preset {
    /// One that places copies of an object.
    pub fn like(object: Object) -> Preset {
        let (group, summary) = Kind::named(&object.kind).map_or(("", ""), |kind| (kind.group, kind.summary));
        Preset { label: capitalised(&crate::naming::noun(&object)), group, summary, object, pair: None }
    }

    pub fn is_pair(&self) -> bool {
        self.pair.is_some()
    }

    /// Whether it is painted, like tiles.
    pub fn is_ground_cover(&self) -> bool {
        Kind::named(&self.object.kind).is_some_and(|kind| kind.footing == Footing::GroundCover)
    }

    /// Whether every word that was typed is in its label, its group or its summary.
    pub fn matches(&self, search: &str) -> bool {
        let text =
            format!("{} {} {} {}", self.label, self.object.kind, self.group, self.summary).to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}

pub fn presets() -> Vec<Preset> {
    let plain = |kind: &str| Preset::like(Object::new(kind, Pos::ZERO));
    let pair = |pair, kind, label: &str, summary| Preset {
        label: label.to_owned(),
        group: "In two clicks",
        summary,
        pair: Some(pair),
        ..plain(kind)
    };
    let mut presets = vec![
        pair(Pair::LockAndKey, "lock", "Lock and key", "Click a door, and then where its key lies"),
        pair(Pair::GateAndLever, "gate", "Gate and lever", "Click a door, and then where its lever stands"),
        pair(Pair::Teleporters, "teleporter", "Teleporter pair", "Click both ends of a way there and back"),
    ];
    for kind in KINDS {
        if kind.name == "enemy" {
            let of_species =
                |species: &EnemyKind| Object::new("enemy", Pos::ZERO).with("species", species.species());
            presets.extend(EnemyKind::ALL.iter().map(of_species).map(Preset::like));
        } else {
            presets.push(plain(kind.name));
        }
    }
    presets
}
