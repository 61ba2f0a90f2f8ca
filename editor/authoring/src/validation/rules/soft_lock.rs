//! Some order of play leaves the player stuck for ever.

use formats::Rect;
use level::proof::{Cause, Verdict};
use level::things::{Behaviour, ThingIndex};

use crate::naming::room_phrase;
use crate::validation::blocker::explain;
use crate::validation::problem::{Finding, Step};
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "soft-lock",
    severity: Severity::Error,
    applies: |needs| needs.chambers,
    summary: "The map can be finished, but some order of play makes that impossible.",
    explanation: "\
A player who spends a small key on the wrong lock, drops through a one-way door without a key, or shuts a gate
with a lever that is then out of reach, is stuck for ever and may not know it. The problem lists a short
order of play that ends so. In the editor, choose it to see the steps on the map, or to play from their end.

The proof is about one player, or a party that stays together, and takes every fight as won.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let Some(Verdict::SoftLock { route, end, blocker }) = subject.verdict() else { return Vec::new() };
    let (things, naming) = (subject.layout.things(), &subject.naming);
    let step = |&thing: &ThingIndex| Step {
        object: things[thing].id.clone(),
        at: things[thing].at,
        text: format!("{} {}", verbs(&things[thing].behaviour).0, naming.located(thing)),
    };
    let last = route.steps.last().copied();
    let deed = last.map_or("walks on".to_owned(), |last| {
        format!("{} {}", verbs(&things[last].behaviour).1, naming.title(last))
    });
    let (outcome, mut help) = blocker.map(|blocker| explain(blocker, subject)).unzip();
    let is_short_of_keys = blocker.is_some_and(|blocker| blocker.cause == Cause::TooFewKeys);
    if let Some(room) = last.filter(|_| is_short_of_keys).and_then(|last| naming.room_behind(last)) {
        let room = room_phrase(subject.layout, room);
        help = Some(format!("add a small key in {room}, or give one of the locks a named key"));
    }
    let area = route.steps.iter().chain(blocker.iter().map(|blocker| &blocker.thing));
    let area = area.map(|&thing| Rect::new(things[thing].at, 1, 1)).fold(Rect::new(*end, 1, 1), Rect::union);
    let finding =
        Finding::new(format!("a player who {deed} can be stuck, and never reach {}", subject.goal()))
            .at([last.map_or(*end, |last| things[last].at)])
            .area(area)
            .label("there is no way to win after this")
            .steps(route.steps.iter().map(step).collect(), outcome);
    vec![finding.help(help.unwrap_or_else(|| "add a way on from there, or a way back".to_owned()))]
}

/// As an order, and as what "a player" does.
fn verbs(behaviour: &Behaviour) -> (&'static str, &'static str) {
    match behaviour {
        Behaviour::Key { .. } | Behaviour::Teleporter { .. } => ("take", "takes"),
        Behaviour::Lock { name: None } => ("open", "spends a small key on"),
        Behaviour::Lock { .. } => ("open", "opens"),
        Behaviour::Lever { .. } => ("pull", "pulls"),
        Behaviour::Switch { .. } => ("set off", "sets off"),
        _ => ("go through", "goes through"),
    }
}
