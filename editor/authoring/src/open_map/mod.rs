//! A map as the editor holds it: its document, and all that is worked out about it in the background.
//! It needs no window, which adds only a camera.

mod audience;
mod balancer;
mod comparison;
mod fixing;
mod kit_editor;
mod kit_follower;
mod map;
mod playtests;
mod recovery;
mod replay;
mod settling;

pub use audience::{Audience, AudienceCommand};
pub use balancer::Balancer;
pub use comparison::Comparison;
pub use fixing::FixRequest;
pub use kit_editor::{KitEdit, KitEditor};
pub(crate) use map::MapNews;
pub use map::{GameChoices, MapId, OpenMap};
pub use playtests::Playtests;
pub use recovery::AbandonedWork;
pub(crate) use replay::RecordingSet;
pub use replay::{Replay, ReplayCommand, ReplayLayers};
pub use settling::{MergeFollower, Settling, Standing, StoppedMerge};
