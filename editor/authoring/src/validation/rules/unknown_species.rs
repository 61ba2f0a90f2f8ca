//! An enemy that the map names and its kit lacks.

use std::collections::BTreeMap;

use formats::{Details, Encounter, Pos};
use level::kit::enemies::plain_name;

use crate::enemies::{UnknownSpecies, unknown_species};
use crate::naming::shortened;
use crate::validation::problem::{Finding, Fix};
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;
use crate::words::counted;

pub(super) const RULE: Rule = Rule {
    name: "unknown-species",
    severity: Severity::Error,
    applies: |needs| needs.chambers,
    summary: "An encounter, a placed enemy or the map's boss is of a species that the kit lacks.",
    explanation: "\
The name is kept when the map is saved. In a play-test a skeleton stands in for it, or the kit's own boss, so
the fight is not the one that was designed. Correct the name, add the species to the kit's `enemies`, or give the map
the `kit` that has it.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let (bestiary, things) = (&subject.level.rules.species, subject.layout.things());
    Finding::each(unknown_species(subject.level), |(name, uses)| {
        let (placed, ids): (Vec<Pos>, Vec<String>) =
            uses.placed.iter().map(|&index| (things[index].at, things[index].id.clone())).unzip();
        let whose = in_words(&uses, &placed, subject);
        let boss = subject.layout.boss().filter(|_| uses.is_boss).map(|(_, tile)| tile);
        let places = boss.into_iter().chain(uses.encounters).chain(placed);
        let finding = Finding::new(format!("the kit has no enemy {:?}: {whose}", shortened(&name)))
            .at(places.filter(|&at| subject.map.bounds().contains(at)));
        match bestiary.meant_by(&name).map(str::to_owned) {
            Some(right) => {
                let finding = finding.help(format!("did you mean `{right}`?"));
                finding.fix(Fix::of_details("Correct it", move |details, _, _| {
                    rename(details, &ids, &name, &right)
                }))
            }
            None if subject.level.kit.is_built_in() => finding.help("give the map the `kit` that has it"),
            None => finding.help("add it to the kit's `enemies`, or choose another"),
        }
    })
}

fn in_words(uses: &UnknownSpecies, placed: &[Pos], subject: &Subject) -> String {
    let group = |places: &[Pos], noun: &str| {
        let first = subject.place(*places.first()?);
        Some(match places.len() {
            1 => format!("the {noun} at {first}"),
            count => format!("{}, the first at {first}", counted(count, noun)),
        })
    };
    let boss = uses.is_boss.then(|| "the boss".to_owned());
    let groups = [boss, group(&uses.encounters, "encounter"), group(placed, "placed enemy")];
    groups.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

fn rename(details: &mut Details, placed: &[String], wrong: &str, right: &str) {
    if details.boss.as_deref().is_some_and(|boss| plain_name(boss) == wrong) {
        details.boss = Some(right.to_owned());
    }
    for encounter in details.rooms.values_mut().filter_map(|room| room.encounter.as_mut()) {
        let mut counts: BTreeMap<&str, u16> = BTreeMap::new();
        for (name, count) in encounter.iter() {
            let total = counts.entry(if plain_name(name) == wrong { right } else { name }).or_default();
            *total = total.saturating_add(count);
        }
        let renamed = counts
            .into_iter()
            .try_fold(Encounter::default(), |all, (name, count)| all.with_species(name, count));
        *encounter = renamed.unwrap_or(*encounter);
    }
    for id in placed {
        if let Some(object) = details.objects.get_mut(id) {
            object.fields.retain(|name, _| !name.eq_ignore_ascii_case("species"));
            object.fields.insert("species".to_owned(), right.into());
        }
    }
}
