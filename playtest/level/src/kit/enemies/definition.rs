//! What is said of one species: by the kit, by the species that it is like, and by game numbers.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::filled::{Common, Filled};
use super::property::{Properties, Property, PropertyType, PropertyValue};
use super::tables::{PartKind, is_threshold};
use crate::kit::sprite::SpriteDef;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Definition {
    pub(super) name: String,
    /// The first is the species' own. The others are in the order written.
    pub(super) parts: Vec<Part>,
    /// Game numbers that stand for others: `interval` for `arrow.interval`.
    pub(super) short_names: BTreeMap<String, Vec<String>>,
    /// What it would be if the kit's text said nothing of it but `like`.
    pub(super) inherited: Option<Arc<Definition>>,
}

/// The species' own properties, a phase's, an attack's, or what a phase says of an attack.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Part {
    pub(super) phase: Option<String>,
    pub(super) attack: Option<String>,
    /// Its name, as the text spells it.
    pub(super) key: String,
    pub(super) given: Properties,
    /// Those of `given` that stand in the kit's own text of this species.
    pub(super) written: Vec<&'static str>,
    /// The attack ends with this phase.
    pub(super) stops: bool,
}

impl Part {
    pub(super) fn kind(&self) -> PartKind {
        match (&self.phase, &self.attack) {
            (_, Some(_)) => PartKind::Attack,
            (Some(_), None) => PartKind::Phase,
            (None, None) => PartKind::Species,
        }
    }

    pub(super) fn set(&mut self, name: &'static str, value: PropertyValue) {
        if is_threshold(name) {
            self.given.retain(|other, _| !is_threshold(other));
        }
        self.given.insert(name, value);
    }

    /// A property's game number, without the species: `angry.ring.shots`.
    pub(super) fn dotted(&self, property: &str) -> String {
        let steps = self.phase.iter().chain(&self.attack).map(String::as_str);
        steps.chain([property]).collect::<Vec<_>>().join(".")
    }

    /// The greatest share of health at which this phase has begun.
    pub(super) fn threshold(&self) -> f32 {
        let given = |name| self.given.get(name).and_then(PropertyValue::as_number);
        given("at").or(given("below").map(f32::next_down)).unwrap_or(f32::INFINITY)
    }
}

impl Definition {
    pub(super) fn blank(name: &str) -> Definition {
        Definition {
            name: name.to_owned(),
            parts: vec![Part::default()],
            short_names: BTreeMap::new(),
            inherited: None,
        }
    }

    pub(super) fn find(&self, phase: Option<&str>, attack: Option<&str>) -> Option<usize> {
        self.parts.iter().position(|part| part.phase.as_deref() == phase && part.attack.as_deref() == attack)
    }

    /// The species' own part, and then its phases in the order in which they come.
    pub(super) fn phases(&self) -> Vec<&Part> {
        let mut phases: Vec<_> = self.parts.iter().filter(|part| part.attack.is_none()).collect();
        phases.sort_by(|a, b| b.threshold().total_cmp(&a.threshold()));
        phases
    }

    /// Each once, in the order written.
    pub(super) fn attack_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for name in self.parts.iter().filter_map(|part| part.attack.as_deref()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// An attack, or else the species itself, as each of [`Definition::phases`] leaves it, and whether it is in
    /// use there. Until its phase comes, an attack is as it is first written.
    pub(super) fn through_phases<'a>(
        &'a self,
        attack: Option<&str>,
        common: &'a Common,
    ) -> Vec<(Filled<'a>, bool)> {
        let first = self.parts.iter().find(|part| part.attack.as_deref() == attack && !part.stops);
        let (mut given, mut is_in_use) = (first.map(|part| part.given.clone()).unwrap_or_default(), false);
        let after = |phase: &Part| {
            let kind = if attack.is_some() { PartKind::Attack } else { phase.kind() };
            if kind == PartKind::Phase {
                given.retain(|name, _| kind.property(name).is_some() && !is_threshold(name));
            }
            if let Some(part) = self.find(phase.phase.as_deref(), attack).map(|index| &self.parts[index]) {
                given.extend(part.given.clone());
                is_in_use = !part.stops;
            }
            (Filled { species: &self.name, kind, given: given.clone(), common }, is_in_use)
        };
        self.phases().into_iter().map(after).collect()
    }

