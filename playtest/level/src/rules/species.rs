//! The game numbers of species, such as `bat.health`. They are whatever the kit defines.

use std::sync::Arc;

use super::number::{GameNumber, RuleError, check};
use crate::kit::enemies::{Bestiary, Definition, PropertyType};

/// None if no species has a number of this name.
pub(super) fn set(
    definitions: &mut [Arc<Definition>],
    bestiary: &Bestiary,
    name: &str,
    value: f64,
) -> Option<Result<(), RuleError>> {
    let (species, number) = name.split_once('.')?;
    let definition = &mut definitions[usize::from(bestiary.named(species)?.id.0)];
    let number = number.to_lowercase();
    let properties = Some(definition.properties_behind(&number)).filter(|found| !found.is_empty())?;
    let checked = properties.iter().try_for_each(|property| match property.holds {
        PropertyType::Number { least, most, is_whole } => {
            check(name, value, least as f32..=most as f32, is_whole)
        }
        _ => Ok(()),
    });
    Some(checked.map(|()| Arc::make_mut(definition).set_number(&number, value as f32)))
}

/// One species' numbers, each with its value as its default.
pub(super) fn numbers_of(definition: &Definition, bestiary: &Bestiary) -> Vec<GameNumber> {
    let numbers = definition.numbers(bestiary.common()).into_iter().filter_map(|(name, property, value)| {
        let PropertyType::Number { least, most, is_whole } = property.holds else { return None };
        let name = format!("{}.{name}", definition.name());
        Some(GameNumber::new(name, property.help, least as f32..=most as f32, is_whole, value))
    });
    numbers.collect()
}

/// The names of the numbers of the species that `name` most resembles.
pub(super) fn names_near(name: &str, bestiary: &Bestiary) -> Vec<String> {
    let section = name.split('.').next().unwrap_or(name);
    let species = bestiary.named(section).or_else(|| bestiary.named(bestiary.meant_by(section)?));
    let definition = species.map(|species| &bestiary.definitions()[usize::from(species.id.0)]);
    definition.into_iter().flat_map(|it| numbers_of(it, bestiary)).map(|number| number.name).collect()
}
