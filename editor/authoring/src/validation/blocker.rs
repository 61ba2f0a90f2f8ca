//! Words for what stops a player, which `unwinnable` and `soft-lock` share.

use level::proof::{Blocker, Cause};
use level::things::Behaviour;

use super::subject::Subject;

/// Why the player gets no farther, and what would help.
pub(super) fn explain(Blocker { thing, cause }: Blocker, subject: &Subject) -> (String, String) {
    let (naming, behaviour) = (&subject.naming, &subject.layout.things()[thing].behaviour);
    let (barrier, brief) = (naming.located(thing), naming.brief(thing));
    let opener_words = match behaviour {
        Behaviour::Lock { name: Some(name) } => format!("a key named {name:?}"),
        Behaviour::Lock { name: None } => "a small key".to_owned(),
        _ => "a switch or lever".to_owned(),
    };
    match cause {
        Cause::WrongWay => (format!("{barrier} leads only the other way"), "add a way round it".to_owned()),
        Cause::NoOpener => (
            format!("{barrier} needs {opener_words}, and players can get to none"),
            format!("put {opener_words} for it where players can walk"),
        ),
        Cause::OpenerBehind { opener, barrier: second } if second == thing => (
            format!("{} lies behind {barrier}", naming.brief(opener)),
            format!("move {} to the near side of {brief}", naming.located(opener)),
        ),
        Cause::OpenerBehind { opener, barrier: second } => (
            format!("{barrier} needs {}, which lies behind {}", naming.brief(opener), naming.located(second)),
            format!(
                "move {} to where players still come by, or add a way back to it",
                naming.located(opener)
            ),
        ),
        Cause::TooFewKeys => (
            format!("{barrier} needs a small key, and none is left"),
            "add a small key, or give one of the locks a named key".to_owned(),
        ),
        Cause::LeversDisagree => (
            format!("{barrier} is shut whenever the levers let a player get to it"),
            "give it a lever of its own, or start one of the gates the other way".to_owned(),
        ),
    }
}
