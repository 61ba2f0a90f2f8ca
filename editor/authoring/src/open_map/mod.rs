//! A map as the editor holds it: its document, and all that is worked out about it in the background.
//! It needs no window, which adds only a camera.

mod balancer;
mod bots;
mod comparison;
mod fixing;
mod kit_editor;
mod kit_follower;
mod map;
mod playtests;
mod recorded_people;
mod recovery;
mod replay;
mod settling;

pub use balancer::Balancer;
pub use bots::Bots;
pub use comparison::Comparison;
pub use fixing::FixRequest;
pub use kit_editor::{KitEdit, KitEditor};
pub(crate) use map::MapNews;
pub use map::{GameChoices, MapId, OpenMap};
pub use playtests::Playtests;
pub use recorded_people::{PeopleCommand, RecordedPeople};
pub use recovery::AbandonedWork;
pub(crate) use replay::RecordingSet;
pub use replay::{Replay, ReplayCommand, ReplayLayers};
pub use settling::{MergeFollower, Settling, Standing, StoppedMerge};