    /// A part with all that it takes over from earlier phases.
    pub(super) fn filled<'a>(&'a self, part: &Part, common: &'a Common) -> Filled<'a> {
        let place = self.phases().iter().position(|phase| phase.phase == part.phase);
        self.through_phases(part.attack.as_deref(), common).swap_remove(place.unwrap_or(0)).0
    }

    /// The part and the property that a game number names, such as `arrow.interval`.
    pub(super) fn locate(&self, dotted: &str) -> Option<(usize, &'static Property)> {
        let steps: Vec<&str> = dotted.split('.').collect();
        let (name, part) = match steps[..] {
            [name] => (name, 0),
            [owner, name] => (name, self.find(None, Some(owner)).or(self.find(Some(owner), None))?),
            [phase, attack, name] => (name, self.find(Some(phase), Some(attack))?),
            _ => return None,
        };
        let property = self.parts[part].kind().property(name)?;
        let is_number = matches!(property.holds, PropertyType::Number { .. });
        (is_number && !self.parts[part].stops).then_some((part, property))
    }

    fn targets(&self, name: &str) -> Vec<(usize, &'static Property)> {
        match self.short_names.get(name) {
            Some(names) => names.iter().filter_map(|name| self.locate(name)).collect(),
            None => self.locate(name).into_iter().collect(),
        }
    }

    /// What a game number of this name, without the species, must be fit for.
    pub(crate) fn properties_behind(&self, name: &str) -> Vec<&'static Property> {
        self.targets(name).into_iter().map(|(_, property)| property).collect()
    }

    /// The caller has held the value to [`Definition::properties_behind`].
    pub(crate) fn set_number(&mut self, name: &str, value: f32) {
        for (part, property) in self.targets(name) {
            self.parts[part].set(property.name, PropertyValue::Number(value));
        }
    }

    /// Its game numbers that make a difference, without the species: each one's name, property and value. One that
    /// has a short name is listed under that.
    pub(crate) fn numbers(&self, common: &Common) -> Vec<(String, &'static Property, f32)> {
        let mut numbers: Vec<(String, _, _)> = Vec::new();
        for part in self.parts.iter().filter(|part| !part.stops) {
            let filled = self.filled(part, common);
            for property in filled.relevant() {
                let dotted = part.dotted(property.name);
                let short = self.short_names.iter().find(|(_, names)| names.contains(&dotted));
                let name = short.map_or(dotted, |(short, _)| short.clone());
                if let Some(value) = filled.value(property.name).as_number()
                    && (short.is_none() || numbers.iter().all(|(listed, ..)| *listed != name))
                {
                    numbers.push((name, property, value));
                }
            }
        }
        numbers
    }

    /// The game numbers, with the species, that make this of `original`.
    pub(crate) fn numbers_changed_from(&self, original: &Definition) -> Vec<(String, f32)> {
        let mut changed = Vec::new();
        for (part, before) in self.parts.iter().zip(&original.parts) {
            for (name, value) in
                part.given.iter().filter(|&(name, value)| before.given.get(name) != Some(value))
            {
                changed.extend(
                    value.as_number().map(|value| (format!("{}.{}", self.name, part.dotted(name)), value)),
                );
            }
        }
        changed
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The sprites that any of its parts gives to this property.
    pub(super) fn sprites(&self, property: &str) -> impl Iterator<Item = &SpriteDef> {
        self.parts.iter().filter_map(move |part| part.given.get(property)?.as_sprite())
    }
}
