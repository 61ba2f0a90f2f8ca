//! A link that leads nowhere, or a lock with no key.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use level::spelling::meant;
use level::things::{Behaviour, Field, FieldType, Thing, ThingIndex};

use crate::exits::{Exits, LinkError};
use crate::naming::shortened;
use crate::project_folder::PathError;
use crate::validation::problem::{Finding, Fix};
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "broken-link",
    severity: Severity::Error,
    applies: |needs| needs.chambers,
    summary: "A link in `targets` or `to` names nothing that fits, or a lock's key does not exist.",
    explanation: "\
A switch or lever works gates. A teleporter leads to any other object that a player can stand on, and needs no
`to` if it is only where another one leads. An exit's `to` is the path of a dungeon map from this map's folder. It must stay
inside the project's folder: that of `doppelforge.ron`, or without one the map's own. A switch or lever with no
target at all is only a warning. A link field of a kit's kind holds the ids of objects, of the kind that it asks for.",
};

enum Fault<'a> {
    NoKey(Option<&'a str>),
    NoTarget(&'a Field),
    /// With words that follow the id.
    BadTarget(&'a Field, &'a str, String),
    BadExit(&'a str, LinkError),
}

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let key_names = subject.things().filter_map(|(_, thing)| match &thing.behaviour {
        Behaviour::Key { name, .. } => Some(name.as_deref()),
        _ => None,
    });
    let keys: BTreeSet<_> = key_names.collect();
    let landings: BTreeSet<_> = subject.things().flat_map(|(_, thing)| thing.behaviour.links()).collect();
    let mut opened = BTreeMap::new();
    let faults = subject.things().flat_map(|(index, thing)| {
        let faults = match &thing.behaviour {
            Behaviour::Lock { name } if !keys.contains(&name.as_deref()) => {
                vec![Fault::NoKey(name.as_deref())]
            }
            Behaviour::Exit { to: Some(to) } => {
                let error = subject.exits.and_then(|exits| follow(exits, to, &mut opened).err());
                error.map(|error| Fault::BadExit(to, error)).into_iter().collect()
            }
            _ => Vec::new(),
        };
        let bad_targets = bad_targets(index, thing, landings.contains(&index), subject);
        faults.into_iter().chain(bad_targets).map(move |fault| (index, fault))
    });
    Finding::each(faults, |(thing, fault)| describe(thing, fault, &keys, subject))
}

/// `opened` spares reading a file again for each exit that leads to it.
fn follow(
    exits: &Exits,
    to: &str,
    opened: &mut BTreeMap<PathBuf, Result<(), LinkError>>,
) -> Result<(), LinkError> {
    opened.entry(exits.file(to)?).or_insert_with_key(|file| exits.check(file)).clone()
}

fn bad_targets<'a>(
    index: ThingIndex,
    thing: &'a Thing,
    is_landing: bool,
    subject: &Subject<'a>,
) -> Vec<Fault<'a>> {
    let (things, kinds) = (subject.layout.things(), subject.level.kit.kinds());
    let is_teleporter = matches!(thing.behaviour, Behaviour::Teleporter { .. });
    let has_own_link =
        is_teleporter || matches!(thing.behaviour, Behaviour::Switch { .. } | Behaviour::Lever { .. });
    let mut faults = Vec::new();
    for (number, field) in thing.kind.iter().flat_map(|kind| kind.link_fields()).enumerate() {
        let (object, is_played) = (subject.naming.object(index), has_own_link && number == 0);
        if is_played && !is_landing && !field.is_given_by(object) {
            faults.push(Fault::NoTarget(field));
        }
        let misfit = |id: &str| match (things.with_id(id), &field.holds) {
            (None, _) => Some("the id of no object".to_owned()),
            (Some(target), FieldType::Link { to: Some(kind), .. }) => {
                (!kinds.fits(field, subject.naming.object(target))).then(|| format!("not a {kind}"))
            }
            (Some(target), _) if target == index => Some("itself".to_owned()),
            (Some(target), _) => (is_played && !subject.level.is_ground(things[target].at))
                .then(|| "where nobody can stand".to_owned()),
        };
        faults.extend(field.ids_on(object).filter_map(|id| Some(Fault::BadTarget(field, id, misfit(id)?))));
    }
    faults
}

fn describe(thing: ThingIndex, fault: Fault, keys: &BTreeSet<Option<&str>>, subject: &Subject) -> Finding {
    let about = |predicate: &str| subject.about_thing(thing, predicate);
    match fault {
        Fault::NoKey(None) => about("needs a small key, and the map has none").help("place a key"),
        Fault::NoKey(Some(name)) => {
            // A key that has a lock of its own was not meant for this one.
            let has_a_lock = |key: &str| {
                subject.things().any(
                    |(_, it)| matches!(&it.behaviour, Behaviour::Lock { name: Some(name) } if name == key),
                )
            };
            let similar = meant(name, keys.iter().flatten().copied()).filter(|key| !has_a_lock(key));
            let help = similar
                .map_or("place a key of that name".to_owned(), |other| format!("did you mean {other:?}?"));
            about(&format!("has no key: none is named {:?}", shortened(name))).help(help)
        }
        Fault::NoTarget(Field { holds: FieldType::Link { is_list: true, .. }, .. }) => about("works no gate")
            .help("drag a link from it to a gate, or list gates' ids in `targets`")
            .severity(Severity::Warning),
        Fault::NoTarget(_) => about("leads nowhere")
            .help("drag a link from it to another object, or put that object's id in `to`"),
        Fault::BadTarget(field, target, misfit) => {
            let id = subject.layout.things()[thing].id.clone();
            let (name, target) = (field.name.clone(), target.to_owned());
            about(&format!("is linked to {:?}, which is {misfit}", shortened(&target)))
                .help(format!("`{}` takes {}", field.name, field.expectation()))
                .fix(Fix::of_details("Remove the link", move |details, _, _| {
                    details
                        .objects
                        .entry(id.clone())
                        .and_modify(|object| object.unlink(&name, |other| other == target));
                }))
        }
        Fault::BadExit(to, error) => {
            about(&format!("leads to {:?}, which {error}", shortened(to))).help(match error {
                LinkError::Path(PathError::Outside) => {
                    "move that map, or put a doppelforge.ron in a folder that holds both"
                }
                _ => "`to` is the next map's path, from this map's folder",
            })
        }
    }
}
