//! Reads the text of one species over what it inherits.

use std::collections::BTreeSet;

use super::definition::{Definition, Part};
use super::limits::{MAX_ATTACKS, MAX_PART_NAME_BYTES, MAX_PHASES, MAX_SHORT_NAMES};
use super::species::plain_name;
use super::tables::{PATTERNS, PartKind};
use crate::kit::error::{KitError, quoted};
use crate::kit::syntax::{Entry, Fields, Node};

pub(super) struct SpeciesReader<'a> {
    pub(super) definition: &'a mut Definition,
    /// The names of all of the kit's species.
    pub(super) species: &'a [String],
}

/// The entries of a map, each under its plain name, which can stand in a game number.
pub(super) fn named_entries(node: Node<'_>, longest: usize) -> Result<Vec<(String, Entry<'_>)>, KitError> {
    let mut seen = BTreeSet::new();
    let named = |entry: Entry<'_>| {
        let name = plain_name(&entry.name);
        if name.is_empty() || !name.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
            return Err(entry.key.expected("a name of letters, digits, spaces, hyphens and underscores"));
        } else if name.len() > longest {
            return Err(entry.key.error(format!("this name is over {longest} bytes long")));
        } else if !seen.insert(name.clone()) {
            return Err(entry.key.error(format!("{} is given twice", quoted(&name))).with_help("remove one"));
        }
        Ok(name)
    };
    let entries = node.entries()?;
    let names: Vec<String> = entries.iter().cloned().map(named).collect::<Result<_, _>>()?;
    Ok(names.into_iter().zip(entries).collect())
}

fn is_none(node: Node<'_>) -> bool {
    node.as_written().eq_ignore_ascii_case("none")
}

