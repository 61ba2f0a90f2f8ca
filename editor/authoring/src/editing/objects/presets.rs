//! What the object palette offers: every kind, each species of enemy, and pairs that take two clicks.

use formats::{Object, Pos};
use level::Rules;
use level::kit::enemies::{Effect, Moves, Species};
use level::things::Kinds;

use crate::words::capitalised;

/// More get a group of their own, at the end, so that they do not bury the other kinds.
const MOST_ENEMIES_AMONG_OTHERS: usize = 12;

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
    pub group: String,
    pub summary: String,
    /// Its place means nothing.
    pub object: Object,
    pub(super) pair: Option<Pair>,
    is_ground_cover: bool,
}

impl Preset {
    /// One that places copies of an object.
    pub fn like(object: Object, kinds: &Kinds) -> Preset {
        let kind = kinds.of(&object);
        Preset {
            label: capitalised(&crate::naming::noun(&object)),
            group: kind.map(|kind| kind.group.clone()).unwrap_or_default(),
            summary: kind.map(|kind| kind.summary.clone()).unwrap_or_default(),
            is_ground_cover: kinds.is_ground_cover(&object),
            object,
            pair: None,
        }
    }

    /// If it places an enemy, with a summary that begins with how that one fights.
    #[must_use]
    pub fn described(mut self, rules: &Rules) -> Preset {
        let name = self.object.field("species").and_then(|name| name.as_text());
        if let Some(species) = name.and_then(|name| rules.species.named(name)) {
            self.summary = format!("{}. {}", how_it_fights(species), self.summary);
        }
        self
    }

    pub fn is_pair(&self) -> bool {
        self.pair.is_some()
    }

    /// Whether it is painted, like tiles.
    pub fn is_ground_cover(&self) -> bool {
        self.is_ground_cover
    }

    /// Whether every word that was typed is in its label, its group or its summary.
    pub fn matches(&self, search: &str) -> bool {
        let text =
            format!("{} {} {} {}", self.label, self.object.kind, self.group, self.summary).to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}

fn how_it_fights(species: &Species) -> &'static str {
    let Some(phase) = species.phases.first() else { return "Does nothing" };
    let shoots = phase.attacks.iter().any(|attack| matches!(attack.effect, Effect::Shots(_)));
    match phase.moves {
        Moves::Hop(_) => "Hops at players",
        Moves::Charge { .. } => "Charges at players",
        Moves::Chase => "Chases players",
        _ if shoots => "An archer: shoots from a distance",
        _ => "Does not shoot",
    }
}

pub fn presets(kinds: &Kinds) -> Vec<Preset> {
    let plain = |kind: &str| Preset::like(Object::new(kind, Pos::ZERO), kinds);
    let pair = |pair, kind, label: &str, summary: &str| Preset {
        label: label.to_owned(),
        group: "In two clicks".to_owned(),
        summary: summary.to_owned(),
        pair: Some(pair),
        ..plain(kind)
    };
    let mut presets = vec![
        pair(Pair::LockAndKey, "lock", "Lock and key", "Click a door, and then where its key lies"),
        pair(Pair::GateAndLever, "gate", "Gate and lever", "Click a door, and then where its lever stands"),
        pair(Pair::Teleporters, "teleporter", "Teleporter pair", "Click both ends of a way there and back"),
    ];
    let of_species =
        |name: &String| Preset::like(Object::new("enemy", Pos::ZERO).with("species", name.as_str()), kinds);
    let mut enemies: Vec<Preset> = kinds.species().iter().map(of_species).collect();
    for kind in kinds.iter() {
        if kind.name != "enemy" {
            presets.push(plain(&kind.name));
        } else if enemies.len() <= MOST_ENEMIES_AMONG_OTHERS {
            presets.append(&mut enemies);
        }
    }
    presets.push(Preset {
        summary: "Looks like wall, and breaks like a crate. Paint it across a way that should be hidden"
            .to_owned(),
        ..Preset::like(Object::new("crate", Pos::ZERO).with("looks_like_wall", true), kinds)
    });
    presets.extend(enemies.into_iter().map(|enemy| Preset { group: "Enemies".to_owned(), ..enemy }));
    // A kit's kind may join an earlier group.
    let groups: Vec<String> = presets.iter().map(|preset| preset.group.clone()).collect();
    presets.sort_by_cached_key(|preset| groups.iter().position(|group| *group == preset.group));
    presets
}
