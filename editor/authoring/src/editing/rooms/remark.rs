//! Something to tell the designer about an edit of rooms, and what can be offered to settle it.

use formats::{Encounter, Object, Pos, Value};
use level::layout::TILES_PER_ENEMY;

use super::dividing;
use super::edit::Refusal;
use super::space::Space;
use crate::editing::draft::Draft;

#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub text: String,
    pub concern: Concern,
    pub offer: Option<Offer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concern {
    /// The edit was not made.
    Refused,
    CutConnection,
    WayRound,
    Loss,
    NewEnemies,
    /// Nothing is amiss.
    Aside,
}

impl Remark {
    pub(in crate::editing) fn new(concern: Concern, text: impl Into<String>) -> Remark {
        Remark { text: text.into(), concern, offer: None }
    }
}

impl From<&Refusal> for Remark {
    fn from(refusal: &Refusal) -> Remark {
        Remark::new(Concern::Refused, &refusal.why)
    }
}

/// A further edit that would settle a remark. It holds until the map next changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    KeepEmpty { corridor: Pos, width: i32 },
    MakeOneWay { door: Pos, towards: Pos },
}

impl Offer {
    /// On its button, and in the history.
    pub fn label(self) -> &'static str {
        match self {
            Offer::KeepEmpty { .. } => "Keep it empty",
            Offer::MakeOneWay { .. } => "Make it a one-way shortcut",
        }
    }

    pub(in crate::editing) fn apply(self, draft: &mut Draft) {
        match self {
            Offer::KeepEmpty { corridor, width } => {
                let Some(whole) = Space::at(&draft.map, corridor) else { return };
                dividing::divide(draft, corridor, width, dividing::passage_limit(width));
                // Where no door fits across it, only an encounter can say so.
                for stretch in Space::all_in(&draft.map, &whole.floor) {
                    if stretch.floor.count() >= TILES_PER_ENEMY as usize {
                        let at = stretch.details(&draft.map).map_or(stretch.central_tile(), |(at, _)| at);
                        draft.map.details_mut().rooms.entry(at).or_default().encounter =
                            Some(Encounter::default());
                    }
                }
            }
            Offer::MakeOneWay { door, towards } => {
                let mut object = Object::new("one-way", door);
                object.fields.extend(Value::of_direction(towards).map(|it| ("towards".to_owned(), it)));
                draft.map.details_mut().add_object(object);
            }
        }
    }
}