impl SpeciesReader<'_> {
    pub(super) fn read(&mut self, node: Node<'_>) -> Result<(), KitError> {
        self.refuse_strays(node)?;
        let fields = self.properties(0, node, &["like", "attacks", "phases", "numbers"])?;
        fields.read("attacks", |attacks| self.attacks(attacks, None))?;
        fields.read("phases", |phases| self.phases(phases))?;
        fields.read("numbers", |numbers| self.short_names(numbers))?;
        Ok(())
    }

    /// `skeleton.interval` is a game number, so it is natural to try `interval` on a species. Says where it goes.
    fn refuse_strays(&self, node: Node<'_>) -> Result<(), KitError> {
        for Entry { name, key, value } in node.any_fields()? {
            let name = name.to_lowercase();
            if PartKind::Species.property(&name).is_some() {
                continue;
            }
            let first_attack = self.definition.attack_names().first().copied().unwrap_or("aimed");
            let dotted = match self.definition.short_names.get(&name).and_then(|names| names.first()) {
                Some(dotted) => dotted.clone(),
                None if PartKind::Attack.property(&name).is_some() => format!("{first_attack}.{name}"),
                None => continue,
            };
            let value = if value.as_written().len() <= 12 { value.as_written() } else { "…" };
            let steps: Vec<&str> = dotted.split('.').collect();
            let text = match steps[..] {
                [phase, attack, name] => {
                    format!("phases: {{\"{phase}\": (attacks: {{\"{attack}\": ({name}: {value})}})}}")
                }
                [phase, name] if self.definition.find(Some(phase), None).is_some() => {
                    format!("phases: {{\"{phase}\": ({name}: {value})}}")
                }
                [attack, name] => format!("attacks: {{\"{attack}\": ({name}: {value})}}"),
                _ => format!("{dotted}: {value}"),
            };
            let error = key.error(format!("an enemy has no field `{name}` of its own"));
            return Err(error.with_help(format!("write `{}`", text.replace(char::is_control, " "))));
        }
        Ok(())
    }

    /// Takes a part's properties, and returns all of its fields.
    fn properties<'n>(
        &mut self,
        part: usize,
        node: Node<'n>,
        others: &[&str],
    ) -> Result<Fields<'n>, KitError> {
        let part = &mut self.definition.parts[part];
        let names = part.kind().properties().map(|property| property.name);
        let fields = node.fields(&others.iter().copied().chain(names).collect::<Vec<_>>())?;
        for property in part.kind().properties() {
            if let Some(value) = fields.read(property.name, |value| property.read(value, self.species))? {
                part.set(property.name, value);
                part.written.push(property.name);
            }
        }
        Ok(fields)
    }

    /// Finds a part, or adds it.
    fn part(&mut self, phase: Option<&str>, attack: Option<&str>, entry: &Entry<'_>) -> usize {
        let definition = &mut *self.definition;
        let index = definition.find(phase, attack).unwrap_or_else(|| {
            let (phase, attack) = (phase.map(str::to_owned), attack.map(str::to_owned));
            definition.parts.push(Part { phase, attack, ..Part::default() });
            definition.parts.len() - 1
        });
        definition.parts[index].key.clone_from(&entry.name);
        index
    }

    fn attacks(&mut self, node: Node<'_>, phase: Option<&str>) -> Result<(), KitError> {
        for (name, entry) in named_entries(node, MAX_PART_NAME_BYTES)? {
            let known: Vec<String> = self.definition.attack_names().into_iter().map(str::to_owned).collect();
            let is_new = !known.contains(&name);
            let unknown = || entry.key.unknown("attack", &name, known.iter().map(String::as_str));
            if is_none(entry.value) {
                if is_new {
                    return Err(unknown());
                }
                self.stop(phase, &name, &entry);
                continue;
            }
            if self.definition.find(Some(&name), None).is_some() {
                return Err(entry.key.error(format!("`{name}` is the name of a phase already")));
            }
            let part = self.part(phase, Some(&name), &entry);
            self.definition.parts[part].stops = false;
            let has_pattern = self.properties(part, entry.value, &[])?.get("pattern").is_some();
            if is_new && !has_pattern {
                if !PATTERNS.contains(&name.as_str()) {
                    let help = format!("a new attack has a `pattern`: {}", PATTERNS.join(", "));
                    return Err(unless_a_slip(unknown(), &help));
                }
                self.definition.parts[part].set("pattern", name.as_str().into());
            }
            if self.definition.attack_names().len() > MAX_ATTACKS {
                return Err(entry.key.error(format!("an enemy can have at most {MAX_ATTACKS} attacks")));
            }
        }
        Ok(())
    }

    fn stop(&mut self, phase: Option<&str>, attack: &str, entry: &Entry<'_>) {
        let parts = &self.definition.parts;
        let is_elsewhere = |part: &Part| part.phase.as_deref() != phase && !part.stops;
        let is_used_elsewhere =
            parts.iter().any(|part| part.attack.as_deref() == Some(attack) && is_elsewhere(part));
        if phase.is_some() && is_used_elsewhere {
            let part = self.part(phase, Some(attack), entry);
            let part = &mut self.definition.parts[part];
            (part.stops, part.given) = (true, Default::default());
        } else {
            self.definition.parts.retain(|part| part.attack.as_deref() != Some(attack));
        }
    }

    fn phases(&mut self, node: Node<'_>) -> Result<(), KitError> {
        for (name, entry) in named_entries(node, MAX_PART_NAME_BYTES)? {
            let known: Vec<String> =
                self.definition.phases().iter().filter_map(|it| it.phase.clone()).collect();
            let is_new = !known.contains(&name);
            let unknown = || entry.key.unknown("phase", &name, known.iter().map(String::as_str));
            if is_none(entry.value) {
                if is_new {
                    return Err(unknown());
                }
                self.definition.parts.retain(|part| part.phase.as_ref() != Some(&name));
                continue;
            }
            if self.definition.attack_names().contains(&name.as_str()) {
                return Err(entry.key.error(format!("`{name}` is the name of an attack already")));
            }
            let part = self.part(Some(&name), None, &entry);
            let fields = self.properties(part, entry.value, &["attacks"])?;
            match (fields.get("below"), fields.get("at")) {
                (Some(_), Some(at)) => return Err(at.error("a phase has `below` or `at`, but not both")),
                (None, None) if is_new => {
                    return Err(unless_a_slip(
                        unknown(),
                        "a new phase says when it begins, as in `below: 0.5`",
                    ));
                }
                _ => {}
            }
            if self.definition.phases().len() > 1 + MAX_PHASES {
                return Err(entry.key.error(format!("an enemy can have at most {MAX_PHASES} phases")));
            }
            fields.read("attacks", |attacks| self.attacks(attacks, Some(&name)))?;
        }
        Ok(())
    }

    fn short_names(&mut self, node: Node<'_>) -> Result<(), KitError> {
        for (name, entry) in named_entries(node, MAX_PART_NAME_BYTES)? {
            if PartKind::Species.property(&name).is_some() {
                return Err(entry.key.error(format!("`{name}` is the name of a field already")));
            }
            let nodes =
                if entry.value.is_list() { entry.value.list(MAX_ATTACKS)? } else { vec![entry.value] };
            let targets =
                nodes.into_iter().map(|node| self.number_named_by(node)).collect::<Result<_, _>>()?;
            self.definition.short_names.insert(name, targets);
            if self.definition.short_names.len() > MAX_SHORT_NAMES {
                return Err(entry.key.error(format!("an enemy can name at most {MAX_SHORT_NAMES} numbers")));
            }
        }
        Ok(())
    }

    fn number_named_by(&self, node: Node<'_>) -> Result<String, KitError> {
        let dotted = plain_name(&node.word()?);
        if self.definition.locate(&dotted).is_some() {
            return Ok(dotted);
        }
        let parts = self.definition.parts.iter();
        let known: Vec<String> = parts
            .flat_map(|part| part.kind().properties().map(|property| part.dotted(property.name)))
            .filter(|name| self.definition.locate(name).is_some())
            .collect();
        Err(node.unknown("number", &dotted, known.iter().map(String::as_str)))
    }
}

/// A name that is new and lacks what a new one needs is either misspelt or unfinished.
fn unless_a_slip(unknown: KitError, help: &str) -> KitError {
    let is_a_slip = unknown.help.as_ref().is_some_and(|help| help.starts_with("did you mean"));
    if is_a_slip { unknown } else { unknown.with_help(help) }
}
