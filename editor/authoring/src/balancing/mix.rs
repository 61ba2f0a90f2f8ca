//! The species that a room is to keep, and encounters that stay close to them.

use formats::Encounter;
use level::Level;
use level::kit::enemies::Species;
use level::layout::RoomId;
use level::things::Behaviour;

/// How a room that has no species of its own shares its enemies out among those that it is given.
const NEW_SHARES: [f32; 3] = [3.0, 2.0, 1.0];

/// Species by name, each with its share.
pub(super) struct Mix(Vec<(String, f32)>);

impl Mix {
    /// That of the room's encounter, or else of its placed enemies. Any other room takes some of the kit's species,
    /// which change with `turn`, so that one room is unlike the next.
    pub(super) fn of(level: &Level, room: RoomId, turn: u64) -> Mix {
        let things = level.layout.things();
        let mut placed = Encounter::default();
        for &enemy in things.enemies_in(room) {
            if let Behaviour::Enemy { species, .. } = &things[enemy].behaviour
                && level.rules.species.named(species).is_some_and(|known| !known.is_hidden)
            {
                placed = with_one_more(placed, species);
            }
        }
        if let Some(own) =
            level.layout.encounter(room).into_iter().chain([placed]).find(|own| own.total() > 0)
        {
            return Mix(own.iter().map(|(species, count)| (species.to_owned(), count.into())).collect());
        }
        let (mut left, mut turn) = (usual_species(level), turn);
        let picks = NEW_SHARES.into_iter().map_while(|share| {
            let choices = Some(left.len() as u64).filter(|&choices| choices > 0)?;
            let species = left.remove((turn % choices) as usize);
            turn = turn % choices + turn / choices;
            Some((species.to_owned(), share))
        });
        Mix(picks.collect())
    }

    pub(super) fn only(species: &str) -> Mix {
        Mix(vec![(species.to_owned(), 1.0)])
    }

    /// With enemies added or taken away, each time the one that leaves the shares truest.
    pub(super) fn resized(&self, mut encounter: Encounter, total: u32) -> Encounter {
        for _ in encounter.total()..total {
            let claim = |(species, share): &&(String, f32)| {
                share / (2.0 * f32::from(count_of(&encounter, species)) + 1.0)
            };
            let Some((species, _)) = self.0.iter().max_by(|a, b| claim(a).total_cmp(&claim(b))) else {
                break;
            };
            encounter = with_one_more(encounter, species);
        }
        for _ in total..encounter.total() {
            let claim =
                |&(species, count): &(&str, u16)| self.share_of(species) / (2.0 * f32::from(count) - 1.0);
            let weakest = encounter.iter().min_by(|a, b| claim(a).total_cmp(&claim(b)));
            encounter = weakest.map_or(encounter, |(species, _)| with_one_fewer(encounter, species));
        }
        encounter
    }

    fn share_of(&self, name: &str) -> f32 {
        self.0.iter().find(|(species, _)| species == name).map_or(0.0, |&(_, share)| share)
    }

    /// The encounters that differ by one enemy, swapped or else added or taken away. Those that bring in one of
    /// the `others` come last.
    pub(super) fn variations(
        &self,
        encounter: Encounter,
        wants_more: bool,
        others: &[&str],
    ) -> Vec<Encounter> {
        let fewer: Vec<_> = encounter.iter().map(|(species, _)| with_one_fewer(encounter, species)).collect();
        let mut variations = if wants_more { Vec::new() } else { fewer.clone() };
        for newcomer in self.0.iter().map(|(species, _)| species.as_str()).chain(others.iter().copied()) {
            variations.extend(fewer.iter().map(|&rest| with_one_more(rest, newcomer)));
            variations.extend(wants_more.then(|| with_one_more(encounter, newcomer)));
        }
        variations
    }
}

/// Those that the game puts in rooms by itself, or if there are none, all that can be placed.
pub(super) fn usual_species(level: &Level) -> Vec<&str> {
    let listed = level.rules.species.listed();
    let has_shares = listed.clone().any(|species| species.share > 0);
    let is_usual = |species: &&Species| species.share > 0 || !has_shares;
    listed.filter(is_usual).map(|species| species.name.as_str()).collect()
}

fn count_of(encounter: &Encounter, name: &str) -> u16 {
    encounter.iter().find(|&(species, _)| species == name).map_or(0, |(_, count)| count)
}

/// It stays as it is if it can hold no more species.
fn with_one_more(encounter: Encounter, species: &str) -> Encounter {
    encounter.with_species(species, count_of(&encounter, species).saturating_add(1)).unwrap_or(encounter)
}

fn with_one_fewer(encounter: Encounter, species: &str) -> Encounter {
    encounter.with_species(species, count_of(&encounter, species).saturating_sub(1)).unwrap_or(encounter)
}
